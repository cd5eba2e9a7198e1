package claude

import (
	"strings"

	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
)

const bom = "\xef\xbb\xbf"

// Layout names the local settings, and the words of a change to hooks.
func (Agent) Layout() gate.Layout {
	return gate.Layout{LocalSettings: []string{LocalSettings}, HookWords: []string{gateEvent}, OffWords: []string{"disableAllHooks"}}
}

// Settings guards a project's settings and the user's.
func (Agent) Settings() gate.Settings { return settings{} }

type settings struct{}

func (settings) Is(path string) bool {
	return hookfile.HasName(path, SharedSettings, LocalSettings) ||
		hookfile.HasName(path, "settings.json") && hookfile.SameFile(path, userSettings())
}

func (settings) Harm(path, content string) string {
	return anyFormat().Harm(hookfile.Read(path), content)
}

func (settings) Shared(path string) bool {
	return hookfile.HasName(path, LocalSettings) && len(projectFormat().Find(hookfile.Read(path))) > 0
}

// ReadSettings returns the JSON of a settings file, or "" if it cannot be read.
func ReadSettings(path string) string {
	return strings.TrimPrefix(hookfile.Read(path), bom)
}
