package memory

import (
	"os"
	"slices"
	"strings"
	"unicode"

	"wtguard/worktree/state"
)

// Conversation is what an agent has said.
type Conversation interface {
	// Turn identifies the prompt that the agent is working on, or is "".
	Turn() string
	// Mark returns the present position.
	Mark() int64
	// Said reports whether a message after mark satisfies match.
	Said(mark int64, match func(message string) bool) bool
}

// round runs from a review to the end of the agent's turn.
type round struct {
	V        int      `json:"v"`
	Open     bool     `json:"open"` // an answer is owed
	Turn     string   `json:"turn,omitempty"`
	Mark     int64    `json:"mark"`               // where an answer can start
	Names    []string `json:"names,omitempty"`    // of the files that were saved
	Subjects []string `json:"subjects,omitempty"` // see Review.subjects
	Reminded bool     `json:"reminded,omitempty"`
	Briefed  bool     `json:"briefed,omitempty"` // the policy has been shown
}

// Owe records that a review is about to be shown, and that a save needs an answer. It
// reports whether that is settled already: the save follows up an earlier
// review, which has had its answer or its reminder.
func (s Session) Owe(r *Review, talk Conversation) (settled bool, err error) {
	index := s.Watch().Format.Index
	err = s.updateRound(func(now *round) {
		if now.V == 0 || now.Turn != talk.Turn() {
			*now = round{V: 1, Turn: talk.Turn()}
		}
		r.briefed, now.Briefed = now.Briefed, true
		switch {
		case !r.own:
			return
		case !now.Open:
			now.Open, now.Mark = true, talk.Mark()
		case slices.ContainsFunc(r.subjects(index, true), func(path string) bool { return !slices.Contains(now.Subjects, path) }):
			now.Mark, settled = talk.Mark(), now.Reminded // a new subject needs a new answer
		default:
			settled = now.Reminded || talk.Said(now.Mark, isAnswer)
		}
		now.Subjects = last(union(now.Subjects, r.subjects(index, false)), 100)
		for _, d := range r.files {
			if d.saved {
				now.Names = last(union(now.Names, []string{cut(d.name, maxName)}), 5)
			}
		}
	})
	return settled, err
}

func union(a, b []string) []string {
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(a, item)
		}
	}
	return a
}

// updateRound starts afresh if the file is damaged, and removes it when the round ends.
func (s Session) updateRound(change func(*round)) error {
	path := s.path("round")
	unlock, err := state.LockWithin(path, lockWait)
	if err != nil {
		return err
	}
	defer unlock()
	now, _ := state.Read[round](path)
	if change(&now); now.V == 0 {
		return os.Remove(path)
	}
	return state.Write(path, now)
}

// Remind is called when the agent is about to stop. It returns the reminder of
// a review that has no answer, once, or else "". A reminder that could not be
// recorded is not given, since it might then be given for ever. prolonged says
// that the agent has been kept from stopping already.
func (s Session) Remind(talk Conversation, prolonged bool) string {
	if _, err := os.Lstat(s.path("round")); err != nil {
		return ""
	}
	var reminder string
	err := s.updateRound(func(now *round) {
		if !now.Open || now.Reminded || prolonged || talk.Said(now.Mark, isAnswer) {
			*now = round{}
			return
		}
		now.Reminded = true
		reminder = "wtguard: your save to shared memory (" + strings.Join(now.Names, ", ") + ") has had no answer to its review." +
			"\n  tidy up if the policy calls for it, then reply with " + answerForm +
			"\n  to see the diff again: wtguard memory log --patch -n 5"
	})
	if err != nil {
		return ""
	}
	return reminder
}

// verdicts are the beginnings of the words that answer a review.
var verdicts = []string{"keep", "kept", "merg", "move", "moving", "discard", "mine", "remov", "delet", "restor"}

// isAnswer reports whether a message says something like "Memory: keep", anywhere and
// in any Markdown dress. "Memory: 512 MB" is about something else, and so is "peak
// memory: lower once the cache is removed": inside a sentence, the verdict comes first.
func isAnswer(message string) bool {
	for line := range strings.Lines(strings.ToLower(message)) {
		for before, rest, found := strings.Cut(line, "memory"); found; before, rest, found = strings.Cut(rest, "memory") {
			if !strings.HasPrefix(strings.TrimLeft(rest, "*_` "), ":") {
				continue
			}
			words := strings.FieldsFunc(cut(rest, maxLineSize), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
			if !opensSentence(before) {
				words = words[:min(1, len(words))]
			}
			if slices.ContainsFunc(words, isVerdict) {
				return true
			}
		}
	}
	return false
}

// opensSentence reports whether a sentence starts after this text.
func opensSentence(before string) bool {
	return !strings.ContainsFunc(before[strings.LastIndexAny(before, ".!?;")+1:], unicode.IsLetter)
}

func isVerdict(word string) bool {
	return slices.ContainsFunc(verdicts, func(verdict string) bool { return strings.HasPrefix(word, verdict) })
}
