package notes

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"wtguard/gate"
	"wtguard/notes/correction"
	"wtguard/notes/index"
	"wtguard/notes/journal"
	"wtguard/worktree"
)

// Capture is a stored correction.
type Capture struct {
	ID   string    `json:"-"`
	Time time.Time `json:"-"`

	Text       string   `json:"text"`
	Score      int      `json:"score"`
	Cues       []string `json:"cues"`
	Experience bool     `json:"experience"`
	Session    string   `json:"session"`
	Branch     string   `json:"branch"`
	Commit     string   `json:"commit"`
	Author     string   `json:"author"`
	Key        string   `json:"key"`
	Source     Source   `json:"source,omitempty"`
}

// Source is how a correction was given.
type Source string

// The sources of captures.
const (
	FromPrompt    Source = "prompt"
	FromRejection Source = "rejection" // feedback on a rejected tool call
	FromCommand   Source = "manual"    // wtguard notes add
)

func captureKind() Kind[Capture] { return Kind[Capture]{"capture", 1} }

// isCapture reports whether r is a capture that this release can read.
func (r Record) isCapture() bool { return captureKind().is(r) }

// Capture decodes r, which fails if it is of another kind.
func (r Record) Capture() (Capture, error) {
	c, err := captureKind().decode(r)
	c.ID, c.Time = r.ID, r.Time
	return c, err
}

// skim reads only what the index and a count need of a capture, at a fraction of the cost.
func skim(r Record) (c Capture) {
	gjson.ParseBytes(r.Data).ForEach(func(name, value gjson.Result) bool {
		switch name.Str {
		case "text":
			c.Text = value.Str
		case "commit":
			c.Commit = value.Str
		case "key":
			c.Key = value.Str
		case "session":
			c.Session = value.Str
		case "source":
			c.Source = Source(value.Str)
		}
		return true
	})
	return c
}

// Draft is a correction to store. Its Text is as typed: the store cleans it,
// and fills in ID, Key and, if that is empty, Author.
type Draft struct {
	Capture
	PromptID string   // tells two prompts of a session with one text apart; "" if unknown
	Roots    []string // worktrees, to which the paths in Text are made relative
}

// Locate notes that the correction is given in tree now. It runs no git, and so
// leaves Commit to the caller.
func (d *Draft) Locate(tree *worktree.Tree) {
	d.Branch, d.Roots = tree.Head().Branch(), []string{tree.Root}
	if primary := tree.Repo.Primary(); primary != nil {
		d.Roots = append(d.Roots, primary.Root)
	}
}

// Added is the outcome for one draft.
type Added struct {
	Capture      // as stored; only Key is set if the prompt was forgotten
	New     bool // false if the prompt was stored before, or forgotten
}

// Add stores captures, in one write however many they are. When it returns
// without an error they are on disk. A prompt counts once: see [Added].
func (s *Store) Add(drafts ...Draft) ([]Added, error) { return s.addDrafts(drafts, s.add) }

func (s *Store) addDrafts(drafts []Draft, write func(change func(*snapshot) error) error) ([]Added, error) {
	if len(drafts) == 0 {
		return nil, nil
	}
	results, tags := make([]Added, len(drafts)), make([]string, len(drafts))
	author := ""
	if slices.ContainsFunc(drafts, func(d Draft) bool { return d.Author == "" }) {
		author = s.Author()
	}
	for i, d := range drafts {
		results[i].Capture, tags[i] = d.prepare(author)
	}
	err := write(func(sn *snapshot) error {
		var lines []journal.Line
		batch := map[string]Capture{}
		for i := range results {
			c := &results[i].Capture
			if earlier, ok := batch[c.Key]; ok {
				*c = earlier
				continue
			}
			known, err := sn.recognise(c, tags[i])
			if err != nil {
				return err
			}
			if !known {
				line, err := captureKind().line(sn, c.Time, *c)
				if err != nil {
					return err
				}
				line.Tag, c.ID, results[i].New = tags[i], line.ID, true
				lines = append(lines, line)
			}
			batch[c.Key] = *c
		}
		return sn.append(lines)
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(results, func(a Added) bool { return a.New && a.Author == "" }) {
		s.warn(errors.New("stored without an author, for git has no identity here\n  set one with: git config user.name NAME && git config user.email EMAIL"))
	}
	return results, nil
}

// prepare returns the capture to store and its tag: the key that it would have
// if its prompt id were unknown. Transcripts give no id for a prompt typed in
// mid-turn, and the tag is how an import knows that it was caught live.
func (d Draft) prepare(author string) (c Capture, tag string) {
	c = d.Capture
	redacted := redactPrompt(d.Text)
	c.Key, tag = digest(d.Session, d.PromptID, redacted), digest(d.Session, "", redacted)
	// The key is of the whole prompt, so that an import knows what any release has stored.
	if typed := correction.Typed(d.Text); typed != "" && typed != strings.TrimSpace(d.Text) {
		redacted = redactPrompt(typed)
	}
	c.Text = shorten(relativePaths(redacted, d.Roots))
	c.Time, c.Cues = storedTime(d.Time), append([]string{}, d.Cues...)
	c.Session, c.Branch = gate.OneLine(d.Session, 200), gate.OneLine(d.Branch, 1000)
	if c.Author == "" {
		c.Author = author
	}
	return c, tag
}

// recognise reports whether c's prompt is or was stored, and if so replaces c
// with what there is of it.
func (sn *snapshot) recognise(c *Capture, tag string) (bool, error) {
	terms := []index.Term{keyTerm(c.Key), forgetTerm(c.Key), keyTerm(tag), forgetTerm(tag)}
	if c.Key == tag {
		terms = append(terms[:2], tagTerm(tag))
	}
	for _, term := range terms {
		lines, err := sn.lines(index.All(term), math.MaxInt32)
		if err != nil {
			return false, err
		}
		for _, line := range slices.Backward(lines) {
			if key := keyOf(line.Data); key != c.Key && key != tag && (c.Key != tag || line.Tag != tag) {
				continue
			}
			stored, err := recordOf(line).Capture()
			if err != nil {
				stored = Capture{Key: c.Key}
			}
			*c = stored
			return true, nil
		}
	}
	return false, nil
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// Author returns who is at work here as "Name <email>", or "" if git has not
// been told.
func (s *Store) Author() string { return s.identity("GIT_AUTHOR_IDENT") }

func (s *Store) identity(variable string) string {
	// Left to guess, git would put this machine's name into shared records.
	ident, err := s.git.WithConfig("user.useConfigOnly", "true").Line("var", variable)
	if err != nil {
		return ""
	}
	return ident[:strings.LastIndexByte(ident, '>')+1]
}

// Prompt identifies the prompt that c is of. Two clones that import one
// transcript give it two ids, but the same Prompt.
func (c Capture) Prompt() string { return cmp.Or(c.Key, c.ID) }
