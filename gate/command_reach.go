package gate

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// harmless picks out the writes that the table would refuse although they change
// nothing that git sees, or may well land somewhere allowed.
func (s *commandJudge) harmless(w shell.Write) bool {
	emptyFolder := w.Op == shell.Mkdir || w.Program == "rmdir" && !w.Recursive
	if s.clearsLeftover(w) || emptyFolder && s.forWorktrees(w.Path) {
		return true
	}
	tidies := w.Op == shell.Remove && w.Missing
	if !tidies && !w.Partial && w.Op != shell.Mkdir {
		return false
	}
	if parent := filepath.ToSlash(filepath.Dir(w.Path)); slices.ContainsFunc(s.layout().worktrees(), func(nest string) bool { return strings.HasSuffix(parent, "/"+nest) }) {
		return true
	}
	if !tidies && (!w.Partial || w.Op != shell.Remove && w.Op != shell.Mkdir) {
		return false
	}
	return s.folder(filepath.Dir(w.Path)).protected.Same(s.Home)
}

// forWorktrees reports whether a folder is there to hold worktrees.
func (s *commandJudge) forWorktrees(dir string) bool {
	name := strings.TrimPrefix(strings.ToLower(filepath.Base(dir)), ".")
	return (slices.Contains([]string{"worktrees", "worktree", "trees", "wt"}, name) && s.folder(filepath.Dir(dir)).protected != nil) ||
		slices.ContainsFunc(s.fresh, func(tree *worktree.Tree) bool { return tree.Repo != nil && worktree.Within(dir, tree.Root) })
}

// clearsLeftover reports whether a session on a protected checkout removes from it
// what is left of a worktree that git has forgotten.
func (s *commandJudge) clearsLeftover(w shell.Write) bool {
	if w.Op != shell.Remove || w.Missing || s.Home == nil || !s.folder(filepath.Dir(w.Path)).protected.Same(s.Home) {
		return false
	}
	root, moved := s.Home.Repo.Orphan(w.Path)
	rel := relative(s.Home, w.Path)
	return !moved && (root != "" || s.layout().nestOf(rel) != "") &&
		!slices.ContainsFunc(s.trees(s.Home.Repo), func(tree *worktree.Tree) bool { return worktree.Within(w.Path, tree.Root) }) &&
		!worktree.Exists(filepath.Join(w.Path, ".git", "HEAD")) && len(s.ask(s.Home.Root, "ls-files", "--", w.Path)) == 0
}

// contents judges what a recursive write reaches below its folder: worktrees, a
// git dir, and the files that run the guard.
func (s *commandJudge) contents(w shell.Write) Verdict {
	place, _ := s.Owner(worktree.LocateLink(w.Path))
	removes := w.Op == shell.Remove
	if !removes && (place.Repo != nil || w.Op != shell.Edit && w.Op != shell.Touch) {
		return Verdict{}
	}
	if removes && s.holdsUserLayer(w.Path) {
		return s.refuseUserLayer(w.Path + " holds")
	}
	var trees []*worktree.Tree
	for _, near := range []*worktree.Tree{s.Home, place.Tree} {
		if near != nil && len(trees) == 0 {
			trees = slices.DeleteFunc(slices.Clone(s.trees(near.Repo)), func(t *worktree.Tree) bool { return !worktree.Within(w.Path, t.Root) })
		}
	}
	for _, tree := range trees {
		policy := s.policyOf(tree)
		v := Verdict{}
		switch {
		case policy == nil:
		case !removes:
			v = s.write(write{path: tree.Root, dir: true})
		case worktree.Within(w.Path, tree.Repo.CommonDir):
			v = policy.enforce(deny(CauseWiring, "removing "+w.Path+" would take the repository "+tree.Repo.CommonDir+" with it",
				"name the files to remove one by one, or ask the person"))
		default:
			v = s.removal(tree, policy)
		}
		if v.Decision == Ask { // what follows may yet be refused
			s.add(v)
		} else if v.Decision != Pass {
			return v
		}
	}
	if !removes {
		return Verdict{}
	}
	for _, name := range []string{"settings.local.json", "settings.json", "pre-commit"} {
		if path := filepath.Join(w.Path, name); worktree.Exists(path) {
			if v := s.write(write{path: path, link: true, result: resultOf(w)}); v.Cause == CauseWiring {
				return v
			}
		}
	}
	return Verdict{}
}
