package hook

import (
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/activity"
	"wtguard/worktree/state"
)

const createdFile = "worktrees.json"

type created struct {
	V     int      `json:"v"`
	Roots []string `json:"roots"`
}

func pruneSessions(c *call) error {
	activity.Prune(c.home.Repo)
	return c.home.Repo.State().PruneSessions(time.Now())
}

// reportProblems names broken and doubtful policy files to the person.
func reportProblems(c *call) error {
	const most = 5
	for _, problem := range c.policy.Problems[:min(most, len(c.policy.Problems))] {
		c.reply.Notify("wtguard: " + problem.String())
	}
	return nil
}

// orient spares a session in a protected checkout the refusal of its first edit.
func orient(c *call) error {
	profile := c.agent.Profile()
	c.gate.Unattended = !profile.Asks // this event has no question, but the calls after it may
	if line := c.gate.Orientation(); line != "" {
		c.reply.Tell(strings.TrimSpace(line + "\n" + profile.WorktreeAdvice))
	}
	return nil
}

// claim records worktrees as made by this session.
func (c *call) claim(roots ...string) error {
	if len(roots) == 0 || c.policy == nil {
		return nil
	}
	return state.Update(c.session().Path(createdFile), func(made *created) error {
		made.V, made.Roots = 1, slices.Compact(slices.Sorted(slices.Values(append(made.Roots, roots...))))
		return nil
	})
}

// createdWorktrees is empty for an isolated subagent: it shares its parent's
// session id, but the worktrees of its siblings are not its own.
func (c *call) createdWorktrees() []string {
	if c.policy == nil || c.isolated {
		return nil
	}
	made, _ := state.Read[created](c.session().Path(createdFile))
	return made.Roots
}
