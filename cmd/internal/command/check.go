package command

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/worktree"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:  "check",
		Usage: "run the rules on staged changes, on a range of commits in CI, or on the whole tree",
		Description: "It runs the checks on files, added lines and commit messages. The status is 1 if a\n" +
			"stable rule is broken; one on trial only warns. Nothing has to be installed.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "staged", Usage: "check the index, with the rules in force"},
			&cli.StringFlag{Name: "range", Usage: "check what B adds in `A..B`, with the rules as of A"},
			&cli.BoolFlag{Name: "all", Usage: "check every tracked file, with the rules in force"},
			&cli.StringFlag{Name: "format", Usage: "print `FORMAT`: text, json, or github for annotations in GitHub Actions"},
			jsonFlag(),
		},
		Action: check,
	}
}

func check(c *cli.Context) error {
	run, err := chosenCheck(c)
	if err != nil {
		return err
	}
	write, err := chosenFormat(c)
	if err != nil {
		return err
	}
	place, err := here()
	if err != nil {
		return err
	}
	checked, err := run(place)
	if err != nil {
		return err
	}
	if err := write(c.App.Writer, checked); err != nil {
		return err
	}
	if checked.Blocked() {
		return errFinding
	}
	return checked.Incomplete()
}

type checkFunc func(worktree.Place) (*rules.Checked, error)

func chosenCheck(c *cli.Context) (checkFunc, error) {
	base, tip, isRange := strings.Cut(strings.Replace(c.String("range"), "...", "..", 1), "..")
	switch staged, all, ranged := c.Bool("staged"), c.Bool("all"), c.IsSet("range"); {
	case staged && !all && !ranged:
		return rules.CheckStaged, nil
	case all && !staged && !ranged:
		return rules.CheckAll, nil
	case isRange && base != "" && !staged && !all:
		return func(place worktree.Place) (*rules.Checked, error) { return rules.CheckRange(place, base, tip) }, nil
	}
	return nil, usageErrorf(c, "give one of --staged, --all and --range A..B, as in --range origin/main..HEAD")
}

func chosenFormat(c *cli.Context) (checkFormat, error) {
	formats := map[string]checkFormat{"text": checkAsText, "json": checkAsJSON, "github": checkAsAnnotations}
	switch name := c.String("format"); {
	case name != "" && formats[name] == nil:
		return nil, usageErrorf(c, "unknown format %q; did you mean %q?", term.Line(name, 40), term.Closest(name, slices.Sorted(maps.Keys(formats))))
	case !c.Bool("json"):
		return formats[cmp.Or(name, "text")], nil
	case name != "" && name != "json":
		return nil, usageErrorf(c, "give --json or --format %s, not both", name)
	}
	return checkAsJSON, nil
}
