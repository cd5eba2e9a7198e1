package command

import (
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/worktree"
)

func configCommand() *cli.Command {
	layerFlags := func(more ...cli.Flag) []cli.Flag {
		return append([]cli.Flag{
			&cli.BoolFlag{Name: "shared", Usage: "in the team's file, which is committed to the branch " + config.PolicyBranch},
			&cli.BoolFlag{Name: "user", Usage: "in your own file, for all your repositories"},
		}, more...)
	}
	return &cli.Command{
		Name:        "config",
		Usage:       "print the configuration in force and where it comes from, or change a key",
		Description: "The status is 1 if a policy file is broken.",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      printConfig,
		Subcommands: []*cli.Command{{
			Name: "get", Usage: "print the value of a key", ArgsUsage: "KEY",
			Description: "With --shared or --user, the status is 1 if that file does not set the key.",
			Flags:       layerFlags(jsonFlag()), Action: configGet,
		}, {
			Name: "set", Usage: "set a key, by default for this clone", ArgsUsage: "KEY VALUE...",
			Description: "A list takes several values, and [] for none. The keys are:\n" + term.Wrap(strings.Join(config.Keys(), ", "), 76),
			Flags:       layerFlags(), Action: configSet,
		}, {
			Name: "unset", Usage: "take a key out, by default of this clone's file", ArgsUsage: "KEY",
			Flags: layerFlags(), Action: configSet,
		}},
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
		fmt.Fprint(w, "# to change a key: wtguard config set KEY VALUE [--shared | --user]\n\n")
		err = policy.WriteTOML(w)
	}
	if err == nil && config.Broken(policy.Problems) {
		return errFinding
	}
	return err
}

// chosenLayer returns the layer that the flags name, and the place that the command
// runs in. For the user's layer that need not be a repository.
func chosenLayer(c *cli.Context) (config.Layer, worktree.Place, error) {
	place, err := here()
	switch {
	case c.Bool("user") && c.Bool("shared"):
		return "", place, usageErrorf(c, "give only one of --shared and --user")
	case c.Bool("user"):
		return config.LayerUser, place, nil
	case err != nil:
		return "", place, withHints(err, "for your own settings, which hold in every repository, add --user")
	case c.Bool("shared"):
		return config.LayerShared, place, nil
	}
	return config.LayerClone, place, nil
}

func configGet(c *cli.Context) error {
	if c.NArg() != 1 {
		return usageErrorf(c, "give one KEY")
	}
	s, err := config.NewSetting("", c.Args().First())
	if err != nil {
		return usageErrorf(c, "%w", err)
	}
	layer, place, err := chosenLayer(c)
	switch {
	case err != nil:
	case layer == config.LayerClone:
		policy := config.Resolve(place.Repo)
		warnOfProblems(policy.Problems)
		s, err = policy.Get(s.Key)
	default:
		if s, err = config.Stored(place.Repo, layer, s.Key); err == nil && s.Layer != layer {
			err = errFinding
		}
	}
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return writeJSON(c.App.Writer, s)
	}
	_, err = fmt.Fprintln(c.App.Writer, strings.Trim(s.Literal(), `"`))
	return err
}

// configSet is also unset, which has no value.
func configSet(c *cli.Context) error {
	if unsets := c.Command.Name == "unset"; c.NArg() == 0 || unsets != (c.NArg() == 1) {
		return usageErrorf(c, "give %s", strings.TrimSuffix(c.Command.ArgsUsage, "..."))
	}
	layer, place, err := chosenLayer(c)
	if err != nil {
		return err
	}
	s, err := config.NewSetting(layer, c.Args().First(), c.Args().Tail()...)
	if err != nil {
		return usageErrorf(c, "%w", err)
	}
	if shell := all.Shell(); shell.IsAgent() {
		if _, err := rules.TakeQuestion(place, shell, os.Args[1:], "change the configuration"); err != nil {
			return err
		}
	}
	result, err := config.Set(place.Repo, s)
	if warnOfEach(result.Notices); err != nil {
		return err
	}
	outcome := s.Key + " = " + s.Literal() + " in "
	if s.Value == nil && result.Changed {
		outcome = s.Key + " is no longer set in "
	} else if s.Value == nil {
		outcome = s.Key + " is not set in "
	}
	fmt.Fprintln(c.App.Writer, term.Clean(outcome+result.File))
	if result.Changed && layer == config.LayerShared {
		warn("that holds in every worktree of this clone\n  to share it, merge the branch " + config.PolicyBranch)
	}
	if layer != config.LayerUser && config.For(place) == nil {
		warn("not installed in this repository, so no hook reads that yet; run: wtguard install")
	}
	if place.Repo != nil {
		warnOfOtherLayer(config.Resolve(place.Repo), s)
	}
	return nil
}

// warnOfOtherLayer says what is in force, if that is not what was asked for.
func warnOfOtherLayer(policy *config.Policy, s config.Setting) {
	warnOfProblems(policy.Problems)
	now, _ := policy.Get(s.Key)
	if now.Layer == config.LayerDefault || s.Value != nil && (!now.Layer.Overrides(s.Layer) || now.Literal() == s.Literal()) {
		return
	}
	flag := map[config.Layer]string{config.LayerUser: " --user", config.LayerShared: " --shared", config.LayerPending: " --shared"}[now.Layer]
	warn(fmt.Sprintf("in force here is %s = %s, from the %s layer\n  to take that out: wtguard config unset %s%s", s.Key, now.Literal(), now.Layer, s.Key, flag))
}
