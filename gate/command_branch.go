package gate

import (
	"path/filepath"
	"strings"
	"time"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

func (s *commandJudge) onProtected(at *site) bool { return at.policy.Protects(at.repo, s.head(at).Ref) }

func (at *site) move(kind MoveKind, ref string) Verdict {
	return at.policy.Judge(Move{Kind: kind, Branch: shorten(strings.TrimPrefix(ref, worktree.BranchPrefix)), Agent: true})
}

// moveHead judges moving whatever branch is checked out.
func (s *commandJudge) moveHead(at *site, e shell.Git, kind MoveKind) Verdict {
	if ref := s.head(at).Ref; s.onProtected(at) && (s.hasRef(at, ref) || s.checkout(at.tree).switched) {
		return at.move(kind, ref)
	}
	return s.mayChange(at, e)
}

func (s *commandJudge) commit(at *site, e shell.Git) Verdict {
	protected := s.onProtected(at)
	if protected && e.Sub == "commit" && s.resolving(at.tree) {
		return s.finishMerge(at)
	}
	if protected && len(at.policy.commitAllowances(at.tree)) > 0 { // the git hooks see which files it takes
		s.add(allowed(at.tree.Root))
		return s.commitWork(at, e)
	}
	if !protected || at.policy.Direct == DirectAnyone {
		if v := s.mayChange(at, e); v.Decision != Pass {
			return v
		}
		return s.commitWork(at, e)
	}
	v := s.moveHead(at, e, MoveCommit)
	if v.Decision == Pass {
		return v
	}
	if !at.tree.Same(s.Home) {
		v.Hints = s.runInstead(e, at.tree)
	} else if hints := s.repairFirst(at.tree, e.Dir); hints != nil {
		v.Hints = hints
	} else {
		v.Hints = append(v.Hints, s.allowHint(at.tree, Quote(at.tree.Root)))
	}
	return v
}

// commitWork judges a commit that may be made for whose changes it takes.
func (s *commandJudge) commitWork(at *site, e shell.Git) Verdict {
	if ref := s.head(at).Ref; ref != "" {
		s.ledger().NoteClaim(ref, time.Now())
	}
	if e.Sub == "cherry-pick" {
		for _, arg := range e.Args {
			s.keep(at, arg)
		}
	}
	if at.files == nil || e.Sub != "commit" {
		return Verdict{}
	}
	c := s.checkout(at.files)
	taken := c.added
	if e.Adds != nil {
		taken = append(taken, s.reachOf(at, *e.Adds))
	}
	if e.Adds == nil || len(e.Adds.Paths) == 0 {
		taken = append(taken, reach{tree: at.files, tracked: true, staged: true})
	}
	var v Verdict
	for _, r := range taken {
		if v.Decision == Pass {
			v = s.disturb("git commit would take in", r)
		}
		if r.whole() && e.Checked { // a commit may well fail
			c.saved.tracked, c.saved.untracked = true, c.saved.untracked || r.untracked
		}
	}
	c.added = nil
	return v
}

// branchRef returns the full name of a ref that is a branch unless it says otherwise.
func branchRef(name string) string {
	if strings.HasPrefix(name, "refs/") {
		return name
	}
	return worktree.BranchPrefix + strings.TrimPrefix(name, "heads/")
}

func (s *commandJudge) reset(at *site, e shell.Git, op shell.Reset) Verdict {
	change := shell.Change{Kind: shell.Stage}
	if op.Hard {
		change.Kind = shell.Discard
	}
	branch := s.head(at).Branch()
	stays := !s.onProtected(at) || !shell.Known(op.Target) || op.Target == branch || s.isUpstream(at, branch, op.Target) ||
		!op.Hard && s.namesPath(at, op.Target)
	if !stays {
		return s.moveHead(at, e, MoveOther)
	}
	v := s.change(at, e, change)
	if v.Decision == Deny || at.tree == nil {
		return v
	}
	s.add(v)
	s.checkout(at.tree).made.tracked = !op.Hard
	switch {
	case !s.onProtected(at) && !op.Hard && s.owns(at.tree):
		return Verdict{}
	case !op.Hard && s.namesPath(at, op.Target):
		return Verdict{}
	case branch == "":
		v = s.leaveDetached("git reset", at.tree)
	default:
		v = s.dropCommits(at, e, s.head(at).Ref, op.Target)
	}
	if !op.Hard && !s.onProtected(at) { // their changes stay in the files, for now
		s.checkout(at.tree).unwound = v
		return Verdict{}
	}
	return v
}

func (s *commandJudge) namesPath(at *site, word string) bool {
	return worktree.Exists(filepath.Join(at.dir, word)) || len(s.ask(at.dir, "ls-files", "--", word)) > 0
}

func (s *commandJudge) moveRef(at *site, e shell.Git, op shell.MoveRef) Verdict {
	if op.Ref == "HEAD" && s.head(at).Ref != "" {
		op.Ref = s.head(at).Ref
	}
	v := s.judgeMove(at, e, op)
	switch {
	case op.To == "":
		s.gone = append(s.gone, op.Ref)
	case !strings.HasPrefix(op.Ref, remotesPrefix) && branchRef(s.revision(at, op.To)) != op.Ref:
		s.keep(at, op.To)
		if op.OnlyCreate && strings.HasPrefix(op.Ref, worktree.BranchPrefix) {
			since := time.Now()
			if from := branchRef(s.revision(at, op.To)); !at.policy.Protects(at.repo, from) && s.ownsBranch(at, from) {
				since = time.Time{} // a backup of its own work
			}
			s.ledger().NoteClaim(op.Ref, since)
		}
	}
	return v
}

func (s *commandJudge) judgeMove(at *site, e shell.Git, op shell.MoveRef) Verdict {
	kind := MoveOther
	if op.To == "" {
		kind = MoveDelete
	}
	branch := strings.TrimPrefix(op.Ref, worktree.BranchPrefix)
	switch {
	case op.OnlyCreate || !shell.Known(op.Ref):
		return Verdict{}
	case op.Ref == "HEAD":
		return s.mayChange(at, e)
	case strings.HasPrefix(op.Ref, remotesPrefix):
		return s.moveTracking(at, op.Ref, op.To)
	case at.policy.Protects(at.repo, op.Ref):
		if !s.hasRef(at, op.Ref) || op.To == branch || op.To == "HEAD" && s.head(at).Ref == op.Ref {
			return Verdict{}
		}
		if !s.isUpstream(at, branch, op.To) {
			return at.move(kind, op.Ref)
		}
		// Only checkout and switch bring the files along, and only those of their own worktree.
		tree := s.holder(&site{repo: at.repo}, op.Ref)
		if tree != nil && (e.Sub != "checkout" && e.Sub != "switch" || !tree.Same(at.tree)) {
			return at.policy.UnderCheckout(branch, tree)
		}
	case op.OnlyMerged:
		return Verdict{}
	case e.Sub == "branch": // which refuses a branch that is checked out
		if s.hasRef(at, op.Ref) {
			if tree := s.holder(&site{repo: at.repo}, op.Ref); tree != nil && !s.checkout(tree).removed {
				return Verdict{}
			}
		}
	default:
		if v := s.underOwner(at, e, op.Ref); v.Decision != Pass {
			return v
		}
	}
	return s.dropCommits(at, e, op.Ref, op.To)
}

// underOwner refuses changing a branch that somebody else has checked out.
func (s *commandJudge) underOwner(at *site, e shell.Git, ref string) Verdict {
	tree := s.holder(at, ref)
	if tree == nil && at.tree != nil && at.tree.Head().Ref == ref {
		tree = at.tree
	}
	v := s.mayChange(&site{tree: tree}, e)
	if v.Decision != Pass {
		v.Hints = []string{"leave that branch to its owner, and make one of your own: git branch <name> <commit>"}
	}
	return v
}

func (s *commandJudge) rename(at *site, e shell.Git, op shell.RenameBranch) Verdict {
	from, to := s.head(at).Ref, worktree.BranchPrefix+op.To
	if op.From != "" {
		from = worktree.BranchPrefix + op.From
	}
	switch {
	case from == to:
		return Verdict{}
	case at.policy.Protects(at.repo, from) && s.hasRef(at, from):
		return at.move(MoveDelete, from)
	case at.policy.Protects(at.repo, to) && s.hasRef(at, to):
		return at.move(MoveOther, to)
	}
	if v := s.underOwner(at, e, from); v.Decision != Pass || !op.Force {
		return v
	}
	return s.dropCommits(at, e, to, from)
}
