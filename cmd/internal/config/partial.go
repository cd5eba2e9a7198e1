package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// packFolder is where a partial clone puts each object that it fetches later.
const packFolder = "objects/pack"

func isPartial(repo *worktree.Repo) bool {
	packs, _ := os.ReadDir(filepath.Join(repo.CommonDir, packFolder))
	return slices.ContainsFunc(packs, func(pack os.DirEntry) bool { return strings.HasSuffix(pack.Name(), ".promisor") })
}

// buildEarlier is [build] for a partial clone that lacks the default branch's files. It
// takes them from the later of the local branch and held, which may be "", or from none.
func buildEarlier(repo *worktree.Repo, branch Branch, held string) (policy *Policy, err error) {
	commits := []string{held, repo.Git().Commit(worktree.BranchPrefix + branch.Name)}
	if held == "" || repo.Git().IsAncestor(held, commits[1]) {
		slices.Reverse(commits)
	}
	missing := branch.Commit
	commits = slices.DeleteFunc(commits, func(commit string) bool { return commit == "" || commit == missing })
	for _, branch.Commit = range append(slices.Compact(commits), "") {
		if policy, err = build(repo, branch); err != nil {
			continue
		}
		holds := "none of them is in force"
		if branch.Commit != "" {
			holds = "those of " + branch.Commit[:7] + " stay in force"
		}
		policy.Problems = append(policy.Problems, Problem{
			File: Folder, Unfetched: true,
			Message: "this partial clone has not fetched these files as they are on " + branch.shortRef() + ", and no hook uses the network; " + holds,
		})
		break
	}
	return policy, err
}

// unfetched reports whether the policy came from [buildEarlier].
func (p *Policy) unfetched() bool {
	return slices.ContainsFunc(p.Problems, func(problem Problem) bool { return problem.Unfetched })
}
