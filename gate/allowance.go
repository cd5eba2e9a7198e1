package gate

import (
	"path/filepath"
	"slices"

	"wtguard/worktree"
)

// Allowance is a person's leave to write where the gate would refuse.
type Allowance struct {
	Paths   []string // resolved files, folders or globs; none means everywhere
	Commit  bool     // they may be committed on a protected branch too
	Session string   // the one that asked for it and that it holds for; "" for all
}

func (a Allowance) covers(path string) bool {
	return len(a.Paths) == 0 || slices.ContainsFunc(a.Paths, func(glob string) bool {
		return worktree.Within(glob, path) || covers(filepath.ToSlash(glob), filepath.ToSlash(path))
	})
}

// allowances returns those that hold for the session.
func (p *Policy) allowances() []Allowance {
	if p.Allowances == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Allowances()), func(a Allowance) bool { return a.Session != "" && a.Session != p.Session })
}

// Allows reports whether a running allowance covers a resolved path.
func (p *Policy) Allows(path string) bool {
	return slices.ContainsFunc(p.allowances(), func(a Allowance) bool { return a.covers(path) })
}

// allowsLoss reports whether other people's work may be discarded at path. An allowance
// that an agent asked for is leave to write, and no more.
func (p *Policy) allowsLoss(path string) bool {
	return slices.ContainsFunc(p.allowances(), func(a Allowance) bool { return a.Session == "" && a.covers(path) })
}

// commitAllowances returns those under which something in tree may be committed.
func (p *Policy) commitAllowances(tree *worktree.Tree) []Allowance {
	return slices.DeleteFunc(p.allowances(), func(a Allowance) bool {
		return !a.Commit || !a.covers(tree.Root) && !slices.ContainsFunc(a.Paths, func(glob string) bool { return worktree.Within(tree.Root, glob) })
	})
}

func allowed(path string) Verdict {
	return Verdict{Reason: path + " is covered by a running wtguard allow", Allowed: true}
}

// unlessAllowed lets a running allowance for path lift a refusal.
func (p *Policy) unlessAllowed(path string, v Verdict) Verdict {
	if p.Allows(path) {
		return allowed(path)
	}
	return p.enforce(v)
}

// unlessLossAllowed is unlessAllowed for a step that would destroy work.
func (p *Policy) unlessLossAllowed(path string, v Verdict) Verdict {
	if p.allowsLoss(path) {
		return allowed(path)
	}
	return p.enforce(v)
}

// JudgeCommit is [Policy.Judge] for a commit in a protected checkout, which allowances
// lift if they cover all that it changes. files lists that, from the root.
func (p *Policy) JudgeCommit(tree *worktree.Tree, agent bool, files func() []string) Verdict {
	v := p.Judge(Move{Kind: MoveCommit, Branch: tree.Head().Branch(), Agent: agent})
	if v.Decision == Pass {
		return v
	}
	allowances := p.commitAllowances(tree)
	if len(allowances) == 0 {
		if agent {
			v.Hints = append(v.Hints, offerAllowance(!p.Unattended, Quote(tree.Root)))
		}
		return v
	}
	for _, file := range files() {
		if !p.IsWritable(file) && !slices.ContainsFunc(allowances, func(a Allowance) bool { return a.covers(tree.Path(file)) }) {
			v.Reason += " that changes " + shorten(file) + ", which wtguard allow --commit does not cover"
			v.Hints = []string{"commit only the files that it covers: git commit FILE...", offerAllowance(agent && !p.Unattended, Quote(tree.Path(file)))}
			return v
		}
	}
	return allowed(tree.Root)
}

// offerAllowance words the second way forward. asks says that the gate would put the
// agent's own wtguard allow to the person.
func offerAllowance(asks bool, args string) string {
	how := "they can run"
	if asks {
		how = "run this by itself and they are asked"
	}
	return "or, if the person wants the change right here, " + how + ": wtguard allow --commit --reason WHY " + args
}

// mayAskToAllow reports whether the session's wtguard allow would be put to the person.
// The question is kept on file only for a session at home in a guarded repository.
func (g *Gate) mayAskToAllow() bool { return !g.Unattended && g.policyOf(g.Home) != nil }

// allowHint offers an allowance for paths, which are quoted, in tree.
func (g *Gate) allowHint(tree *worktree.Tree, paths string) string {
	if !worktree.Within(tree.Root, worktree.Resolve(g.Dir)) {
		paths += " -C " + Quote(tree.Root)
	}
	return offerAllowance(g.mayAskToAllow(), paths)
}
