package command

import (
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/setup"
	"wtguard/cmd/internal/term"
)

func auditCommand() *cli.Command {
	return &cli.Command{
		Name:  "audit",
		Usage: "see which of your written rules the agent breaks",
		Description: "It reads CLAUDE.md and the other instruction files, proposes a check where the wording\n" +
			"allows one, and replays this repository's past agent sessions on them. Name\n" +
			"transcripts or their folders to replay those instead. It needs no install, and\nchanges nothing.",
		ArgsUsage: "[PATH...]",
		Flags: []cli.Flag{
			sinceFlagFor("only what happened after `WHEN`"),
			&cli.BoolFlag{Name: "all", Usage: "also list the rules that were not broken, and those without a check"},
			jsonFlag(),
		},
		Action: runAudit,
	}
}

func runAudit(c *cli.Context) error {
	since, err := sinceOption(c)
	if err != nil {
		return err
	}
	set, err := openRules(c.Args().Slice())
	if err != nil {
		return err
	}
	a := set.Audit(since, 0)
	a.Agents = setup.PresentAgents()
	for _, e := range set.Entries {
		warnOfProblems(e.File.Problems)
	}
	for _, failure := range a.Found.Unreadable {
		warn(failure.Error())
	}
	if a.Damaged > 0 {
		warn("skipped " + term.Quantity(a.Damaged, "damaged line") + " of the transcripts")
	}
	if a.Unreadable != nil && a.Sessions > 0 {
		warn(a.Unreadable.Error())
	} else if a.Unreadable != nil {
		return a.Unreadable
	}
	printer := rules.NewPrinter(os.Stdout)
	if !c.Bool("json") {
		printer.Audit(a, c.Bool("all"))
		return nil
	}
	if printer.W = os.Stderr; len(a.Rows) == 0 || a.Sessions == 0 {
		printer.Audit(a, false) // it says what it looked for
	}
	for i := 0; i < len(a.Rows) && err == nil; i++ {
		err = writeStoredJSON(c.App.Writer, a.Rows[i])
	}
	return err
}
