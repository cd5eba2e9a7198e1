// Package all lists the agents. It is the only importer of their adapters.
package all

import (
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/agent/codex"
	"wtguard/cmd/internal/agent/copilot"
	"wtguard/cmd/internal/agent/gemini"
	"wtguard/worktree"
)

// Agents returns the agents that wtguard serves, the default first.
func Agents() []agent.Agent {
	return []agent.Agent{Default(), codex.Agent{}, gemini.Agent{}, copilot.Agent{}}
}

// Default returns the agent of a hook line that names none. The memory that it keeps
// is the one that wtguard reviews, whoever saves to it.
func Default() agent.Memory { return claude.Agent{} }

// Find returns the agent with this id.
func Find(id string) (agent.Agent, bool) {
	for _, a := range Agents() {
		if a.Profile().ID == id {
			return a, true
		}
	}
	return nil, false
}

// Clients returns the agents, and the clients that have no adapter.
func Clients() []agent.Client {
	clients := make([]agent.Client, 0, 8)
	for _, a := range Agents() {
		clients = append(clients, a)
	}
	return append(clients, cursor{}, openCode{})
}

// Sender returns the client that a payload comes from, for a hook line that names none.
func Sender(p agent.Payload) agent.Client {
	for _, client := range slices.Backward(Clients()) { // the earlier ones are imitated by the later
		if client.Sent(p) {
			return client
		}
	}
	return Default()
}

// Shell returns who runs this process.
func Shell() agent.Shell {
	for _, client := range Clients() {
		if shell, ok := agent.ShellOf(client); ok {
			return shell
		}
	}
	return agent.Shell{}
}

// KeptInProject reports whether rel is a file that some agent's program keeps in a checkout.
func KeptInProject(tree *worktree.Tree, rel string) bool {
	return slices.ContainsFunc(Agents(), func(a agent.Agent) bool {
		keeper, ok := a.(agent.FileKeeper)
		return ok && keeper.KeepsInProject(tree, rel)
	})
}
