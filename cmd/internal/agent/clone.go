package agent

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// Clone tells a repository's own past sessions from those of other projects.
type Clone struct {
	Repo  *worktree.Repo
	Roots []string // of its worktrees, with those that were deleted but not yet pruned

	owners map[string]*worktree.Repo // by directory
}

// CloneOf runs git once.
func CloneOf(repo *worktree.Repo) *Clone {
	c := &Clone{Repo: repo, Roots: repo.Roots(), owners: map[string]*worktree.Repo{}}
	rows, _ := repo.Git().Fields("worktree", "list", "--porcelain", "-z")
	for _, row := range rows {
		if root, ok := strings.CutPrefix(row, "worktree "); ok && !slices.Contains(c.Roots, filepath.Clean(root)) {
			c.Roots = append(c.Roots, filepath.Clean(root))
		}
	}
	return c
}

// Owns reports whether a session started in one of the worktrees, present or removed.
func (c *Clone) Owns(start Moment) bool {
	if !filepath.IsAbs(start.Dir) {
		return false
	}
	owner, known := c.owners[start.Dir]
	if !known {
		owner = worktree.Locate(start.Dir).Repo
		c.owners[strings.Clone(start.Dir)] = owner
	}
	if c.Repo.Same(owner) {
		return true
	}
	_, err := os.Stat(start.Dir)
	return err != nil && c.wasWorktree(start)
}

// TranscriptsIn returns the clone's own of the transcripts below some folders, which need not exist.
func (c *Clone) TranscriptsIn(reader Transcripts, folders ...string) (ours []Transcript, err error) {
	for _, folder := range folders {
		if !worktree.Exists(folder) {
			continue
		}
		found, failure := TranscriptsAt(folder)
		err = errors.Join(err, failure)
		for _, t := range found {
			if start, _ := reader.Start(t); c.Owns(start) {
				ours = append(ours, t)
			}
		}
	}
	return ours, err
}

// wasWorktree looks for a trace of a directory that is gone: git still lists
// it, the hooks saw its session, or it was named after the primary checkout and
// was on a branch of this clone that not every project has.
func (c *Clone) wasWorktree(start Moment) bool {
	if slices.ContainsFunc(c.Roots, func(root string) bool { return worktree.Within(root, worktree.Resolve(start.Dir)) }) {
		return true
	}
	if _, err := os.Stat(string(c.Repo.State().Session(start.Session))); err == nil && start.Session != "" {
		return true
	}
	switch start.Branch {
	case "", "main", "master", "trunk", "develop", "development", "dev", "staging", "production", "release", "gh-pages":
		return false
	}
	return len(c.Roots) > 0 && strings.HasPrefix(worktree.Resolve(start.Dir), c.Roots[0]) &&
		(c.Repo.HasRef(worktree.BranchPrefix+start.Branch) || c.Repo.HasRef("refs/remotes/origin/"+start.Branch))
}
