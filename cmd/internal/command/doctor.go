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
		Usage:       "test the hooks in every worktree, and print a fix for each fault",
		Description: "It also lists what wtguard cannot do for each agent. Outside a repository it checks\nyour user-level hooks and personal rules, if you have any. The status is 1 if there is a fault.",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      doctor,
	}
}

func doctor(c *cli.Context) error {
	place, err := here()
	if err != nil {
		findings := setup.CheckUser()
		agents := findings.UserAgents()
		if len(findings) == 0 && !slices.ContainsFunc(agents, func(a setup.AgentStatus) bool { return a.UserHooks }) {
			return err
		}
		return diagnose(c, findings, agents, func(w io.Writer) {
			printAgents(w, agents, true)
			printField(w, "worktrees", "none checked: this is no repository")
		})
	}
	catchUp(place.Repo)
	git.StayOffline() // to show what the hooks see
	trees := place.Repo.Trees()
	findings, err := setup.Check(place.Repo, trees)
	if err != nil {
		return err
	}
	return diagnose(c, findings, findings.Agents(), func(w io.Writer) {
		printSides(w, findings, true)
		printField(w, "worktrees", fmt.Sprintf("%d checked", len(trees)))
	})
}

// diagnose prints the findings, below a summary. In JSON the agents' limits are advice.
func diagnose(c *cli.Context, findings setup.Findings, agents []setup.AgentStatus, summary func(io.Writer)) error {
	w := c.App.Writer
	if c.Bool("json") {
		for _, finding := range slices.Concat(findings, limitsAsAdvice(agents)) {
			if err := writeJSON(w, finding); err != nil {
				return err
			}
		}
	} else {
		summary(w)
		printFindings(w, findings)
	}
	if slices.ContainsFunc(findings, func(f setup.Finding) bool { return !f.Advice }) {
		return errFinding
	}
	return nil
}

func limitsAsAdvice(agents []setup.AgentStatus) (advice setup.Findings) {
	for _, a := range agents {
		fix := []string{}
		if !a.Expected {
			fix = append(fix, addHooks(a))
		}
		for _, limit := range a.Limits {
			if a.Expected || a.Found {
				advice = append(advice, setup.Finding{Side: setup.Side(a.ID), Problem: a.Name + ": " + limit, Fix: fix, Advice: true})
			}
		}
	}
	return advice
}

func addHooks(a setup.AgentStatus) string { return "run: wtguard install --user --agent " + a.ID }

func printField(w io.Writer, label, value string) {
	fmt.Fprintf(w, "%-13s%s\n", label, value)
}

func activeOrNot(w io.Writer, active bool) string {
	if active {
		return term.StyleFor(w).Green("active")
	}
	return term.StyleFor(w).Red("NOT ACTIVE")
}

func printSides(w io.Writer, findings setup.Findings, withLimits bool) {
	printAgents(w, findings.Agents(), withLimits)
	printField(w, "git hooks", activeOrNot(w, findings.Active(setup.SideGit)))
}

// printAgents leaves out those that have no hooks and are not on this machine.
func printAgents(w io.Writer, agents []setup.AgentStatus, withLimits bool) {
	for _, a := range agents {
		switch {
		case a.Expected:
			printField(w, a.Name, activeOrNot(w, a.Active))
		case a.Found:
			printField(w, a.Name, term.StyleFor(w).Yellow("found, but has no user-level hooks")+"; "+addHooks(a))
		default:
			continue
		}
		if !withLimits {
			continue
		}
		switch {
		case len(a.Limits) == 0:
		case a.Active:
			printField(w, "", "the gate, rules, captures and the report of stray changes hold, but:")
		case a.Expected:
			printField(w, "", "see the fault below; once that is fixed, these limits remain:")
		}
		for _, limit := range a.Limits {
			printField(w, "", "- "+limit)
		}
	}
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
