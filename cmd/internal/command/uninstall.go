package command

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/setup"
)

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name:   "uninstall",
		Usage:  "remove what install added; notes, rules and config are kept",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "user", Usage: "remove the user-level hooks instead"}, agentFlag(), dryRunFlag()},
		Action: uninstall,
	}
}

func uninstall(c *cli.Context) error {
	agents, err := namedAgents(c)
	if err != nil {
		return err
	}
	if err := personOnly("uninstall"); err != nil && !c.Bool("dry-run") {
		return err
	}
	changed := false
	if c.Bool("user") {
		err := setup.UninstallUser(agents, setupOptions(c, &changed))
		if !changed && err == nil {
			fmt.Fprintln(c.App.Writer, "no user-level hooks are installed; nothing to change")
		}
		return err
	}
	place, err := here()
	if err != nil {
		return err
	}
	if err := setup.Uninstall(place.Repo, setupOptions(c, &changed)); err != nil {
		return err
	}
	_, errState := os.Stat(string(place.Repo.State()))
	switch {
	case !changed:
		fmt.Fprintln(c.App.Writer, "not installed; nothing to change")
	case !c.Bool("dry-run") && errState == nil:
		fmt.Fprintln(c.App.Writer, "notes, rules and config are kept, in git and in "+string(place.Repo.State()))
	}
	if place.Tree != nil {
		for _, file := range setup.TeamHooks(place.Tree) {
			warn("the team's hooks in " + file + " still run wherever wtguard is on the PATH")
		}
	}
	return nil
}

// personOnly refuses a command that loosens the guard in an agent's shell. The
// gate refuses it earlier, but cannot see into a script.
func personOnly(command string) error {
	if !all.Shell().IsAgent() {
		return nil
	}
	return withHints(errors.New(command+" is for a person, and this is an agent's shell"),
		"ask the person to run it in a terminal of their own")
}
