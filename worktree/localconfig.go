package worktree

import "path/filepath"

// LocalConfig returns the last value of a key in the clone's own config files,
// or "". It runs no git, so it knows nothing of includes or of the user's config.
// tree may be nil.
func (r *Repo) LocalConfig(tree *Tree, section, key string) string {
	gitDir := r.CommonDir
	if tree != nil {
		gitDir = tree.GitDir
	}
	for _, file := range []string{filepath.Join(gitDir, "config.worktree"), filepath.Join(r.CommonDir, "config")} {
		if values := configValues(file, section, key); len(values) > 0 {
			return values[len(values)-1]
		}
	}
	return ""
}
