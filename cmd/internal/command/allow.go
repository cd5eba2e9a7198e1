package command

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/notes/redact"
	"wtguard/worktree"
)

// sessionSpan bounds an allowance that is for the rest of a session, whose end no hook reports.
const sessionSpan = 8 * time.Hour

func allowCommand() *cli.Command {
	return &cli.Command{
		Name:  "allow",
		Usage: "let agents write to main or another worktree for a while",
		Description: "Each PATH is a file, a folder or a glob; without any, every worktree of this clone is open.\n" +
			"Rules still apply, and wtguard's own hooks and settings stay protected. It is logged.\n" +
			"If an agent runs it, you are asked first, and it holds for that session alone.",
		ArgsUsage: "[PATH...]",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "for", Value: "15m", DefaultText: "15m; from an agent, 8h", Usage: "end after `DURATION`, such as 15m or 2h"},
			&cli.BoolFlag{Name: "commit", Usage: "allow committing those files on a protected branch too"},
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
	case end && (c.NArg() > 0 || c.IsSet("for") || c.IsSet("reason") || c.IsSet("commit")):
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
	session, err := askingSession(place)
	if err != nil {
		return err
	}
	if session != "" && !c.IsSet("for") {
		span = sessionSpan
	}
	now := time.Now()
	allowance := config.Allowance{Until: now.Add(span).UTC(), Reason: reason, Commit: c.Bool("commit"), Session: session}
	for _, path := range c.Args().Slice() {
		allowance.Paths = append(allowance.Paths, worktree.Resolve(path))
	}
	if err := audit.Record(place.Repo.State(), audit.Entry{Outcome: audit.Overridden, Source: "allow", Reason: reason, Session: session}); err != nil {
		return fmt.Errorf("log the allowance: %w", err)
	}
	if err := config.Allow(place.Repo, allowance, now); err != nil {
		return err
	}
	fmt.Fprintf(c.App.Writer, "allowed: %s\n  to end it sooner: wtguard allow --end\n", term.Clean(describeAllowance(allowance)))
	return nil
}

// askingSession returns the session whose allowance the person has agreed to, or "" if
// they run the command themselves.
func askingSession(place worktree.Place) (string, error) {
	shell := all.Shell()
	if !shell.IsAgent() {
		return "", nil
	}
	answer, err := rules.TakeQuestion(place, shell, os.Args[1:], "allow what the gate refuses")
	if err != nil && activity.Typed(place.Repo, shell) {
		return "", nil
	}
	if err == nil && answer.Session == "" {
		err = personOnly("allow")
	}
	return answer.Session, err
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
	what, where := "writes", "in every worktree"
	if a.Commit {
		what = "writes and commits"
	}
	if len(a.Paths) > 0 {
		where = "to " + firstFew(a.Paths)
	}
	if a.Session != "" {
		where += ", by session " + term.Line(a.Session, 9) + " alone,"
	}
	return fmt.Sprintf("%s %s until %s (%s)", what, where, a.Until.Local().Format("2006-01-02 15:04"), term.Line(a.Reason, 100))
}
