package codex

import (
	"path/filepath"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
)

const (
	gateEvent = "PreToolUse"
	endEvent  = "SessionEnd"
)

var hookFormat = hookfile.Format{
	Events: []hookfile.Event{
		{Name: "SessionStart"}, {Name: "SubagentStart"}, {Name: "UserPromptSubmit"},
		{Name: gateEvent}, {Name: "PostToolUse"}, {Name: "Stop"}, {Name: "SubagentStop"}, {Name: endEvent},
	},
	Gate: gateEvent, Flags: []string{"--agent codex"}, NoBOM: true,
}

func hooksFile() string { return filepath.Join(Agent{}.ConfigDir(), "hooks.json") }

func configFile() string { return filepath.Join(Agent{}.ConfigDir(), "config.toml") }

// Traits describes Codex's program.
func (Agent) Traits() agent.Traits {
	return agent.Traits{
		Command: "codex", ShellTool: "Bash",
		Unhooked: "only the git hooks hold",
		Limits: []string{
			"it cannot ask: what would be a question is refused, with the command for you to run",
			"text that it types into a running shell is not seen",
			"in its sandbox, git hooks cannot log what they refuse",
		},
	}
}

// UserHooks returns hooks.json. Codex lets a call through whose hook fails, unless the
// handler says otherwise.
func (Agent) UserHooks() hookfile.UserFile {
	return hookfile.UserFile{
		Format: hookFormat, Path: hooksFile(), NoticeKey: "systemMessage",
		Handler: func(event, _, line string) hookfile.Handler {
			handler := hookfile.Handler{Type: "command", Command: line}
			if event == gateEvent {
				handler.OnFailure = "block"
			}
			return handler
		},
	}
}

// Layout names the words of a change to Codex's hooks.
func (Agent) Layout() gate.Layout {
	return gate.Layout{HookWords: []string{gateEvent, "trusted_hash"}, OffWords: []string{"codex_hooks"}}
}

// Settings guards the hooks, and the config that holds their trust.
func (Agent) Settings() gate.Settings { return settings{} }

type settings struct{}

func (settings) Is(path string) bool {
	return hookfile.HasName(path, "hooks.json", "config.toml") &&
		(hookfile.HasName(path, projectConfig) || hookfile.SameFile(path, hooksFile()) || hookfile.SameFile(path, configFile()))
}

func (settings) Shared(string) bool { return false }

func (settings) Harm(path, content string) string {
	hooks := hookfile.Read(hooksFile())
	entries := hookFormat.Find(hooks)
	if len(entries) == 0 {
		return ""
	}
	if hookfile.HasName(path, "config.toml") {
		return harmToConfig(hookfile.Read(path), content, entries)
	}
	if harm := hookFormat.Harm(hooks, content); harm != "" {
		return harm
	}
	after := hookFormat.Find(content)
	for _, old := range entries {
		if !slices.ContainsFunc(after, func(e hookfile.Entry) bool { return trustKey(e) == trustKey(old) }) {
			return "puts a hook before wtguard's " + old.Name + " hook, which ends Codex's trust in it"
		}
	}
	return ""
}
