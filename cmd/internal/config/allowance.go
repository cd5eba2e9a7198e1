package config

import (
	"slices"
	"time"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

const allowanceFile = "allow.json"

// Allowance is one run of `wtguard allow`.
type Allowance struct {
	Until  time.Time `json:"until"`
	Reason string    `json:"reason"`
	Paths  []string  `json:"paths,omitempty"` // resolved; none means everywhere

	Commit  bool   `json:"commit,omitempty"`
	Session string `json:"session,omitempty"` // the only one that it holds for
}

type allowances struct {
	V    int         `json:"v"`
	List []Allowance `json:"allowances"`
	// Sessions is a list of its own, as earlier releases would let those hold for everybody.
	Sessions []Allowance `json:"sessions,omitempty"`
}

// Allowances returns those that are running. A damaged file allows nothing.
func Allowances(repo *worktree.Repo, now time.Time) []Allowance {
	stored, _ := state.Read[allowances](repo.State().Path(allowanceFile))
	return slices.DeleteFunc(append(stored.List, stored.Sessions...), func(a Allowance) bool { return !now.Before(a.Until) })
}

// Allow starts an allowance beside those that are running.
func Allow(repo *worktree.Repo, a Allowance, now time.Time) error {
	_, err := replaceAllowances(repo, now, func(running []Allowance) []Allowance { return append(running, a) })
	return err
}

// EndAllowances ends every allowance and returns those that were running.
func EndAllowances(repo *worktree.Repo, now time.Time) ([]Allowance, error) {
	return replaceAllowances(repo, now, func([]Allowance) []Allowance { return nil })
}

func replaceAllowances(repo *worktree.Repo, now time.Time, next func([]Allowance) []Allowance) ([]Allowance, error) {
	path := repo.State().Path(allowanceFile)
	unlock, err := state.Lock(path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	running, stored := Allowances(repo, now), allowances{V: 1}
	for _, a := range next(running) {
		if a.Session == "" {
			stored.List = append(stored.List, a)
		} else {
			stored.Sessions = append(stored.Sessions, a)
		}
	}
	return running, state.Write(path, stored)
}
