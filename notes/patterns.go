package notes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/notes/correction"
	"wtguard/notes/index"
	"wtguard/notes/pattern"
)

func wordsOf(text string) []string { return pattern.Keys(pattern.Terms(text)) }

func wordScheme() string { return strconv.Itoa(pattern.Version) }

// maxCompared bounds the captures that [Store.Recurrence] reads, and with that
// what a capture costs in a large store.
const maxCompared = 100

// Recurrence is how often a subject has come up.
type Recurrence struct {
	Count   int
	AtLeast bool // there were too many candidates to count them all
}

// String returns a phrase such as "3 times".
func (r Recurrence) String() string {
	times := strconv.Itoa(r.Count) + " times"
	if r.Count == 1 {
		times = "once"
	}
	if r.AtLeast {
		return "at least " + times
	}
	return times
}

// Recurrence counts the captures on the subject of a draft, apart from that of
// the draft's own prompt. It runs no git.
func (s *Store) Recurrence(d Draft) (found Recurrence, err error) {
	err = s.read(func(sn *snapshot) error {
		if sn.indexed == 0 {
			return nil
		}
		own, tag := d.prepare("")
		subject := pattern.Terms(own.subject())
		candidates, more, err := sn.sharing(pattern.Keys(subject))
		seen, same := map[string]bool{own.Key: true, tag: true}, Pattern{own}
		for _, e := range candidates {
			line, ok := sn.lineAt(e)
			c := skim(Record{Data: line.Data})
			if !ok || seen[c.Key] || own.Key == tag && line.Tag == tag || !pattern.Same(subject, pattern.Terms(c.subject())) {
				continue
			}
			seen[c.Key], c.Time = c.Key != "", time.UnixMilli(e.Order)
			same = append(same, c)
		}
		slices.SortStableFunc(same, func(a, b Capture) int { return a.Time.Compare(b.Time) })
		found.Count = same.Count() - 1
		found.AtLeast = more && found.Count > 0
		return err
	})
	return found, err
}

// subject returns the part of a capture's text that says what it is about.
func (c Capture) subject() string {
	own := correction.OwnWords(c.Text)
	if c.Source == FromCommand { // a person has said that it is a correction
		return cmp.Or(own, c.Text)
	}
	return own
}

// sharing returns captures that have one of the words: those with the rarest
// first, which say the most, and of those the newest.
func (sn *snapshot) sharing(words []string) (entries []index.Entry, more bool, err error) {
	type postings struct {
		entries []index.Entry
		total   int
	}
	lists := make([]postings, len(words))
	for i, word := range words {
		if lists[i].entries, lists[i].total, err = sn.last(index.All(wordTerm(word)), maxCompared); err != nil {
			return nil, false, err
		}
	}
	slices.SortStableFunc(lists, func(a, b postings) int { return a.total - b.total })
	taken := map[int64]bool{}
	for _, list := range lists {
		more = more || list.total > len(list.entries)
		for _, e := range list.entries {
			if taken[e.Offset] {
				continue
			}
			if len(entries) == maxCompared {
				return entries, true, nil
			}
			taken[e.Offset] = true
			entries = append(entries, e)
		}
	}
	return entries, more, nil
}

// Pattern is captures that say the same thing in other words, oldest first.
// It has at least one, and any member's id names it.
type Pattern []Capture

// Patterns sorts the selected captures into patterns: the largest first, and
// of equally large ones that which was seen last. A member's Text is what was
// typed, although its record may also hold what a program put around that.
func (s *Store) Patterns(f Filter) ([]Pattern, error) {
	captures, err := s.Captures(f)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(captures))
	for i, c := range captures {
		texts[i] = cmp.Or(correction.Typed(c.Text), c.Text)
	}
	trimPreambles(texts)
	for i := range captures {
		captures[i].Text = texts[i]
		texts[i] = captures[i].subject()
	}
	type counted struct {
		Pattern
		count int
	}
	var all []counted
	for _, members := range pattern.Group(texts) {
		p := make(Pattern, len(members))
		for i, member := range members {
			p[i] = captures[member]
		}
		all = append(all, counted{p, p.Count()})
	}
	slices.SortStableFunc(all, func(a, b counted) int {
		return cmp.Or(b.count-a.count, b.Last().Time.Compare(a.Last().Time))
	})
	patterns := make([]Pattern, len(all))
	for i := range all {
		patterns[i] = all[i].Pattern
	}
	return patterns, nil
}

