package hook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/agent"
	"wtguard/gate"
	"wtguard/worktree/stray"
)

const mostStrays = 20 // named in one report

// strayReports is what the end of a turn has to say. A client shows the person why a
// turn goes on, so no change is in both lists.
type strayReports struct{ forPerson, forAgent []string }

// reportNews words the news of one checkout, and notes in w who has heard of them. Only
// what the session may have done itself costs it another turn.
func (c *call) reportNews(reports *strayReports, w *watched, status stray.Status, news []stray.News, writing func() activity.Writing) {
	var forPerson, forAgent []stray.Change
	for _, item := range news {
		key, at := strconv.Quote(item.Path), item.Time(status.Tree)
		own := writing().InTurn(at)
		switch {
		case own && !c.event.Continued && c.event.Routes.Has(agent.CanContinue):
			forAgent = append(forAgent, item.Change)
		case own || !w.Told[key]: // a person who goes on editing a file knows of it
			if forPerson = append(forPerson, item.Change); own || writing().InBackground(at) || !c.event.Routes.Has(agent.CanNotify) {
				w.Untold = append(w.Untold, key)
			}
		}
		w.Told[key] = true
	}
	if len(forPerson) > 0 {
		reports.forPerson = append(reports.forPerson, c.strayReport(status, forPerson, false))
	}
	if len(forAgent) > 0 {
		reports.forAgent = append(reports.forAgent, c.strayReport(status, forAgent, true))
	}
}

func (c *call) strayReport(status stray.Status, changes []stray.Change, toAgent bool) string {
	tree := status.Tree
	lines := []string{fmt.Sprintf("wtguard: new uncommitted changes in %s, on protected branch %s", tree.Root, tree.Head().Branch())}
	for _, change := range changes[:min(len(changes), mostStrays)] {
		lines = append(lines, "  "+change.String())
	}
	if more := len(changes) - mostStrays; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more", more))
	}
	lines = append(lines, "a person may have made them, or another session; nothing was reverted")

	target := c.home.Root
	if c.gate.Protected(c.home) {
		var command string
		command, target = gate.NewWorktree(tree)
		lines = append(lines, "to give them a worktree: "+command)
		if tool := c.gate.WorktreeTool; toAgent && tool != "" {
			lines = append(lines, "in a sandbox git cannot add one: use the "+tool+" tool, and give its folder to --to")
		}
	}
	// A bare rescue would take along what was there before, which is somebody's work.
	command := "wtguard rescue --to " + gate.Quote(target)
	if len(changes) > mostStrays || slices.ContainsFunc(changes, func(c stray.Change) bool { return stray.Printable(c.Path) != c.Path }) {
		if command = "wtguard rescue -C " + gate.Quote(tree.Root) + " --to " + gate.Quote(target); len(changes) < len(status.Changes) {
			command += " PATH..."
		}
	} else {
		for _, change := range changes {
			command += " " + gate.Quote(tree.Path(change.Path))
		}
	}
	if !toAgent {
		return strings.Join(append(lines, "to move them: "+command), "\n  ")
	}
	return strings.Join(append(lines, "if your commands made them, move them: "+command,
		"if not, leave them as they are and say so"), "\n  ")
}
