package gate

import (
	"path"
	"slices"
	"strings"
)

// Claude Code's folders, from a worktree's root. They are the defaults, whichever agent
// is at work.
const (
	// AgentFolder holds all that wtguard commits outside its own folder.
	AgentFolder = ".claude"
	// DirectivesFolder holds <id>.md, made from an active rule.
	DirectivesFolder = AgentFolder + "/rules"
	// nestedWorktrees is where a refusal suggests making a worktree.
	nestedWorktrees = AgentFolder + "/worktrees"
)

// Layout is where agents keep things. It holds those of all of them, as one agent can
// reach another's. A list that is nil is Claude Code's.
type Layout struct {
	// Worktrees are the folders in which agents make worktrees. They are ignored, but a
	// path in one that no worktree owns is a removed or mistyped worktree.
	// These and the next two lists hold paths from a worktree's root, in lower case.
	Worktrees     []string
	Directives    []string // folders of instruction files
	LocalSettings []string // ignored files through which a primary checkout runs the guard

	HookWords []string // in a command, they suggest a change of hooks
	OffWords  []string // and these, that all hooks are turned off
	ShellVars []string // by which a git hook knows an agent's shell; see [shell.Start]
}

func listOr(list []string, defaults ...string) []string {
	if list == nil {
		return defaults
	}
	return list
}

// DirectiveFolders returns Directives, or its default.
func (l *Layout) DirectiveFolders() []string { return listOr(l.Directives, DirectivesFolder) }

func (l *Layout) worktrees() []string { return listOr(l.Worktrees, nestedWorktrees) }

func (l *Layout) localSettings() []string {
	return listOr(l.LocalSettings, AgentFolder+"/settings.local.json")
}

func (l *Layout) hookWords() []string { return listOr(l.HookWords, "PreToolUse") }

func (l *Layout) offWords() []string { return listOr(l.OffWords, "disableAllHooks") }

// nestOf returns the folder of worktrees that rel lies below, or "".
func (l *Layout) nestOf(rel string) string {
	for _, folder := range l.worktrees() {
		if len(rel) > len(folder) && rel[len(folder)] == '/' && strings.EqualFold(rel[:len(folder)], folder) {
			return rel[:len(folder)]
		}
	}
	return ""
}

// holdsDirectives reports whether a folder of that name has a folder of directives in it.
func (l *Layout) holdsDirectives(name string) bool {
	return slices.ContainsFunc(l.DirectiveFolders(), func(folder string) bool { return path.Base(path.Dir(folder)) == name })
}

// layout returns that of the session's home, or else the session's own.
func (g *Gate) layout() *Layout {
	if policy := g.policyOf(g.Home); policy != nil {
		return &policy.Layout
	}
	return &g.Layout
}
