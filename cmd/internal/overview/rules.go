package overview

import (
	"slices"
	"time"

	"wtguard/cmd/internal/config"
	"wtguard/notes/rule"
	"wtguard/worktree"
	"wtguard/worktree/tally"
)

// Rule is an active rule and its recent hits in this clone. Its JSON names are released.
type Rule struct {
	ID        string     `json:"id"`
	Stage     rule.Stage `json:"stage"`
	Directive string     `json:"directive"`
	HasCheck  bool       `json:"has_check"`
	Hits      int        `json:"hits"`
	LastHit   time.Time  `json:"last_hit,omitzero"`
}

// Rules returns the active rules, those with the most hits since a time first. As
// everywhere, the hits of a check that has since been changed do not count.
func Rules(repo *worktree.Repo, policy *config.Policy, since time.Time) []Rule {
	type check struct{ rule, digest string }
	hits := map[check][]time.Time{}
	for _, hit := range tally.Hits(repo.State()) {
		if key := (check{hit.Rule, hit.Check}); !hit.Time.Before(since) {
			hits[key] = append(hits[key], hit.Time)
		}
	}
	rows := []Rule{}
	files, _ := config.Rules(repo, policy) // what cannot be read is among the policy's problems
	for _, file := range files {
		r := file.Rule
		if r == nil || !r.Stage.Active() {
			continue
		}
		row := Rule{ID: file.ID, Stage: r.Stage, Directive: r.Directive, HasCheck: r.HasCheck()}
		if times := hits[check{file.ID, r.Check.Digest()}]; len(times) > 0 {
			row.Hits, row.LastHit = len(times), slices.MaxFunc(times, time.Time.Compare)
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Rule) int { return b.Hits - a.Hits })
	return rows
}
