package setup

import (
	"cmp"
	"errors"
	"fmt"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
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

// TeamHooks returns the files of committed hooks that guard a session in tree, for
// anyone who has wtguard on the PATH.
func TeamHooks(tree *worktree.Tree) (files []string) {
	for _, team := range implementing[agent.TeamInstaller]() {
		if team.TeamHooksRun(tree) && config.Resolve(tree.Repo).Shared {
			files = append(files, team.TeamPaths()[0])
		}
	}
	return files
}

// planShared commits the team's hooks to the policy branch. tell receives what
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
	var changes []config.Change
	write := func(path, content string) {
		if content != held[path] {
			changes = append(changes, config.Change{Path: path, Content: content})
		}
	}
	for _, team := range implementing[agent.TeamInstaller]() {
		for _, path := range team.TeamPaths() {
			content, err := team.TeamFile(path, held[path])
			if err != nil {
				return nil, hookfile.Unusable(policy.Default.Name+":"+path, err)
			}
			write(path, content)
		}
	}
	write(config.File, cmp.Or(held[config.File], starterConfig))
	if len(changes) == 0 && config.PolicyBranchCurrent(repo, policy) {
		return nil, nil
	}
	return []change{{
		What: "commit the team's hooks to the branch " + config.PolicyBranch + "\n  merge it into " + policy.Default.Name + " to share it",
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
	names := []string{prefix + config.File}
	for _, team := range implementing[agent.TeamInstaller]() {
		for _, path := range team.TeamPaths() {
			names = append(names, prefix+path)
		}
	}
	err := repo.Git().Blobs(names, limit,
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
