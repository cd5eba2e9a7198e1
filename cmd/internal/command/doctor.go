package command

import (
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/setup"
	"wtguard/cmd/internal/term"
	"wtguard/worktree/git"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:        "doctor",
		Usage:       "fire the hooks in every worktree, and print a fix for each fault",
		Description: "The status is 1 if there is a fault.",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      doctor,
	}
}

func doctor(c *cli.Context) error {
	place, err := here()
	if err != nil {
		return err
	}
	catchUp(place.Repo)
	git.StayOffline() // to show what the hooks see
	trees := place.Repo.Trees()
	findings, err := setup.Check(place.Repo, trees)
	if err != nil {
		return err
	}
	w := c.App.Writer
	if c.Bool("json") {
		for _, finding := range findings {
			if err := writeJSON(w, finding); err != nil {
				return err
			}
		}
	} else {
		printSides(w, findings)
		printField(w, "worktrees", fmt.Sprintf("%d checked", len(trees)))
		printFindings(w, findings)
	}
	if slices.ContainsFunc(findings, func(f setup.Finding) bool { return !f.Advice }) {
		return errFinding
	}
	return nil
}

func printField(w io.Writer, label, value string) {
	fmt.Fprintf(w, "%-13s%s\n", label, value)
}

func printSides(w io.Writer, findings setup.Findings) {
	style := term.StyleFor(w)
	state := func(side setup.Side) string {
		if findings.Active(side) {
			return style.Green("active")
		}
		return style.Red("NOT ACTIVE")
	}
	printField(w, "Claude Code", state(setup.SideClaude))
	printField(w, "git hooks", state(setup.SideGit))
}

func printFindings(w io.Writer, findings setup.Findings) {
	style := term.StyleFor(w)
	for i, f := range findings {
		if i > 0 && findings[i-1].Problem == f.Problem {
			continue
		}
		label := style.Red("fault")
		if f.Advice {
			label = style.Yellow("note")
		}
		fmt.Fprintf(w, "\n%s: %s\n", label, term.Clean(f.Problem))
		for _, line := range f.Fix {
			fmt.Fprintln(w, "  "+term.Clean(line))
		}
	}
}
