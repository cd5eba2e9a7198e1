package rules

import (
	"errors"

	"wtguard/cmd/internal/config"
	"wtguard/notes/rule"
	"wtguard/worktree/state"
)

// MayDelete fails unless the rule is inert, and whoever runs this may change it.
func (s *Set) MayDelete(e *Entry) error {
	if stage := e.claimedStage(); stage.Active() {
		return refuse(e.ID+" is an active rule ("+string(stage)+")", "retire it first: wtguard rules archive "+e.ID)
	}
	return s.MayEdit(e)
}

// Delete removes the file of a candidate or an archived rule. Its records stay.
func (s *Set) Delete(e *Entry) (notices []string, err error) {
	if err := s.MayDelete(e); err != nil {
		return nil, err
	}
	if e.Personal() {
		return nil, changePersonal(e.ID, e, "", nil)
	}
	unlock, err := state.Lock(s.pendingSaveFile())
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := s.unchanged(config.Load(s.repo), e.ID, e); err != nil {
		return nil, err
	}
	notices, err = config.CommitPending(s.repo, "Delete the rule "+e.ID, config.Change{Path: rule.File(e.ID), Delete: true})
	if errors.Is(err, config.ErrBranchBehind) {
		return append(notices, err.Error()), nil
	}
	return notices, err
}
