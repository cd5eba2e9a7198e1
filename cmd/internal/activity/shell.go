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
	return (worktree.Exists(actor.homePath(repo)) || worktree.Exists(actor.callsPath(repo))) && ShellCalls(repo, shell).current() == nil
}

// SessionOf returns the session of an agent's shell. Where the client does not say, it is
// the one with the latest call that is under way, or "".
func SessionOf(repo *worktree.Repo, shell agent.Shell) string {
	if shell.IsAgent() && shell.Session == "" {
		if call := ShellCalls(repo, shell).current(); call != nil {
			return call.session
		}
	}
	return shell.Session
}

// current returns the latest call that is under way, or nil.
func (c *Calls) current() *call {
	for _, call := range slices.Backward(c.list) {
		if call.ended.IsZero() {
			return call
		}
	}
	return nil
}
