package setup

import (
	"iter"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/githooks"
	"wtguard/worktree"
)

// implementing yields the agents that are also a T.
func implementing[T any]() iter.Seq2[agent.Agent, T] {
	return func(yield func(agent.Agent, T) bool) {
		for _, a := range all.Agents() {
			if part, ok := a.(T); ok && !yield(a, part) {
				return
			}
		}
	}
}

func sideOf(a agent.Agent) Side { return Side(a.Profile().ID) }

// inClones reports whether plain install serves the agent.
func inClones(a agent.Agent) bool {
	_, ok := a.(agent.CloneInstaller)
	return ok
}

// isPresent reports whether the agent seems to be used on this machine.
func isPresent(a agent.Agent) bool {
	return worktree.Exists(a.ConfigDir()) || lookPath(a.Traits().Command) != ""
}

// PresentAgents returns the agents that seem to be used on this machine.
func PresentAgents() []agent.Agent {
	return slices.DeleteFunc(all.Agents(), func(a agent.Agent) bool { return !isPresent(a) })
}

// wantsStandby reports whether an agent is present whose shell runs no hook files.
func wantsStandby() bool {
	return slices.ContainsFunc(all.Agents(), func(a agent.Agent) bool { return a.Traits().SkipsHookFiles && isPresent(a) })
}

// lacksStandby reports whether install would add standby hooks.
func lacksStandby(repo *worktree.Repo, binary string) bool {
	return wantsStandby() && githooks.NeedsStandby(repo, binary) && githooks.RunsConfigHooks(repo)
}

func programAt(binary string) agent.Program { return agent.Program{Path: binary, OnPath: onPath()} }

// AgentStatus is how far the guard holds for one agent.
type AgentStatus struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Found     bool   `json:"found"`      // on this machine
	UserHooks bool   `json:"user_hooks"` // install --user has added them
	Active    bool   `json:"active"`
	// Limits says what does not hold even so or, without hooks, what still does.
	Limits []string `json:"limits,omitempty"`

	Expected bool `json:"-"` // its hooks should run, so not being active is a fault
}

// Agents returns the status of every agent, given the findings of [Check].
func (fs Findings) Agents() []AgentStatus { return fs.agents(true) }

// UserAgents is [Findings.Agents] for the findings of [CheckUser].
func (fs Findings) UserAgents() []AgentStatus { return fs.agents(false) }

func (fs Findings) agents(inClone bool) []AgentStatus {
	var list []AgentStatus
	for _, a := range all.Agents() {
		profile, traits := a.Profile(), a.Traits()
		s := AgentStatus{ID: profile.ID, Name: profile.Title, Found: isPresent(a), UserHooks: a.UserHooks().Installed()}
		switch s.Expected = s.UserHooks || inClone && inClones(a); {
		case s.Expected:
			s.Active, s.Limits = fs.Active(sideOf(a)), traits.Limits
		case traits.Unhooked != "":
			s.Limits = []string{traits.Unhooked}
		}
		list = append(list, s)
	}
	return list
}

// CloneActive reports whether all that plain install writes is at work.
func (fs Findings) CloneActive() bool {
	return fs.Active(SideGit) && !slices.ContainsFunc(all.Agents(), func(a agent.Agent) bool { return inClones(a) && !fs.Active(sideOf(a)) })
}

// add appends the problems of an agent that are not there yet.
func (fs *Findings) add(a agent.Agent, problems ...agent.Problem) {
	for _, p := range problems {
		side := sideOf(a)
		if p.Git {
			side = SideGit
		}
		if !slices.ContainsFunc(*fs, func(f Finding) bool { return f.Side == side && f.Problem == p.Text }) {
			*fs = append(*fs, Finding{Side: side, Problem: p.Text, Fix: p.Fix, Advice: p.Advice, announce: p.Announce})
		}
	}
}
