package hook

import (
	"slices"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/rules"
	"wtguard/gate"
	"wtguard/worktree/state"
	"wtguard/worktree/tally"
)

// personalWorkflow is for a session whose repository, if it is in one, does not have
// wtguard. Only the user's own rules hold there. These steps run without a policy,
// perhaps without a home, and write nothing but to the user's state folder.
func (c *call) personalWorkflow() []step {
	if c.event.Kind == agent.BeforeTool { // a call can reach into a guarded repository from anywhere
		return []step{judgeToolCall}
	}
	if c.personal() == nil {
		return nil
	}
	switch c.event.Kind {
	case agent.SessionStart:
		return []step{pruneUserState, deliverPersonalProse}
	case agent.SubagentStart:
		return []step{deliverPersonalProse}
	case agent.AfterTool:
		return []step{tellHeldWarning, followCall}
	case agent.TurnEnd:
		return []step{holdTurn}
	default:
		return nil
	}
}

// personalPolicy returns the policy of the user's own rules, or nil if there are none.
func personalPolicy() *gate.Policy {
	if policy := config.Personal(); policy != nil {
		return &policy.Gate
	}
	return nil
}

// rules returns the active rules of the session's home, which may be nil.
func (c *call) rules() *gate.Rules {
	if c.policy != nil {
		return c.policy.Gate.Rules
	}
	if policy := c.personal(); policy != nil {
		return policy.Rules
	}
	return nil
}

// state returns the folder for what is kept about the session's home.
func (c *call) state() state.Dir {
	if c.policy == nil {
		return config.UserState()
	}
	return c.home.Repo.State()
}

// deliverPersonalProse gives the directives that have no check. A rule with one stays
// silent until it hits, but prose holds only by being read.
func deliverPersonalProse(c *call) error {
	if c.event.Start != agent.Resumed || c.event.Conversation.Mark() == 0 {
		c.brief(slices.DeleteFunc(c.rules().All(), func(r gate.Rule) bool { return r.Check.Keys() != 0 }), nil)
	}
	return nil
}

func pruneUserState(c *call) error {
	tally.Trim(c.state())
	rules.PruneQuestions(c.state())
	_ = c.state().PruneSessions(time.Now()) // the next session tries again
	return nil
}
