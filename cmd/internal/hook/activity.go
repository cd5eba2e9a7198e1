package hook

import (
	"wtguard/cmd/internal/agent/claude"
	"wtguard/gate"
)

// beginCall puts a call that was not refused on record.
func beginCall(c *call, v gate.Verdict) {
	if c.event.Session == "" || probing() {
		return
	}
	if c.event.Delegates() {
		c.actor.Delegate(c.home.Repo, c.event.Dir)
	}
	if c.event.RunsPrograms() {
		c.ledger.Begin(c.event.OwnTranscript())
	}
	c.ledger.Save(v.Decision == gate.Ask)
}

// confirmEdit keeps a file the session's, even if its next edit there should fail.
func confirmEdit(c *call) error {
	if action, _ := c.event.Action(); action.Edit != nil && c.event.Session != "" && !probing() {
		if place := c.home.Locate(action.Edit.Path); place.Tree != nil && !place.InGitDir && c.policyAt(place) != nil {
			c.actor.Edited(place.Tree, place.Rel)
		}
	}
	return nil
}

// endCalls records which calls this event shows to be over.
func endCalls(c *call) error {
	repo := c.home.Repo
	switch name := c.event.Name; {
	case name == claude.SessionEnd:
		c.actor.End(repo)
	case name == claude.Stop:
		c.actor.EndTurn(repo)
	case name == claude.SubagentStop:
		c.actor.EndTurn(repo)
		c.actor.Leave(c.settled)
	case name == claude.UserPromptSubmit, name == claude.PostToolBatch && c.event.RunsPrograms():
		c.actor.EndBatch(repo)
	case c.event.RunsPrograms():
		c.actor.EndCall(repo, c.event.ToolUseID, c.event.Dir, c.event.InBackground())
	}
	return nil
}
