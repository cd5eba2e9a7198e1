package rules

import (
	"cmp"
	"slices"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/instructions"
	"wtguard/cmd/internal/replay"
	"wtguard/notes/rule"
)

// Audit is how the written rules, and wtguard's own, have fared in past sessions.
type Audit struct {
	Rows  []AuditRow // the most broken first, and those without a check last
	Found *instructions.Found
	replay.Result
	Agents []agent.Agent // those whose own commands the report may suggest

	LeftOut     int // sessions, for their size
	since       time.Time
	transcripts []string
	unguarded   bool // the repository has no hooks
}

// AuditRow is one rule of an audit. Its names are released.
type AuditRow struct {
	ID        string     `json:"id"`
	Stage     string     `json:"stage"`
	Directive string     `json:"directive"`
	Source    string     `json:"source"`
	Line      int        `json:"line"`
	HasCheck  bool       `json:"has_check"`
	Action    string     `json:"action,omitempty"`
	SameAs    string     `json:"same_as,omitempty"` // an earlier rule with the same check, which stands for both in a report
	Since     *time.Time `json:"since"`             // nil if git does not say
	Checked   int        `json:"checked"`
	Breaches  int        `json:"breaches"`
	// Occasions stands in for Breaches where a rule asks: whether a person had agreed
	// cannot be seen.
	Occasions int             `json:"occasions,omitempty"`
	Sessions  int             `json:"sessions"`
	Samples   []replay.Sample `json:"samples"`

	entry  *Entry
	hits   []replay.Breach
	recent bool // a review offers it without --since
}

// Audit replays the sessions since a time, which may be zero. size bounds the
// transcripts that are read, the latest first; with 0 all are.
func (s *Set) Audit(since time.Time, size int64) *Audit {
	entries := s.Written()
	for _, e := range s.Entries {
		if e.File.Rule != nil && e.Stage != rule.Archived && !slices.Contains(entries, e) {
			entries = append(entries, e)
		}
	}
	a := &Audit{Found: s.Instructions(), since: since, transcripts: s.Transcripts}
	a.unguarded = s.repo != nil && !s.policy.Shared && !config.Installed(s.repo)
	checked := slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return !e.HasCheck() })
	if len(entries) > 0 {
		a.Result, a.LeftOut = s.replay(checked, replayLimits{since, size})
	}
	first := map[string]*Entry{} // by check; a saved rule comes before the others
	for _, e := range slices.Backward(checked) {
		if other := first[e.Check.Digest()]; other == nil || other.Unsaved {
			first[e.Check.Digest()] = e
		}
	}
	for _, e := range entries {
		row := AuditRow{
			ID: e.ID, Stage: e.Shown(), Directive: e.Directive, Source: cmp.Or(e.Source, e.File.Path), HasCheck: e.HasCheck(),
			Action: e.action(), Samples: []replay.Sample{}, entry: e,
		}
		if other := first[e.Check.Digest()]; e.Unsaved && other != nil && other != e {
			row.SameAs = other.ID
		}
		if !e.since().IsZero() {
			row.Since = new(e.since().UTC())
		}
		if e.Written != nil {
			row.Source, row.Line = e.Written.Source, e.Written.Line
		}
		if t := s.tests[testKeyOf(e)]; t != nil {
			row.Checked, row.Sessions, row.hits, row.recent = t.Calls.Checked, t.Sessions, t.count.Breaches, s.keptBeingBroken(e)
			if row.Samples = append(row.Samples, t.Samples...); e.Asks {
				row.Occasions = t.Calls.Hits
			} else {
				row.Breaches = t.Calls.Hits
			}
		}
		a.Rows = append(a.Rows, row)
	}
	slices.SortStableFunc(a.Rows, func(x, y AuditRow) int {
		return cmp.Or(y.Breaches-x.Breaches, y.Occasions-x.Occasions, compareFlags(y.HasCheck, x.HasCheck))
	})
	return a
}

func compareFlags(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// offered reports whether a review that looks far enough back offers the rule.
func (row AuditRow) offered() bool {
	return row.Breaches > 0 && row.Sessions >= brokenSessions && (row.entry.Stage == rule.Candidate || row.entry.Stage == rule.Trial)
}

// rows returns the rows that a report shows, as far as they are wanted.
func (a *Audit) rows(wanted func(AuditRow) bool) []AuditRow {
	return slices.DeleteFunc(slices.Clone(a.Rows), func(row AuditRow) bool { return row.SameAs != "" || !wanted(row) })
}
