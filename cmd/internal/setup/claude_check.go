package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/worktree"
)

// checkClaude fires the PreToolUse handler that a session in each tree would load.
func checkClaude(repo *worktree.Repo, trees []*worktree.Tree) []Finding {
	var findings []Finding
	add := func(problem string, fix ...string) {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Problem == problem }) {
			findings = append(findings, Finding{Side: SideClaude, Problem: problem, Fix: fix})
		}
	}
	if len(trees) == 0 {
		add("this clone has no worktree to hold the settings", "add one with git worktree add, then run: wtguard install")
	}
	for _, tree := range trees {
		file := claude.LocalSettingsOf(tree)
		for _, path := range []string{file, tree.Path(claude.LocalSettings), tree.Path(claude.SharedSettings), filepath.Join(claude.ConfigDir(), "settings.json")} {
			if claude.DisablesHooks(claude.ReadSettings(path)) {
				add(path+" sets disableAllHooks", "remove that key")
			}
		}
		text := claude.ReadSettings(file)
		handler, wired := claude.GateHandler(text)
		switch err := claude.CheckSettings(text); {
		case err != nil:
			add(file+":"+err.Error(), "mend the file; Claude Code ignores all of it until then")
		case !wired && isTracked(file):
			add(file+" is tracked, and install does not put a path of this machine into a tracked file",
				"untrack it with git rm --cached "+claude.LocalSettings+", commit that, then run: wtguard install")
		case !wired:
			add(file+" does not run wtguard", runInstall)
		default:
			if missing := claude.MissingEvents(text); len(missing) > 0 {
				add(file+" has no wtguard hook for "+join(missing), runInstall)
			}
			if err := probeClaude(handler, repo, tree); err != nil {
				add("the PreToolUse hook does not answer: "+err.Error(), runInstall)
			}
		}
	}
	return findings
}

func join[T ~string](names []T) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}
