package githooks

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// Drift describes how the hooks of a worktree differ from what install would
// leave there, or returns "". The text is for comparing, not for showing. With
// shims and plain config files, it runs no git.
func Drift(tree *worktree.Tree, binary string, hooks []Name) string {
	repo := tree.Repo
	config, others := readText(filepath.Join(repo.CommonDir, "config")), otherConfig(tree)
	includes := strings.Contains(strings.ToLower(config)+others, "[include")
	if strings.Contains(config, `[hook "wtguard-`) {
		var stale []Name
		if slices.ContainsFunc(hooks, func(hook Name) bool { return !strings.Contains(config, configText(hook, configCommand(hook, binary))) }) {
			stale = staleInConfig(readConfigHooks(repo, configSections), binary, hooks) // the file may only be laid out differently
		}
		if slotFor(ownFolder(repo), PreCommit).hasShim() { // the move to config was cut short
			stale = append(stale, PreCommit)
		}
		if includes || strings.Contains(strings.ToLower(config)+others, "enabled") {
			off := disabledHooks(repo)
			stale = append(stale, slices.DeleteFunc(slices.Clone(hooks), func(hook Name) bool { return off[hook] == "" })...)
		}
		if !RunsConfigHooks(repo) {
			stale = hooks
		}
		return describeDrift("config", stale)
	}
	dir := localFolder(repo, tree)
	if includes || strings.Contains(others, "hookspath") || strings.Contains(dir, "~") {
		dir, _ = askFolder(tree)
	}
	var stale []Name
	for _, s := range (folder{path: dir}).slots(hooks) {
		if !s.settled(binary) || s.hook == PrePush && lfsLacksHooks(repo, dir) {
			stale = append(stale, s.hook)
		}
	}
	return describeDrift(dir, stale)
}

func describeDrift(place string, stale []Name) string {
	if len(stale) == 0 {
		return ""
	}
	return place + ": " + joinNames(stale, " ")
}

// otherConfig returns, in lower case, the text of all that git reads beside the
// clone's config file. A key that is not in it, nor included by it, is not set there.
func otherConfig(tree *worktree.Tree) string {
	home, _ := os.UserHomeDir()
	var text strings.Builder
	for _, file := range []string{
		filepath.Join(tree.GitDir, "config.worktree"),
		cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), filepath.Join(home, ".gitconfig")),
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "config"),
		cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"),
	} {
		text.WriteString(readText(file))
	}
	for _, pair := range os.Environ() {
		if strings.HasPrefix(pair, "GIT_CONFIG_") {
			text.WriteString(pair)
		}
	}
	return strings.ToLower(text.String())
}
