// Package hook runs one workflow for each agent event.
//
// A workflow is a list of steps, each of which adds to one reply. A step that
// fails or panics does not take the others with it. Only PreToolUse fails
// closed; after any other event the person is told and the session goes on.
package hook

import (
	"cmp"
	"fmt"
	"io"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/config"
)

type step func(*call) error

func workflow(event claude.EventName) []step {
	switch event {
	case claude.SessionStart:
		return []step{startBaseline, settleSession, pruneSessions, reportProblems, reportLostHooks, deliverDirectives, remindOfReview, baselineMemory, keepBaseline}
	case claude.SubagentStart:
		return []step{settleSubagent, deliverDirectives}
	case claude.UserPromptSubmit:
		return []step{updateDirectives, endCalls, captureCorrections}
	case claude.PreToolUse:
		return []step{judgeToolCall}
	case claude.PostToolUse:
		return []step{endCalls, confirmEdit, followMove, followCall, adviseOnProse, reviewMemory}
	case claude.PostToolUseFailure:
		return []step{endCalls, followCall, reviewMemory}
	case claude.PostToolBatch:
		return []step{endCalls, followMove, captureCorrections}
	case claude.Stop:
		return []step{endCalls, reportStrayChanges, holdTurn, remindOfMemory}
	case claude.SubagentStop:
		return []step{endCalls, remindOfMemory}
	case claude.SessionEnd:
		return []step{endCalls}
	case claude.ConfigChange:
		return []step{guardSettings}
	}
	return nil
}

// Request is how a hook was called.
type Request struct {
	Event  claude.EventName // empty to take the payload's
	Shared bool             // by the team's committed handler
}

// Run handles the payload on stdin and returns the status to exit with.
func Run(request Request, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &call{stderr: stderr}
	c.attempt(request.Event, func(c *call) (err error) {
		c.event, err = claude.ReadEvent(stdin)
		if err == nil {
			c.event.Name = cmp.Or(request.Event, c.event.Name)
			c.open()
		}
		return err
	})
	name := c.eventName(request.Event)
	// A tool call can reach into a guarded repository from anywhere. The other
	// events concern only the session's own.
	active := c.gate != nil && (c.policy != nil || name == claude.PreToolUse)
	if active && (!request.Shared || !c.servedLocally()) {
		for _, step := range workflow(name) {
			c.attempt(name, step)
		}
	}
	return c.reply.Send(name, stdout, stderr)
}

// eventName settles on PreToolUse when nothing says which event this is, so
// that an unreadable payload is refused.
func (c *call) eventName(requested claude.EventName) claude.EventName {
	if c.event != nil {
		requested = cmp.Or(requested, c.event.Name)
	}
	return cmp.Or(requested, claude.PreToolUse)
}

func (c *call) attempt(requested claude.EventName, run step) {
	fail := func(cause string) {
		if c.eventName(requested) != claude.PreToolUse {
			c.warn(cause)
			return
		}
		c.reply.Deny("wtguard: blocked: this call could not be checked: " + cause +
			"\n  try it again, smaller if it was large; if this repeats, ask the person to run: wtguard doctor")
	}
	defer func() {
		if r := recover(); r != nil {
			fail(fmt.Sprint("internal error: ", r))
		}
	}()
	if err := run(c); err != nil {
		fail(err.Error())
	}
}

// warn tells the person of a failure that does not stop the session.
func (c *call) warn(cause string) {
	fmt.Fprintln(c.stderr, "wtguard: "+cause)
	c.reply.Notify("wtguard: " + cause)
}

// servedLocally reports whether this clone's own handlers get this event too.
func (c *call) servedLocally() bool {
	if c.home == nil || !config.Installed(c.home.Repo) {
		return false
	}
	_, wired := claude.GateHandler(claude.ReadSettings(claude.LocalSettingsOf(c.home)))
	return wired
}
