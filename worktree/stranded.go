package worktree

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Commit is a commit, and when it was made.
type Commit struct {
	ID   string
	Made time.Time
}

// Stranded returns when each of the [Repo.StrandedCommits] was made.
func (r *Repo) Stranded(tip string, kept, gone []string) (made []time.Time) {
	for _, commit := range r.StrandedCommits(tip, kept, gone) {
		made = append(made, commit.Made)
	}
	return made
}

// StrandedCommits returns the commits that only a branch holds, so that moving or
// deleting it would lose them.
//
// kept are revisions that will still be held, and gone are the full names of other
// branches that will not. A commit whose change one of kept has too, by a rebase or
// a squash, is not lost, and neither is one that the branch's upstream once had.
// Where git cannot answer, nothing is.
func (r *Repo) StrandedCommits(tip string, kept, gone []string) (lost []Commit) {
	git := r.Git()
	args := []string{"rev-list", "--ignore-missing", "--no-merges", "--timestamp", tip, "--not"}
	for _, ref := range append([]string{tip}, gone...) {
		args = append(args, "--exclude="+strings.TrimPrefix(ref, BranchPrefix))
	}
	args = slices.Concat(args, []string{"--branches", "--tags", "--remotes", "--end-of-options"}, kept)
	commits, _ := git.Lines(args...)
	if len(commits) > 0 {
		if pushed, _ := git.Lines("rev-list", "--walk-reflogs", "--max-count=100", strings.TrimPrefix(tip, BranchPrefix)+"@{upstream}", "--"); len(pushed) > 0 {
			commits, _ = git.Lines(append(args, pushed...)...)
		}
	}
	const mostCompared = 4
	for _, base := range kept[:min(len(kept), mostCompared)] {
		if len(commits) == 0 {
			break
		}
		tree, err := git.Line("rev-parse", "--quiet", "--verify", "--end-of-options", base+"^{tree}")
		if err != nil {
			continue
		}
		if merged, err := git.Line("merge-tree", "--write-tree", base, tip); err == nil && merged == tree {
			return nil
		}
		compared, _ := git.Lines("cherry", base, tip)
		commits = slices.DeleteFunc(commits, func(line string) bool {
			_, id, _ := strings.Cut(line, " ")
			return slices.Contains(compared, "- "+id)
		})
	}
	for _, line := range commits {
		stamp, id, _ := strings.Cut(line, " ")
		seconds, _ := strconv.ParseInt(stamp, 10, 64)
		lost = append(lost, Commit{id, time.Unix(seconds, 0)})
	}
	return lost
}
