package command

import (
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
)

func rulesListCommand() *cli.Command {
	return &cli.Command{
		Name:   "list",
		Usage:  "list the rules with their stage and evidence",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "active", Usage: "only those on trial or stable"}, jsonFlag()},
		Action: rulesList,
	}
}

func rulesList(c *cli.Context) error {
	set, err := rulesHere(c)
	if err != nil {
		return err
	}
	for _, e := range set.Entries {
		warnOfProblems(e.File.Problems)
	}
	entries := slices.DeleteFunc(set.Entries, func(e *rules.Entry) bool { return c.Bool("active") && !e.Stage.Active() })
	if len(entries) == 0 {
		if !c.Bool("json") {
			warn("no rules to list\n  see what has recurred: wtguard rules review\n  or write one: wtguard rules draft --directive TEXT")
		}
		return nil
	}
	printer := rules.NewPrinter(os.Stdout)
	return term.Page(os.Stdout, func(w io.Writer) (err error) {
		if printer.W = w; !c.Bool("json") {
			printer.List(entries)
			return nil
		}
		for i := 0; i < len(entries) && err == nil; i++ {
			err = writeStoredJSON(w, entries[i].Row())
		}
		return err
	})
}
