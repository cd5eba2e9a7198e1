package command

import (
	"fmt"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/setup"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Name:  "install",
		Usage: "guard this clone: add the Claude Code hooks and the git hooks",
		Description: "Existing settings and hooks are kept, and git status stays clean. It ends by firing\n" +
			"the hooks; the status is 1 if either side is not active.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "shared", Usage: "also commit hooks for the whole team to the branch " + config.PolicyBranch},
			dryRunFlag(),
		},
		Action: install,
	}
}

func dryRunFlag() cli.Flag {
	return &cli.BoolFlag{Name: "dry-run", Usage: "say what would change, and change nothing"}
}

func install(c *cli.Context) error {
	place, err := here()
	if err != nil {
		return err
	}
	changed := false
	options := setupOptions(c, &changed)
	options.Shared = c.Bool("shared")
	if err := setup.Install(place, options); err != nil {
		return err
	}
	if !changed {
		fmt.Fprintln(c.App.Writer, "already installed; nothing to change")
	}
	if options.DryRun {
		return nil
	}
	findings, err := setup.Check(place.Repo, place.Repo.Trees())
	if err != nil {
		return err
	}
	fmt.Fprintln(c.App.Writer)
	printSides(c.App.Writer, findings)
	printField(c.App.Writer, "protected", protectedSummary(config.Load(place.Repo)))
	printFindings(c.App.Writer, findings)
	if !findings.Active(setup.SideClaude) || !findings.Active(setup.SideGit) {
		return errFinding
	}
	// Whatever stands in the audit's way is for wtguard audit to say.
	if set, err := openRules(nil); err == nil {
		rules.NewPrinter(os.Stdout).AuditSummary(set.Audit(time.Time{}, quickAudit))
	}
	return nil
}

// quickAudit is how many bytes of transcripts an install waits for.
const quickAudit = 128 << 20

// setupOptions prints each change, and notes in changed that there was one.
func setupOptions(c *cli.Context, changed *bool) setup.Options {
	prefix := "done: "
	if c.Bool("dry-run") {
		prefix = "would "
	}
	return setup.Options{DryRun: c.Bool("dry-run"), Warn: warn, Report: func(what string) {
		*changed = true
		fmt.Fprintln(c.App.Writer, prefix+what)
	}}
}
