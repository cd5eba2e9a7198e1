package config

import (
	"slices"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// commit is a commit and what it changed against its first parent.
type commit struct {
	id      string
	message string
	wrote   map[string]string // blob ids by path; "" for a file that it deleted

	ours   bool // made by wtguard in this clone
	pushed bool
}

// readCommits returns the first-parent history of a range, oldest first. With
// folders, it is of those alone.
func readCommits(repo *worktree.Repo, revs string, folders ...string) ([]commit, error) {
	fields, err := repo.Git().Fields(append([]string{
		"log", "--first-parent", "--diff-merges=first-parent", "--root", "--no-show-signature", "--no-follow", "--reverse",
		"--encoding=UTF-8", "--format=%H%x00%B", "--raw", "--no-abbrev", "--no-renames", "-z", revs, "--",
	}, folders...)...)
	var commits []commit
	// The fields come in pairs: a commit and its message, or a file's ids and its path.
	for i := 0; i+1 < len(fields); i += 2 {
		switch meta := strings.Fields(fields[i]); {
		case len(meta) == 1:
			commits = append(commits, commit{id: meta[0], message: strings.TrimSpace(fields[i+1]), wrote: map[string]string{}})
		case len(meta) == 5 && len(commits) > 0:
			id := meta[3]
			if git.IsZero(id) {
				id = ""
			}
			commits[len(commits)-1].wrote[fields[i+1]] = id
		}
	}
	return commits, err
}

// branchCommits returns the commits up to tip that the default branch lacks.
func (p *pending) branchCommits(repo *worktree.Repo, tip string) ([]commit, error) {
	commits, err := readCommits(repo, p.Base+".."+tip)
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	unpushed, err := repo.Git().Lines("rev-list", tip, "--not", p.Base, "--remotes", "--")
	last := slices.IndexFunc(commits, func(c commit) bool { return c.id == p.Tip })
	for i := range commits {
		c := &commits[i]
		c.ours, c.pushed = i <= last || slices.Contains(p.Commits, c.id), !slices.Contains(unpushed, c.id)
	}
	return commits, err
}

// forkPoint returns the last commit that two others share, or "".
func forkPoint(repo *worktree.Repo, a, b string) string {
	id, _ := repo.Git().Line("merge-base", a, b)
	return id
}
