package command

import (
	"errors"
	"fmt"
	"strings"

	"wtguard/cmd/internal/agent/all"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/stray"
)

func targetHints(source *worktree.Tree, policy *gate.Policy) []string {
	const most = 5
	var hints []string
	for _, tree := range source.Repo.Trees() {
		if len(hints) < most && !policy.ProtectsCheckout(tree) {
			hints = append(hints, "wtguard rescue --to "+gate.Quote(tree.Root))
		}
	}
	return append(hints, freshTargetHint(source))
}

func freshTargetHint(source *worktree.Tree) string {
	command, root := gate.NewWorktree(source)
	hint := "to use a new worktree: " + command + " && wtguard rescue --to " + gate.Quote(root)
	if tool := all.Shell().Profile().WorktreeTool; tool != "" {
		hint = "in a sandbox git cannot add a worktree, but the " + tool + " tool can\n  " + hint
	}
	return hint
}

func rescueFailure(request stray.Request, result stray.Result, err error) error {
	if conflict, ok := errors.AsType[*stray.ConflictError](err); ok {
		var hints []string
		for _, path := range conflict.Paths {
			hints = append(hints, "  conflict: "+stray.Printable(path))
		}
		return withHints(fmt.Errorf("the changes conflict with what is in %s; nothing was changed", request.To.Root),
			append(hints, "to move the other files, name them: wtguard rescue PATH...", freshTargetHint(request.From))...)
	}
	if _, ok := errors.AsType[*stray.BusyError](err); ok {
		return withHints(err, "finish or abort it first; git status there says how")
	}
	done := "the changes are saved in " + result.Backup
	if result.Backup == "" {
		done = "nothing was changed"
	}
	switch {
	case isWriteBarred(err):
		return withHints(err, done, outsideSandboxHint(request))
	case result.Backup == "":
		return withHints(err, done)
	}
	return withHints(err, done, "to finish, run the same command again")
}

// isWriteBarred reports whether trying again from here would fail in the same way.
// Where git has failed, there are only its words to go by.
func isWriteBarred(err error) bool {
	text := strings.ToLower(err.Error())
	return strings.Contains(text, "read-only file system") || strings.Contains(text, "operation not permitted")
}

func outsideSandboxHint(request stray.Request) string {
	command := "wtguard rescue -C " + gate.Quote(request.From.Root) + " --to " + gate.Quote(request.To.Root)
	for _, path := range request.Paths {
		command += " " + gate.Quote(request.From.Path(path))
	}
	return "a sandbox cannot write to both worktrees; have the person run this in their own terminal: " + command
}
