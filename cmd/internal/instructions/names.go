package instructions

import (
	"path"
	"slices"
	"strings"
)

// LookedFor names the kinds of file that are read, for when there is none.
const LookedFor = "CLAUDE.md, AGENTS.md, GEMINI.md, Copilot's instructions, and the rule files of Claude Code, Cursor and hookify"

// ruleFolders hold instruction files under any name.
var ruleFolders = []string{".claude/rules", ".cursor/rules", ".github/instructions"}

// mainFiles are those of one folder that rules are often moved between.
var mainFiles = []string{"CLAUDE.md", "claude.md", "AGENTS.md", ".claude/CLAUDE.md"}

// topFolders are looked into even if git cannot list the worktree.
var topFolders = []string{".", ".claude", ".github"}

// IsFile reports whether a path from a worktree's root, with slashes, is that of an
// instruction file. It goes by the name alone.
func IsFile(rel string) bool {
	lower := strings.ToLower(rel)
	folder, name := path.Split(lower)
	if ext := path.Ext(name); ext != ".md" && ext != ".mdc" && name != ".cursorrules" {
		return false
	}
	folders := strings.Split(strings.ToLower(folderOf(rel)), "/")
	within := func(names string) bool {
		return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return slices.Contains(folders, name) })
	}
	// Those in others' code, in test data and in templates instruct nobody here.
	if within(".git .claude .worktrees node_modules vendor third_party testdata fixtures __fixtures__ template templates") {
		return false
	}
	switch name {
	case "claude.md", "claude.local.md", "agents.md", "gemini.md":
		// docs/providers/gemini.md is a page about it.
		return !within("doc docs content pages") || rel[len(rel)-len(name)] < 'a'
	case ".cursorrules":
		return true
	case "copilot-instructions.md":
		return folder == ".github/"
	}
	return isHookify(lower) || slices.ContainsFunc(ruleFolders, func(rules string) bool { return strings.Contains("/"+folder, "/"+rules+"/") })
}

func isHookify(source string) bool {
	folder, name := path.Split(source)
	return path.Base(folder) == ".claude" && strings.HasPrefix(name, "hookify.") && strings.HasSuffix(name, ".local.md")
}

// folderOf returns the folder that a file's rules hold for, or "" for the whole worktree.
func folderOf(source string) string {
	if strings.HasPrefix(source, "~/") || path.IsAbs(source) {
		return ""
	}
	folder := "/" + path.Dir(source) + "/"
	for _, rules := range ruleFolders {
		folder, _, _ = strings.Cut(folder, "/"+rules+"/")
	}
	for _, own := range []string{"/.claude/", "/.github/", "/.gemini/", "/.codex/", "/./"} {
		folder = strings.TrimSuffix(folder, own)
	}
	return strings.Trim(folder, "/")
}
