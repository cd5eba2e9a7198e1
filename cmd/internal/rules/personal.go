package rules

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/rule"
	"wtguard/worktree/state"
)

// A personal rule is a file in the user's folder, and its records are lines in their
// state folder. Nothing of it is stored in a repository, so nothing can be pushed or synced.

// Personal reports whether the rule is the user's own.
func (e *Entry) Personal() bool { return gate.IsPersonal(e.ID) }

// Reach says where a change of the rule holds, and how it gets further.
func (e *Entry) Reach() string {
	switch {
	case !e.Personal():
		return "that holds in every worktree of this clone\n  to share it, merge the branch " + config.PolicyBranch
	case slices.ContainsFunc(all.Agents(), func(a agent.Agent) bool { return a.UserHooks().Installed() }):
		return "that holds for you alone, in every repository that has wtguard and wherever your user-level hooks run"
	}
	return "that holds for you alone, in every repository that has wtguard\n  for your other repositories too: wtguard install --user"
}

// personalRecord is a line of the log of personal rules. It has one of the two bodies.
type personalRecord struct {
	V       int               `json:"v"`
	Time    time.Time         `json:"time"`
	Drafted *rule.Drafted     `json:"candidate,omitempty"`
	Staged  *rule.StageChange `json:"stage,omitempty"`
}

// personalLog's lock is held for the whole of a change.
func personalLog() string { return config.UserState().Path("rules", "records.jsonl") }

// changePersonal makes a change to a rule's file, unless that is no longer as it was
// read. was is nil if there was none, and record if the file is deleted.
func changePersonal(id string, was *Entry, text string, record *personalRecord) error {
	if config.UserFolder() == "" {
		return config.ErrNoHome
	}
	unlock, err := state.Lock(personalLog())
	if err != nil {
		return err
	}
	defer unlock()
	var files []config.PolicyFile
	for _, f := range config.PersonalRules() {
		files = append(files, f.PolicyFile)
	}
	path := config.PersonalRuleFile(id)
	if err := unchangedAmong(files, path, id, was); err != nil {
		return err
	}
	if err := config.ChangePersonal(config.Change{Path: path, Content: text, Delete: record == nil}); err != nil || record == nil {
		return err
	}
	line, err := json.Marshal(record)
	if err == nil {
		err = state.Restrict(personalLog())
	}
	if err == nil {
		err = state.AppendLine(personalLog(), line)
	}
	if err != nil {
		return fmt.Errorf("the change is in force, but its record could not be stored: %w", err)
	}
	return nil
}

// loadPersonalHistory skips damaged lines. A rule that was written by hand is as old as its file.
func (s *Set) loadPersonalHistory() {
	data, _ := os.ReadFile(personalLog())
	for line := range bytes.Lines(data) {
		var r personalRecord
		if json.Unmarshal(line, &r) != nil || r.V != 1 {
			continue
		}
		if r.Drafted != nil && s.get(r.Drafted.Rule) != nil {
			s.get(r.Drafted.Rule).drafted = r.Time
		} else if r.Staged != nil && s.get(r.Staged.Rule) != nil {
			sum := sha256.Sum256(line)
			change := notes.Entry[rule.StageChange]{Body: *r.Staged}
			change.ID, change.Time = hex.EncodeToString(sum[:]), r.Time
			s.get(r.Staged.Rule).addChange(change)
		}
	}
	for _, e := range s.Entries {
		if e.Personal() && e.undated() {
			if info, err := os.Stat(e.File.Path); err == nil {
				e.date(info.ModTime())
			}
		}
	}
}

// draftID returns the id that a draft of this name has in the layer that drafts go to.
func (s *Set) draftID(name string) string {
	if s.DraftsPersonal && name != "" && !gate.IsPersonal(name) {
		return gate.PersonalPrefix + name
	}
	return name
}

// nameOf returns the id of a rule without the prefix of its layer.
func nameOf(id string) string { return strings.TrimPrefix(id, gate.PersonalPrefix) }

// CheckID is [rule.CheckID] that also takes the id of a personal rule.
func CheckID(id string) error { return rule.CheckID(nameOf(id)) }

// clean prepares a person's words for a rule or a record.
func (s *Set) clean(text string) string {
	if s.repo == nil {
		return notes.Clean(text)
	}
	return notes.Clean(text, s.repo.Roots()...)
}

func (s *Set) author() string {
	if s.store == nil {
		return ""
	}
	return s.store.Author()
}

// findCapture finds none outside a repository.
func (s *Set) findCapture(prefix string) (notes.Capture, error) {
	if s.store == nil {
		return notes.Capture{}, fmt.Errorf("%q is no capture: those are kept in a repository", prefix)
	}
	return s.store.FindCapture(prefix)
}
