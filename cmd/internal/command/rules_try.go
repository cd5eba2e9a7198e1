package command

import (
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
)

func rulesTestCommand() *cli.Command {
	return &cli.Command{
		Name:  "test",
		Usage: "run a rule's examples, and its check on past transcripts and commits",
		Description: "Without an ID it runs the examples of every rule. The status is 1 if a file has\n" +
			"a problem or an example does not hold.",
		ArgsUsage: "[ID]",
		Flags:     []cli.Flag{transcriptsFlag(), jsonFlag()},
		Action:    rulesTest,
	}
}

type testRow struct {
	ID       string   `json:"id"`
	HasCheck bool     `json:"has_check"`
	Faults   []string `json:"faults,omitempty"`
	*rules.BackTest
}

func rulesTest(c *cli.Context) error {
	if c.Args().Present() {
		set, e, err := ruleArgument(c)
		if err != nil {
			return err
		}
		return reportTest(c, e, set.BackTest(e))
	}
	set, err := rulesHere(c)
	if err != nil {
		return err
	}
	for _, e := range set.Entries {
		if failure := reportTest(c, e, nil); failure != nil {
			err = failure
		}
	}
	return err
}

func reportTest(c *cli.Context, e *rules.Entry, test *rules.BackTest) error {
	row := testRow{e.ID, e.HasCheck(), append(e.Row().Problems, e.Undecided()...), test}
	if c.Bool("json") {
		if err := writeStoredJSON(c.App.Writer, row); err != nil {
			return err
		}
	} else if warnOfProblems(e.File.Problems); e.File.Rule != nil {
		printer := rules.NewPrinter(os.Stdout)
		printer.Heading(e)
		printer.Rule(e.Rule)
		printer.BackTest(test)
	}
	if len(row.Faults) > 0 {
		return errFinding
	}
	return nil
}
