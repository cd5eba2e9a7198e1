package rules

import (
	"strconv"
	"time"

	"wtguard/cmd/internal/config"
	"wtguard/notes"
	"wtguard/notes/rule"
	"wtguard/worktree"
	"wtguard/worktree/state"
	"wtguard/worktree/tally"
)

// reminded is what a clone knows of its last look for things to review.
type reminded struct {
	V     int       `json:"v"`
	Told  time.Time `json:"told,omitzero"`
	Stamp string    `json:"stamp"` // of everything that the look depended on
}

// Reminder returns a line for the person if something that has recurred is ready
// for review, at most once a day. It looks only when something has changed.
// reviewCommand is what starts a review in the agent's client, if anything does.
func Reminder(repo *worktree.Repo, policy *config.Policy, reviewCommand string) (line string, err error) {
	const day, depth = 24 * time.Hour, 1000
	path, now := repo.State().Path("rules", "reminded.json"), time.Now()
	unlock, err := state.LockWithin(path, 0)
	if err != nil {
		return "", nil // another session is at it
	}
	defer unlock()
	last, _ := state.Read[reminded](path)
	if age := now.Sub(last.Told); age >= 0 && age < day {
		return "", nil
	}
	store := notes.Open(repo.CommonDir, nil)
	newest, err := store.Captures(notes.Filter{Limit: rule.Recurrences})
	if err != nil || len(newest) == 0 && tally.Stamp(repo.State()) == "0" {
		return "", err
	}
	stamp := now.UTC().Format(time.DateOnly) + " " + policy.Stamp + " " + tally.Stamp(repo.State())
	for _, c := range newest {
		stamp += " " + notes.Short(c.ID)
	}
	if stamp == last.Stamp {
		return "", nil
	}
	set, err := Open(repo, store)
	if err == nil {
		err = set.LoadEvidence(depth)
	}
	if err != nil {
		return "", err
	}
	ripe := 0
	for _, item := range set.Ready() {
		if item.Kind != NewCandidate || item.Entry.Evidence.Recurred() >= rule.Recurrences {
			ripe++
		}
	}
	if last.V, last.Stamp = 1, stamp; ripe > 0 {
		last.Told, line = now, strconv.Itoa(ripe)+" recurring corrections are"
		if ripe == 1 {
			line = "1 recurring correction is"
		}
		if reviewCommand != "" {
			reviewCommand += " here, or "
		}
		line = "wtguard: " + line + " ready for review: run " + reviewCommand + "wtguard rules review in a terminal"
	}
	return line, state.Write(path, last)
}
