package command

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
)

func rulesShowCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "show a rule with its evidence and its history",
		ArgsUsage: "ID",
		Flags:     []cli.Flag{&cli.BoolFlag{Name: "toml", Usage: "print its file, as draft --from takes it"}, jsonFlag()},
		Action:    rulesShow,
	}
}

func rulesShow(c *cli.Context) error {
	set, e, err := ruleArgument(c)
	switch {
	case err != nil:
	case c.Bool("toml"):
		_, err = fmt.Fprint(c.App.Writer, term.Clean(e.Text()))
	case c.Bool("json"):
		row := e.Row()
		row.History = e.Steps()
		err = writeStoredJSON(c.App.Writer, row)
	case e.Unsaved: // past sessions are all the evidence that it has
		rules.NewPrinter(os.Stdout).Show(e, set.BackTest(e))
	default:
		rules.NewPrinter(os.Stdout).Show(e, nil)
	}
	return err
}
