package hook

import (
	"cmp"
	"os"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
)

// servedElsewhere reports whether another of wtguard's handlers gets this event too, and
// goes first. The default agent's settings can hold three: the clone's own go before the
// user's, and those before the team's. An agent that borrows a project's hooks from those
// settings prefers its own user-level ones, which alone need no trust.
func (c *call) servedElsewhere(request Request) bool {
	borrowed := request.Client == nil && c.agent.Traits().BorrowsHooks
	if !borrowed && !request.Shared && !request.User || probing() {
		return false
	}
	if (borrowed || request.Shared) && c.agent.UserHooks().Runs(c.event.Name) {
		return true
	}
	clone, ok := all.Default().(agent.CloneInstaller)
	if !ok || !request.Shared && !request.User {
		return false
	}
	cwd, _ := os.Getwd()
	return clone.LocalHooksRun(cmp.Or(c.event.Dir, cwd), borrowed)
}
