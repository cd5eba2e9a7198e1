package gate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// Stranding returns the refusal of an agent's move of a protected branch that would
// leave n of its commits on no branch.
func (p *Policy) Stranding(branch string, n int) Verdict {
	return p.enforce(deny(CauseForeignWork,
		"this would drop "+commitCount(n)+" from protected branch "+branch+" that no other branch or remote has",
		"to bring it up to date and keep them: git pull --rebase",
		"or keep them on a branch first: git branch <name> "+Quote(branch)))
}

func commitCount(n int) string {
	if n == 1 {
		return "1 commit"
	}
	return strconv.Itoa(n) + " commits"
}

// keep notes a revision that the command gives to another ref, or copies.
func (s *commandJudge) keep(at *site, rev string) {
	if rev = s.revision(at, rev); rev != "" && len(s.kept) < 100 {
		s.kept = append(s.kept, rev)
	}
}

// revision returns rev in a form that does not depend on the worktree, or "".
func (s *commandJudge) revision(at *site, rev string) string {
	if !shell.Known(rev) || strings.HasPrefix(rev, "-") {
		return ""
	}
	name, rest := rev, ""
	if i := strings.IndexAny(rev, "~^{"); i >= 0 {
		name, rest = rev[:i], rev[i:]
	}
	switch head := s.head(at); {
	case at.tree == nil:
	case strings.HasPrefix(rest, "{") && (name == "@" || name == "HEAD@") && head.Ref != "":
		return head.Branch() + "@" + rest
	case (name == "HEAD" || name == "@") && head.Ref != "":
		return head.Ref + rest
	case name == "@" || strings.HasSuffix(name, "HEAD") && !strings.Contains(name, "/"):
		return last(s.ask(at.tree.Root, "rev-parse", "--quiet", "--verify", rev))
	}
	return rev
}

// stranded returns the commits that would be on no branch if tip,
// a ref or a commit, pointed at to.
func (s *commandJudge) stranded(repo *worktree.Repo, policy *Policy, tip, to string) (lost []worktree.Commit) {
	var kept []string
	if to != "" {
		kept = append(kept, to)
	}
	for _, name := range policy.Protected { // where a squash or a copy of them may have landed
		for _, ref := range []string{worktree.BranchPrefix + name, remotesPrefix + "origin/" + name} {
			if ref != tip && !slices.Contains(s.gone, ref) && s.hasRef(&site{repo: repo}, ref) {
				kept = append(kept, ref)
			}
		}
	}
	kept = append(kept, s.kept...)
	lines := s.remember(func() (lines []string) {
		for _, commit := range repo.StrandedCommits(tip, kept, s.gone) {
			lines = append(lines, commit.ID+" "+commit.Made.Format(time.RFC3339))
		}
		return lines
	}, repo.CommonDir, slices.Concat([]string{"stranded", tip}, kept, s.gone)...)
	for _, line := range lines {
		id, stamp, _ := strings.Cut(line, " ")
		made, _ := time.Parse(time.RFC3339, stamp)
		lost = append(lost, worktree.Commit{ID: id, Made: made})
	}
	return lost
}

// dropCommits judges pointing a branch at to, or deleting it if that is "", for the
// commits that only it holds.
func (s *commandJudge) dropCommits(at *site, e shell.Git, ref, to string) Verdict {
	branch := strings.TrimPrefix(ref, worktree.BranchPrefix)
	protected := at.policy.Protects(at.repo, ref)
	if branch == ref || !protected && s.ownsBranch(at, ref) || !shell.Known(to) || !s.hasRef(at, ref) {
		return Verdict{}
	}
	since, claimed := s.ledger().Claimed(ref)
	if claimed && since.IsZero() && !protected {
		return Verdict{}
	}
	if to == "FETCH_HEAD" && at.tree != nil && s.checkout(at.tree).fetched != nil { // which the disk does not have yet
		to = ""
	}
	lost := s.stranded(at.repo, at.policy, ref, s.revision(at, to))
	if protected && len(lost) > 0 {
		return at.policy.Stranding(branch, len(lost))
	}
	lost = slices.DeleteFunc(lost, func(commit worktree.Commit) bool { return claimed && commit.Made.Unix() >= since.Unix() })
	if len(lost) == 0 || to == "" && s.wasPushed(at, e, branch) {
		return Verdict{}
	}
	return s.losing(at.policy.unlessLossAllowed(cmp.Or(at.tree, &worktree.Tree{}).Root, Verdict{
		Decision: Ask, Cause: CauseForeignWork,
		Reason: "git " + e.Sub + " would drop " + commitCount(len(lost)) + " from branch " + shorten(branch) +
			" that this session did not make, and that no other branch or remote has",
		Hints: []string{"leave the branch to its owner, or keep them first: git branch <name> " + Quote(branch)},
	}), at.repo, lost)
}

// ownsBranch reports whether the command started with ref checked out in a worktree
// of the session's own.
func (s *commandJudge) ownsBranch(at *site, ref string) bool {
	held := func(tree *worktree.Tree) bool {
		if c := s.checkouts[tree.Root]; c != nil && c.switched {
			return c.first.Ref == ref && s.owns(tree)
		}
		return tree.Head().Ref == ref && s.owns(tree)
	}
	if at.tree != nil && held(at.tree) {
		return true
	}
	return s.hasRef(at, ref) && slices.ContainsFunc(s.trees(at.repo), held)
}

// wasPushed recognises a branch whose copy a forge has deleted, as it does after a merge.
func (s *commandJudge) wasPushed(at *site, e shell.Git, branch string) bool {
	remote := last(s.setting(at, e, "branch."+branch+".remote"))
	return last(s.setting(at, e, "branch."+branch+".merge")) == worktree.BranchPrefix+branch && !s.hasRef(at, remotesPrefix+remote+"/"+branch)
}

// leaveDetached judges taking away the HEAD of somebody else's detached worktree.
func (s *commandJudge) leaveDetached(step string, tree *worktree.Tree) Verdict {
	policy := s.policyOf(tree)
	if policy == nil || s.checkout(tree).switched || tree.Head().Ref != "" || s.owns(tree) {
		return Verdict{}
	}
	tip := last(s.ask(tree.Root, "rev-parse", "HEAD"))
	lost := s.stranded(tree.Repo, policy, tip, "")
	if len(lost) == 0 {
		return Verdict{}
	}
	return s.losing(policy.unlessLossAllowed(tree.Root, Verdict{
		Decision: Ask, Cause: CauseForeignWork,
		Reason: step + " would drop " + commitCount(len(lost)) + " that only " + describe(tree) + " has, which is not this session's",
		Hints:  []string{"keep them on a branch first: git -C " + Quote(tree.Root) + " branch <name>"},
	}), tree.Repo, lost)
}
