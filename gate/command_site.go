package gate

import (
	"cmp"
	"path/filepath"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// site is the guarded repository that a run of git acts on.
type site struct {
	policy *Policy
	repo   *worktree.Repo
	tree   *worktree.Tree // whose HEAD and index it uses; nil in a bare repository
	files  *worktree.Tree // whose files it changes, which --work-tree can set apart
	dir    string
	// inner marks a submodule: its branches are its own, and its files are those of
	// the worktree around it.
	inner bool
}

// site returns nil where git acts on no repository that has wtguard, or on one
// that is unknown.
func (s *commandJudge) site(e shell.Git) *site {
	key := [3]string{e.Dir, e.GitDir, e.WorkTree}
	at, known := s.sites[key]
	if !known && (e.Dir != "" || e.GitDir != "") {
		at = s.findSite(e)
		s.sites[key] = at
	}
	if at != nil {
		s.assume(at.tree)
		s.assume(at.files)
	}
	return at
}

func (s *commandJudge) findSite(e shell.Git) *site {
	start := cmp.Or(e.GitDir, e.Dir)
	if tree := s.freshAround(start); tree != nil {
		if tree.Repo == nil {
			return nil
		}
		return &site{policy: s.policyOf(tree), repo: tree.Repo, tree: tree, files: tree, dir: e.Dir}
	}
	if parent := filepath.Dir(start); e.GitDir == "" && parent != start && !worktree.Exists(start) {
		e.Dir = parent // a folder that is yet to be made belongs where its parent does
		above := s.site(e)
		if above == nil {
			return nil
		}
		at := *above
		at.dir = start
		return &at
	}
	inner := s.locateDir(start)
	place, policy := s.Owner(inner)
	if policy == nil {
		return nil
	}
	at := &site{policy: policy, repo: place.Repo, tree: place.Tree, dir: e.Dir, inner: !place.Repo.Same(inner.Repo)}
	if place.InGitDir {
		at.tree = treeOfGitDir(place)
	}
	at.files = at.tree
	// With a git dir and no work tree, git takes the current folder for the latter.
	if e.WorkTree != "" || e.GitDir != "" && e.Dir != "" {
		files, _ := s.Owner(worktree.Locate(cmp.Or(e.WorkTree, e.Dir)))
		at.files = files.Tree
	}
	return at
}

// locateDir spares the usual command, which runs at home, a walk to .git.
func (s *commandJudge) locateDir(dir string) worktree.Place {
	if s.Home != nil && s.Home.Linked() && dir == s.Home.Root {
		return worktree.Place{Path: dir, Repo: s.Home.Repo, Tree: s.Home, Rel: "."}
	}
	return s.Home.Locate(dir)
}

func treeOfGitDir(place worktree.Place) *worktree.Tree {
	if parent, name := filepath.Split(place.Path); filepath.Clean(parent) == filepath.Join(place.Repo.CommonDir, "worktrees") {
		return place.Repo.LinkedTree(name)
	}
	return place.Repo.Primary()
}
