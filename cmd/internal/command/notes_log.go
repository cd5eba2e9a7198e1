package command

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
	"wtguard/notes"
	"wtguard/notes/correction"
)

func notesLogCommand() *cli.Command {
	return &cli.Command{
		Name:  "log",
		Usage: "list the captured corrections, newest first",
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "n", Usage: "only the newest `COUNT`", DefaultText: "all"},
			sinceFlag(),
			&cli.StringFlag{Name: "grep", Usage: "only those whose text matches `REGEXP`, in any case"},
			&cli.StringFlag{Name: "branch", Usage: "only those made on `BRANCH`"},
			&cli.StringFlag{Name: "cue", Usage: "only those with the cue `NAME`, or with a cue of that family"},
			&cli.BoolFlag{Name: "oneline", Usage: "print one line for each"},
			jsonFlag(),
		},
		Action: notesLog,
	}
}

func notesLog(c *cli.Context) error {
	printer := newCapturePrinter(os.Stdout)
	filter, grep, err := captureFilter(c)
	if err != nil {
		return err
	}
	if grep != nil {
		printer.marks = func(text string) (spans []correction.Span) {
			for _, match := range grep.FindAllStringIndex(text, -1) {
				spans = append(spans, correction.Span{Start: match[0], End: match[1]})
			}
			return spans
		}
	}
	_, store, err := notesHere()
	if err != nil || c.IsSet("n") && filter.Limit == 0 {
		return err
	}
	shown := 0
	err = term.Page(os.Stdout, func(w io.Writer) error {
		return store.Log(filter, func(capture notes.Capture, r notes.Record) error {
			switch shown++; {
			case c.Bool("json"):
				return writeRecordRow(w, r, nil)
			case c.Bool("oneline"):
				return printer.oneLine(w, capture)
			case shown > 1:
				fmt.Fprintln(w)
			}
			return printer.long(w, capture, false)
		})
	})
	if err == nil && shown == 0 {
		explainNoCaptures(c, slices.ContainsFunc([]string{"since", "grep", "branch", "cue"}, c.IsSet))
	}
	return err
}

func captureFilter(c *cli.Context) (filter notes.Filter, grep *regexp.Regexp, err error) {
	if filter.Limit = c.Int("n"); filter.Limit < 0 {
		return filter, nil, usageErrorf(c, "-n %d is not a count", filter.Limit)
	}
	if c.IsSet("grep") {
		if _, err := regexp.Compile(c.String("grep")); err != nil {
			return filter, nil, usageErrorf(c, "--grep: %w", err)
		}
		grep = regexp.MustCompile("(?i)" + c.String("grep"))
	}
	branch, cue := strings.TrimPrefix(c.String("branch"), "refs/heads/"), c.String("cue")
	filter.Match = func(capture notes.Capture) bool {
		return (branch == "" || capture.Branch == branch) && (grep == nil || grep.MatchString(capture.Text)) &&
			(cue == "" || slices.ContainsFunc(capture.Cues, func(name string) bool {
				return name == cue || string(correction.FamilyOf(name)) == cue
			}))
	}
	filter.Since, err = sinceOption(c)
	return filter, grep, err
}

func explainNoCaptures(c *cli.Context, filtered bool) {
	switch {
	case c.Bool("json"):
	case filtered:
		warn("no capture matches")
	default:
		warn("no captures yet\n  to find them in past sessions: wtguard notes import\n  to fetch the team's: wtguard notes sync")
	}
}
