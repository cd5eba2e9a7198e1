package claude

import (
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

// failureOpenings start the result of a command that ran. Any other error is taken
// for a refusal, as those have no end of wordings.
var failureOpenings = []string{"Exit code", "Error: Exit code", "Command failed", "Command timed out"}

func outcomeOf(result gjson.Result) agent.Outcome {
	if !result.Get("is_error").Bool() {
		return agent.Succeeded
	}
	if text := textOf(result.Get("content")); opensWith(text, failureOpenings) && !strings.Contains(text, "wtguard: blocked") {
		return agent.Failed
	}
	return agent.Refused
}

// mostWaiting bounds the calls that are held back for their results.
const mostWaiting = 32

// callReader pairs calls with their results, and finds the ends of turns.
type callReader struct {
	to      agent.Visitor
	waiting []waitingCall
	working *agent.Moment // the main agent's last row, while its turn lasts
	calling bool          // that row is a call, and no answer
}

type waitingCall struct {
	agent.ToolCall
	answered bool
}

// overwrote turns a Write into the edit that it was, if its result holds the file before.
func (c *waitingCall) overwrote(result gjson.Result) {
	if edit := c.Action.Edit; c.Action.Tool == "Write" && len(edit.Replacements) == 0 {
		if before := result.Get("originalFile").Str; before != "" {
			edit.Replacements = []gate.Replacement{{Old: before, New: edit.Text}}
		}
	}
}

func (c *callReader) read(r row, fallback agent.Moment) error {
	switch r.kind {
	case "assistant":
		at := r.moment(fallback)
		if !r.sidechain {
			c.working, c.calling = &at, len(blocks(r.content, "tool_use")) > 0
		}
		for _, use := range blocks(r.content, "tool_use") {
			// The client has refused a call that does not say what it would do.
			if call := callOf(agent.Tool{Name: use.Get("name").Str, Input: use.Get("input"), Dir: r.dir}); call.Unreadable == nil {
				c.waiting = append(c.waiting, waitingCall{ToolCall: agent.ToolCall{Moment: at, ID: use.Get("id").Str, Action: call.Actions[0]}})
			}
		}
	case "user":
		results := blocks(r.content, "tool_result")
		for _, result := range results {
			id, outcome := result.Get("tool_use_id").Str, outcomeOf(result)
			for i := range c.waiting { // all of them, as a line may be doubled
				if call := &c.waiting[i]; call.ID == id {
					call.Outcome, call.answered = outcome, true
					call.overwrote(r.result)
				}
			}
		}
		if len(results) == 0 && !r.sidechain && !r.machine {
			if strings.Contains(r.content.Raw[:min(len(r.content.Raw), 100)], "[Request interrupted by user") {
				c.working = nil
			}
			return c.endTurn()
		}
	}
	return c.flush(mostWaiting)
}

// flush hands on the calls that have their result, and all but the last few others.
func (c *callReader) flush(keep int) error {
	for len(c.waiting) > keep || len(c.waiting) > 0 && c.waiting[0].answered {
		call := c.waiting[0].ToolCall
		c.waiting = slices.Delete(c.waiting, 0, 1)
		if err := c.to.ToolCall(call); err != nil {
			return err
		}
	}
	return nil
}

// finish ends the last turn, unless that may still be going on.
func (c *callReader) finish() error {
	if c.calling && c.working != nil && time.Since(c.working.Time) < time.Hour {
		c.working = nil
	}
	return c.endTurn()
}

func (c *callReader) endTurn() error {
	last := c.working
	c.working = nil
	if err := c.flush(0); err != nil || last == nil || c.to.TurnEnd == nil {
		return err
	}
	return c.to.TurnEnd(*last)
}