// ID returns the id of the oldest member, which new members do not change.
func (p Pattern) ID() string { return p[0].ID }

// Last returns the newest member.
func (p Pattern) Last() Capture { return p[len(p)-1] }

// Has reports whether a member's id starts with one of the prefixes.
func (p Pattern) Has(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return prefix != "" && slices.ContainsFunc(p, func(c Capture) bool { return strings.HasPrefix(c.ID, prefix) })
	})
}

// After returns the members that are newer than t.
func (p Pattern) After(t time.Time) []Capture {
	if i := slices.IndexFunc(p, func(c Capture) bool { return c.Time.After(t) }); i >= 0 {
		return p[i:]
	}
	return nil
}

// Sessions returns in how many sessions the pattern came up.
func (p Pattern) Sessions() int {
	sessions := map[string]bool{}
	for _, c := range p.Distinct() {
		sessions[c.Session] = true
	}
	delete(sessions, "")
	return len(sessions)
}

// Occasions is [Pattern.Sessions], and one more for each capture that is of no session.
func (p Pattern) Occasions() int {
	n := p.Sessions()
	for _, c := range p {
		if c.Session == "" {
			n++
		}
	}
	return n
}

// Count returns how often the correction was made.
func (p Pattern) Count() int { return len(p.Distinct()) }

// Distinct returns the members without those that repeat an earlier one's prompt.
func (p Pattern) Distinct() Pattern {
	if len(p) < 2 {
		return p
	}
	repeats := map[int]bool{}
	byText, bySession := map[string]*Capture{}, map[string]*Capture{} // the latest of each
	for i := range p {
		c := &p[i]
		if c.Session == "" || c.Source == FromCommand {
			continue
		}
		if c.repeats(byText[c.Text]) || c.repeats(bySession[c.Session]) {
			repeats[i] = true
		}
		byText[c.Text], bySession[c.Session] = c, c
	}
	if len(repeats) == 0 {
		return p
	}
	distinct := make(Pattern, 0, len(p)-len(repeats))
	for i, c := range p {
		if !repeats[i] {
			distinct = append(distinct, c)
		}
	}
	return distinct
}

// repeats reports whether c is an earlier prompt once more: sent again after an
// interrupt, perhaps with more to it; copied into a resumed session; or too long
// for anyone to have typed it twice.
func (c *Capture) repeats(earlier *Capture) bool {
	const soon, sentence, template = 30 * time.Minute, 30, 400 // the last two in bytes
	switch {
	case earlier == nil:
		return false
	case c.Text == earlier.Text && len(c.Text) >= template:
		return true
	case c.Text == earlier.Text && c.Time.Equal(earlier.Time) && c.Time.Nanosecond() != 0: // a time in whole seconds proves nothing
		return true
	}
	return c.Session == earlier.Session && c.Time.Sub(earlier.Time) < soon &&
		(c.Text == earlier.Text || len(earlier.Text) >= sentence && strings.HasPrefix(c.Text, earlier.Text))
}

// IsLasting reports whether the pattern is a lesson for later work too: whether a
// quarter of its latest members read as one, or were stored by hand.
func (p Pattern) IsLasting() bool {
	const read, share = 12, 4
	latest, lasting := p.Distinct(), 0
	latest = latest[max(0, len(latest)-read):]
	for _, c := range latest {
		if c.Source == FromCommand || correction.Detect(correction.Prompt{Text: c.Text}).Lasting {
			lasting++
		}
	}
	return lasting*share >= len(latest)
}

// Topic returns a few words that most members share.
func (p Pattern) Topic() []string {
	texts := make([]string, len(p))
	for i, c := range p {
		texts[i] = c.subject()
	}
	return pattern.Topic(texts)
}
