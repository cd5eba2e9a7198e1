package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// KeepsInProject reports whether rel, in the checkout that a session works in, is a
// file of the client's own: a plan, or a subagent's memory.
func (Agent) KeepsInProject(tree *worktree.Tree, rel string) bool {
	for _, folder := range []string{".claude/agent-memory", ".claude/agent-memory-local"} {
		if rel == folder || strings.HasPrefix(rel, folder+"/") {
			return true
		}
	}
	plans, path := plansFolder(tree), tree.Path(rel)
	if plans == "" || path == plans {
		return plans != "" && !worktree.Exists(plans) // it may be made
	}
	// A project's own documents may lie beside the plans.
	return filepath.Dir(path) == plans && strings.HasSuffix(rel, ".md") && !tree.Tracked(rel)
}

// plansFolder returns the plansDirectory in force, resolved, or "".
func plansFolder(tree *worktree.Tree) string {
	for _, file := range slices.Compact([]string{
		filepath.Join(ProjectOf(tree), LocalSettings), tree.Path(LocalSettings),
		tree.Path(SharedSettings), filepath.Join(ConfigDir(), "settings.json"),
	}) {
		if dir := gjson.Get(ReadSettings(file), "plansDirectory").Str; dir != "" {
			return worktree.Resolve(agent.Absolute(dir, tree.Root))
		}
	}
	return ""
}
