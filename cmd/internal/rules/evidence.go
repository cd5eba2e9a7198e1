package rules

import (
	"slices"
	"time"

	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/rule"
	"wtguard/worktree/tally"
)

// Depth is how many of the latest captures a command groups into patterns, which
// keeps it quick in a store of any size.
const Depth = 10_000

// LoadEvidence counts the evidence for each rule: from the latest captures, those that
// its file names however old, and this clone's counts.
func (s *Set) LoadEvidence(depth int) (err error) {
	if s.store != nil {
		s.patterns, err = s.store.Patterns(notes.Filter{Limit: depth})
	}
	if err == nil {
		s.weigh()
	}
	return err
}

func (s *Set) weigh() {
	for _, p := range s.patterns {
		for _, e := range s.about(p) {
			e.Seen = append(e.Seen, p...)
		}
	}
	var calls []tally.Call
	hits := tally.Hits(config.UserState()) // of personal rules, where wtguard is not installed
	if s.repo != nil {
		calls, hits = tally.Calls(s.repo.State()), append(hits, tally.Hits(s.repo.State())...)
	}
	for _, e := range s.Entries {
		s.addNamed(e)
		slices.SortStableFunc(e.Seen, func(x, y notes.Capture) int { return x.Time.Compare(y.Time) })
		e.Evidence = rule.Evidence{Captures: notes.Pattern(e.Seen).Count()}
		if e.HasCheck() {
			e.count(calls, hits)
			s.addBreaches(e)
		}
		last := e.drafted
		if n := len(e.Seen); n > 0 && e.Seen[n-1].Time.After(last) {
			last = e.Seen[n-1].Time
		}
		e.Idle = e.Stage == rule.Candidate && !last.IsZero() && last.Before(s.windowStart())
	}
}

// windowStart returns the time from which on something counts as recent.
func (s *Set) windowStart() time.Time {
	if s.Since.IsZero() {
		return s.now.Add(-rule.Window)
	}
	return s.Since
}

func (s *Set) addNamed(e *Entry) {
	for _, id := range e.Captures[:min(len(e.Captures), maxCaptures)] {
		if notes.Pattern(e.Seen).Has(id) {
			continue
		}
		// One that was forgotten, or never synced, is no evidence here.
		c, err := s.findCapture(id)
		if err == nil && !slices.ContainsFunc(e.Seen, func(seen notes.Capture) bool { return seen.Prompt() == c.Prompt() }) {
			e.Seen = append(e.Seen, c)
		}
	}
}

func (e *Entry) count(calls []tally.Call, hits []tally.Hit) {
	digest, live := e.Check.Digest(), &e.Evidence.Live
	runsOn := e.Check.RunsOn()
	for _, hit := range hits {
		if hit.Rule == e.ID && hit.Check == digest {
			if live.Hits++; hit.Trial {
				e.Evidence.TrialHits++
			}
		}
	}
	for _, call := range calls {
		if runsOn(gate.Keys(call.Keys)) && e.activeAt(call.Time) {
			live.Checked++
		}
	}
	live.Checked = max(live.Checked, live.Hits)
}

func (e *Entry) activeAt(t time.Time) bool {
	if e.Stage.Active() && !t.Before(e.ActiveSince) {
		return true
	}
	active := false
	for _, change := range e.History {
		if change.Time.After(t) {
			break
		}
		active = change.Body.To.Active()
	}
	return active
}

// stageWritten is shown for a rule of an instruction file that has not been drafted.
const stageWritten = "written"

// Shown returns the stage to show: an idle candidate counts as archived, and a
// file with no good version as broken.
func (e *Entry) Shown() string {
	switch {
	case e.File.Rule == nil:
		return "broken"
	case e.Unsaved && e.Written != nil:
		return stageWritten
	case e.Idle:
		return string(rule.Archived)
	}
	return string(e.Stage)
}

// CameBack returns the captures on an active rule's subject that it did not
// prevent.
func (e *Entry) CameBack() []notes.Capture {
	if !e.Stage.Active() {
		return nil
	}
	return notes.Pattern(e.Seen).Distinct().After(e.ActiveSince)
}

// KeepsBeingBroken reports whether prose alone is not enough for this rule.
func (e *Entry) KeepsBeingBroken() bool { return !e.HasCheck() && len(e.CameBack()) >= 2 }
