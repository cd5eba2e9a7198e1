package config

import (
	"wtguard/worktree"
)

// Resolve is [Load] for commands that only look: it leaves no cache in a clone
// that has none.
func Resolve(repo *worktree.Repo) *Policy {
	if !worktree.Exists(string(repo.State())) {
		if branch, _, err := findDefault(repo); err == nil {
			if policy, err := build(repo, branch); err == nil {
				return policy.withPersonalRules()
			}
		}
	}
	return Load(repo)
}

// Sources names where the config in force comes from, weakest first. files are
// those in force.
func Sources(repo *worktree.Repo, policy *Policy, files []PolicyFile) []string {
	sources := []string{"the defaults"}
	if worktree.Exists(UserFile()) {
		sources = append(sources, UserFile())
	}
	if file, found := findFile(files, File); found {
		ref := policy.Default.shortRef()
		if file.Pending {
			ref = PolicyBranch
		}
		sources = append(sources, File+" on "+ref)
	}
	if worktree.Exists(LocalFile(repo)) {
		sources = append(sources, LocalFile(repo))
	}
	return sources
}

// PolicyBranchCurrent reports whether the policy branch needs no new commit, or
// nothing is pending.
func PolicyBranchCurrent(repo *worktree.Repo, policy *Policy) bool {
	p, err := readPending(repo, policy.Default.Commit)
	if err != nil || len(p.Changes) == 0 {
		return err == nil
	}
	p.Base = policy.Default.Commit
	plan, err := p.plan(repo)
	return err == nil && plan.parent == plan.old && len(plan.add) == 0
}
