package command

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/setup"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Name:  "install",
		Usage: "guard this clone: add the Claude Code hooks and the git hooks",
		Description: "Existing settings and hooks are kept, and git status stays clean. It ends by testing\n" +
			"the hooks; the status is 1 if the agent's or git's do not run.\n\n" +
			"With --user it writes hooks to your own settings instead, where they run in every project.\n" +
			"Codex, Gemini CLI and Copilot CLI need that once, as well as a plain install in each clone.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "shared", Usage: "also commit hooks for the whole team to the branch " + config.PolicyBranch},
			&cli.BoolFlag{Name: "user", Usage: "add hooks to your own settings, for the agents on this machine"},
			agentFlag(),
			dryRunFlag(),
		},
		Action: install,
	}
}

func dryRunFlag() cli.Flag {
	return &cli.BoolFlag{Name: "dry-run", Usage: "say what would change, and change nothing"}
}

func agentIDs() string {
	var ids []string
	for _, a := range all.Agents() {
		ids = append(ids, a.Profile().ID)
	}
	return strings.Join(ids, ", ")
}

func agentFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "agent", Usage: "with --user, only for the agent `ID`: " + agentIDs()}
}

// namedAgents returns those of the --agent flags.
func namedAgents(c *cli.Context) ([]agent.Agent, error) {
	if !c.IsSet("agent") {
		return nil, nil
	}
	var agents []agent.Agent
	ids := strings.Split(strings.Join(c.StringSlice("agent"), ","), ",")
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		a, ok := all.Find(id)
		switch {
		case !ok:
			return nil, usageErrorf(c, "--agent is one of %s, not %q", agentIDs(), id)
		case !c.Bool("user"):
			return nil, usageErrorf(c, "--agent goes with --user")
		}
		agents = append(agents, a)
	}
	return agents, nil
}

func installUser(c *cli.Context, agents []agent.Agent) error {
	if c.Bool("shared") {
		return usageErrorf(c, "--shared is for a repository, and does not go with --user")
	}
	place, _ := here() // it needs no repository
	changed := false
	err := setup.InstallUser(agents, place.Repo, setupOptions(c, &changed))
	if errors.Is(err, setup.ErrNoAgent) {
		return withHints(err, "name one with --agent: "+agentIDs())
	}
	w := c.App.Writer
	if !changed && err == nil {
		fmt.Fprintln(w, "already installed; nothing to change")
	}
	if c.Bool("dry-run") || !changed && err != nil {
		return err
	}
	findings := setup.CheckUser()
	fmt.Fprintln(w)
	printAgents(w, findings.UserAgents(), true)
	printFindings(w, findings)
	if place.Repo == nil || !config.Installed(place.Repo) {
		fmt.Fprintln(w, "\nto guard a clone with these hooks, run in it: wtguard install")
	}
	return err
}

func install(c *cli.Context) error {
	agents, err := namedAgents(c)
	if err != nil {
		return err
	}
	if c.Bool("user") {
		return installUser(c, agents)
	}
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
	printSides(c.App.Writer, findings, false)
	printField(c.App.Writer, "protected", protectedSummary(config.Load(place.Repo)))
	printFindings(c.App.Writer, findings)
	if !findings.CloneActive() {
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
