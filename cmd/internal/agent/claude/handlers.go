package claude

import (
	"path/filepath"
	"runtime"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
)

// The settings files of a project, from its root.
const (
	LocalSettings  = ".claude/settings.local.json" // untracked; the primary checkout's serves every worktree
	SharedSettings = ".claude/settings.json"
)

func userSettings() string { return filepath.Join(ConfigDir(), "settings.json") }

// writingTools are the tools after which something on disk may have changed.
const writingTools = "Edit|Write|MultiEdit|NotebookEdit|Bash|Monitor|PowerShell|EnterWorktree|mcp__.*"

// events never holds WorktreeCreate, whose hook replaces the creation.
var events = []hookfile.Event{
	{Name: "SessionStart"},
	{Name: "SubagentStart"},
	{Name: "UserPromptSubmit"},
	{Name: gateEvent}, // a rule can be about any tool
	{Name: "PostToolUse", Matcher: writingTools},
	{Name: "PostToolUseFailure", Matcher: writingTools},
	{Name: "PostToolBatch", Async: true}, // it follows every call, and matters to the few that are rejected
	{Name: "Stop"},
	{Name: "SubagentStop"},
	{Name: "ConfigChange"},
}

const gateEvent = "PreToolUse"

// The flags by which a hook knows whose it is. A clone's own has none.
const (
	teamFlag = "--shared"
	userFlag = "--user"
)

func format(flags ...string) hookfile.Format {
	return hookfile.Format{Events: events, Gate: gateEvent, Flags: flags, Off: hookfile.DisableAllHooks}
}

func projectFormat() hookfile.Format { return format("", teamFlag) }

func anyFormat() hookfile.Format { return format("", teamFlag, userFlag) }

// localHandlers returns the handlers of one clone. The gate's fails closed: otherwise a
// missing binary would let every call through.
func localHandlers(binary string) hookfile.Handlers {
	return func(event string) hookfile.Handler {
		handler := hookfile.Handler{Type: "command", Command: binary, Args: []string{"hook", event}}
		if event == gateEvent {
			handler.OnFailure = "block"
		}
		return handler
	}
}

// UserHooks returns the user's settings. Their hooks fail open, so that a missing
// binary stops no project that has not asked for that. Only the first pays for a shell,
// to tell of it.
func (Agent) UserHooks() hookfile.UserFile {
	return hookfile.UserFile{
		Format: format(userFlag), Path: userSettings(), NoticeKey: "systemMessage",
		Handler: func(event, program, line string) hookfile.Handler {
			if event == events[0].Name && runtime.GOOS != "windows" {
				return hookfile.Handler{Type: "command", Command: line}
			}
			return hookfile.Handler{Type: "command", Command: program, Args: []string{"hook", userFlag, event}}
		},
	}
}

// Traits describes Claude Code's program.
func (Agent) Traits() agent.Traits {
	return agent.Traits{Command: "claude", ShellTool: "Bash"}
}
