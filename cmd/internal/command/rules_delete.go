package command

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
)

func rulesDeleteCommand() *cli.Command {
	return &cli.Command{
		Name:        "delete",
		Usage:       "remove a candidate or an archived rule",
		Description: "What it was drafted from can then be offered again; to prevent that, archive it instead.",
		ArgsUsage:   "ID",
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask on a terminal"}},
		Action:      rulesDelete,
	}
}

func rulesDelete(c *cli.Context) error {
	set, e, err := ruleArgument(c)
	if err == nil {
		err = set.MayDelete(e)
	}
	if err != nil {
		return err
	}
	if !c.Bool("yes") && term.IsTerminal(os.Stdin) {
		if yes, _ := term.Confirm("Delete " + e.ID + " (" + term.Line(e.Directive, 60) + ")?"); !yes {
			return errors.New(e.ID + " stays as it was")
		}
	}
	notices, err := set.Delete(e)
	if warnOfEach(notices); err == nil {
		fmt.Fprintln(c.App.Writer, e.ID+" is deleted")
	}
	return err
}
