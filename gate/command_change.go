package gate

import (
	"path"
	"path/filepath"
	"slices"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// mayChange refuses git in a worktree that is not the session's to change.
func (s *commandJudge) mayChange(at *site, e shell.Git) Verdict {
	for _, tree := range []*worktree.Tree{at.tree, at.files} {
		if tree == nil || s.Home != nil && tree.Root == s.Home.Root {
			continue
		}
		policy := s.policyOf(tree)
		switch {
		case policy == nil || tree.Same(s.Home):
		case policy.ProtectsCheckout(tree):
			if !tree.Unborn() && !s.opens(tree, policy) {
				return s.refuseChange(e, tree, policy)
			}
		case s.mayWorkIn(tree) == "":
			return s.refuseIn(tree, policy, deny(CauseForeignWorktree,
				"git "+e.Sub+" would change another worktree, "+tree.Root+" ("+tree.Head().String()+")", s.runInstead(e, tree)...))
		}
	}
	return Verdict{}
}

// refuseIn returns a refusal, or notes that an allowance for the worktree lifts it.
func (s *commandJudge) refuseIn(tree *worktree.Tree, policy *Policy, v Verdict) Verdict {
	if v = policy.unlessAllowed(tree.Root, v); v.Allowed {
		s.add(v)
	}
	return v
}

func (s *commandJudge) refuseChange(e shell.Git, tree *worktree.Tree, policy *Policy) Verdict {
	return s.refuseIn(tree, policy, deny(CauseProtectedCheckout,
		"git "+e.Sub+" would change "+describe(tree)+", on protected branch "+tree.Head().Branch(), s.runInstead(e, tree)...))
}

// runInstead names the place to run a refused git command in.
func (s *commandJudge) runInstead(e shell.Git, refused *worktree.Tree) []string {
	if hints := s.repairFirst(refused, e.Dir); hints != nil {
		return hints
	}
	if s.Home == nil || !s.Home.Repo.Same(refused.Repo) || s.Protected(s.Home) {
		hints, root := s.makeWorktree(refused)
		return append(hints, "then run it there: git -C "+Quote(root)+" "+e.Sub+" …", s.allowHint(refused, Quote(refused.Root)))
	}
	return []string{s.whereYouAre(), "run it there instead: git -C " + Quote(s.Home.Root) + " " + e.Sub + " …"}
}

// change judges an operation on files or the index. In a protected home,
// staging and stashing pass: they are how work gets out of there.
func (s *commandJudge) change(at *site, e shell.Git, op shell.Change) Verdict {
	defer s.noteChange(at, e, op)
	v, tree := s.mayChange(at, e), at.files
	writable := op.Kind > shell.Shelve && at.names(op, func(path string) bool { return at.policy.IsWritable(relative(tree, path)) })
	if writable || v.Decision != Pass && op.Kind != shell.Shelve && at.names(op, at.policy.Allows) || op.Aborts && v.Decision != Pass && s.leftByRefusal(at) {
		v = Verdict{}
	}
	if settings := s.cleanedSettings(at, op); v.Decision == Pass && settings != "" {
		hint := "keep that folder: git clean -fdx -e " + path.Dir(settings)
		if op.OnlyIgnored {
			hint = "name the folders to clean: git clean -fdX <folder>"
		} else if op.Kind == shell.Shelve {
			hint = "leave ignored files where they are: git stash --include-untracked"
		}
		return at.policy.enforce(deny(CauseWiring, "git "+e.Sub+" would remove "+settings+", which runs the guard", hint))
	}
	if v.Decision != Pass || op.OnlyIgnored || tree == nil {
		return v
	}
	step, r := "git "+e.Sub, s.reachOf(at, op)
	protected := at.policy.ProtectsCheckout(tree)
	switch {
	case op.Kind == shell.Stage && e.Sub == "merge" && !op.Aborts && protected:
		return s.finishMerge(at)
	case op.Aborts:
		return s.disturb(step+" would throw away", r)
	case op.Kind == shell.Stage:
		return v
	case op.Kind == shell.Shelve:
		return s.askAbout(step+" would take away", s.foreignWork(r, protected || s.owns(tree)), leaveToOwner)
	case protected && (tree.Unborn() || op.Kind != shell.Clean && s.resolving(tree)):
		return v
	case op.Kind == shell.Modify && protected && !writable && !s.opens(tree, at.policy) &&
		!at.policy.Allows(tree.Root) && !at.names(op, at.policy.Allows):
		return s.refuseChange(e, tree, at.policy)
	case op.Kind == shell.Modify && !op.Overwrites:
		return v
	}
	return s.discard(step, r)
}

// names reports whether an operation is given paths, all of which fit.
func (at *site) names(op shell.Change, fits func(path string) bool) bool {
	return len(op.Paths) > 0 && at.files != nil && !slices.ContainsFunc(op.Paths, func(path string) bool {
		if !filepath.IsAbs(path) {
			path = filepath.Join(at.dir, path)
		}
		return !fits(path)
	})
}

// noteChange keeps what later steps of the command depend on.
func (s *commandJudge) noteChange(at *site, e shell.Git, op shell.Change) {
	if at.files == nil {
		return
	}
	switch c := s.checkout(at.files); {
	case op.Kind == shell.Modify:
		s.wrote, c.made.tracked = true, true
	case op.Kind == shell.Shelve:
		s.noteStash(at, op)
	case e.Sub == "add" || e.Sub == "stage":
		if c.made.tracked = c.made.tracked || c.made.untracked; len(c.added) < 100 {
			c.added = append(c.added, s.reachOf(at, op))
		}
	}
}
