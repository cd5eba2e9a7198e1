package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/config"
	"wtguard/gate"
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

type configRow struct {
	Gate struct {
		Protected []string     `json:"protected"`
		Writable  []string     `json:"writable"`
		Outside   gate.Outside `json:"outside"`
		Land      gate.Land    `json:"land"`
		Mode      gate.Mode    `json:"mode"`
		Remotes   []string     `json:"remotes"`
	} `json:"gate"`
	Capture struct {
		Enabled   bool `json:"enabled"`
		Threshold int  `json:"threshold"`
	} `json:"capture"`
	Memory struct {
		Enabled bool     `json:"enabled"`
		Paths   []string `json:"paths"`
	} `json:"memory"`
}

func newConfigRow(p *config.Policy) configRow {
	var row configRow
	row.Gate.Protected, row.Gate.Writable = append([]string{}, p.Gate.Protected...), append([]string{}, p.Gate.Writable...)
	row.Gate.Remotes = append([]string{}, p.Gate.Remotes...)
	row.Gate.Outside, row.Gate.Land, row.Gate.Mode = p.Gate.Outside, p.Gate.Land, p.Gate.Mode
	row.Capture.Enabled, row.Capture.Threshold = p.Capture.Enabled, p.Capture.Threshold
	row.Memory.Enabled, row.Memory.Paths = p.Memory.Enabled, append([]string{}, p.Memory.Paths...)
	return row
}

func printConfig(c *cli.Context) error {
	place, policy, err := policyHere()
	if err != nil {
		return err
	}
	w := c.App.Writer
	if c.Bool("json") {
		err = writeJSON(w, newConfigRow(policy))
	} else {
		files, _ := config.Files(place.Repo, policy) // its failure is among the problems
		fmt.Fprintf(w, "# from %s\n", strings.Join(config.Sources(place.Repo, policy, files), ", then "))
		fmt.Fprintf(w, "# for the team, commit %s to the default branch; for this clone, edit %s\n\n", config.File, config.LocalFile(place.Repo))
		err = policy.WriteTOML(w)
	}
	if err == nil && slices.ContainsFunc(policy.Problems, func(p config.Problem) bool { return p.Broken }) {
		return errFinding
	}
	return err
}
