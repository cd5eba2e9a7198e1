package all

import (
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

// Settings returns what tells the gate which changes of settings would turn it off. It
// covers every agent, as one can write another's.
func Settings() gate.UserSettings { return settings{} }

type settings struct{}

func (settings) Is(path string) bool {
	return slices.ContainsFunc(Agents(), func(a agent.Agent) bool { return a.Settings().Is(path) })
}

func (settings) Harm(path, content string) string {
	for _, a := range Agents() {
		if s := a.Settings(); s.Is(path) {
			if harm := s.Harm(path, content); harm != "" {
				return harm
			}
		}
	}
	return ""
}

func (settings) Shared(path string) bool {
	return slices.ContainsFunc(Agents(), func(a agent.Agent) bool { return a.Settings().Is(path) && a.Settings().Shared(path) })
}

func (settings) UserFiles() (files []string) {
	for _, a := range Agents() {
		files = append(files, a.UserHooks().Path)
	}
	return files
}

// Layout returns where all clients together keep things.
func Layout() (sum gate.Layout) {
	for _, client := range Clients() {
		profile := client.Profile()
		sum.ShellVars = append(sum.ShellVars, profile.ShellVars...)
		sum.Worktrees = appendNew(sum.Worktrees, profile.Worktrees)
		sum.Directives = appendNew(sum.Directives, profile.Directives)
	}
	for _, a := range Agents() {
		part := a.Layout()
		sum.LocalSettings = append(sum.LocalSettings, part.LocalSettings...)
		sum.HookWords, sum.OffWords = append(sum.HookWords, part.HookWords...), append(sum.OffWords, part.OffWords...)
	}
	return sum
}

func appendNew(folders []string, folder string) []string {
	if folder == "" || slices.Contains(folders, folder) {
		return folders
	}
	return append(folders, folder)
}
