package gate

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// removeFiles collects what the removal of a file or a folder would take from somebody
// else in an unprotected worktree. To move one within the worktree is an edit.
func (s *commandJudge) removeFiles(tree *worktree.Tree, w shell.Write) {
	moves := slices.Contains([]string{"mv", "gmv", "Move-Item", "Rename-Item"}, w.Program)
	if w.Missing || moves && (w.MovedTo == "" || worktree.Within(tree.Root, w.MovedTo)) {
		return
	}
	r := everythingIn(tree)
	if r.below = relative(tree, w.Path); w.Partial {
		r.below, r.dir, r.pathspecs = "", filepath.Dir(w.Path), []string{filepath.Base(w.Path)}
	}
	s.lose("remove", s.foreignWork(r, w.Partial && s.owns(tree)))
}

// overwriteFile does the same for a write that keeps nothing of a file. Text that the
// command spells out is an edit, unless another live session is at work on the file.
func (s *commandJudge) overwriteFile(tree *worktree.Tree, w shell.Write) {
	pours := w.Op == shell.Create && slices.Contains([]string{
		"", "tee", "truncate", "dd", "Set-Content", "Clear-Content", "Out-File", "Tee-Object", "New-Item",
	}, w.Program)
	if w.Missing || !pours && w.Source == "" && w.SourceFolder == "" {
		return
	}
	r := everythingIn(tree)
	if w.Path != tree.Root {
		r.below = relative(tree, w.Path)
	}
	lost := s.foreignWork(r, w.Text != "")
	if w.SourceFolder != "" {
		lost.paths = slices.DeleteFunc(lost.paths, func(path string) bool {
			return !worktree.Exists(filepath.Join(w.SourceFolder, strings.TrimPrefix(path, r.below)))
		})
	}
	s.lose("overwrite", lost)
}

// loss is the work in one worktree that the command's writes destroy in one way.
type loss struct {
	verb string
	work
}

func (s *commandJudge) lose(verb string, w work) {
	if len(w.paths) == 0 {
		return
	}
	if i := slices.IndexFunc(s.losses, func(l loss) bool { return l.verb == verb && l.tree.Root == w.tree.Root }); i >= 0 {
		s.losses[i].add(w.owner, w.paths...)
	} else {
		s.losses = append(s.losses, loss{verb, w})
	}
}

// askAboutLosses puts one question for each, however many files go.
func (s *commandJudge) askAboutLosses() {
	for _, l := range s.losses {
		l.paths = slices.Compact(slices.Sorted(slices.Values(l.paths)))
		s.add(s.askAbout("this would "+l.verb, l.work, leaveToOwner))
	}
}

func (s *commandJudge) removeWorktree(at *site, e shell.Git, op shell.RemoveWorktree) Verdict {
	if !shell.Known(op.Name) {
		if op.Move || !op.Force {
			return Verdict{}
		}
		return s.anyWorktree(at.repo, op.Name, "git worktree remove --force", everythingIn)
	}
	trees := s.trees(at.repo)
	i := slices.IndexFunc(trees, func(tree *worktree.Tree) bool {
		return tree.Root == op.Path || strings.HasSuffix(filepath.ToSlash(tree.Root), "/"+op.Name)
	})
	switch {
	case i < 0:
		return Verdict{}
	case op.Move:
		return s.mayChange(&site{tree: trees[i]}, e)
	case !op.Force: // git keeps one that has changes, but not for its commits
		s.checkout(trees[i]).removed = true
		return s.leaveDetached("git worktree remove", trees[i])
	}
	return s.removal(trees[i], at.policy)
}

// removal judges removing a whole worktree with whatever is in it. A session on
// a protected checkout may clear away those that have nothing to lose.
func (s *commandJudge) removal(tree *worktree.Tree, policy *Policy) Verdict {
	const step = "removing the worktree"
	s.checkout(tree).removed = true
	if s.owns(tree) {
		return s.askAbout(step+" would throw away", s.foreignWork(everythingIn(tree), true), "leave it until that session has committed them")
	}
	if s.mayWorkIn(tree) != "" && len(s.foreignWork(everythingIn(tree), false).paths) == 0 {
		return s.leaveDetached(step, tree)
	}
	return policy.unlessLossAllowed(tree.Root, deny(CauseForeignWorktree,
		"this would remove somebody else's worktree, "+tree.Root+" ("+tree.Head().String()+"), with any uncommitted work in it",
		"leave it to its owner, or remove it without force, which keeps it if it has changes: git worktree remove "+Quote(tree.Root)))
}

// anyWorktree judges a step that discards work in a worktree whose path is only known
// at run time. It asks if any that fits the known parts could lose some.
func (s *commandJudge) anyWorktree(repo *worktree.Repo, path, step string, within func(*worktree.Tree) reach) Verdict {
	if s.addedUnknown && !s.listed { // most likely the one that it added
		return Verdict{}
	}
	// Only the last element is compared: git takes that as a worktree's name.
	pattern := filepath.Base(shell.Pattern(path))
	for _, tree := range s.trees(repo) {
		if fits, _ := doublestar.Match(pattern, filepath.Base(tree.Root)); !fits || !tree.Linked() {
			continue
		}
		w := s.foreignWork(within(tree), false)
		if v := s.askAbout(step+" is given a path that cannot be known beforehand, and could throw away", w,
			"name each worktree by its path; to remove only those without changes, use git worktree remove without --force"); v.Decision != Pass {
			return v
		}
	}
	return Verdict{}
}

// sweep judges a program that is given unknown paths after the command has listed
// the worktrees, as in a loop over them.
func (s *commandJudge) sweep(c shell.Command) Verdict {
	if c.Name == "git" && slices.Contains(c.Args, "worktree") && slices.Contains(c.Args, "list") {
		s.listed = true
	}
	if !s.listed || c.Name != "rm" && c.Name != "Remove-Item" || s.policyOf(s.Home) == nil || !slices.ContainsFunc(c.Args, func(arg string) bool {
		return arg == "--recursive" || strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.ContainsAny(arg, "rR")
	}) {
		return Verdict{}
	}
	if i := slices.IndexFunc(c.Args, func(arg string) bool { return !shell.Known(filepath.Base(arg)) }); i >= 0 {
		return s.anyWorktree(s.Home.Repo, c.Args[i], "rm", everythingIn)
	}
	return Verdict{}
}

// sweepGit is sweep for a run of git in an unknown folder.
func (s *commandJudge) sweepGit(e shell.Git) Verdict {
	if !s.listed || s.policyOf(s.Home) == nil {
		return Verdict{}
	}
	var op shell.Change
	switch given := e.Op.(type) {
	case shell.Change:
		op = given
	case shell.Reset:
		if given.Hard {
			op.Kind = shell.Discard
		}
	case shell.Switch:
		if given.Force {
			op.Kind = shell.Discard
		}
	}
	if op.Kind == shell.Stage || op.Kind == shell.Modify && !op.Overwrites || op.OnlyIgnored {
		return Verdict{}
	}
	return s.anyWorktree(s.Home.Repo, "*", "git "+e.Sub, func(tree *worktree.Tree) reach {
		return s.reachOf(&site{files: tree, dir: tree.Root}, op)
	})
}
