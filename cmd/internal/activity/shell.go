package activity

import (
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// ShellCalls reads the calls that a command in an agent's shell may belong to.
func ShellCalls(repo *worktree.Repo, shell agent.Shell) *Calls {
	var calls *Calls
	if shell.Session != "" {
		calls = Actor{Session: shell.Session}.Calls(repo)
	} else {
		calls = AllCalls(repo)
	}
	if client, ok := shell.Client.(agent.Interruptible); ok {
		calls.EndAnswered(client.Answered)
	}
	return calls
}

// Typed reports whether a command in an agent's shell is the person's own !command: the
// session's hooks have run in this clone, and none of its calls is under way.
func Typed(repo *worktree.Repo, shell agent.Shell) bool {
	if shell.Session == "" {
		return false
	}
	actor := Actor{Session: shell.Session}
	return (worktree.Exists(actor.homePath(repo)) || worktree.Exists(actor.callsPath(repo))) &&
		!slices.ContainsFunc(ShellCalls(repo, shell).list, func(c *call) bool { return c.ended.IsZero() })
}
