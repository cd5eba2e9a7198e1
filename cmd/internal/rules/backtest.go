package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/instructions"
	"wtguard/cmd/internal/replay"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/notes/rule"
)

// How many commits a back-test reads, and how many of their hits it shows.
const pastCommits, commitSamples = 200, 5

// BackTest is what a check would have hit. A tally is nil where the check does
// not apply.
type BackTest struct {
	Calls    *rule.Tally     `json:"past_calls,omitempty"`
	Sessions int             `json:"sessions"` // in which it hit
	Since    time.Time       `json:"since,omitzero"`
	Commits  *rule.Tally     `json:"past_commits,omitempty"`
	Samples  []replay.Sample `json:"samples,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`

	unit  string // what Calls counts
	count replay.Count
}

// testKey is all that the replay of a rule depends on.
type testKey struct {
	check string
	since int64
}

func testKeyOf(e *Entry) testKey { return testKey{e.Check.Digest(), e.since().Unix()} }

// since returns when the rule was written down, or zero if git does not say.
func (e *Entry) since() time.Time {
	if e.Written == nil {
		return time.Time{}
	}
	return e.Written.Since
}

// BackTest runs a check on this repository's past sessions and its latest commits,
// and adds what it finds to the rule's evidence. It returns nil for a rule that has
// no check, and outside a repository.
func (s *Set) BackTest(e *Entry) *BackTest {
	if !e.HasCheck() || s.repo == nil {
		return nil
	}
	if e.Source != "" {
		s.Instructions()
	}
	if s.tests[testKeyOf(e)] == nil {
		s.replay([]*Entry{e}, replayLimits{})
	}
	s.addBreaches(e)
	t := *s.tests[testKeyOf(e)]
	if r := e.ForGate(); r.InGit(^gate.Keys(0)) {
		s.testCommits(&t, r)
	}
	for i, tally := range []*rule.Tally{t.Calls, t.Commits} {
		unit := []string{t.unit, "recent commit"}[i] + "s"
		switch requires := len(e.Check.Unless) > 0; {
		case !requires && tally.TooMany():
			t.warn("this check hits too much: %d%% of %s; it may be too broad", 100*tally.Hits/tally.Checked, unit)
		case requires && tally.TooMany() && tally.Hits == tally.Checked:
			t.warn("[unless] held on none of the %s; it may not match how this is done here", unit)
		}
	}
	return &t
}

func (t *BackTest) warn(format string, args ...any) {
	t.Warnings = append(slices.Clip(t.Warnings), fmt.Sprintf(format, args...))
}

// addBreaches takes what a replay has found, or else what one had at the rule's last
// change of stage.
func (s *Set) addBreaches(e *Entry) {
	if t := s.tests[testKeyOf(e)]; t != nil {
		e.Evidence.Breaches = t.Calls.Hits
	} else if last := len(e.History) - 1; last >= 0 && e.History[last].Body.Digest == e.Digest() {
		e.Evidence.Breaches = e.History[last].Body.Evidence.Breaches
	}
}

// replayLimits narrows a replay. Its zero value leaves nothing out.
type replayLimits struct {
	since time.Time
	size  int64 // of the transcripts, the latest first
}

// replay plays past sessions once for all the rules, with progress on a terminal. It
// also returns how many sessions were left out for their size.
func (s *Set) replay(entries []*Entry, limits replayLimits) (result replay.Result, leftOut int) {
	var progress term.Progress
	defer progress.Done()
	progress.Show("looking for past sessions")
	transcripts, unreadable := all.Transcripts(s.repo, s.Transcripts)
	sessions := slices.DeleteFunc(agent.PastSessions(transcripts), func(session *agent.PastSession) bool { return session.Modified.Before(limits.since) })
	if all := len(sessions); limits.size > 0 {
		sessions = replay.Latest(sessions, limits.size)
		leftOut = all - len(sessions)
	}
	s.date(entries)
	run := replay.Replay{Repo: s.repo, Default: s.policy.Default.Commit, Sessions: sessions, Since: limits.since, Progress: func(percent int) {
		progress.Show("replaying " + term.Quantity(len(sessions), "session") + ": " + strconv.Itoa(percent) + "%")
	}}
	for i, e := range entries {
		r := replay.Rule{Rule: e.ForGate(), Since: e.since()}
		if e.Unsaved { // it excuses nothing yet, and another draft may have its id
			r.ID += "#" + strconv.Itoa(i)
		}
		run.Rules = append(run.Rules, r)
	}
	result = run.Run()
	result.Unreadable = errors.Join(unreadable, result.Unreadable)
	if s.tests == nil {
		s.tests = map[testKey]*BackTest{}
	}
	for i, e := range entries {
		count := result.Counts[i]
		t := &BackTest{
			Calls: &rule.Tally{Checked: count.Checked, Hits: len(count.Breaches)}, Sessions: count.Sessions(time.Time{}),
			Since: e.since().UTC(), Samples: count.Samples, unit: "past call", count: count,
		}
		if len(e.Check.Unless) > 0 || e.Check.Keys().Has(gate.KeyAt) {
			t.unit = "past occasion"
		}
		if result.Unreadable != nil {
			t.warn("some transcripts could not be read: %v", result.Unreadable)
		}
		s.tests[testKeyOf(e)] = t
		s.addBreaches(e)
	}
	return result, leftOut
}

// date asks git since when the sentences of the rules have been written down.
func (s *Set) date(entries []*Entry) {
	var undated []instructions.Rule
	entries = slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return e.Written == nil || !e.Written.Since.IsZero() })
	for _, e := range entries {
		w := *e.Written
		w.Check = e.Check // which the agent may have written
		undated = append(undated, w)
	}
	if len(undated) > 0 {
		instructions.Date(s.Tree, undated)
	}
	for i, e := range entries {
		e.Written.Since = undated[i].Since
	}
}

func (s *Set) testCommits(t *BackTest, r gate.Rule) {
	scan := &githooks.Scan{Git: s.repo.Git(), Rules: gate.NewRules(r), Since: t.Since}
	if err := scan.Recent(pastCommits); err != nil {
		t.warn("the commits could not be read: %v", err)
		return
	}
	room, hit, roots := len(t.Samples)+commitSamples, map[string]bool{}, s.repo.Roots()
	for _, finding := range scan.Findings {
		if !hit[finding.Commit] && len(t.Samples) < room {
			sample := replay.Describe(finding.Match, roots)
			if sample.Commit = finding.Commit; !slices.ContainsFunc(t.Samples, func(s replay.Sample) bool { return s.Text == sample.Text }) {
				t.Samples = append(slices.Clip(t.Samples), sample)
			}
		}
		hit[finding.Commit] = true
	}
	t.Commits = &rule.Tally{Checked: scan.Commits, Hits: len(hit)}
}
