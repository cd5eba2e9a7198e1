package replay

import (
	"slices"
	"strings"
	"time"

	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/redact"
)

// maxSamples is how many breaches are kept of each rule.
const maxSamples = 5

// Count is how one rule has fared.
type Count struct {
	// Checked is the calls and turns that the check ran on. For a rule with [unless]
	// it is the occasions on which that had to hold.
	Checked  int
	Breaches []Breach // session by session
	Samples  []Sample // the latest that differ, newest first
}

// Breach is one time that a rule was broken.
type Breach struct {
	Time    time.Time
	Session string
}

// Sessions returns in how many sessions the rule was broken from a time on.
func (c Count) Sessions(since time.Time) int {
	sessions := map[string]bool{}
	for _, b := range c.Breaches {
		if !b.Time.Before(since) {
			sessions[b.Session] = true
		}
	}
	return len(sessions)
}

// Sample is one breach, without secrets.
type Sample struct {
	Time    time.Time `json:"time,omitzero"`
	Session string    `json:"session,omitempty"`
	Commit  string    `json:"commit,omitempty"`
	Text    string    `json:"text"`
	Lacks   string    `json:"lacks,omitempty"` // what would have satisfied the rule
}

// Describe returns a match as a sample that may be shown and stored.
func Describe(m gate.Match, roots []string) Sample {
	m.Path, m.Text = notes.Clean(m.Path), notes.Clean(m.Text, roots...)
	if first, _, more := strings.Cut(m.Text, "\n"); more && m.Lacks != "" { // the rest of a commit's message is beside the point
		m.Text = first + " …"
	}
	return Sample{Text: m.String(), Lacks: notes.Clean(m.Lacks)}
}

// counter sums up sessions.
type counter struct {
	Result
	rules   []counted
	since   time.Time
	counted map[uint64]bool
}

type counted struct {
	Rule
	Count
	runsOn func(gate.Keys) bool
	latest []sampled // newest first
}

type sampled struct {
	Breach
	gate.Match
	line string
}

// showsSecret reports whether the match keeps a word that is redacted in its shell line.
// A command has lost its quotes, which may have marked the end of a secret.
func (s sampled) showsSecret() bool {
	line := redact.Text(s.line)
	return slices.ContainsFunc(strings.Fields(redact.Text(s.Text)), func(word string) bool {
		return strings.Count(line, word) < strings.Count(s.line, word)
	})
}

func newCounter(rules []Rule, since time.Time) *counter {
	c := &counter{since: since, counted: map[uint64]bool{}}
	for _, r := range rules {
		c.rules = append(c.rules, counted{Rule: r, runsOn: r.Check.RunsOn()})
	}
	return c
}

func (c *counter) add(session *played) {
	active := false
	for _, s := range session.steps {
		if c.counted[s.key] || s.time.Before(c.since) {
			continue
		}
		c.counted[s.key], active = true, true
		if c.First.IsZero() || s.time.Before(c.First) {
			c.First = s.time
		}
		if s.time.After(c.Last) {
			c.Last = s.time
		}
		for i := 0; i < len(c.rules) && len(s.keys) > 0; i++ {
			if r := &c.rules[i]; len(r.Check.Unless) == 0 && !s.time.Before(r.Since) && slices.ContainsFunc(s.keys, r.runsOn) {
				r.Checked++
			}
		}
		for _, h := range s.hits {
			c.rules[h.rule].add(h, s.time, session)
		}
	}
	if active {
		c.Sessions++
	}
}

func (r *counted) add(h hit, at time.Time, session *played) {
	if at.Before(r.Since) {
		return
	}
	if len(r.Check.Unless) > 0 {
		r.Checked++
	}
	if !h.broken {
		return
	}
	r.Breaches = append(r.Breaches, Breach{at, session.id})
	// The odd one out is what shows a check to be wrong.
	if i := slices.IndexFunc(r.latest, func(b sampled) bool { return b.Match == h.match }); i >= 0 {
		if r.latest[i].Time.After(at) {
			return
		}
		r.latest = slices.Delete(r.latest, i, i+1)
	}
	i, _ := slices.BinarySearchFunc(r.latest, at, func(b sampled, at time.Time) int { return at.Compare(b.Time) })
	r.latest = slices.Insert(r.latest, i, sampled{Breach{at, session.id}, h.match, h.line})
	r.latest = r.latest[:min(len(r.latest), maxSamples)]
}

func (c *counter) finish(roots []string) Result {
	for _, r := range c.rules {
		for _, b := range r.latest {
			if b.showsSecret() {
				b.Text = b.line
			}
			sample := Describe(b.Match, roots)
			sample.Time, sample.Session = b.Time, gate.OneLine(b.Session, 64)
			r.Samples = append(r.Samples, sample)
		}
		c.Counts = append(c.Counts, r.Count)
	}
	return c.Result
}
