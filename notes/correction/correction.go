// Package correction decides whether a prompt corrects the agent.
//
// [Detect] sets aside what the person did not write (strip.go), splits the rest
// into words (tokens.go) and looks for cues: named, weighted ways of correcting
// (cues.go), each with its phrases in a table per language (english.go and its
// neighbours; match.go has the notation).
// Each cue that is found adds its weight, once, and the sum is the score. Some
// weights are negative. No step is random, learns or leaves the process, and a
// [Result] holds every term of the sum.
//
// Reading the agent's last message and looking for earlier corrections cost far
// more than detection, and seldom matter. So a hook asks first:
//
//	r := correction.Detect(p)
//	if r.NeedsPrevious(threshold) {
//		p.Previous = lastMessage()
//		r = correction.Detect(p)
//	}
//	if r.NeedsRepeats(threshold) {
//		p.Repeats = earlierCaptures()
//		r = correction.Detect(p)
//	}
package correction

import "slices"

const (
	// DefaultThreshold is the score from which a prompt is captured.
	DefaultThreshold = 75
	// MaxScanned is how many bytes of a prompt are read.
	MaxScanned = 16 << 10
)

// Prompt is what a person typed, and what is known about the moment.
type Prompt struct {
	Text     string
	Rejected bool   // Text is feedback on a rejected tool call
	Previous string // the agent's last message, or its end; optional
	Repeats  int    // earlier captures on the same subject; optional
}

// Span is the bytes Text[Start:End] of a prompt.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Term is one addend of a score.
type Term struct {
	Name   string `json:"name"` // the same in every language
	Family Family `json:"family"`
	Weight int    `json:"weight"`
	Spans  []Span `json:"spans,omitempty"` // the words that matched; none for Context
}

// Ignored is a stretch of a prompt that was not read as the person's words.
type Ignored struct {
	Span
	Reason string `json:"reason"` // such as "code", "quote" or "pasted"
}

// Result is a score with its reasons.
type Result struct {
	Score   int // the sum of the terms' weights, held to 0–100
	Terms   []Term
	Ignored []Ignored
	// Experience says whether a capture of this prompt is worth learning from.
	// One that rests on a single weak cue in a short message is not.
	Experience bool
	// Lasting says whether it reads as a lesson for later work too, such as "never
	// push to main", and not as a remark about one task, such as "I meant the other file".
	Lasting bool

	sum        int
	gain, loss int  // the most that the agent's last message could add and take away
	repeatable bool // a repeat would add to the score
}

// Family is the kind of evidence that a term gives.
type Family string

// The families of cues, and of the terms that only adjust them.
const (
	RepeatedMistake Family = "repeated-mistake"
	Negation        Family = "negation"
	Alternative     Family = "alternative"
	WrongAssumption Family = "wrong-assumption"
	Override        Family = "override"
	TooMuch         Family = "too-much"
	Clarification   Family = "clarification"
	Preference      Family = "preference"
	Omission        Family = "omission"
	Challenge       Family = "challenge"
	Failure         Family = "failure"

	Tone    Family = "tone"    // wording that makes a correction more or less likely, but is none
	Context Family = "context" // not wording: a rejection, a repeat, the agent's question, length
)

// isCue reports whether the term is wording that speaks for a correction.
func (t Term) isCue() bool { return t.Weight > 0 && t.Family != Tone && t.Family != Context }

// Detect scores a prompt. It takes any bytes.
func Detect(p Prompt) Result {
	ignored := strip(p.Text)
	text := newText(p.Text, ignored)
	r := Result{Ignored: ignored}
	r.search(text, func(c *cue) bool { return c.weight > 0 })
	if len(r.Terms) > 0 || p.Rejected { // or there is nothing to subtract from
		r.search(text, func(c *cue) bool { return c.weight < 0 })
	}
	r.weighContext(p, text)
	for _, t := range r.Terms {
		r.sum += t.Weight
	}
	r.Score = clamp(r.sum)
	return r
}

// search adds those of the wanted cues that the text has.
func (r *Result) search(t *text, wanted func(*cue) bool) {
	for _, table := range t.tables() {
		for _, w := range table {
			if wanted(w.cue) {
				r.add(w.cue, t.find(w.phrases))
			}
		}
	}
}

// add counts a cue that was found. One found in two languages counts once.
func (r *Result) add(c *cue, spans []Span) {
	if len(spans) == 0 {
		return
	}
	if i := r.index(c); i >= 0 {
		r.Terms[i].Spans = merge(append(r.Terms[i].Spans, spans...))
		return
	}
	r.Terms = append(r.Terms, Term{c.name, c.family, c.weight, merge(spans)})
}

func (r Result) index(c *cue) int {
	return slices.IndexFunc(r.Terms, func(t Term) bool { return t.Name == c.name })
}

// Captured reports whether the score reaches the threshold.
func (r Result) Captured(threshold int) bool { return r.Score >= threshold }

// NeedsPrevious reports whether the agent's last message, which the prompt
// lacked, could change what Captured says, now or after a repeat bonus.
func (r Result) NeedsPrevious(threshold int) bool {
	reaches := func(sum int) bool { return clamp(sum) >= threshold }
	for repeats := range maxRepeats + 1 {
		sum := r.sum
		if r.repeatable {
			sum += repeatBonus(repeats)
		}
		if reaches(sum+r.gain) != reaches(sum-r.loss) {
			return true
		}
	}
	return false
}

// NeedsRepeats reports whether the prompt falls short of the threshold by no
// more than earlier captures on its subject could add.
func (r Result) NeedsRepeats(threshold int) bool {
	return r.repeatable && !r.Captured(threshold) && clamp(r.sum+repeatBonus(maxRepeats)) >= threshold
}

// Cues returns the names of the cues that were found.
func (r Result) Cues() []string {
	var names []string
	for _, t := range r.Terms {
		if t.isCue() {
			names = append(names, t.Name)
		}
	}
	return names
}

// Marks returns the words of those cues, in order and without overlap.
func (r Result) Marks() []Span {
	var spans []Span
	for _, t := range r.Terms {
		if t.isCue() {
			spans = append(spans, t.Spans...)
		}
	}
	return merge(spans)
}

// FamilyOf returns the family of the named cue, or "" for an unknown name.
func FamilyOf(name string) Family {
	for _, w := range slices.Concat(english, englishTone) { // they have every cue
		if w.cue.name == name {
			return w.cue.family
		}
	}
	return ""
}

func clamp(sum int) int { return min(max(sum, 0), 100) }

// merge sorts spans and joins those that overlap, in place.
func merge(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, s := range spans {
		if n := len(merged); n > 0 && s.Start <= merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, s.End)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}
