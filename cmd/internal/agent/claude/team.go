package claude

import (
	"strings"

	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/worktree"
)

// TeamPaths lists the shared settings and /rules-review.
func (Agent) TeamPaths() []string { return []string{SharedSettings, ReviewCommandFile} }

// TeamFile adds handlers that hold no path of this machine. A /rules-review of the
// team's own stays.
func (Agent) TeamFile(path, committed string) (string, error) {
	switch {
	case path == SharedSettings:
		text, _, err := projectFormat().Add(committed, func(event string) hookfile.Handler {
			return hookfile.Handler{Type: "command", Command: hookfile.TeamLine(teamFlag, event)}
		})
		return text, err
	case committed == "" || strings.Contains(committed, ReviewCommandMark):
		return ReviewCommand("wtguard"), nil
	}
	return committed, nil
}

// TeamHooksRun reports whether the shared settings in tree run wtguard.
func (Agent) TeamHooksRun(tree *worktree.Tree) bool { return runsGate(tree.Path(SharedSettings)) }

func runsGate(settings string) bool {
	_, wired := projectFormat().GateEntry(hookfile.Read(settings))
	return wired
}
