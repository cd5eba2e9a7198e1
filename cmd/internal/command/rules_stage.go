package command

import (
	"errors"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/notes/rule"
)

func rulesStageCommand(verb rules.Verb, usage string) *cli.Command {
	flags := []cli.Flag{
		&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask; of no effect in an agent's shell, where the gate asks"},
		&cli.StringFlag{Name: "reason", Usage: "put `TEXT` on record"},
	}
	if verb == rules.Promote {
		flags = append(flags, transcriptsFlag(),
			&cli.StringFlag{Name: "to", Usage: "go straight to `STAGE`: trial or stable"},
			&cli.StringFlag{Name: "cost", Usage: "state what one miss costs, as `TEXT`"},
			&cli.BoolFlag{Name: "force", Usage: "let the check block though it has not recurred or has no cost; needs --reason"})
	}
	return &cli.Command{
		Name: string(verb), Usage: usage, ArgsUsage: "ID", Flags: flags,
		Action: func(c *cli.Context) error { return changeStage(c, verb) },
	}
}

func changeStage(c *cli.Context, verb rules.Verb) error {
	move := rules.Move{Verb: verb, Cost: strings.TrimSpace(c.String("cost")), Force: c.Bool("force"), Reason: strings.TrimSpace(c.String("reason"))}
	if move.Force && move.Reason == "" {
		return usageErrorf(c, "--force needs --reason TEXT, which goes on record")
	}
	if move.Target = rule.Stage(c.String("to")); c.IsSet("to") && !move.Target.Active() {
		return usageErrorf(c, "--to takes trial or stable")
	}
	set, e, err := ruleArgument(c)
	if err != nil {
		return err
	}
	consent := rule.ByPrompt
	if move.Entry = e; all.Shell().IsAgent() {
		consent, err = rule.ByGate, set.TakeAnswer(os.Args[1:], e)
	} else if c.Bool("yes") {
		consent = rule.ByFlag
	}
	if err != nil {
		return err
	}
	printer := rules.NewPrinter(os.Stdout)
	if consent == rule.ByPrompt {
		err = set.Confirm(&move, printer, term.Ask)
	} else {
		err = set.Confirm(&move, printer, nil)
	}
	if errors.Is(err, term.ErrNoTerminal) {
		return withHints(errors.New("a change of stage needs a person's yes, and there is no terminal to ask on"), "run it again with --yes")
	} else if err != nil {
		return err
	}
	e, notices, err := set.Apply(move, consent)
	if warnOfEach(notices); err != nil {
		return err
	}
	printer.Moved(e)
	warn(e.Reach())
	return nil
}
