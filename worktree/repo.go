package worktree

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// primaryHint is the state file that names the primary checkout where git does
// not: a separate git dir has no pointer back to it.
const primaryHint = "checkout"

// Repo is one clone, with all its worktrees.
type Repo struct {
	CommonDir string // resolved

	primary *Tree // if it is known already
}

// Same reports whether both are the same clone. nil is the same as nothing.
func (r *Repo) Same(other *Repo) bool {
	return r != nil && other != nil && sameFile(r.CommonDir, other.CommonDir)
}

// Git returns a runner for commands that need no worktree. It sees commits as
// they are: `git replace` must not stand another policy in for the committed one.
func (r *Repo) Git() git.Runner {
	// Naming the git dir keeps safe.bareRepository=explicit content.
	return git.At(r.CommonDir).WithEnv("GIT_DIR="+r.CommonDir, "GIT_NO_REPLACE_OBJECTS=1")
}

// State returns the folder of wtguard's own files in this clone.
func (r *Repo) State() state.Dir { return state.Of(r.CommonDir) }

// Bare reports whether the clone has no primary checkout. One that was marked
// bare by mistake still has it.
func (r *Repo) Bare() bool { return r.MarkedBare() && !r.keepsCheckout() }

// MarkedBare reports whether core.bare is true.
func (r *Repo) MarkedBare() bool {
	switch strings.ToLower(r.core("bare")) {
	case "true", "yes", "on", "1":
		return true
	}
	return false
}

// keepsCheckout tells a clone with a checkout from one that was made bare, which
// has no index, and from one that was converted, whose branch has moved to a
// linked worktree.
func (r *Repo) keepsCheckout() bool {
	if !has(r.CommonDir, "index") || filepath.Base(r.CommonDir) != ".git" && !has(string(r.State()), primaryHint) {
		return false
	}
	own := headRef(r.CommonDir)
	entries, _ := os.ReadDir(filepath.Join(r.CommonDir, "worktrees"))
	return own == "" || has(r.CommonDir, "reftable") || !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return headRef(filepath.Join(r.CommonDir, "worktrees", entry.Name())) == own
	})
}

// FoldsCase reports whether the git dir is on a case-insensitive file system,
// where refs/heads/Main is the branch main.
func (r *Repo) FoldsCase() bool {
	return sameFile(filepath.Join(r.CommonDir, "refs"), filepath.Join(r.CommonDir, "REFS"))
}

// core returns a key of [core] as the primary checkout sees it.
func (r *Repo) core(key string) string {
	for _, file := range []string{"config.worktree", "config"} {
		if values := configValues(filepath.Join(r.CommonDir, file), "core", key); len(values) > 0 {
			return values[len(values)-1]
		}
	}
	return ""
}

// Primary returns the checkout that is not a linked worktree. It is nil in a
// bare clone, and with a separate git dir until [Repo.RememberPrimary] has run.
func (r *Repo) Primary() *Tree {
	if r.primary == nil {
		r.primary = r.primaryAt(filepath.Dir(r.CommonDir))
	}
	if r.primary == nil {
		r.primary = r.primaryAt(resolveFrom(r.CommonDir, r.core("worktree")))
	}
	if r.primary == nil {
		r.primary = r.primaryAt(readPointer(r.State().Path(primaryHint), ""))
	}
	if r.primary == nil {
		return nil
	}
	return &Tree{Root: r.primary.Root, GitDir: r.CommonDir, Repo: r} // with its HEAD unread
}

func (r *Repo) primaryAt(dir string) *Tree {
	if tree := r.treeAt(dir); tree != nil && !tree.Linked() {
		return tree
	}
	return nil
}

func (r *Repo) treeAt(dir string) *Tree {
	if dir == "" {
		return nil
	}
	tree, repo := openDotGit(dir)
	if tree == nil || !repo.Same(r) {
		return nil
	}
	return tree
}

// RememberPrimary lets linked worktrees find a primary checkout that has a
// separate git dir. It does nothing in any other layout.
func (r *Repo) RememberPrimary() error {
	if r.primary == nil || (&Repo{CommonDir: r.CommonDir}).Primary() != nil {
		return nil
	}
	return state.WriteFile(r.State().Path(primaryHint), []byte(r.primary.Root+"\n"), 0o644)
}

// Trees returns the worktrees that exist on disk, the primary checkout first.
// It reads several files for each, so keep it off the path of a passing call.
func (r *Repo) Trees() []*Tree {
	return slices.Collect(r.trees(func(string) bool { return true }))
}

// Roots returns the root of each of [Repo.Trees].
func (r *Repo) Roots() (roots []string) {
	for _, tree := range r.Trees() {
		roots = append(roots, tree.Root)
	}
	return roots
}

// FindTree returns the first worktree whose root is wanted, or nil. It reads
// one file for each worktree that is not.
func (r *Repo) FindTree(wanted func(root string) bool) *Tree {
	for tree := range r.trees(wanted) {
		return tree
	}
	return nil
}

func (r *Repo) trees(wanted func(root string) bool) iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) {
		if primary := r.Primary(); primary != nil && wanted(primary.Root) && !yield(primary) {
			return
		}
		entries, _ := os.ReadDir(filepath.Join(r.CommonDir, "worktrees"))
		for _, entry := range entries {
			if tree := r.linkedTree(entry.Name(), wanted); tree != nil && !yield(tree) {
				return
			}
		}
	}
}

// LinkedTree returns the linked worktree that git knows by name, which is
// usually that of its folder, or nil.
func (r *Repo) LinkedTree(name string) *Tree {
	return r.linkedTree(name, func(string) bool { return true })
}

func (r *Repo) linkedTree(name string, wanted func(root string) bool) *Tree {
	gitDir := filepath.Join(r.CommonDir, "worktrees", name)
	dotGit := readLine(filepath.Join(gitDir, "gitdir"))
	if dotGit == "" {
		return nil
	}
	if !filepath.IsAbs(dotGit) {
		dotGit = filepath.Join(gitDir, dotGit)
	}
	root := filepath.Dir(dotGit)
	if !wanted(root) {
		return nil
	}
	if tree := r.treeAt(Resolve(root)); tree != nil && sameFile(tree.GitDir, gitDir) {
		return tree
	}
	return nil
}
