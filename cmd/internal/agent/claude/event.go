// Package claude speaks Claude Code's formats: hook payloads and replies, settings
// files and transcripts.
package claude

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

// Agent is Claude Code.
type Agent struct{}

// Profile leaves CLAUDECODE out of the shell's marks: it is set in IDE terminals too.
func (Agent) Profile() agent.Profile {
	return agent.Profile{
		ID: "claude", Title: "Claude Code",
		ShellVars: []string{"CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID"}, SessionVar: "CLAUDE_CODE_SESSION_ID",
		Worktrees: worktreesFolder, WorktreeTool: "EnterWorktree", Directives: gate.DirectivesFolder, Instructions: "CLAUDE.md",
		ContextLimit: 10000, ReviewCommand: "/rules-review", Asks: true,
		Shell: agent.ShellChoice{Vars: []string{"CLAUDE_CODE_SHELL", "SHELL"}, ElseZsh: true},
	}
}

// ConfigDir implements [agent.Agent].
func (Agent) ConfigDir() string { return ConfigDir() }

// Sent is true of any payload, as the other clients are asked first.
func (Agent) Sent(agent.Payload) bool { return true }

// EventName is the name of a hook event.
type EventName string

// The events that wtguard handles.
const (
	SessionStart       = "SessionStart"
	SubagentStart      = "SubagentStart"
	UserPromptSubmit   = "UserPromptSubmit"
	PreToolUse         = "PreToolUse"
	PostToolUse        = "PostToolUse"
	PostToolUseFailure = "PostToolUseFailure"
	PostToolBatch      = "PostToolBatch"
	Stop               = "Stop"
	SubagentStop       = "SubagentStop"
	ConfigChange       = "ConfigChange"
	SessionEnd         = "SessionEnd" // which install does not register
)

const speaks = agent.CanTell | agent.CanNotify

var hooks = []agent.Hook{
	{Name: SessionStart, Kind: agent.SessionStart, Routes: speaks},
	{Name: SubagentStart, Kind: agent.SubagentStart, Routes: speaks},
	{Name: UserPromptSubmit, Kind: agent.PromptSent, Routes: speaks},
	{Name: PreToolUse, Kind: agent.BeforeTool, Routes: speaks | agent.CanDeny | agent.CanAsk},
	{Name: PostToolUse, Kind: agent.AfterTool, Routes: speaks | agent.CanContinue},
	{Name: PostToolUseFailure, Kind: agent.AfterTool, Routes: speaks},
	{Name: PostToolBatch, Kind: agent.BatchEnd, Routes: speaks},
	{Name: Stop, Kind: agent.TurnEnd, Routes: agent.CanContinue | agent.CanNotify},
	{Name: SubagentStop, Kind: agent.SubagentEnd, Routes: agent.CanContinue | agent.CanNotify},
	{Name: ConfigChange, Kind: agent.SettingsChanged, Routes: agent.CanDeny | agent.CanNotify},
	{Name: SessionEnd, Kind: agent.SessionEnd, Routes: agent.CanNotify},
}

// Decode implements [agent.Agent].
func (Agent) Decode(name string, p agent.Payload) *agent.Event {
	process, _ := strconv.Atoi(os.Getenv("CLAUDE_PID"))
	at := &locator{project: os.Getenv("CLAUDE_PROJECT_DIR"), transcript: p.Text("transcript_path"), subagent: p.Text("agent_id")}
	if at.dir = cmp.Or(p.Text("cwd"), at.project); at.dir == "" {
		at.dir, _ = os.Getwd()
	}
	e := &agent.Event{
		Hook:    agent.FindHook(hooks, name, p.Text("hook_event_name")),
		Session: p.Text("session_id"), Subagent: at.subagent, Process: max(process, 0), Dir: at.dir,
		Start: agent.StartOf(p.Text("source")), File: p.Text("file_path"), Continued: p.Get("stop_hook_active").Bool(),
		Anchor: at.folder(), Locator: at, Conversation: conversation(p, at),
	}
	if unattended(p.Text("permission_mode")) {
		e.Routes &^= agent.CanAsk
	}
	switch e.Kind {
	case agent.PromptSent:
		e.Typed(p.Text("prompt"))
	case agent.BeforeTool, agent.AfterTool:
		e.Call = liveCall(e, p)
	case agent.BatchEnd:
		p.Get("tool_calls").ForEach(func(_, call gjson.Result) bool {
			tool := call.Get("tool_name").Str
			if runsPrograms(tool) {
				e.Ended = append(e.Ended, call.Get("tool_use_id").Str)
			}
			e.Call.Left = e.Call.Left || tool == exitWorktree // for which install registers no PostToolUse
			e.Prompts = append(e.Prompts, rejection(feedbackIn(call.Get("tool_response")))...)
			return true
		})
	default:
	}
	for i := range e.Prompts {
		e.Prompts[i].Session, e.Prompts[i].ID = e.Session, e.Conversation.Prompt
	}
	return e
}

// unattended reports whether a question would not reach a person, or they want none. In
// bypass mode, clients that say whether a person attends show it; earlier ones have been
// seen to answer yes by themselves.
func unattended(permissionMode string) bool {
	return permissionMode == "dontAsk" || permissionMode == "bypassPermissions" && os.Getenv("CLAUDE_CODE_SESSION_ATTENDED") != "1"
}

func conversation(p agent.Payload, at *locator) agent.Conversation {
	c := agent.Conversation{Prompt: p.Text("prompt_id"), Latest: p.Text("last_assistant_message"), File: at.transcript, Schedules: schedules}
	if at.subagent != "" && at.transcript != "" {
		c.File = filepath.Join(strings.TrimSuffix(at.transcript, ".jsonl"), "subagents", agentPrefix+filepath.Base(at.subagent)+".jsonl")
	}
	c.Message = func(line []byte) string { return message(line, at.subagent != "") }
	return c
}

// Encode implements [agent.Agent].
func (Agent) Encode(e *agent.Event, reply agent.Text, stdout, stderr io.Writer) int {
	return reply.Send(e, stdout, stderr)
}
