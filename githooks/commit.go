package githooks

import (
	"path/filepath"

	"wtguard/gate"
	"wtguard/worktree"
)

// checkCommit judges a commit that is about to be made.
func (c *Call) checkCommit() []gate.Verdict {
	if c.Tree == nil {
		return nil
	}
	head := c.Tree.Head()
	// A rebase commits on a detached HEAD. Its result is judged when the branch
	// moves, by which time it is known whether this was `pull --rebase`.
	if head.Rebasing || !c.Policy.Protects(c.Repo, head.Ref) || c.Tree.Unborn() {
		return nil
	}
	move := gate.Move{Kind: gate.MoveCommit, Branch: head.Branch()}
	if heads := c.mergeHeads(); len(heads) > 0 {
		if c.remoteOf(head.Ref).gave(heads...) {
			return nil
		}
		move.Kind = gate.MoveMerge
	} else if c.isSquash("") {
		move.Kind = gate.MoveMerge
	}
	undo := func() string {
		if hint := c.undoInProgress(); hint != "" {
			return hint
		}
		if move.Kind == gate.MoveMerge || c.inGitDir("MERGE_MSG") { // a squash or a revert
			return undoStaged
		}
		return "your changes are as you left them, and come along if you switch branches"
	}
	if move.Kind == gate.MoveMerge {
		return c.judge(move, undo)
	}
	return refusal(c.judgeCommit("diff-index", "--cached", "HEAD"), undo)
}

// judgeCommit judges a commit in this checkout. diff is the git command that compares it
// with HEAD.
func (c *Call) judgeCommit(diff ...string) gate.Verdict {
	agent := c.Agent && (c.Policy.Direct != gate.DirectPerson || c.Typed == nil || !c.Typed())
	return c.Policy.JudgeCommit(c.Tree, agent, func() []string {
		files, _ := c.git().Fields(append(diff, "--name-only", "-z", "--")...)
		return files
	})
}

const undoStaged = "to drop what git has staged: git reset --merge"

// undoInProgress names the command that ends a half-done operation, if any.
func (c *Call) undoInProgress() string {
	var command string
	switch {
	case c.inGitDir("rebase-apply/applying"):
		command = "am"
	case c.Tree.RebaseFile("onto") != "":
		command = "rebase"
	case c.Hook == PreMergeCommit || c.inGitDir("MERGE_HEAD"):
		command = "merge"
	case c.git().Commit("CHERRY_PICK_HEAD") != "":
		command = "cherry-pick"
	default:
		return ""
	}
	return "to undo what git has done so far: git " + command + " --abort"
}

func (c *Call) inGitDir(name string) bool { return worktree.Exists(filepath.Join(c.Tree.GitDir, name)) }

// readGitFile returns a file of this worktree's git dir, or "".
func (c *Call) readGitFile(name string) string {
	dir := c.Repo.CommonDir
	if c.Tree != nil {
		dir = c.Tree.GitDir
	}
	return readText(filepath.Join(dir, name))
}
