package command

import (
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
)

func rulesReviewCommand() *cli.Command {
	return &cli.Command{
		Name:  "review",
		Usage: "go through the broken rules and recurring corrections that are ready for a decision",
		Description: "On a terminal it asks about each. Anywhere else, and in an agent's shell, it lists\n" +
			"them with the next command for each, and changes nothing.",
		Flags:  []cli.Flag{sinceFlagFor("look back to `WHEN` in place of 30 days"), transcriptsFlag(), jsonFlag()},
		Action: rulesReview,
	}
}

type reviewRow struct {
	Kind rules.ReviewKind `json:"matter"`
	Next string           `json:"next"`
	rules.Row
	*rules.BackTest
}

func rulesReview(c *cli.Context) error {
	set, err := rulesHere(c)
	if err != nil {
		return err
	}
	for _, e := range set.Entries {
		warnOfProblems(e.File.Problems)
	}
	items, later := set.Offers()
	warnOfEach(set.Outdated())
	review := rules.Review{Set: set, Printer: rules.NewPrinter(os.Stdout), Ask: term.Ask, Warn: warn}
	switch {
	case c.Bool("json"):
		for i := 0; i < len(items) && err == nil; i++ {
			e := set.Current(items[i])
			test := set.BackTest(e)
			err = writeStoredJSON(c.App.Writer, reviewRow{items[i].Kind, items[i].Next(e), e.Row(), test})
		}
	case len(items) == 0:
		period, further := "the last 30 days", "\n  look further back: wtguard rules review --since 1y"
		if c.IsSet("since") {
			period, further = "that period", ""
		}
		warn("nothing is ready for review from " + period + "\n  a rule is offered once it was broken in 2 sessions, and a correction once it was made in 3" +
			"\n  see the counts so far: wtguard audit, and wtguard notes patterns" + further +
			"\n  or write a rule now: wtguard rules draft --directive TEXT")
	case all.Shell().IsAgent() || !term.IsTerminal(os.Stdin) || !term.IsTerminal(os.Stdout):
		review.List(items)
	default:
		review.Walk(items)
	}
	if later > 0 {
		warn(term.Quantity(later, "smaller pattern") + " will be offered once these are settled\n  to see them now: wtguard notes patterns --min 3")
	}
	return err
}
