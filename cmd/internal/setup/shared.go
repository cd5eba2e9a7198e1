package setup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/config"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// starterConfig sets nothing. Being committed, it tells the wtguard of a
// teammate who never ran install that this repository is guarded.
const starterConfig = `# wtguard's policy for this repository. Only the version on the default branch
# counts. "wtguard config" prints what is in force.

[gate]
# protected = ["main", "release/*"]
# writable = ["CHANGELOG.md"]
# land = "person"  # or "anyone", or "remote"
`

// TeamHooksRun reports whether committed hooks guard a session in tree, for
// anyone who has wtguard on the PATH.
func TeamHooksRun(tree *worktree.Tree) bool {
	_, wired := claude.GateHandler(claude.ReadSettings(tree.Path(claude.SharedSettings)))
	return wired && config.Resolve(tree.Repo).Shared
}

// planShared commits the team's wiring to the policy branch. tell receives what
// the user should know about that branch.
func planShared(repo *worktree.Repo, tell func(string)) ([]change, error) {
	policy := config.Resolve(repo)
	if policy.Default.Commit == "" {
		return nil, errors.New("--shared needs a first commit on the default branch\n  make one, or install without --shared")
	}
	held, err := sharedFiles(repo, policy)
	if err != nil {
		return nil, err
	}
	settings, _, err := claude.AddHooks(held[claude.SharedSettings], claude.SharedHandler)
	if err != nil {
		return nil, unusableSettings(policy.Default.Name+":"+claude.SharedSettings, err)
	}
	review := held[claude.ReviewCommandFile]
	if review == "" || strings.Contains(review, claude.ReviewCommandMark) {
		review = claude.ReviewCommand("wtguard")
	}
	changes := slices.DeleteFunc([]config.Change{
		{Path: claude.SharedSettings, Content: settings},
		{Path: claude.ReviewCommandFile, Content: review},
		{Path: config.File, Content: cmp.Or(held[config.File], starterConfig)},
	}, func(c config.Change) bool { return c.Content == held[c.Path] })
	if len(changes) == 0 && config.PolicyBranchCurrent(repo, policy) {
		return nil, nil
	}
	return []change{{
		What: "commit the team's wiring to the branch " + config.PolicyBranch + "\n  merge it into " + policy.Default.Name + " to share it",
		Apply: func() error {
			notices, err := config.CommitPending(repo, "Run wtguard in Claude Code\n\nThe hooks do nothing for anyone who does not have wtguard.", changes...)
			for _, notice := range notices {
				tell(notice)
			}
			return err
		},
	}}, nil
}

// sharedFiles returns the wiring's files by path, as they are committed or pending.
func sharedFiles(repo *worktree.Repo, policy *config.Policy) (map[string]string, error) {
	const limit = 16 << 20
	held := map[string]string{}
	prefix := policy.Default.Commit + ":"
	err := repo.Git().Blobs([]string{prefix + claude.SharedSettings, prefix + claude.ReviewCommandFile, prefix + config.File}, limit,
		func(blob git.Blob) error {
			path := blob.Name[len(prefix):]
			if blob.Size > limit {
				return fmt.Errorf("%s is too large to edit", path)
			}
			held[path] = string(blob.Data)
			return nil
		})
	if err != nil {
		return nil, err
	}
	pending, err := config.Pending(repo, policy)
	for _, c := range pending {
		held[c.Path] = c.Content
	}
	return held, err
}
