package command

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/notes"
	"wtguard/notes/redact"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:  "check",
		Usage: "run the rules on staged changes, or on a range of commits in CI",
		Description: "It runs the checks on files, added lines and commit messages. The status is 1 if a\n" +
			"stable rule is broken; one on trial only warns. Nothing has to be installed.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "staged", Usage: "check the index, with the rules in force"},
			&cli.StringFlag{Name: "range", Usage: "check what B adds in `A..B`, with the rules as of A"},
			jsonFlag(),
		},
		Action: check,
	}
}

type findingRow struct {
	Rule      string `json:"rule"`
	Verdict   string `json:"verdict"` // deny or warn
	Directive string `json:"directive"`
	Commit    string `json:"commit,omitempty"`
	Path      string `json:"path,omitempty"`
	Line      int    `json:"line,omitempty"`
	Text      string `json:"text"`
}

func check(c *cli.Context) error {
	base, tip, isRange := strings.Cut(strings.Replace(c.String("range"), "...", "..", 1), "..")
	if c.Bool("staged") == c.IsSet("range") || c.IsSet("range") && (!isRange || base == "") {
		return usageErrorf(c, "give --staged, or --range A..B, as in --range origin/main..HEAD")
	}
	place, err := here()
	if err != nil {
		return err
	}
	var checked *rules.Checked
	if isRange {
		checked, err = rules.CheckRange(place, base, tip)
	} else {
		checked, err = rules.CheckStaged(place)
	}
	if err != nil {
		return err
	}
	warnOfProblems(checked.Problems)
	for _, path := range checked.TooLarge {
		warn(path + ": not checked: larger than 32 MiB")
	}
	for _, finding := range checked.Findings {
		if err := printFinding(c.App.Writer, finding, c.Bool("json")); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		warn(checked.Summary())
	} else {
		fmt.Fprintln(c.App.Writer, term.Clean(checked.Summary()))
	}
	if checked.Blocked() {
		return errFinding
	}
	return checked.Incomplete()
}

// printFinding redacts what was matched: a rule may be about secrets, and the
// log of a CI run is widely read.
func printFinding(w io.Writer, f githooks.Finding, asJSON bool) error {
	style := term.StyleFor(w)
	verdict, label := gate.Warn, style.Yellow("warning")
	if f.Text = redact.Text(f.Text); f.Rule.Blocks {
		verdict, label = gate.Deny, style.Red("error")
	}
	text := term.Line(cmp.Or(f.Text, f.Lacks), 500)
	if asJSON {
		return writeStoredJSON(w, findingRow{f.Rule.ID, verdict.String(), f.Rule.Directive, f.Commit, f.Path, f.Line, text})
	}
	where := gate.Match{Path: f.Path, Line: f.Line}.String()
	if f.Commit != "" {
		where = strings.TrimSpace("commit " + notes.Short(f.Commit) + " " + where)
	}
	if text != "" {
		text = "\n    " + text
	}
	_, err := fmt.Fprintf(w, "%s: %s: rule %s: %s%s\n", style.Bold(where), label, f.Rule.ID, term.Line(f.Rule.Directive, 2000), text)
	return err
}
