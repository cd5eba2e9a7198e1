package overview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// mergeTargets returns the tip of the default branch, and that of its copy on origin
// if the two have diverged.
func mergeTargets(repo *worktree.Repo, branch config.Branch) []string {
	if branch.Commit == "" {
		return nil
	}
	run := repo.Git()
	if remote := run.Commit("refs/remotes/origin/" + branch.Name); remote != "" && !run.IsAncestor(remote, branch.Commit) {
		return []string{branch.Commit, remote}
	}
	return []string{branch.Commit}
}

// compare finds out what the worktree has that the targets lack. Where git cannot
// tell, as in a partial clone without the files, it is not merged.
func (w *Worktree) compare(tree *worktree.Tree, targets []string) {
	if len(targets) == 0 {
		return
	}
	run, tip := tree.Git().WithEnv("GIT_NO_LAZY_FETCH=1"), cmp.Or(tree.Head().Ref, "HEAD")
	count, err := run.Line(slices.Concat([]string{"rev-list", "--count", tip, "--not"}, targets, []string{"--"})...)
	if err != nil {
		return
	}
	if w.Ahead, _ = strconv.Atoi(count); w.Ahead == 0 {
		moves, _ := run.Lines("rev-list", "--walk-reflogs", tip, "--")
		w.Merged, w.Fresh = true, len(slices.Compact(moves)) == 1
		return
	}
	w.Merged = slices.ContainsFunc(targets, func(target string) bool {
		return hasPatches(run, target, tip) || hasPatches(run, target, squash(run, target, tip))
	})
}

// hasPatches reports whether target has the change of each commit of tip, as it does
// after a rebase or a cherry-pick.
func hasPatches(run git.Runner, target, tip string) bool {
	commits, err := run.Lines("cherry", target, tip)
	return err == nil && len(commits) > 0 && !slices.ContainsFunc(commits, func(line string) bool { return strings.HasPrefix(line, "+") })
}

// squash returns all that tip has changed since it left target as one commit, or tip
// if it cannot. No ref holds that commit, and asking again makes no second one.
func squash(run git.Runner, target, tip string) string {
	fork, err := run.Line("merge-base", target, tip)
	if err != nil {
		return tip
	}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		run = run.WithEnv(role+"_NAME=wtguard", role+"_EMAIL=wtguard@localhost", role+"_DATE=@0 +0000")
	}
	commit, _ := run.Line("commit-tree", "--no-gpg-sign", "-m", "squash", "-p", fork, tip+"^{tree}")
	return cmp.Or(commit, tip)
}
