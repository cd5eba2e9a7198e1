package config

import (
	"slices"
	"strings"

	"wtguard/worktree"
)

const originPrefix = "refs/remotes/origin/"

// Branch is the default branch.
type Branch struct {
	Name   string // short; empty if there is none
	Ref    string // the ref that policy is read from: the branch, or its upstream when that is ahead
	Commit string // empty before the first commit
}

func (b Branch) shortRef() string {
	return strings.TrimPrefix(strings.TrimPrefix(b.Ref, worktree.BranchPrefix), "refs/remotes/")
}

// DefaultCommit returns the tip of the default branch, or "". It is for a repository
// that has no [Policy], and runs git.
func DefaultCommit(repo *worktree.Repo) string {
	branch, _, _ := findDefault(repo)
	return branch.Commit
}

type refInfo struct{ commit, upstream, target string }

// findDefault returns the default branch, and the refs whose change could alter
// the answer.
func findDefault(repo *worktree.Repo) (branch Branch, watched []string, err error) {
	refs, err := listRefs(repo)
	if err != nil {
		return Branch{}, nil, err
	}
	watched = []string{originPrefix + "HEAD"}
	installed := ReadInstallation(repo).Branch
	candidates := []string{"main", "master", "trunk", installed}
	if name, ok := strings.CutPrefix(refs[originPrefix+"HEAD"].target, originPrefix); ok {
		candidates = slices.Insert(candidates, 0, name)
	}
	for _, name := range candidates {
		if name == "" {
			continue
		}
		localRef := worktree.BranchPrefix + name
		local := refs[localRef]
		// Tracking some other branch must not make that one's files the policy.
		upstreamRef := originPrefix + name
		if strings.HasPrefix(local.upstream, "refs/remotes/") && strings.HasSuffix(local.upstream, "/"+name) {
			upstreamRef = local.upstream
		}
		upstream := refs[upstreamRef]
		watched = append(watched, localRef, upstreamRef)
		switch {
		case upstream.commit != "" && upstream.commit != local.commit &&
			(local.commit == "" || repo.Git().IsAncestor(local.commit, upstream.commit)):
			return Branch{name, upstreamRef, upstream.commit}, watched, nil
		case local.commit != "":
			return Branch{name, localRef, local.commit}, watched, nil
		}
	}
	return Branch{Name: installed}, watched, nil
}

func listRefs(repo *worktree.Repo) (map[string]refInfo, error) {
	lines, err := repo.Git().Lines("for-each-ref", "--format=%(refname) %(objectname) %(upstream) %(symref)",
		"refs/heads", "refs/remotes")
	refs := make(map[string]refInfo, len(lines))
	for _, line := range lines {
		if f := strings.Split(line, " "); len(f) == 4 {
			refs[f[0]] = refInfo{commit: f[1], upstream: f[2], target: f[3]}
		}
	}
	return refs, err
}
