package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/term"
	"wtguard/notes/redact"
	"wtguard/worktree"
)

func allowCommand() *cli.Command {
	return &cli.Command{
		Name:  "allow",
		Usage: "let agents write where the gate would refuse, for a while",
		Description: "Each PATH is a file, a folder or a glob; without any, every worktree of this clone is open.\n" +
			"The guard's wiring, the git hooks and the rules stay in force. It is logged.",
		ArgsUsage: "[PATH...]",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "for", Value: "15m", Usage: "end after `DURATION`, such as 15m or 2h"},
			&cli.StringFlag{Name: "reason", Usage: "say why in `TEXT` (required)"},
			&cli.BoolFlag{Name: "end", Usage: "end every running allowance"},
		},
		Action: allow,
	}
}

func allow(c *cli.Context) error {
	reason := redact.Text(strings.TrimSpace(c.String("reason")))
	span, err := time.ParseDuration(c.String("for"))
	switch end := c.Bool("end"); {
	case end && (c.NArg() > 0 || c.IsSet("for") || c.IsSet("reason")):
		return usageErrorf(c, "--end stands alone")
	case end:
		return endAllowances(c)
	case reason == "":
		return usageErrorf(c, "say why, with --reason TEXT")
	case err != nil || span <= 0:
		return usageErrorf(c, "--for takes a length of time, such as 90s, 15m or 2h, not %q", c.String("for"))
	}
	place, err := here()
	if err != nil {
		return err
	}
	if err := personOnly("allow"); err != nil {
		return err
	}
	now := time.Now()
	allowance := config.Allowance{Until: now.Add(span).UTC(), Reason: reason}
	for _, path := range c.Args().Slice() {
		allowance.Paths = append(allowance.Paths, worktree.Resolve(path))
	}
	if err := audit.Record(place.Repo.State(), audit.Entry{Outcome: audit.Overridden, Source: "allow", Reason: reason}); err != nil {
		return fmt.Errorf("log the allowance: %w", err)
	}
	if err := config.Allow(place.Repo, allowance, now); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "allowed: %s\n  to end it sooner: wtguard allow --end\n", term.Clean(describeAllowance(allowance)))
	return nil
}

func endAllowances(c *cli.Context) error {
	place, err := here()
	if err != nil {
		return err
	}
	ended, err := config.EndAllowances(place.Repo, time.Now())
	if err != nil {
		return err
	}
	for _, a := range ended {
		fmt.Fprintln(c.App.Writer, "ended: "+term.Clean(describeAllowance(a)))
	}
	if len(ended) == 0 {
		fmt.Fprintln(c.App.Writer, "no allowance is running")
	}
	return nil
}

func describeAllowance(a config.Allowance) string {
	where := "in every worktree"
	if len(a.Paths) > 0 {
		where = "to " + firstFew(a.Paths)
	}
	return fmt.Sprintf("writes %s until %s (%s)", where, a.Until.Local().Format("2006-01-02 15:04"), term.Line(a.Reason, 100))
}
