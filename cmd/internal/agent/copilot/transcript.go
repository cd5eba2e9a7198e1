package copilot

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
)

// A session is session-state/ID/events.jsonl, with its subagents. Its folder also holds
// files that the agent has made.
const (
	sessionsFolder = "session-state"
	transcriptName = "events.jsonl"
)

// TranscriptFolder implements [agent.Transcripts].
func (a Agent) TranscriptFolder() string { return filepath.Join(a.ConfigDir(), sessionsFolder) }

// Transcripts implements [agent.Transcripts].
func (a Agent) Transcripts(clone *agent.Clone) ([]agent.Transcript, error) {
	return clone.TranscriptsIn(a, a.TranscriptFolder())
}

// Wrote implements [agent.Transcripts].
func (Agent) Wrote(line []byte) bool {
	return strings.Contains(gjson.GetBytes(line, "type").Str, ".") && gjson.GetBytes(line, "data").IsObject()
}

// Start implements [agent.Transcripts].
func (Agent) Start(t agent.Transcript) (start agent.Moment, subagent bool) {
	r := newReader(t)
	start, _ = r.Start(t, r.read)
	return start, false
}

// Replay implements [agent.Transcripts].
func (Agent) Replay(t agent.Transcript, to agent.Visitor) error {
	r := newReader(t)
	return r.Play(t, to, r.read)
}

type reader struct {
	agent.Playback
	reason string // for which a hook has last held a turn back; it returns as a prompt
}

func newReader(t agent.Transcript) *reader {
	r := &reader{}
	r.At.Session = filepath.Base(filepath.Dir(t.Path))
	return r
}

func (r *reader) read(line gjson.Result) {
	kind, data := line.Get("type").Str, line.Get("data")
	r.SetTime(line.Get("timestamp").Str)
	r.Subagent = line.Get("agentId").Str != "" || data.Get("parentToolCallId").Str != ""
	switch kind {
	case "session.start", "session.resume":
		r.EndTurn()
		r.At.Session = cmp.Or(data.Get("sessionId").Str, r.At.Session)
		r.moveTo(data.Get("context"))
	case "session.context_changed":
		r.moveTo(data)
	case "user.message":
		r.readPrompt(data)
	case "permission.completed":
		r.Rejected("", data.Get("result.feedback").Str)
	case "assistant.message":
		r.Said(data.Get("content").Str)
	case "tool.execution_start":
		r.Called(data.Get("toolCallId").Str, callOf(agent.Tool{Name: data.Get("toolName").Str, Input: data.Get("arguments"), Dir: r.At.Dir}))
	case "tool.execution_complete":
		r.Ended(data.Get("toolCallId").Str, outcomeOf(data))
	case "hook.end":
		if data.Get("hookType").Str == "agentStop" && !r.Subagent {
			r.reason = strings.TrimSpace(data.Get("output.reason").Str)
		}
	case "abort":
		r.Interrupted()
	}
}

func (r *reader) moveTo(context gjson.Result) {
	if dir := context.Get("cwd").Str; dir != "" && !r.Subagent {
		r.At.Dir, r.At.Branch = dir, context.Get("branch").Str
	}
}

func (r *reader) readPrompt(data gjson.Result) {
	text, source := data.Get("content").Str, data.Get("source").Str
	if source != "" && source != "user" || data.Get("isAutopilotContinuation").Bool() || agent.IsEcho(text) || strings.TrimSpace(text) == r.reason {
		return
	}
	if data.Get("delivery").Str != "steering" {
		r.EndTurn()
	}
	r.Typed("", text)
}

func outcomeOf(data gjson.Result) agent.Outcome {
	if !data.Get("success").Bool() {
		return agent.Refused
	}
	output := data.Get("result.content").Str
	code, ended := exitCode(output) // older clients have only this
	return agent.CommandOutcome(data.Get("shellExecution.exitCode").Int() != 0 || ended && code != "0", output)
}

// message returns what a subagent or, with "", the main agent says in a line of a transcript.
func message(line []byte, subagent string) string {
	if gjson.GetBytes(line, "type").Str != "assistant.message" || gjson.GetBytes(line, "agentId").Str != subagent {
		return ""
	}
	return gjson.GetBytes(line, "data.content").Str
}
