package githooks

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/internal/gitsh"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Coverage says how the worktrees that share a hooks folder reach wtguard.
type Coverage struct {
	Folder    string
	Worktrees []string // their roots
	Hooks     []Hook

	// Obstacle says why install does not write to Folder, if it does not.
	Obstacle string
	// Generated is set if a tool such as husky rewrites Folder, shims and all.
	// Lines of one's own belong in this folder instead.
	Generated string

	// LFS says how Git LFS fares in Folder, if a shim holds the slot that it wants.
	LFS LFSState
}

// LFSState says whether the hooks of Git LFS run.
type LFSState int

// The values of LFSState. The zero value means that no shim is in LFS's way.
const (
	LFSBehindShim LFSState = iota + 1 // they run, but `git lfs install` cannot see that
	LFSBlocked
)

// Hook is the way from one git hook to wtguard.
type Hook struct {
	Name Name
	// Command runs wtguard's part as git would, once the hook's arguments are
	// appended. It is nil if there is a Fault, and for a line in somebody's own
	// hook, which cannot be run without running the rest.
	Command []string
	Fault   string // why git would not reach wtguard

	// DisabledBy is the config key behind the Fault, if there is one.
	DisabledBy string
	// Optional is set beside a Fault that leaves the other hooks in force: husky has
	// no place for a committed reference-transaction line.
	Optional bool
}

// Inspect reports on the hooks of the given worktrees. It runs none of them.
func Inspect(repo *worktree.Repo, trees []*worktree.Tree) ([]Coverage, error) {
	folders, err := foldersOf(repo, trees)
	if err != nil {
		return nil, err
	}
	configured := readConfigHooks(repo, configSections)
	if len(configured) > 0 && !RunsConfigHooks(repo) {
		configured = nil
	}
	var disabled map[Name]string
	if len(configured) > 0 {
		disabled = disabledHooks(repo)
	}
	coverage := make([]Coverage, len(folders))
	for i, f := range folders {
		c := Coverage{Folder: f.path, Worktrees: f.users}
		switch {
		case len(configured) > 0:
		case f.kind == tracked:
			c.Obstacle = "is part of the working tree"
		case f.kind == elsewhere:
			c.Obstacle = "is outside this repository"
		case isHusky(f.path) && !slotFor(f.path, PreCommit).hasManualLine():
			c.Generated = filepath.Dir(f.path)
		}
		switch push := slotFor(f.path, PrePush); {
		case lfsLacksHooks(repo, f.path) && git.HasExtension("lfs"):
			c.LFS = LFSBlocked
		case push.hasShim() && strings.Contains(readText(push.kept()), lfsMark):
			c.LFS = LFSBehindShim
		}
		for _, s := range f.slots(Guards) {
			c.Hooks = append(c.Hooks, inspect(s, configured[s.hook], disabled[s.hook]))
		}
		coverage[i] = c
	}
	return coverage, nil
}

func inspect(s slot, configured configHook, disabledBy string) Hook {
	hook := Hook{Name: s.hook}
	switch {
	case disabledBy != "":
		hook.Fault, hook.DisabledBy = "turned off in git's config", disabledBy
	case configured.event == s.hook && configured.command != "":
		hook.Command = []string{gitsh.Path(), "-c", configured.command + ` "$@"`, "sh"}
	case (s.hasShim() || s.hasManualLine()) && !isExecutable(s.path):
		hook.Fault = "not executable"
	case s.hasShim():
		hook.Command = []string{gitsh.Path(), filepath.ToSlash(s.path)}
	case s.isCut():
		hook.Fault = "cut short"
	case s.hasManualLine():
	case isShim(s.displaced()):
		hook.Fault = "renamed to .old by another tool, such as lefthook"
	case worktree.Exists(s.path):
		hook.Fault = "another hook is in its place"
	default:
		hook.Fault = "missing"
		hook.Optional = s.hook == ReferenceTransaction && isHusky(s.dir) && slotFor(s.dir, PreCommit).hasManualLine()
	}
	return hook
}

// Lost says which hook no longer reaches wtguard in a worktree where install can
// mend that, or returns "". husky and lefthook overwrite hooks without a word.
// While the shims are where git looks by default, it runs no git.
func Lost(tree *worktree.Tree) string {
	own := folder{path: filepath.Join(tree.Repo.CommonDir, "hooks")}
	config := readText(filepath.Join(tree.Repo.CommonDir, "config"))
	if !strings.Contains(strings.ToLower(config), "hookspath") &&
		!slices.ContainsFunc(own.slots(Guards), func(s slot) bool { return !s.hasShim() }) {
		return ""
	}
	coverage, err := Inspect(tree.Repo, []*worktree.Tree{tree})
	if err != nil || coverage[0].Obstacle != "" {
		return ""
	}
	for _, hook := range coverage[0].Hooks {
		if hook.Fault != "" && hook.DisabledBy == "" {
			return "git's " + string(hook.Name) + " hook no longer runs wtguard (" + hook.Fault + ")"
		}
	}
	return ""
}

// reportLostHooks warns when a protected branch is about to move to next, unseen
// by a hook that should have judged that. Hook managers leave
// reference-transaction alone.
func (c *Call) reportLostHooks(ref, next string) []gate.Verdict {
	if c.Tree == nil || git.IsZero(next) {
		return nil
	}
	lost := Lost(c.Tree)
	if lost == "" || c.git().Commit(ref) == next { // pack-refs moves nothing
		return nil
	}
	return []gate.Verdict{{
		Decision: gate.Warn, Cause: gate.CauseWiring, Reason: lost,
		Hints: []string{"to guard " + shortName(ref) + " again: wtguard install"},
	}}
}
