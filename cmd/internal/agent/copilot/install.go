package copilot

import (
	"path/filepath"
	"runtime"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
	"wtguard/worktree"
)

const gateEvent = "PreToolUse"

// hookFormat has the names under which payloads look like Claude Code's.
var hookFormat = hookfile.Format{
	Events: []hookfile.Event{
		{Name: "SessionStart"}, {Name: "SubagentStart"}, {Name: "UserPromptSubmit"}, {Name: gateEvent},
		{Name: "PostToolUse"}, {Name: "PostToolUseFailure"}, {Name: "Stop"}, {Name: "SubagentStop"}, {Name: "SessionEnd"},
	},
	Gate: gateEvent, Flags: []string{"--agent copilot"}, Flat: true, Off: hookfile.DisableAllHooks,
}

// settingsFormat is that of the files which hold none of wtguard's hooks, but can turn them off.
var settingsFormat = hookfile.Format{Comments: true, Off: hookfile.DisableAllHooks}

var projectSettings = []string{".github/copilot/settings.json", ".github/copilot/settings.local.json"}

func hooksFile() string { return filepath.Join(Agent{}.ConfigDir(), "hooks", "wtguard.json") }

func userSettings() []string {
	return []string{filepath.Join(Agent{}.ConfigDir(), "settings.json"), filepath.Join(Agent{}.ConfigDir(), "config.json")}
}

// Traits describes Copilot CLI's program.
func (Agent) Traits() agent.Traits {
	return agent.Traits{
		Command: "copilot", ShellTool: "Bash", BorrowsHooks: true,
		Unhooked: "it runs the Claude Code hooks in a trusted primary checkout, but in linked worktrees only the git hooks hold",
		Limits: []string{
			"it does not show you wtguard's notices: read wtguard status",
			"it lets a call through whose hook times out",
		},
	}
}

// UserHooks returns a file of wtguard's own among the user's hooks. The client shows a
// person no message of a hook, so the model has to pass one on.
func (Agent) UserHooks() hookfile.UserFile {
	return hookfile.UserFile{
		Format: hookFormat, Path: hooksFile(), NoticeKey: "additionalContext",
		Handler: func(_, _, line string) hookfile.Handler {
			if runtime.GOOS == "windows" {
				return hookfile.Handler{Type: "command", PowerShell: line}
			}
			return hookfile.Handler{Type: "command", Bash: line}
		},
	}
}

// Obstacles finds the settings that turn all hooks off.
func (Agent) Obstacles(trees []*worktree.Tree) []agent.Problem {
	files := userSettings()
	for _, tree := range trees {
		for _, file := range projectSettings {
			files = append(files, tree.Path(file))
		}
	}
	return agent.TurnedOff(settingsFormat, files...)
}

// Layout names the words of a change to Copilot CLI's hooks.
func (Agent) Layout() gate.Layout {
	return gate.Layout{HookWords: []string{gateEvent}, OffWords: []string{"disableAllHooks"}}
}

// Settings guards wtguard's file of hooks, and the settings that can turn them off.
func (Agent) Settings() gate.Settings { return settings{} }

type settings struct{}

func (settings) Is(path string) bool {
	return hookfile.HasName(path, projectSettings...) || hookfile.HasName(path, "wtguard.json", "settings.json", "config.json") &&
		slices.ContainsFunc(append(userSettings(), hooksFile()), func(file string) bool { return hookfile.SameFile(path, file) })
}

func (settings) Shared(string) bool { return false }

func (settings) Harm(path, content string) string {
	if hookfile.SameFile(path, hooksFile()) {
		return hookFormat.Harm(hookfile.Read(path), content)
	}
	return settingsFormat.Harm(hookfile.Read(path), content)
}
