package command

import (
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
	"wtguard/notes"
	"wtguard/notes/rule"
)

func notesPatternsCommand() *cli.Command {
	return &cli.Command{
		Name:        "patterns",
		Usage:       "group the captures by subject, the most frequent first",
		Description: "Given the ID of any capture, it shows that pattern with all its captures.",
		ArgsUsage:   "[ID]",
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "min", Value: 1, Usage: "only those that came up at least `COUNT` times"},
			sinceFlag(),
			jsonFlag(),
		},
		Action: notesPatterns,
	}
}

type patternRow struct {
	ID        string    `json:"id"`
	Text      string    `json:"text"` // of the newest capture
	Count     int       `json:"count"`
	Sessions  int       `json:"sessions"`
	FirstSeen time.Time `json:"first_seen"`
	LastSeen  time.Time `json:"last_seen"`
	Weekly    []int     `json:"weekly"`
	Captures  []string  `json:"captures"`
	coverage
}

func notesPatterns(c *cli.Context) error {
	if c.NArg() > 1 {
		return usageErrorf(c, "give one ID")
	}
	since, err := sinceOption(c)
	if err != nil {
		return err
	}
	place, store, err := notesHere()
	if err != nil {
		return err
	}
	var named notes.Capture
	if c.Args().Present() {
		if named, err = store.FindCapture(c.Args().First()); err != nil {
			return err
		}
	}
	patterns, err := store.Patterns(notes.Filter{Since: since})
	if err != nil {
		return err
	}
	found := len(patterns)
	patterns = slices.DeleteFunc(patterns, func(p notes.Pattern) bool {
		return p.Count() < c.Int("min") ||
			named.ID != "" && !slices.ContainsFunc(p, func(member notes.Capture) bool { return member.Prompt() == named.Prompt() })
	})
	if len(patterns) == 0 && found > 0 && named.ID == "" && !c.Bool("json") {
		warn("no correction recurs: none of the " + term.Quantity(found, "subject") + " has come up " + notes.Recurrence{Count: c.Int("min")}.String() +
			"\n  to see them all: wtguard notes patterns")
		return nil
	} else if len(patterns) == 0 {
		explainNoCaptures(c, c.IsSet("since") || named.ID != "")
		return nil
	}
	cover, printer := ruleCoverage(place.Repo, store), newCapturePrinter(os.Stdout)
	return term.Page(os.Stdout, func(w io.Writer) (err error) {
		for i := 0; i < len(patterns) && err == nil; i++ {
			row := newPatternRow(patterns[i], cover(patterns[i]), printer.now)
			if c.Bool("json") {
				err = writeStoredJSON(w, row)
				continue
			}
			if i > 0 {
				fmt.Fprintln(w)
			}
			err = printer.pattern(w, patterns[i], row, named.ID != "")
		}
		return err
	})
}

// sparklineWeeks is how far back a pattern's history is drawn.
const sparklineWeeks = 12

func newPatternRow(p notes.Pattern, covered coverage, now time.Time) patternRow {
	row := patternRow{p.ID(), p.Last().Text, p.Count(), p.Sessions(), p[0].Time, p.Last().Time, make([]int, sparklineWeeks), nil, covered}
	for _, c := range p {
		row.Captures = append(row.Captures, c.ID)
	}
	for _, c := range p.Distinct() {
		if weeks := max(0, int(now.Sub(c.Time)/(7*24*time.Hour))); weeks < sparklineWeeks {
			row.Weekly[sparklineWeeks-1-weeks]++
		}
	}
	return row
}

func sparkline(counts []int) string {
	bars, peak := []rune("▁▂▃▄▅▆▇█"), max(slices.Max(counts), 4)
	line := make([]rune, len(counts))
	for i, n := range counts {
		line[i] = bars[(n*(len(bars)-1)+peak-1)/peak] // only an empty week gets the lowest
	}
	return string(line)
}

// pattern prints a pattern with its newest captures, or with all.
func (p capturePrinter) pattern(w io.Writer, members notes.Pattern, row patternRow, all bool) (err error) {
	often := notes.Recurrence{Count: row.Count}.String()
	if row.Sessions > 0 && row.Count > 1 {
		often += " in " + term.Quantity(row.Sessions, "session")
	}
	fmt.Fprintf(w, "%s  %s  %s\n", p.style.Yellow("pattern "+notes.Short(row.ID)), p.style.Cyan(sparkline(row.Weekly)), p.style.Bold(often))
	if first, last := row.FirstSeen.Local().Format(time.DateOnly), row.LastSeen.Local().Format(time.DateOnly); row.Count > 1 {
		fmt.Fprintf(w, "Seen: first %s, last %s (%s)\n", first, last, timeAgo(row.LastSeen, p.now))
	}
	if covering := row.describe(p.style); covering != "" {
		fmt.Fprintln(w, "Rule:", covering)
	} else if row.Count >= rule.Recurrences && members.IsLasting() {
		fmt.Fprintln(w, "Rule: none; to draft one: wtguard rules draft", notes.Short(row.ID))
	}
	shown := members
	if !all {
		shown = members[max(0, len(members)-3):]
	}
	p.width -= len("    ")
	for _, c := range slices.Backward(shown) {
		fmt.Fprint(w, "    ")
		err = p.oneLine(w, c)
	}
	if more := len(members) - len(shown); more > 0 {
		_, err = fmt.Fprintln(w, p.style.Dim(fmt.Sprintf("    and %d more: wtguard notes patterns %s", more, notes.Short(row.ID))))
	}
	return err
}
