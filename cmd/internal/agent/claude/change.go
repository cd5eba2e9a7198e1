package claude

import (
	"encoding/json"
	"slices"

	"wtguard/worktree"
)

// Disarms implements agent.SettingsWatcher.
func (Agent) Disarms(path string, home *worktree.Tree, installed bool) (harm, fix string) {
	if !(settings{}).Is(path) {
		return "", ""
	}
	switch text := ReadSettings(path); {
	case anyFormat().TurnsOff(text) != "":
		return "sets disableAllHooks", "remove that key"
	case installed && worktree.Resolve(path) == worktree.Resolve(LocalSettingsOf(home)) &&
		(!json.Valid([]byte(text)) || slices.Contains(projectFormat().Missing(text), gateEvent)):
		return "no longer runs wtguard", "put the hooks back with: wtguard install"
	}
	return "", ""
}
