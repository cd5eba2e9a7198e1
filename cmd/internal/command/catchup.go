package command

import (
	"wtguard/cmd/internal/config"
	"wtguard/worktree"
)

// catchUp finishes a change of policy that an earlier command left half done.
// If it cannot, it says why, and the command goes on.
func catchUp(repo *worktree.Repo) {
	notices, err := config.CatchUp(repo)
	if warnOfEach(notices); err != nil {
		warn("a change of policy is unfinished: " + err.Error())
	}
}
