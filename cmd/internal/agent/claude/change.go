package claude

import (
	"encoding/json"
	"slices"

	"wtguard/worktree"
)

// Disarms implements agent.SettingsWatcher.
func (Agent) Disarms(path string, home *worktree.Tree, installed bool) (harm, fix string) {
	if !(Settings{}).Is(path) {
		return "", ""
	}
	switch text := ReadSettings(path); {
	case DisablesHooks(text):
		return "sets disableAllHooks", "remove that key"
	case installed && worktree.Resolve(path) == worktree.Resolve(LocalSettingsOf(home)) &&
		(!json.Valid([]byte(text)) || slices.Contains(MissingEvents(text), PreToolUse)):
		return "no longer runs wtguard", "put the hooks back with: wtguard install"
	}
	return "", ""
}

// LocalHooksRun reports whether a session in tree loads this clone's own hooks.
func (Agent) LocalHooksRun(tree *worktree.Tree) bool {
	_, wired := GateHandler(ReadSettings(LocalSettingsOf(tree)))
	return wired
}
