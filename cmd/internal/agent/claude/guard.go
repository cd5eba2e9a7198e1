package claude

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

const bom = "\xef\xbb\xbf"

// Settings tells the gate which changes to Claude Code's settings files would
// turn it off. It implements gate.Settings.
type Settings struct{}

// Is reports whether path is a project's or the user's settings file.
func (Settings) Is(path string) bool {
	dir, name := filepath.Split(path)
	if !strings.EqualFold(name, "settings.json") && !strings.EqualFold(name, "settings.local.json") {
		return false
	}
	return strings.EqualFold(filepath.Base(dir), ".claude") || worktree.Resolve(dir) == worktree.Resolve(ConfigDir())
}

// Harm says how giving the file this content would turn the guard off.
func (Settings) Harm(path, content string) string {
	before := ReadSettings(path)
	content = strings.TrimPrefix(content, bom)
	if DisablesHooks(content) && !DisablesHooks(before) {
		return "sets disableAllHooks"
	}
	had := findWired(before)
	if len(had) > 0 && strings.TrimSpace(content) != "" && !json.Valid([]byte(content)) && json.Valid([]byte(before)) {
		return "leaves it invalid JSON, which drops wtguard's hooks"
	}
	has := findWired(content)
	for _, w := range had {
		if !slices.ContainsFunc(has, w.equal) {
			return "drops or alters wtguard's " + string(w.event) + " hook"
		}
	}
	return ""
}

// Shared reports whether path is the local settings file that wires wtguard
// into every worktree.
func (Settings) Shared(path string) bool {
	return strings.EqualFold(filepath.Base(path), filepath.Base(LocalSettings)) && len(findWired(ReadSettings(path))) > 0
}

// ReadSettings returns the text of a settings file, or "" if it cannot be read.
func ReadSettings(path string) string {
	data, _ := state.ReadFile(path)
	return strings.TrimPrefix(string(data), bom)
}
