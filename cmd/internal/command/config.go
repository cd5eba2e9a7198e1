package command

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/config"
)

func configCommand() *cli.Command {
	return &cli.Command{
		Name:        "config",
		Usage:       "print the configuration in force, and where it comes from",
		Description: "The status is 1 if a policy file is broken.",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      printConfig,
	}
}

func printConfig(c *cli.Context) error {
	place, policy, err := policyHere()
	if err != nil {
		return err
	}
	w := c.App.Writer
	if c.Bool("json") {
		err = writeJSON(w, policy)
	} else {
		files, _ := config.Files(place.Repo, policy) // its failure is among the problems
		fmt.Fprintf(w, "# from %s\n", strings.Join(config.Sources(place.Repo, policy, files), ", then "))
		fmt.Fprintf(w, "# for the team, commit %s to the default branch; for this clone, edit %s\n\n", config.File, config.LocalFile(place.Repo))
		err = policy.WriteTOML(w)
	}
	if err == nil && config.Broken(policy.Problems) {
		return errFinding
	}
	return err
}
