// Package copilot speaks the formats of GitHub Copilot CLI.
package copilot

import (
	"cmp"
	"io"
	"path/filepath"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

// Agent is Copilot CLI.
type Agent struct{}

// Profile implements [agent.Client].
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		ID: "copilot", Title: "Copilot CLI", ShellVars: []string{"COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"}, SessionVar: "COPILOT_AGENT_SESSION_ID",
		Directives: gate.DirectivesFolder, Instructions: "copilot-instructions.md", ContextLimit: 32000, Asks: true,
	}
}

// ConfigDir implements [agent.Agent].
func (Agent) ConfigDir() string { return agent.UserFolder("COPILOT_HOME", ".copilot") }

// Scratch returns the folder of its sessions' plans and files.
func (a Agent) Scratch() []string { return []string{a.TranscriptFolder()} }

// Sent goes by the time stamp, which Claude Code's payloads lack, and by the transcript,
// which only some events name. Copilot runs the hooks in Claude Code's settings.
func (Agent) Sent(p agent.Payload) bool {
	transcript := p.Text("transcript_path", "transcriptPath")
	return p.Has("timestamp") && (transcript == "" || filepath.Base(transcript) == transcriptName)
}

// Copilot shows the person no message of a hook, and a reason after a call replaces the
// call's result. It refuses by itself a question that nobody can answer.
var hooks = []agent.Hook{
	{Name: "SessionStart", Kind: agent.SessionStart, Routes: agent.CanTell},
	{Name: "SubagentStart", Kind: agent.SubagentStart, Routes: agent.CanTell},
	{Name: "UserPromptSubmit", Kind: agent.PromptSent, Routes: agent.CanTell},
	{Name: "PreToolUse", Kind: agent.BeforeTool, Routes: agent.CanDeny | agent.CanAsk | agent.CanTell},
	{Name: "PostToolUse", Kind: agent.AfterTool, Routes: agent.CanTell},
	{Name: failureEvent, Kind: agent.AfterTool, Routes: agent.CanTell},
	{Name: "Stop", Kind: agent.TurnEnd, Routes: agent.CanContinue},
	{Name: "SubagentStop", Kind: agent.SubagentEnd, Routes: agent.CanContinue},
	{Name: "SessionEnd", Kind: agent.SessionEnd},
}

const failureEvent = "PostToolUseFailure"

// Decode reads both spellings of the fields.
func (a Agent) Decode(name string, p agent.Payload) *agent.Event {
	e := &agent.Event{
		Hook:    agent.FindHook(hooks, name, p.Text("hook_event_name"), unnamedEvent(p)),
		Session: cmp.Or(p.Text("parent_agent_id"), p.Text("session_id", "sessionId")), Subagent: p.Text("agent_id"),
		Dir: p.Text("cwd"), Anchor: p.Text("cwd"),
		Start: agent.StartOf(p.Text("source")), Continued: p.Get("stop_hook_active").Bool(),
	}
	e.Conversation = agent.Conversation{
		Latest: p.Text("last_assistant_message"), File: p.Text("transcript_path", "transcriptPath"),
		Message: func(line []byte) string { return message(line, e.Subagent) },
	}
	if e.Conversation.File == "" && e.Session != "" {
		e.Conversation.File = filepath.Join(a.ConfigDir(), sessionsFolder, filepath.Base(e.Session), transcriptName)
	}
	switch {
	case e.Subagent != "" && (e.Kind == agent.PromptSent || e.Kind == agent.TurnEnd || e.Kind == agent.SessionEnd): // its task, and doubles of SubagentStop
		e.Kind = agent.Ignored
	case e.Kind == agent.PromptSent:
		e.Typed(p.Text("prompt"))
	case e.Kind == agent.BeforeTool || e.Kind == agent.AfterTool:
		e.Call = liveCall(p, e.Name == failureEvent)
	}
	return e
}

// unnamedEvent tells the event of a payload that does not name it.
func unnamedEvent(p agent.Payload) string {
	switch {
	case p.Has("toolResult"):
		return "PostToolUse"
	case p.Has("toolName", "tool_name"), !p.Has("sessionId"):
		return ""
	case p.Has("agentName") && !p.Has("stopReason"):
		return "SubagentStart"
	}
	return "unknown"
}

// Encode refuses in JSON, as the model is given no reason for a status of 2. Context has
// two places, and each event reads one of them.
func (Agent) Encode(e *agent.Event, reply agent.Text, stdout, _ io.Writer) int {
	reply.Continue = agent.MarkEcho(reply.Continue)
	out := reply.Output()
	if out.Context = reply.Context; reply.Deny != "" {
		out = agent.Output{Specific: agent.SpecificOutput{Permission: "deny", PermissionReason: reply.Deny}}
	}
	out.Write(e, stdout)
	return 0
}
