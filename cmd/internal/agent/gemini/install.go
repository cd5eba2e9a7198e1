package gemini

import (
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
	"wtguard/worktree"
)

const (
	gateEvent       = "BeforeTool"
	hookName        = "wtguard" // which the client shows while a hook runs, and disables it by
	projectSettings = ".gemini/settings.json"
)

var hookFormat = hookfile.Format{
	Events: []hookfile.Event{
		{Name: "SessionStart"}, {Name: "BeforeAgent"}, {Name: gateEvent}, {Name: "AfterTool"}, {Name: "AfterAgent"}, {Name: "SessionEnd"},
	},
	Gate: gateEvent, Flags: []string{"--agent gemini"}, Comments: true, NoBOM: true, Off: hooksOff,
}

func hooksOff(settings gjson.Result) string {
	switch config := settings.Get("hooksConfig"); {
	case config.Get("enabled").Type == gjson.False:
		return "sets hooksConfig.enabled to false"
	case slices.ContainsFunc(config.Get("disabled").Array(), func(name gjson.Result) bool { return name.Str == hookName }):
		return "lists " + hookName + " in hooksConfig.disabled"
	}
	return ""
}

func userSettings() string { return filepath.Join(Agent{}.ConfigDir(), "settings.json") }

// Traits describes Gemini CLI's program.
func (Agent) Traits() agent.Traits {
	return agent.Traits{
		Command: "gemini", ShellTool: "run_shell_command", SkipsHookFiles: true,
		Unhooked: "its shell turns git's hook files off, so nothing is checked unless git runs hooks from its config, as 2.56 does",
		Limits: []string{
			"it cannot ask: what would be a question is refused, with the command for you to run",
			"it runs no hook in a folder that you have not trusted",
			"a subagent's calls count as its parent's",
		},
	}
}

// UserHooks returns the user's settings.
func (Agent) UserHooks() hookfile.UserFile {
	return hookfile.UserFile{
		Format: hookFormat, Path: userSettings(), NoticeKey: "systemMessage",
		Handler: func(_, _, line string) hookfile.Handler {
			return hookfile.Handler{Name: hookName, Type: "command", Command: line}
		},
	}
}

// Obstacles finds a project's settings that turn the hooks off.
func (Agent) Obstacles(trees []*worktree.Tree) []agent.Problem {
	var problems []agent.Problem
	for _, tree := range trees {
		problems = append(problems, agent.TurnedOff(hookFormat, tree.Path(projectSettings))...)
	}
	return problems
}

// Layout names the words of a change to Gemini CLI's hooks.
func (Agent) Layout() gate.Layout {
	return gate.Layout{HookWords: []string{gateEvent}, OffWords: []string{"hooksConfig"}}
}

// Settings guards the user's settings, and a project's, which can turn their hooks off.
func (Agent) Settings() gate.Settings { return settings{} }

type settings struct{}

func (settings) Is(path string) bool {
	return hookfile.HasName(path, "settings.json") && (hookfile.HasName(path, projectSettings) || hookfile.SameFile(path, userSettings()))
}

func (settings) Shared(string) bool { return false }

func (settings) Harm(path, content string) string {
	if !(Agent{}).UserHooks().Installed() {
		return ""
	}
	return hookFormat.Harm(hookfile.Read(path), content)
}
