package rules

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/rule"
)

func (s *Set) loadHistory() error {
	changes, err := rule.StageChanges().List(s.store)
	if err != nil {
		return err
	}
	// A record that has come by sync says nothing of a personal rule.
	for _, change := range changes {
		if e := s.get(change.Body.Rule); e != nil && !e.Personal() {
			e.addChange(change)
		}
	}
	drafts, err := rule.Drafts().List(s.store)
	for _, draft := range drafts {
		if e := s.get(draft.Body.Rule); e != nil && !e.Personal() {
			e.drafted = draft.Time
		}
	}
	if slices.ContainsFunc(s.Entries, (*Entry).undated) {
		s.dateFromCommits()
	}
	return err
}

func (e *Entry) addChange(change notes.Entry[rule.StageChange]) {
	if e.History = append(e.History, change); e.Stage.Active() && change.Body.To.Active() && !change.Body.From.Active() {
		e.ActiveSince = change.Time
	}
}

// undated reports whether no record says since when the rule is active, or a candidate.
func (e *Entry) undated() bool {
	return e.Stage.Active() && e.ActiveSince.IsZero() || e.Stage == rule.Candidate && e.drafted.IsZero()
}

func (e *Entry) date(at time.Time) {
	if e.Stage.Active() && e.ActiveSince.IsZero() {
		e.ActiveSince = at
	} else if e.drafted.IsZero() {
		e.drafted = at
	}
}

// datingDepth is how many commits of the default branch are searched. A rule from
// before them counts as that old.
const datingDepth = "2000"

// dateFromCommits dates the rules that came without their records: by the latest
// commit that made each active, or a candidate.
func (s *Set) dateFromCommits() {
	commits, run := s.policy.Default.Commit, s.repo.Git()
	if commits == "" {
		return
	}
	var horizon time.Time
	if old, _ := run.Line("rev-list", "--timestamp", "--max-count=1", commits+"~"+datingDepth, "--"); old != "" {
		seconds, id, _ := strings.Cut(old, " ")
		horizon, commits = unixTime(seconds), id+".."+commits
	}
	lines, _ := run.Lines("log", "--first-parent", "--diff-merges=first-parent", "--root", "--reverse", "--no-show-signature",
		"--no-follow", "--no-renames", "--no-color", "--no-ext-diff", "--no-textconv", "--no-prefix", "--unified=0", "--format=time %ct",
		commits, "--", ":(top)"+gate.RulesFolder)
	since := turningPoints(lines)
	for _, e := range s.Entries {
		at, found := since[e.ID]
		if !found {
			at = horizon
		}
		e.date(at)
	}
}

// turningPoints reads a log of patches, oldest first, for when each rule was last
// added, or went from inert to active or back.
func turningPoints(log []string) map[string]time.Time {
	since := map[string]time.Time{}
	active := func(line string) bool { return rule.Stage(gate.StageIn(line[1:])).Active() }
	var at time.Time
	var id string
	var added, wasActive bool
	for _, line := range log {
		switch head, rest, _ := strings.Cut(line, " "); {
		case head == "time":
			at = unixTime(rest)
		case head == "---":
			added, wasActive = rest == "/dev/null", false
		case head == "+++":
			if id = strings.TrimSuffix(strings.TrimPrefix(rest, gate.RulesFolder+"/"), ".toml"); added {
				since[id] = at
			}
		case strings.HasPrefix(line, "-stage"):
			wasActive = active(line)
		case strings.HasPrefix(line, "+stage") && active(line) != wasActive:
			since[id] = at
		}
	}
	return since
}

func unixTime(seconds string) time.Time {
	n, _ := strconv.ParseInt(seconds, 10, 64)
	return time.Unix(n, 0)
}
