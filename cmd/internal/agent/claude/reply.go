package claude

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// denyStatus is the exit status that stops a tool call or a settings change.
// After UserPromptSubmit it would drop the prompt.
const denyStatus = 2

// Reply collects what the steps of a hook have to say. The zero Reply prints
// nothing: an explicit "allow" would skip the user's own permission prompt.
type Reply struct {
	deny, ask, block, context, notice []string
}

// Deny stops a tool call or a settings change. Other events cannot be denied.
func (r *Reply) Deny(reason string) { r.deny = append(r.deny, reason) }

// Ask puts a tool call to the person.
func (r *Reply) Ask(reason string) { r.ask = append(r.ask, reason) }

// Block makes the model answer: after a tool call, whose effect stays, or in
// place of stopping.
func (r *Reply) Block(reason string) { r.block = append(r.block, reason) }

// Tell adds to the model's context. Stop and SubagentStop have no route for it.
func (r *Reply) Tell(text string) { r.context = append(r.context, text) }

// Notify shows a line to the person. The model never sees it.
func (r *Reply) Notify(text string) { r.notice = append(r.notice, text) }

type wireReply struct {
	Decision      string        `json:"decision,omitempty"`
	Reason        string        `json:"reason,omitempty"`
	SystemMessage string        `json:"systemMessage,omitempty"`
	Specific      *wireSpecific `json:"hookSpecificOutput,omitempty"`
}

type wireSpecific struct {
	Event             EventName `json:"hookEventName"`
	Permission        string    `json:"permissionDecision,omitempty"`
	PermissionReason  string    `json:"permissionDecisionReason,omitempty"`
	AdditionalContext string    `json:"additionalContext,omitempty"`
}

// Send writes the reply by the routes that the event has, and returns the
// status to exit with.
func (r *Reply) Send(event EventName, stdout, stderr io.Writer) int {
	if len(r.deny) > 0 && (event == PreToolUse || event == ConfigChange) {
		fmt.Fprintln(stderr, paragraphs(r.deny))
		return denyStatus
	}
	wire := wireReply{SystemMessage: strings.Join(r.notice, "\n")}
	specific := wireSpecific{Event: event}
	context := r.context
	stopping := event == Stop || event == SubagentStop
	if len(r.block) > 0 && (stopping || event == PostToolUse) {
		wire.Decision, wire.Reason = "block", paragraphs(r.block)
	} else {
		context = append(context, r.block...)
	}
	if len(r.ask) > 0 && event == PreToolUse {
		specific.Permission, specific.PermissionReason = "ask", paragraphs(r.ask)
	}
	if !stopping && event != ConfigChange {
		specific.AdditionalContext = paragraphs(context)
	}
	if specific != (wireSpecific{Event: event}) {
		wire.Specific = &specific
	}
	if wire != (wireReply{}) {
		encoder := json.NewEncoder(stdout)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(wire) // nobody is left to tell
	}
	return 0
}

func paragraphs(texts []string) string { return strings.Join(texts, "\n\n") }
