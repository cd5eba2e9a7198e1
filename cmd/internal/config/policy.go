// Package config works out the policy in force in a clone.
//
// It is made of the built-in defaults, then the user's own folder, then .wtguard/ as
// committed on the default branch, then this clone's pending changes and its own config.toml.
// No working tree is ever read, so editing a file there loosens nothing.
//
// Working that out takes git and a TOML parser, which is too slow for every
// tool call. [Load] therefore serves a cache, which holds for as long as the
// few files that it was built from are unchanged.
package config

import (
	"path/filepath"
	"slices"
	"time"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Where policy is kept.
const (
	Folder    = ".wtguard"              // in the default branch
	File      = Folder + "/config.toml" // in the default branch
	localFile = "config.toml"           // in the clone's state folder, and in the user's folder
)

// maxFileSize is the size past which a policy file is skipped.
const maxFileSize = 1 << 20

// Policy is everything that is in force in one clone.
type Policy struct {
	Gate    gate.Policy
	Capture Capture
	Memory  Memory

	Origins  []Layer // of each key's value, in the order of [Keys]
	Default  Branch
	Shared   bool      // the default branch holds a .wtguard folder
	Problems []Problem // what is wrong with the files that it came from

	// Stamp changes whenever the policy or a rule file may have.
	Stamp string
}

// Capture is the [capture] table.
type Capture struct {
	Enabled   bool
	Threshold int
}

// Memory is the [memory] table.
type Memory struct {
	Enabled bool
	Paths   []string // globs, from a worktree's root
}

// LocalFile returns the path of the clone's own config file.
func LocalFile(repo *worktree.Repo) string { return repo.State().Path(localFile) }

// Load returns the policy in force. It cannot fail: what cannot be read is
// named in Problems, and the last good policy or the defaults stand in. In a
// partial clone it may fetch, unless the process has called [git.StayOffline].
func Load(repo *worktree.Repo) *Policy {
	c, ok := readCache(cachePath(repo))
	policy := c.policy
	if !ok || policy.Stamp != stamp(repo, c.watched) || policy.unfetched() && !git.Offline() {
		policy = rebuild(repo, c)
	}
	policy.Gate.Allowances = func() []gate.Allowance {
		var running []gate.Allowance
		for _, a := range Allowances(repo, time.Now()) {
			running = append(running, gate.Allowance{Paths: a.Paths, Commit: a.Commit, Session: a.Session})
		}
		return running
	}
	return policy.withPersonalRules()
}

// For returns the policy at a place, or nil if its repository does not have
// wtguard: it was neither installed in this clone nor committed by the team.
// Nothing is written to a repository that shows no sign of either.
func For(place worktree.Place) *Policy {
	switch {
	case place.Repo == nil:
		return nil
	case Installed(place.Repo):
		return Load(place.Repo)
	case worktree.Exists(cachePath(place.Repo)), hasFolder(place.Tree), hasFolder(place.Repo.Primary()):
		if policy := Load(place.Repo); policy.Shared {
			return policy
		}
	}
	return nil
}

func hasFolder(tree *worktree.Tree) bool {
	return tree != nil && worktree.Exists(filepath.Join(tree.Root, Folder))
}

func defaults(branch string) *Policy {
	policy := &Policy{
		Gate: gate.Policy{
			Protected: []string{"main", "master"},
			Remotes:   []string{"origin", "upstream"},
			Outside:   gate.OutsidePass,
			Land:      gate.LandPerson,
			Mode:      gate.ModeBlock,
			Direct:    gate.DirectNobody,
			NoVerify:  gate.NoVerifyDeny,
		},
		Capture: Capture{Enabled: true, Threshold: 75},
		Memory:  Memory{Enabled: true},
		Origins: slices.Repeat([]Layer{LayerDefault}, len(keys)),
	}
	if branch != "" && branch != "main" && branch != "master" {
		policy.Gate.Protected = append(policy.Gate.Protected, branch)
	}
	return policy
}

// guardDefaultRemote adds the default branch's remote to those that are guarded.
func (p *Policy) guardDefaultRemote(repo *worktree.Repo) {
	remote, _ := repo.Git().Line("config", "--get", "branch."+p.Default.Name+".remote")
	if remote != "" && remote != "." && !slices.Contains(p.Gate.Remotes, remote) {
		p.Gate.Remotes = append(p.Gate.Remotes, remote)
	}
}
