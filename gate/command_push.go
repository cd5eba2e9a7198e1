package gate

import (
	"cmp"
	"path/filepath"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

func (s *commandJudge) push(at *site, e shell.Git, op shell.Push) Verdict {
	refspecs := op.Refspecs
	switch {
	case op.All || op.Mirror:
		refspecs = []string{":"}
	case len(refspecs) == 0 && !op.Tags:
		refspecs = s.defaultRefspecs(at, e, op)
	}
	var strictest Verdict
	for i, refspec := range refspecs {
		if refspec == "tag" || i > 0 && refspecs[i-1] == "tag" {
			continue
		}
		for _, u := range s.updates(at, e, op, refspec) {
			if u.from != "" {
				s.keep(at, u.from)
			}
			v := s.pushOne(at, u)
			if v.Decision != Pass && !s.guardsRemote(at, s.pushRemote(at, e, op)) {
				v = Verdict{}
			}
			if v.Decision == Ask {
				s.landing(v, at, s.pushedTo(at, s.pushRemote(at, e, op), u.to), u.to)
			}
			if strings.HasPrefix(u.to, remotesPrefix) && at.isOwnPath(op.Remote) {
				v = s.moveTracking(at, u.to, u.from)
			}
			if v.Decision > strictest.Decision {
				strictest = v
			}
		}
	}
	return strictest
}

// update is one ref that a push sets. An empty from deletes it.
type update struct {
	from, to string
	force    bool
}

func (s *commandJudge) pushRemote(at *site, e shell.Git, op shell.Push) string {
	if op.Remote != "" {
		return op.Remote
	}
	branch := s.head(at).Branch()
	value := func(key string) string { return last(s.setting(at, e, key)) }
	return cmp.Or(value("branch."+branch+".pushRemote"), value("remote.pushDefault"), value("branch."+branch+".remote"), "origin")
}

// pushedTo returns the revision that stands for a remote's copy of a branch.
func (s *commandJudge) pushedTo(at *site, remote, ref string) string {
	branch := strings.TrimPrefix(ref, worktree.BranchPrefix)
	if tracking := remotesPrefix + remote + "/" + branch; s.hasRef(at, tracking) {
		return tracking
	}
	return "--remotes=*/" + branch
}

func (s *commandJudge) guardsRemote(at *site, remote string) bool {
	if !shell.Known(remote) || at.isOwnPath(remote) {
		return true
	}
	if strings.HasPrefix(remote, ".") {
		remote = filepath.Join(at.dir, remote)
	}
	guarded := s.remember(func() []string {
		if at.policy.GuardsRemote(at.repo, remote) {
			return []string{remote}
		}
		return nil
	}, at.repo.CommonDir, "guarded remote", remote)
	return len(guarded) > 0
}

func (s *commandJudge) defaultRefspecs(at *site, e shell.Git, op shell.Push) []string {
	branch, remote := s.head(at).Branch(), s.pushRemote(at, e, op)
	value := func(key string) string { return last(s.setting(at, e, key)) }
	if configured := s.setting(at, e, "remote."+remote+".push"); len(configured) > 0 {
		return configured
	}
	switch mode := value("push.default"); {
	case mode == "matching" || value("remote."+remote+".mirror") == "true":
		return []string{":"}
	case mode == "nothing" || branch == "":
		return nil
	}
	return []string{branch}
}

// updates returns what one refspec does.
func (s *commandJudge) updates(at *site, e shell.Git, op shell.Push, refspec string) []update {
	refspec, plus := strings.CutPrefix(refspec, "+")
	force := plus || op.Force || op.Mirror
	from, to, explicit := strings.Cut(refspec, ":")
	switch {
	case op.Delete:
		return []update{{to: branchRef(from)}}
	case refspec == ":":
		from, to = worktree.BranchPrefix+"*", worktree.BranchPrefix+"*"
	case from == "HEAD" || from == "@":
		from = cmp.Or(s.head(at).Branch(), from)
	}
	if to = cmp.Or(to, from); !explicit && refspec != "HEAD" {
		if mode := last(s.setting(at, e, "push.default")); mode == "upstream" || mode == "tracking" {
			to = cmp.Or(last(s.setting(at, e, "branch."+from+".merge")), to)
		}
	}
	prefix, suffix, wild := strings.Cut(branchRef(from), "*")
	if !wild {
		return []update{{from, branchRef(to), force}}
	}
	var updates []update
	for _, ref := range s.ask(at.repo.CommonDir, "for-each-ref", "--format=%(refname)", worktree.BranchPrefix) {
		if rest, ok := strings.CutPrefix(ref, prefix); ok && strings.HasSuffix(rest, suffix) {
			updates = append(updates, update{ref, strings.Replace(branchRef(to), "*", strings.TrimSuffix(rest, suffix), 1), force})
		}
	}
	return updates
}

func (s *commandJudge) pushOne(at *site, u update) Verdict {
	branch := strings.TrimPrefix(u.to, worktree.BranchPrefix)
	switch {
	case !shell.Known(u.to) || !at.policy.Protects(at.repo, u.to):
		return Verdict{}
	case u.from == "":
		return at.move(PushDelete, u.to)
	case branchRef(u.from) != u.to:
		return at.policy.Judge(Move{Kind: PushOther, Branch: branch, Source: shorten(u.from), Agent: true})
	case u.force:
		return at.move(PushForce, u.to)
	}
	if s.ledger().NoteLanding(Move{Kind: PushOwn, Branch: branch}); !s.onSomeRemote(at, branch) {
		return Verdict{} // its first push
	}
	return at.move(PushOwn, u.to)
}
