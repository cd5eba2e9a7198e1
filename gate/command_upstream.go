package gate

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// isUpstream reports whether rev names a remote's copy of branch.
func (s *commandJudge) isUpstream(at *site, branch, rev string) bool {
	if rev == "FETCH_HEAD" {
		return s.onProtected(at) && s.head(at).Branch() == branch && s.fetchedUpstream(at)
	}
	if name, _, ok := strings.Cut(rev, "@{u"); ok {
		return name == "" && s.head(at).Branch() == branch || name == branch
	}
	remote, name, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(rev, "refs/"), "remotes/"), "/")
	return (name == branch || name == "HEAD") && !s.hasRef(at, worktree.BranchPrefix+rev) && remote != "heads" && remote != "tags"
}

// isOwnPath reports whether a remote is a path to this very clone.
func (at *site) isOwnPath(remote string) bool {
	if strings.HasPrefix(remote, ".") {
		remote = filepath.Join(at.dir, remote)
	}
	return filepath.IsAbs(remote) && worktree.Locate(remote).Repo.Same(at.repo)
}

// fetchedUpstream reports whether FETCH_HEAD will be a remote's copy of the
// current branch.
func (s *commandJudge) fetchedUpstream(at *site) bool {
	if op := s.checkout(at.tree).fetched; op != nil {
		return s.fetchesUpstream(at, shell.Git{}, *op)
	}
	toMerge := 0
	for line := range strings.Lines(readFile(filepath.Join(at.tree.GitDir, "FETCH_HEAD"))) {
		if _, source, merges := strings.Cut(line, "\t\t"); merges {
			if toMerge++; !strings.HasPrefix(source, "branch '"+s.head(at).Branch()+"' of ") {
				return false
			}
		}
	}
	return toMerge > 0
}

// fetchesUpstream reports whether a fetch asks a remote for the current branch alone.
func (s *commandJudge) fetchesUpstream(at *site, e shell.Git, op shell.Fetch) bool {
	branch := s.head(at).Branch()
	if at.isOwnPath(op.Remote) || op.Remote == "" && last(s.setting(at, e, "branch."+branch+".remote")) == "." {
		return false
	}
	return !slices.ContainsFunc(op.Refspecs, func(refspec string) bool {
		from, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		return shell.Known(from) && from != "HEAD" && branchRef(from) != worktree.BranchPrefix+branch
	})
}

func (s *commandJudge) fetch(at *site, e shell.Git, op shell.Fetch) Verdict {
	if at.tree != nil {
		s.checkout(at.tree).fetched = &op
	}
	for _, refspec := range op.Refspecs {
		from, to, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		ref := branchRef(to)
		if v := s.moveTracking(at, ref, from); v.Decision != Pass {
			return v
		}
		if to == "" || !shell.Known(from) {
			continue
		}
		if !at.policy.Protects(at.repo, ref) {
			if !s.hasRef(at, ref) { // a copy of what a remote has
				s.ledger().NoteClaim(ref, time.Time{})
			}
			continue
		}
		if branchRef(from) != ref && !s.isUpstream(at, strings.TrimPrefix(ref, worktree.BranchPrefix), from) {
			return at.move(MoveOther, ref)
		}
		if op.UnderCheckout {
			if tree := s.holder(&site{repo: at.repo}, ref); tree != nil {
				return at.policy.UnderCheckout(tree.Head().Branch(), tree)
			}
		}
		if refspec[0] == '+' || op.Force {
			if v := s.dropCommits(at, e, ref, ""); v.Decision != Pass {
				return v
			}
		}
	}
	return Verdict{}
}

const remotesPrefix = "refs/remotes/"

// moveTracking refuses pointing origin/HEAD, or a remote's copy of a protected
// branch, at other work. The policy is read from there, and a merge from there
// counts as a pull.
func (s *commandJudge) moveTracking(at *site, ref, to string) Verdict {
	short, tracking := strings.CutPrefix(ref, remotesPrefix)
	if !tracking || to == "" || !shell.Known(ref+to) {
		return Verdict{}
	}
	remote, branch, _ := strings.Cut(short, "/")
	protects := func(name string) bool { return at.policy.Protects(at.repo, branchRef(name)) }
	hint := "to bring it up to date: git fetch " + Quote(remote)
	switch {
	case short == "origin/HEAD":
		if to == "HEAD" || protects(strings.TrimPrefix(to, remotesPrefix+"origin/")) {
			return Verdict{}
		}
		hint = "to follow the remote's default branch: git remote set-head origin --auto"
	case !protects(branch) || branchRef(to) == branchRef(branch) || s.isUpstream(at, branch, to):
		return Verdict{}
	}
	return at.policy.enforce(deny(CauseWiring,
		"the guard takes "+shorten(short)+" as the remote's word, and this would point it at "+shorten(to), hint))
}
