package command

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
)

func rulesEditCommand() *cli.Command {
	return &cli.Command{
		Name:        "edit",
		Usage:       "open a rule in $VISUAL or $EDITOR",
		Description: "The stage cannot be edited, and an agent can edit only a candidate.",
		ArgsUsage:   "ID",
		Action:      rulesEdit,
	}
}

func rulesEdit(c *cli.Context) error {
	set, e, err := ruleArgument(c)
	if err != nil {
		return err
	}
	e, notices, err := set.EditInEditor(e)
	if warnOfEach(notices); errors.Is(err, rules.ErrUnchanged) {
		warn(err.Error())
		return nil
	} else if err != nil {
		return err
	}
	printer := rules.NewPrinter(os.Stdout)
	printer.Heading(e)
	printer.Rule(e.Rule)
	return nil
}
