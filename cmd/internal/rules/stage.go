package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/notes/rule"
)

// Verb is a command that changes a rule's stage.
type Verb string

// The verbs.
const (
	Promote Verb = "promote"
	Demote  Verb = "demote"
	Archive Verb = "archive"
)

func (v Verb) title() string { return strings.ToUpper(string(v[:1])) + string(v[1:]) }

// Next returns the stage that a verb leads to, or "" if there is none.
func (v Verb) Next(from rule.Stage) rule.Stage {
	ladder := []rule.Stage{"", rule.Archived, rule.Candidate, rule.Trial, rule.Stable, ""}
	switch i := slices.Index(ladder, from); {
	case i <= 0:
		return ""
	case v == Promote:
		return ladder[i+1]
	case v == Demote && from.Active():
		return ladder[i-1]
	case v == Archive && from != rule.Archived:
		return rule.Archived
	}
	return ""
}

// Towards is [Verb.Next], repeated until it reaches a target, if there is one.
func (v Verb) Towards(from, target rule.Stage) rule.Stage {
	to := v.Next(from)
	for target != "" && to != "" && to != target {
		to = v.Next(to)
	}
	return to
}

// Move is a change of stage that waits for a person's yes.
type Move struct {
	Verb   Verb
	Entry  *Entry
	Target rule.Stage // of a promotion that is not to the next stage; else empty
	Cost   string     // if set, it becomes the rule's
	Force  bool       // go on though the rule has not recurred, or has no cost
	Reason string
	Test   *BackTest // nil if none was run
}

// To returns the stage that the move leads to.
func (m Move) To() rule.Stage { return m.Verb.Towards(m.Entry.Stage, m.Target) }

func (m Move) result() rule.Rule {
	r := m.Entry.Rule
	r.Stage, r.Cost = m.To(), cmp.Or(m.Cost, r.Cost)
	return r
}

// Missing returns the signals that the move needs and the rule lacks.
func (m Move) Missing() []rule.Signal {
	if m.To() != rule.Stable || !m.Entry.HasCheck() {
		return nil
	}
	return rule.Missing(m.result(), m.Entry.Evidence)
}

// Check fails if the move cannot be made, whoever says yes.
func (m Move) Check() error {
	e := m.Entry
	if e.File.Rule == nil || m.Verb == Promote && len(e.File.Problems) > 0 {
		return problemsError(e.File.Problems, "mend it first: wtguard rules edit "+e.ID)
	}
	switch {
	case m.To() == "" && m.Verb == Demote && e.Stage == rule.Candidate:
		return refuse(e.ID+" is a candidate, which has no effect", "to put it away: wtguard rules archive "+e.ID)
	case m.To() == "":
		return refuse(e.ID + " is " + string(e.Stage) + " already")
	case m.Verb != Promote || !m.To().Active():
		return nil
	}
	if faults := e.Undecided(); len(faults) > 0 {
		return refuse(e.ID+" is not decidable: its examples do not hold", append(faults, "mend the check or the examples: wtguard rules edit "+e.ID)...)
	}
	missing := m.Missing()
	if len(missing) == 0 || m.Force {
		return nil
	}
	var hints []string
	again := "wtguard rules promote " + e.ID
	if m.Target != "" {
		again += " --to " + string(m.Target)
	}
	if slices.Contains(missing, rule.Recurred) {
		hints = append(hints, fmt.Sprintf("recurred: %d of %d times, in captures, past sessions or trial hits; on trial each hit counts",
			e.Evidence.Recurred(), rule.Recurrences))
	}
	if slices.Contains(missing, rule.Costly) {
		hints = append(hints, "costly: no cost is stated; say what one miss costs: "+again+" --cost TEXT")
	}
	return refuse(e.ID+" may not block yet", append(hints, "or override this, on record: "+again+" --force --reason TEXT")...)
}

// Apply makes a move that a person has said yes to.
func (s *Set) Apply(m Move, consent rule.Consent) (saved *Entry, notices []string, err error) {
	m.Cost = gate.OneLine(s.clean(m.Cost), rule.MaxDirective)
	if err := m.Check(); err != nil {
		return nil, nil, err
	}
	if m.Entry.Unsaved {
		if m.Entry, notices, err = s.SaveDraft(Draft{Rule: m.Entry.Rule}); err != nil {
			return nil, notices, err
		}
	}
	e, r := m.Entry, m.result()
	change := rule.StageChange{From: e.Stage, Consent: consent, Evidence: e.Evidence, Forced: m.Missing(), Reason: s.clean(m.Reason)}
	if m.Test != nil {
		change.Evidence.Calls, change.Evidence.Commits = m.Test.Calls, m.Test.Commits
	}
	subject := m.Verb.title() + " the rule " + e.ID
	if m.Verb != Archive {
		subject += " to " + string(r.Stage)
	}
	if change.Reason != "" {
		subject += "\n\n" + gate.OneLine(change.Reason, rule.MaxDirective)
	}
	more, err := s.save(revision{Rule: r, text: rewrite(e.Text(), r), was: e, subject: subject, staged: s.signed(r, change)})
	return s.get(e.ID), append(notices, more...), err
}

// signed completes the record of a change that leaves a rule as now.
func (s *Set) signed(now rule.Rule, change rule.StageChange) *rule.StageChange {
	change.Rule, change.To, change.Digest = now.ID, now.Stage, now.Digest()
	change.Author, change.Session = s.author(), s.Shell.Session
	return &change
}

// Effect says what a rule does at a stage.
func Effect(r rule.Rule, stage rule.Stage) string {
	switch {
	case !stage.Active():
		return "no session gets it, and nothing is checked"
	case !r.HasCheck():
		return "every session gets the directive; it has no check, so it stays prose"
	case stage == rule.Trial && r.Source != "":
		return "its check warns"
	case stage == rule.Trial:
		return "every session gets the directive, and its check warns"
	case r.Check.Keys().Has(gate.KeyAt):
		return "its check holds the end of the agent's turn back"
	case r.Asks:
		return "its check has the agent ask you"
	case r.ForGate().InGit(^gate.Keys(0)):
		return "its check blocks in agent sessions, in git hooks and in wtguard check"
	case r.ForGate().InRange():
		return "its check blocks in agent sessions and in wtguard check --range"
	}
	return "its check blocks in agent sessions"
}
