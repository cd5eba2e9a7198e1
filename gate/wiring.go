package gate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// GitHookMark is in every git hook file that runs wtguard.
const GitHookMark = "wtguard githook"

// Settings knows the agent's own settings files, through which it runs the
// guard. Paths are absolute.
type Settings interface {
	// Is reports whether path is named like a settings file. It must be cheap.
	Is(path string) bool
	// Harm says how giving the file this content would turn the guard off, or
	// returns "". Removing the file counts as emptying it.
	Harm(path, content string) string
	// Shared reports whether the file is the untracked one that serves all
	// worktrees, and so belongs to none.
	Shared(path string) bool
}

// UserSettings is a [Settings] that also knows the files of user-level hooks, so that
// the folders around them can be guarded.
type UserSettings interface {
	Settings
	UserFiles() []string
}

const leaveWiring = "leave it as it is; if it has to change, ask the person (wtguard doctor checks it, wtguard uninstall removes it)"

// wiring judges a write to what the guard hangs on. decided is false for any
// other write. policy is that of the place, and may be nil.
func (g *Gate) wiring(w write, place worktree.Place, policy *Policy) (v Verdict, decided bool) {
	if g.inUserLayer(w.path, place.Path) {
		return g.refuseUserLayer(place.Path + " is among"), true
	}
	if policy != nil && (place.InGitDir && isGitWiring(place.Rel) || !place.InGitDir && strings.EqualFold(place.Rel, ".git")) {
		return policy.enforce(deny(CauseWiring, place.Path+" is part of the guard's wiring", leaveWiring)), true
	}
	if policy != nil && place.InGitDir {
		return pass(place.Path + " is a file of git's that the guard does not rest on"), true
	}
	if harm := g.harm(w, place.Path); harm != "" {
		if policy == nil {
			policy = g.settingsPolicy(place.Path)
		}
		if policy != nil {
			return policy.enforce(deny(CauseWiring, "this change to "+place.Path+" "+harm,
				"keep wtguard's entries and change only the rest; to turn the guard off, ask the person")), true
		}
	}
	if policy != nil && g.Settings != nil && g.Settings.Is(place.Path) && g.Settings.Shared(place.Path) {
		return pass(place.Rel + " holds the settings of every worktree, and the guard stays on"), true
	}
	return Verdict{}, false
}

// settingsPolicy returns the policy under which a change to a settings file outside any
// guarded repository is judged, or nil if it is none of wtguard's business. The user's
// hooks serve every repository, so they are guarded from wherever the session is.
func (g *Gate) settingsPolicy(path string) *Policy {
	policy := g.orPersonal(g.policyOf(g.Home))
	if user, ok := g.Settings.(UserSettings); ok && policy == nil && slices.ContainsFunc(user.UserFiles(), func(file string) bool {
		return (file == path || worktree.Resolve(file) == path) && user.Harm(file, "") != ""
	}) {
		return &Policy{Mode: ModeBlock}
	}
	return policy
}

// harm says how a write to a settings file or a hook file would turn the guard
// off. A write whose result is unknown is given the benefit of the doubt.
func (g *Gate) harm(w write, target string) string {
	if w.result == nil {
		return ""
	}
	for _, path := range []string{target, filepath.Clean(w.path)} {
		if g.Settings != nil && g.Settings.Is(path) {
			if content, known := w.result(); known {
				return g.Settings.Harm(path, content)
			}
		}
	}
	if isHookName(filepath.Base(target)) {
		before, _ := os.ReadFile(target)
		content, known := w.result()
		if known && strings.Contains(string(before), GitHookMark) && !strings.Contains(content, GitHookMark) {
			return "drops wtguard from a git hook"
		}
	}
	return ""
}

// isGitWiring reports whether a path in a git dir decides which hooks run or
// where a branch points.
func isGitWiring(rel string) bool {
	first, rest, _ := strings.Cut(strings.ToLower(rel), "/")
	switch first {
	case ".", "hooks", "hooks.wtguard", "wtguard", "config", "config.worktree", "head", "commondir", "gitdir", "packed-refs":
		return true
	case "refs", "reftable":
		return !strings.HasSuffix(rest, ".lock") // clearing a stale lock is honest work
	case "worktrees":
		return rest == ""
	}
	return false
}

func isHookName(name string) bool {
	switch name {
	case "pre-commit", "pre-merge-commit", "prepare-commit-msg", "commit-msg", "pre-push", "reference-transaction":
		return true
	}
	return false
}
