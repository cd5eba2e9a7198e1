package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/overview"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/worktree"
)

// cloneOverview is the part of the status that is about the whole clone.
type cloneOverview struct {
	Worktrees []overview.Worktree `json:"worktrees"`
	Rules     []overview.Rule     `json:"rules"`
}

func overviewOf(place worktree.Place, policy *config.Policy) cloneOverview {
	return cloneOverview{overview.Worktrees(place, policy), overview.Rules(place.Repo, policy, time.Now().AddDate(0, 0, -30))}
}

func (o cloneOverview) print(w io.Writer) {
	var rows [][]string
	for _, tree := range o.Worktrees {
		path, mark, session := tree.Path, "  ", "-"
		if tree.Current {
			mark = "* "
		}
		if tree.Live {
			if session = "live"; len(tree.Sessions) > 1 {
				session = strconv.Itoa(len(tree.Sessions)) + " live"
			}
		}
		path = cmp.Or(gate.Below(o.Worktrees[0].Path, path), path)
		rows = append(rows, []string{mark + term.Line(path, 4096), term.Line(cmp.Or(tree.Branch, "(detached)"), 255), session, describeWorktree(tree)})
	}
	printTable(w, []string{"  WORKTREE", "BRANCH", "SESSION", "STATE"}, rows)

	rows = nil
	for _, r := range o.Rules {
		hits, last := "no check", "-"
		if r.HasCheck {
			hits = strconv.Itoa(r.Hits)
		}
		if r.Hits > 0 {
			last = r.LastHit.Local().Format("2006-01-02 15:04")
		}
		rows = append(rows, []string{"  " + r.ID, string(r.Stage), hits, last, term.Line(r.Directive, 48)})
	}
	printTable(w, []string{"  RULE", "STAGE", "HITS (30 DAYS)", "LAST HIT", "DIRECTIVE"}, rows)
}

func describeWorktree(tree overview.Worktree) string {
	parts := []string{"clean"}
	switch {
	case tree.Problem != "":
		return term.Line(tree.Problem, 200)
	case tree.Operation != "":
		parts[0] = "dirty (" + tree.Operation + " in progress)"
	case tree.Dirty:
		parts[0] = "dirty (" + term.Quantity(tree.Changes, "file") + ")"
	}
	switch {
	case tree.Fresh:
		parts = append(parts, "no new commits")
	case tree.Merged:
		parts = append(parts, "merged")
	case tree.Ahead > 0:
		parts = append(parts, term.Quantity(tree.Ahead, "commit")+" ahead")
	}
	if tree.Protected {
		parts = append(parts, "protected")
	}
	return strings.Join(parts, ", ")
}

// printTable prints nothing if there are no rows.
func printTable(w io.Writer, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintln(w)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range slices.Insert(rows, 0, header) {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush()
}
