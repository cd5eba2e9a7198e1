package worktree

import (
	"path/filepath"
)

// Orphan returns the root of the linked worktree around path whose git dir is gone,
// or "". With moved, r still has that git dir: r or the worktree has been moved, and
// `git worktree repair` joins them again. Otherwise git has forgotten the worktree.
func (r *Repo) Orphan(path string) (root string, moved bool) {
	for dir, below := path, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if !has(dir, ".git") {
			continue
		}
		gitDir := readPointer(filepath.Join(dir, ".git"), "gitdir: ")
		if gitDir == "" || Exists(gitDir) || filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
			break
		}
		name := filepath.Base(gitDir)
		return dir, has(filepath.Join(r.CommonDir, "worktrees"), name) && r.LinkedTree(name) == nil
	}
	return "", false
}
