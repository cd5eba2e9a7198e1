// Package gemini speaks the formats of Google's Gemini CLI.
package gemini

import (
	"io"
	"path/filepath"
	"strings"

	"wtguard/cmd/internal/agent"
)

// Agent is Gemini CLI.
type Agent struct{}

// Profile implements [agent.Client]. The shell does not say whose session it is.
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		ID: "gemini", Title: "Gemini CLI", ShellVars: []string{"GEMINI_CLI", "GEMINI_CLI_IN_SHELL"},
		Worktrees: ".gemini/worktrees", Instructions: "GEMINI.md", ContextLimit: 32000, WarnsAfter: true,
		WorktreeAdvice: "your read_file, glob and list_directory skip a worktree inside this checkout, as git ignores it: " +
			"read there with the shell, or ask the person to start you in the worktree",
		Shell: agent.ShellChoice{PowerShell: true},
	}
}

// ConfigDir implements [agent.Agent].
func (Agent) ConfigDir() string {
	return filepath.Join(agent.UserFolder("GEMINI_CLI_HOME", ""), ".gemini")
}

// Scratch returns the folder of its plans and memory.
func (a Agent) Scratch() []string { return []string{a.TranscriptFolder()} }

// Sent implements [agent.Client].
func (Agent) Sent(p agent.Payload) bool {
	name := p.Text("hook_event_name")
	return strings.HasPrefix(name, "Before") || strings.HasPrefix(name, "After") ||
		p.Has("timestamp") && filepath.Base(filepath.Dir(p.Text("transcript_path"))) == "chats"
}

// A question would hang a session that has no terminal, and no payload says whether it
// has one. A reason after a call replaces the call's result.
var hooks = []agent.Hook{
	{Name: "SessionStart", Kind: agent.SessionStart, Routes: agent.CanTell | agent.CanNotify},
	{Name: "BeforeAgent", Kind: agent.PromptSent, Routes: agent.CanTell | agent.CanNotify},
	{Name: "BeforeTool", Kind: agent.BeforeTool, Routes: agent.CanDeny | agent.CanNotify},
	{Name: "AfterTool", Kind: agent.AfterTool, Routes: agent.CanTell | agent.CanNotify},
	{Name: "AfterAgent", Kind: agent.TurnEnd, Routes: agent.CanContinue | agent.CanNotify},
	{Name: "SessionEnd", Kind: agent.SessionEnd},
}

// Decode trusts the payload's name first: the client's own migration of hooks renames
// the events, but not the command lines.
func (Agent) Decode(name string, p agent.Payload) *agent.Event {
	e := &agent.Event{
		Hook:    agent.FindHook(hooks, p.Text("hook_event_name"), name),
		Session: p.Text("session_id"), Dir: p.Text("cwd"), Anchor: p.Text("cwd"),
		Start: agent.StartOf(p.Text("source")), Continued: p.Get("stop_hook_active").Bool(),
		Conversation: agent.Conversation{Latest: p.Text("prompt_response"), File: p.Text("transcript_path"), Message: message},
	}
	switch e.Kind {
	case agent.SessionStart:
		if e.Start == agent.Cleared { // the session before it has had its SessionEnd
			e.Start = agent.Fresh
		}
	case agent.PromptSent:
		e.Typed(typed(p.Text("prompt")))
	case agent.BeforeTool, agent.AfterTool:
		e.Call = liveCall(p, e.Kind == agent.AfterTool)
	default:
	}
	return e
}

// Encode implements [agent.Agent].
func (Agent) Encode(e *agent.Event, reply agent.Text, stdout, _ io.Writer) int {
	reply.Continue = agent.MarkEcho(reply.Continue)
	out := reply.Output()
	if reply.Deny != "" {
		out = agent.Output{Decision: "deny", Reason: reply.Deny}
	}
	out.Write(e, stdout)
	return 0
}
