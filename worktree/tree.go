package worktree

import (
	"path/filepath"
	"slices"

	"wtguard/worktree/git"
)

// Tree is one worktree: the primary checkout or a linked one.
type Tree struct {
	Root   string // resolved
	GitDir string // resolved; private to this worktree
	Repo   *Repo

	head *Head // once read
}

// Linked reports whether the tree was made by `git worktree add`.
func (t *Tree) Linked() bool { return t.GitDir != t.Repo.CommonDir }

// Same reports whether both are the same folder. nil is the same as nothing.
func (t *Tree) Same(other *Tree) bool {
	return t != nil && other != nil && sameFile(t.Root, other.Root)
}

// Git returns a runner for commands in this worktree.
func (t *Tree) Git() git.Runner {
	if t.Repo != nil && t.Repo.MarkedBare() { // git then finds no work tree by itself
		return git.At(t.Root).WithEnv("GIT_WORK_TREE=" + t.Root)
	}
	return git.At(t.Root)
}

// Path returns the path of a file in the tree, given with slashes.
func (t *Tree) Path(rel string) string { return filepath.Join(t.Root, filepath.FromSlash(rel)) }

// Ignored asks git whether rel is ignored and untracked. A folder that does not
// exist yet needs a trailing slash.
func (t *Tree) Ignored(rel string) bool {
	// "./" keeps a leading colon from being read as pathspec magic.
	return t.Git().Run("check-ignore", "--quiet", "--", "./"+rel) == nil
}

// Tracked asks git whether rel, or any file below it, is in the index.
func (t *Tree) Tracked(rel string) bool { return len(t.listFiles("--cached", rel)) > 0 }

// Unmerged asks git whether the file rel has a conflict.
func (t *Tree) Unmerged(rel string) bool {
	return slices.Contains(t.listFiles("--unmerged", rel), rel)
}

func (t *Tree) listFiles(which, rel string) []string {
	files, _ := t.Git().Fields("--literal-pathspecs", "ls-files", "-z", "--format=%(path)", which, "--", rel)
	return files
}

// hasSubmodule reports whether inner, which lies below t, is its submodule.
func (t *Tree) hasSubmodule(inner *Tree) bool {
	if Within(filepath.Join(t.GitDir, "modules"), inner.GitDir) {
		return true
	}
	// A clone that was added where it stood keeps its own .git folder.
	return slices.ContainsFunc(configValues(t.Path(".gitmodules"), "submodule", "path"), func(rel string) bool {
		return sameFile(t.Path(rel), inner.Root)
	})
}
