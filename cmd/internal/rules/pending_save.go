package rules

import (
	"os"
	"slices"
	"time"

	"wtguard/cmd/internal/config"
	"wtguard/notes/rule"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// pendingSave is a change of a rule, written down before it is put in force. If the
// process is killed after that, its record can still be made.
type pendingSave struct {
	V       int               `json:"v"`
	Time    time.Time         `json:"time"`
	Path    string            `json:"path"`
	Text    string            `json:"text"`
	Subject string            `json:"subject"`
	Drafted *rule.Drafted     `json:"candidate,omitempty"`
	Staged  *rule.StageChange `json:"stage,omitempty"`
}

// pendingSaveFile's lock is held for the whole of a change.
func (s *Set) pendingSaveFile() string { return s.repo.State().Path("rules", "underway.json") }

// conclude records a change that is in force. Doing so twice stores one record,
// since a record's id is that of its bytes.
func (s *Set) conclude(u pendingSave) (err error) {
	if u.Drafted != nil {
		_, err = rule.Drafts().Add(s.store, u.Time, *u.Drafted)
	} else if u.Staged != nil {
		_, err = rule.StageChanges().Add(s.store, u.Time, *u.Staged)
	}
	if err != nil {
		return err
	}
	return os.Remove(s.pendingSaveFile())
}

// finishInterrupted never puts anything in force: a change that had not got that
// far is dropped.
func (s *Set) finishInterrupted() error {
	if !worktree.Exists(s.pendingSaveFile()) {
		return nil
	}
	unlock, err := state.LockWithin(s.pendingSaveFile(), 0)
	if err != nil {
		return nil // its own process is still at it, or the git dir is read-only
	}
	defer unlock()
	u, _ := state.Read[pendingSave](s.pendingSaveFile())
	files, err := config.Files(s.repo, config.Load(s.repo))
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(files, func(f config.PolicyFile) bool { return f.Path == u.Path && string(f.Content) == u.Text }) {
		return os.RemoveAll(s.pendingSaveFile())
	}
	return s.conclude(u)
}
