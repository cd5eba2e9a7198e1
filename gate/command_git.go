package gate

import (
	"slices"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// git judges one operation of git, and notes what it does for those that follow.
func (s *commandJudge) git(e shell.Git) Verdict {
	at := s.site(e)
	switch op := e.Op.(type) {
	case shell.NewRepo:
		s.addFresh(&worktree.Tree{Root: op.Path})
		return Verdict{}
	case shell.SetConfig:
		return s.setConfig(at, op)
	}
	switch {
	case at == nil && e.Dir == "":
		return s.sweepGit(e)
	case at == nil:
		return Verdict{}
	case at.inner:
		return s.inSubmodule(at, e)
	}
	v := s.operation(at, e)
	switch e.Op.(type) {
	case shell.Commit, shell.Merge:
		s.committed = true
	}
	if e.Bypass != "" && v.Decision != Deny {
		s.add(v)
		return at.policy.enforce(skipHooks(at, e))
	}
	return v
}

func (s *commandJudge) operation(at *site, e shell.Git) Verdict {
	switch op := e.Op.(type) {
	case shell.Change:
		return s.change(at, e, op)
	case shell.Commit:
		return s.commit(at, e)
	case shell.Merge:
		for _, rev := range op.Revs {
			s.keep(at, rev)
		}
		local := func(rev string) bool { return !s.isUpstream(at, s.head(at).Branch(), rev) }
		return s.landing(s.merge(at, e, !slices.ContainsFunc(op.Revs, local), op.Uncommitted), at, s.head(at).Ref, op.Revs...)
	case shell.Pull:
		v := s.merge(at, e, s.onProtected(at) && s.fetchesUpstream(at, e, op.Fetch), op.Uncommitted)
		if v.Decision == Ask {
			v = s.landing(v, at, s.head(at).Ref, pulled(at, op.Fetch)...)
		}
		return v
	case shell.Fetch:
		return s.fetch(at, e, op)
	case shell.Rebase:
		branch := s.head(at).Branch()
		if !op.Rewrites && op.Onto == "" && s.onProtected(at) && (op.Upstream == "" || s.isUpstream(at, branch, op.Upstream)) {
			return Verdict{} // as git pull --rebase
		}
		return s.moveHead(at, e, MoveOther)
	case shell.Reset:
		return s.reset(at, e, op)
	case shell.Switch:
		return s.switchTo(at, e, op)
	case shell.MoveRef:
		return s.moveRef(at, e, op)
	case shell.RenameBranch:
		return s.rename(at, e, op)
	case shell.Push:
		return s.push(at, e, op)
	case shell.Unstash:
		return s.unstash(at, e, op)
	case shell.AddWorktree:
		s.addWorktree(at, op)
	case shell.RemoveWorktree:
		return s.removeWorktree(at, e, op)
	}
	return Verdict{}
}

func (s *commandJudge) inSubmodule(at *site, e shell.Git) Verdict {
	switch e.Op.(type) {
	case shell.Change, shell.Commit, shell.Merge, shell.Pull, shell.Rebase, shell.Reset, shell.Switch, shell.Unstash:
		return s.mayChange(at, e)
	}
	return Verdict{}
}

func (s *commandJudge) setConfig(at *site, op shell.SetConfig) Verdict {
	if len(s.config) < 100 {
		s.config = append(s.config, op.Setting)
	}
	var policy *Policy
	switch {
	case op.Global:
		policy = s.policyOf(s.Home)
	case at != nil && !at.inner:
		policy = at.policy
	}
	harm := "change which git hooks run, the guard's among them"
	switch {
	case policy == nil:
		return Verdict{}
	case op.Unset && strings.HasSuffix(op.Key, ".enabled"): // which turns hooks back on
		return Verdict{}
	case op.AffectsHooks(), op.Unset && op.Key == "core":
	case op.AffectsCheckout() && !op.Unset && !op.Global && at.repo.Primary() != nil:
		harm = "make git disown the main checkout"
	default:
		return Verdict{}
	}
	return policy.enforce(deny(CauseWiring, "changing "+shorten(op.Key)+" would "+harm, leaveWiring))
}
