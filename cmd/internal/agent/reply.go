package agent

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Reply is what the steps of a hook have to say. The zero Reply says nothing: an
// explicit "allow" would skip the user's own permission prompt.
type Reply struct {
	deny, ask, block, context, notice []string
}

// Deny stops a tool call or a change of settings.
func (r *Reply) Deny(reason string) { r.deny = append(r.deny, reason) }

// Ask puts a tool call to the person.
func (r *Reply) Ask(reason string) { r.ask = append(r.ask, reason) }

// Continue makes the model answer: after a tool call, whose effect stays, or in
// place of stopping.
func (r *Reply) Continue(reason string) { r.block = append(r.block, reason) }

// Tell adds to the model's context.
func (r *Reply) Tell(text string) { r.context = append(r.context, text) }

// Notify shows a line to the person. The model never sees it.
func (r *Reply) Notify(text string) { r.notice = append(r.notice, text) }

// Routes is a set of the parts of a [Reply].
type Routes uint8

// The routes.
const (
	CanDeny Routes = 1 << iota
	CanAsk
	CanContinue
	CanTell
	CanNotify
)

// Has reports whether a route is open.
func (r Routes) Has(route Routes) bool { return r&route != 0 }

// Fit moves each part that has no route to the next best: a question becomes a refusal,
// and what would make the model answer becomes context, or else a notice. A client that
// shows the person nothing has its model pass on the notices of a session's start.
func (r *Reply) Fit(hook Hook) {
	move := func(route Routes, from, to *[]string) {
		if hook.Routes.Has(route) {
			return
		}
		for _, text := range *from {
			if !slices.Contains(*to, text) {
				*to = append(*to, text)
			}
		}
		*from = nil
	}
	move(CanAsk, &r.ask, &r.deny)
	move(CanDeny, &r.deny, &r.block)
	move(CanContinue, &r.block, &r.context)
	move(CanTell, &r.context, &r.notice)
	if !hook.Routes.Has(CanNotify) {
		if hook.Kind == SessionStart && len(r.notice) > 0 {
			r.Tell("Pass this on to the person, who cannot see it:\n" + strings.Join(r.notice, "\n"))
		}
		r.notice = nil
	}
}

// Text is a [Reply] with each part as one text, which is empty if it has nothing to say.
type Text struct {
	Deny, Ask, Continue, Context, Notice string
}

// Text joins the parts of the reply.
func (r *Reply) Text() Text {
	paragraphs := func(texts []string) string { return strings.Join(texts, "\n\n") }
	return Text{paragraphs(r.deny), paragraphs(r.ask), paragraphs(r.block), paragraphs(r.context), strings.Join(r.notice, "\n")}
}

// echoMark ends a reason that the client will hand back as if a person had typed it.
const echoMark = "(This message is from wtguard's hook. The person did not type it.)"

// MarkEcho marks the reason for another turn, so that [IsEcho] knows it again.
func MarkEcho(reason string) string {
	if reason == "" {
		return ""
	}
	return reason + "\n\n" + echoMark
}

// IsEcho reports whether a prompt is wtguard's own reason for another turn, which the
// client may have joined to those of other hooks.
func IsEcho(prompt string) bool { return strings.Contains(prompt, echoMark) }

// Output is the JSON that hooks answer in. Every client reads a part of it.
type Output struct {
	Decision      string         `json:"decision,omitempty"`
	Reason        string         `json:"reason,omitempty"`
	SystemMessage string         `json:"systemMessage,omitempty"`
	Context       string         `json:"additionalContext,omitempty"`
	Specific      SpecificOutput `json:"hookSpecificOutput,omitzero"`
}

// SpecificOutput is the part of an [Output] that depends on the event.
type SpecificOutput struct {
	Event            string `json:"hookEventName"`
	Permission       string `json:"permissionDecision,omitempty"`
	PermissionReason string `json:"permissionDecisionReason,omitempty"`
	Context          string `json:"additionalContext,omitempty"`
}

// Output returns all but a refusal in the form that most clients read.
func (t Text) Output() Output {
	out := Output{SystemMessage: t.Notice, Specific: SpecificOutput{Context: t.Context}}
	if t.Continue != "" {
		out.Decision, out.Reason = "block", t.Continue
	}
	if t.Ask != "" {
		out.Specific.Permission, out.Specific.PermissionReason = "ask", t.Ask
	}
	return out
}

// Write prints the output for an event, unless it is empty.
func (out Output) Write(e *Event, stdout io.Writer) {
	if out == (Output{}) {
		return
	}
	if out.Specific != (SpecificOutput{}) {
		out.Specific.Event = e.Name
	}
	encoder := json.NewEncoder(stdout)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(out) // nobody is left to tell
}

// Send answers a client that takes status 2 for a refusal, with the reason on stderr.
func (t Text) Send(e *Event, stdout, stderr io.Writer) int {
	if t.Deny != "" {
		fmt.Fprintln(stderr, t.Deny)
		return 2
	}
	t.Output().Write(e, stdout)
	return 0
}
