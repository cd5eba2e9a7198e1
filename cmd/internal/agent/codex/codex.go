// Package codex speaks the formats of OpenAI's Codex CLI.
package codex

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"wtguard/cmd/internal/agent"
)

// Agent is Codex.
type Agent struct{}

// Profile leaves CODEX_SESSION_ID out of the shell's marks: a person's !command has it too.
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		ID: "codex", Title: "Codex", ShellVars: []string{"CODEX_TOOL_CALL_ID", "CODEX_CI"}, SessionVar: "CODEX_SESSION_ID",
		Instructions: "AGENTS.md", ContextLimit: 9800,
		Shell: agent.ShellChoice{Vars: []string{"SHELL"}, PowerShell: true}, // it takes the login shell
	}
}

// ConfigDir implements [agent.Agent].
func (Agent) ConfigDir() string { return agent.UserFolder("CODEX_HOME", ".codex") }

// Sent implements [agent.Client].
func (Agent) Sent(p agent.Payload) bool {
	return strings.HasPrefix(filepath.Base(p.Text("transcript_path")), "rollout-") || p.Text("tool_name") == patchTool ||
		p.Has("turn_id") && !p.Has("prompt_id")
}

const patchTool = "apply_patch"

// Codex takes "ask" for a failed hook, and a reason after a call replaces the call's result.
var hooks = []agent.Hook{
	{Name: "SessionStart", Kind: agent.SessionStart, Routes: agent.CanTell | agent.CanNotify},
	{Name: "SubagentStart", Kind: agent.SubagentStart, Routes: agent.CanTell | agent.CanNotify},
	{Name: "UserPromptSubmit", Kind: agent.PromptSent, Routes: agent.CanTell | agent.CanNotify},
	{Name: "PreToolUse", Kind: agent.BeforeTool, Routes: agent.CanDeny | agent.CanTell | agent.CanNotify},
	{Name: "PostToolUse", Kind: agent.AfterTool, Routes: agent.CanTell | agent.CanNotify},
	{Name: "Stop", Kind: agent.TurnEnd, Routes: agent.CanContinue | agent.CanNotify},
	{Name: "SubagentStop", Kind: agent.SubagentEnd, Routes: agent.CanContinue | agent.CanNotify},
	{Name: endEvent, Kind: agent.SessionEnd},
}

// Decode implements [agent.Agent].
func (Agent) Decode(name string, p agent.Payload) *agent.Event {
	e := &agent.Event{
		Hook:    agent.FindHook(hooks, name, p.Text("hook_event_name")),
		Session: p.Text("session_id"), Subagent: p.Text("agent_id"), Dir: p.Text("cwd"),
		Start: agent.StartOf(p.Text("source")), Continued: p.Get("stop_hook_active").Bool(),
		Conversation: agent.Conversation{
			Prompt: p.Text("turn_id"), Latest: p.Text("last_assistant_message"),
			File: cmp.Or(p.Text("agent_transcript_path"), p.Text("transcript_path")), Message: message,
		},
	}
	switch {
	case e.Kind == agent.PromptSent && e.Subagent == "":
		e.Typed(p.Text("prompt"))
	case e.Kind == agent.BeforeTool || e.Kind == agent.AfterTool:
		e.Call = callOf(agent.Tool{Name: p.Text("tool_name"), Input: p.Get("tool_input"), Dir: e.Dir})
		e.Call.ID = p.Text("tool_use_id")
		e.Call.Failed = e.Kind == agent.AfterTool && e.Call.Tool() == agent.ShellTool && commandFailed(e.Conversation.File, e.Call.ID)
		// Here cwd is the call's own folder. The hook is started in the session's.
		if e.Dir = p.Text("workspace_cwd"); e.Dir == "" {
			e.Dir, _ = os.Getwd()
		}
	}
	return e
}

func callOf(tool agent.Tool) agent.Call {
	switch {
	case tool.Name == agent.ShellTool:
		return tool.Shell(agent.ShellTool, Agent{}.Profile().Shell.Dialect())
	case tool.Name == patchTool:
		return tool.Patch(cmp.Or(tool.Input.Get("command").Str, tool.Input.Str))
	case tool.Name == "spawn_agent":
		return tool.As(agent.SubagentTool)
	case strings.HasPrefix(tool.Name, "mcp__"):
		return tool.External()
	}
	return tool.As("")
}

// Encode implements [agent.Agent].
func (Agent) Encode(e *agent.Event, reply agent.Text, stdout, stderr io.Writer) int {
	return reply.Send(e, stdout, stderr)
}
