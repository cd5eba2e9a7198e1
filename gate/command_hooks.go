package gate

import (
	"slices"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// skipHooks judges a run of git that keeps hooks from working. Under [NoVerifyPass] it
// passes as long as the guard still sees what git does.
func skipHooks(at *site, e shell.Git) Verdict {
	v := deny(CauseHooks, shorten(e.Bypass)+" would take git "+e.Sub+" past the repository's hooks",
		"run it without that; if a hook fails, fix what it reports or tell the person")
	skipsGuard := e.Skips == shell.SkipGuard || e.Skips == shell.SkipManaged && managerRunsGuard(at.tree)
	push, _ := e.Op.(shell.Push)
	switch allowed := at.policy.NoVerify == NoVerifyPass; {
	case skipsGuard && allowed:
		v.Hints = []string{`gate.no_verify is "pass", but this turns off wtguard's checks too: use --no-verify instead`}
	case skipsGuard:
	case !allowed:
		v.Hints = append(v.Hints, "if the person wants agents to skip them, there is a setting: wtguard config set gate.no_verify pass")
	case !shell.Known(strings.Join(push.Refspecs, "")):
		v.Hints = []string{"no hook would check which branch this pushes, so spell out its name or push HEAD"}
	default:
		return Verdict{}
	}
	return v
}

// managerRunsGuard reports whether a hook manager's own files are what runs the guard.
func managerRunsGuard(tree *worktree.Tree) bool {
	return tree != nil && slices.ContainsFunc([]string{
		".husky/pre-commit", "lefthook.yml", ".lefthook.yml", "lefthook-local.yml", ".overcommit.yml", "package.json", ".simple-git-hooks.json",
	}, func(file string) bool { return strings.Contains(readFile(tree.Path(file)), GitHookMark) })
}
