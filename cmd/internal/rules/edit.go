package rules

import (
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// Text returns the rule's file as it stands, broken or not.
func (e *Entry) Text() string { return worktree.Text(e.File.Content) }

// claimedStage is the stage in force or, for a file that has never been good,
// the one that it seems to set: another release may be enforcing it.
func (e *Entry) claimedStage() rule.Stage {
	if e.File.Rule == nil {
		return rule.Stage(gate.StageIn(e.Text()))
	}
	return e.Stage
}

// MayEdit fails if whoever runs this process may not edit the rule.
func (s *Set) MayEdit(e *Entry) error {
	if e.Unsaved {
		return e.draftFirst()
	}
	if err := CheckID(e.ID); err != nil {
		return refuse(err.Error(), "rename "+e.File.Path+", "+e.whereKept())
	}
	if s.Shell.IsAgent() {
		return e.replaceable()
	}
	return nil
}

// Edit replaces a rule's text, which has the given name in messages. The stage
// cannot be changed this way, and an active rule has to stay fit for its stage.
func (s *Set) Edit(e *Entry, name string, content []byte) (saved *Entry, notices []string, err error) {
	if err := s.MayEdit(e); err != nil {
		return nil, nil, err
	}
	r, problems := config.ParseRule(e.ID, name, content)
	if len(problems) > 0 {
		return nil, nil, problemsError(problems)
	}
	from, text := e.Stage, worktree.Text(content)
	if e.File.Rule == nil { // nothing of it was in force, so it starts over
		from, r.Stage = rule.Candidate, rule.Candidate
		if e.claimedStage().Active() {
			notices = append(notices, e.ID+" was never in force, so it is a candidate now")
		}
	}
	if r.Stage != from {
		return nil, nil, refuse("the stage cannot be edited: it is "+string(from), "change it with: wtguard rules promote, demote or archive")
	}
	if e.File.Rule != nil && from == rule.Candidate {
		return s.SaveDraft(Draft{Rule: *r, text: text})
	}
	if faults := r.Undecided(); from.Active() && len(faults) > 0 {
		return nil, nil, refuse(e.ID+" is active, so its examples have to hold", faults...)
	}
	if from == rule.Stable && r.HasCheck() && !e.HasCheck() {
		r.Stage = rule.Trial
		notices = append(notices, "its new check starts on trial; to let it block: wtguard rules promote "+e.ID)
	}
	change := s.signed(*r, rule.StageChange{From: from, Consent: rule.ByEditor, Evidence: e.Evidence})
	more, err := s.save(revision{Rule: *r, text: rewrite(text, *r), was: e, subject: "Edit the rule " + e.ID, staged: change})
	return s.get(e.ID), append(notices, more...), err
}

// Revise is [Set.Edit] for a change that is made without an editor.
func (s *Set) Revise(e *Entry, change func(*rule.Rule)) (*Entry, []string, error) {
	r := e.Rule
	change(&r)
	return s.Edit(e, rule.File(e.ID), []byte(rewrite(e.Text(), r)))
}
