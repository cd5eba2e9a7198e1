package hook

import (
	"os"

	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/notes/redact"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

func judgeToolCall(c *call) error {
	if err := c.event.Call.Unreadable; err != nil && c.policy != nil {
		return err
	}
	v := c.gate.JudgeAll(c.event.Call.Actions)
	switch message := v.Message; v.Decision {
	case gate.Deny:
		note := ""
		if c.policy != nil {
			note = brokenConfigNote(c.home.Repo, c.policy)
		}
		c.reply.Deny(message() + note)
	case gate.Ask:
		c.reply.Ask(message())
	case gate.Warn:
		warning := message()
		c.reply.Tell(warning)
		c.reply.Notify(warning)
		if c.agent.Profile().WarnsAfter {
			c.warnIfFailed(state.WriteCache(c.heldWarning(), []byte(redact.Text(warning))))
		}
	case gate.Pass:
	}
	if probing() && (c.policy == nil || v.Cause == gate.CauseWiring) {
		return nil
	}
	// What follows is book-keeping, whose failure must not block honest work.
	if c.warnIfFailed(recordRules(c, v)); c.policy == nil {
		return nil
	}
	if entry, notable := audit.Of(v, c.source(), c.event.Session); notable {
		_ = audit.Record(c.home.Repo.State(), entry)
	}
	if v.Decision != gate.Deny {
		beginCall(c, v)
		c.warnIfFailed(c.claim(v.Creates...))
		beforeMemorySave(c)
	}
	return nil
}

// heldWarning returns the file in which a warning waits for the end of this call.
func (c *call) heldWarning() string { return c.session().Path("warnings", c.event.Call.ID) }

func tellHeldWarning(c *call) error {
	if !c.agent.Profile().WarnsAfter {
		return nil
	}
	warning, err := state.ReadFile(c.heldWarning())
	if err != nil {
		return nil // there was none
	}
	c.reply.Tell(string(warning))
	return os.Remove(c.heldWarning())
}

func (c *call) warnIfFailed(err error) {
	if err != nil {
		c.warn(err.Error())
	}
}

// brokenConfigNote explains a refusal that somebody expected a file to prevent.
func brokenConfigNote(repo *worktree.Repo, policy *config.Policy) string {
	for _, problem := range policy.Problems {
		if problem.Broken && (problem.File == config.File || problem.File == config.LocalFile(repo) || problem.File == config.UserFile()) {
			return "\n  note: a broken config file is not in force: " + problem.String()
		}
	}
	return ""
}
