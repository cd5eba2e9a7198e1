package hook

import (
	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

// beginCall puts a call that was not refused on record.
func beginCall(c *call, v gate.Verdict) {
	if c.event.Session == "" || probing() {
		return
	}
	if c.event.Call.Delegates {
		c.actor.Delegate(c.home.Repo, c.event.Dir)
	}
	if c.event.Call.RunsPrograms {
		c.ledger.Begin(c.event.Conversation.File)
	}
	if c.event.Call.RunsPrograms && !v.ReadOnly || v.Decision == gate.Warn && v.Cause == gate.CauseProtectedCheckout {
		c.ledger.MayWrite()
	}
	c.ledger.Save(v.Decision == gate.Ask)
}

// confirmEdits keeps a file the session's, even if its next edit there should fail.
func confirmEdits(c *call) error {
	if c.event.Call.Failed || c.event.Session == "" || probing() {
		return nil
	}
	for _, action := range c.event.Call.Actions {
		if action.Edit == nil || action.Edit.Remove {
			continue
		}
		if place := c.home.Locate(action.Edit.Path); place.Tree != nil && !place.InGitDir && c.policyAt(place) != nil {
			c.actor.Edited(place.Tree, place.Rel)
		}
	}
	return nil
}

// endCalls records which calls this event shows to be over.
func endCalls(c *call) error {
	repo, call := c.home.Repo, &c.event.Call
	switch kind := c.event.Kind; {
	case kind == agent.SessionEnd:
		c.actor.End(repo)
	case kind == agent.TurnEnd:
		c.actor.EndTurn(repo)
	case kind == agent.SubagentEnd:
		c.actor.EndTurn(repo)
		c.actor.Leave(c.settled)
	case kind == agent.PromptSent:
		c.actor.BeginTurn(repo)
	case kind == agent.BatchEnd:
		c.actor.EndBatch(repo, c.event.Ended)
	case call.RunsPrograms:
		c.actor.EndCall(repo, call.ID, c.event.Dir, call.Background)
	}
	return nil
}
