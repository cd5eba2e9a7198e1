// Package hook runs one workflow for each kind of agent event.
//
// A workflow is a list of steps, each of which adds to one reply. A step that
// fails or panics does not take the others with it. Only the hook before a tool
// call fails closed; after any other event the person is told and the session goes on.
package hook

import (
	"fmt"
	"io"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/worktree/git"
)

type step func(*call) error

func workflow(kind agent.Kind) []step {
	switch kind {
	case agent.SessionStart:
		return []step{startBaseline, settleSession, pruneSessions, reportProblems, reportLostHooks, orient, deliverDirectives, remindOfReview, baselineMemory, keepBaseline}
	case agent.SubagentStart:
		return []step{settleSubagent, deliverDirectives}
	case agent.PromptSent:
		return []step{updateDirectives, endCalls, tellOfStrays, captureCorrections}
	case agent.BeforeTool:
		return []step{judgeToolCall}
	case agent.AfterTool:
		return []step{endCalls, tellHeldWarning, confirmEdits, followMove, followCall, adviseOnProse, reviewMemory}
	case agent.BatchEnd:
		return []step{endCalls, followMove, captureCorrections}
	case agent.TurnEnd:
		return []step{endCalls, reportStrayChanges, holdTurn, remindOfMemory}
	case agent.SubagentEnd:
		return []step{endCalls, remindOfMemory}
	case agent.SessionEnd:
		return []step{endCalls}
	case agent.SettingsChanged:
		return []step{guardSettings}
	default:
		return nil
	}
}

// Request is how a hook was called.
type Request struct {
	Client agent.Client // nil to tell by the payload
	Event  string       // empty to take the payload's
	Shared bool         // by the team's committed handler
	User   bool         // by a user-level handler in the default agent's settings
}

// Run handles the payload on stdin and returns the status to exit with.
func Run(request Request, stdin io.Reader, stdout, stderr io.Writer) int {
	git.StayOffline()
	var payload agent.Payload
	unread := recovered(func() (err error) {
		payload, err = agent.ReadPayload(stdin)
		return err
	})
	client := request.Client
	if client == nil {
		client = all.Sender(payload)
	}
	sender, served := client.(agent.Agent)
	if !served {
		return 0
	}
	c := &call{agent: sender, stderr: stderr}
	if err := recovered(func() error { c.event = sender.Decode(request.Event, payload); return nil }); err != nil {
		c.event, unread = sender.Decode(request.Event, nil), err
	}
	if unread != nil {
		c.fail(unread)
	} else if steps := workflow(c.event.Kind); len(steps) > 0 && !c.servedElsewhere(request) {
		c.run(steps)
	}
	c.reply.Fit(c.event.Hook)
	return sender.Encode(c.event, c.reply.Text(), stdout, stderr)
}

func (c *call) run(steps []step) {
	if err := recovered(func() error { c.open(); return nil }); err != nil {
		c.fail(err)
		return
	}
	if c.policy == nil {
		steps = c.personalWorkflow()
	}
	for _, step := range steps {
		if err := recovered(func() error { return step(c) }); err != nil {
			c.fail(err)
		}
	}
}

func recovered(run func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v", r)
		}
	}()
	return run()
}

func (c *call) fail(err error) {
	if c.event.Kind != agent.BeforeTool {
		c.warn(err.Error())
		return
	}
	c.reply.Deny("wtguard: blocked: this call could not be checked: " + err.Error() +
		"\n  try it again, smaller if it was large; if this repeats, ask the person to run: wtguard doctor")
}

// warn tells the person of a failure that does not stop the session.
func (c *call) warn(cause string) {
	fmt.Fprintln(c.stderr, "wtguard: "+cause)
	c.reply.Notify("wtguard: " + cause)
}
