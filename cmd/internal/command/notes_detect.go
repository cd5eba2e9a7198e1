package command

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
	"wtguard/notes"
	"wtguard/notes/correction"
)

func notesDetectCommand() *cli.Command {
	return &cli.Command{
		Name:        "detect",
		Usage:       "show how a prompt is scored, and whether it would be captured",
		Description: "Nothing is stored. In a repository, its threshold and its earlier captures count.",
		ArgsUsage:   "TEXT | -",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "previous", Usage: "score it as the answer to the agent's `MESSAGE`"},
			&cli.BoolFlag{Name: "rejected", Usage: "score it as feedback on a rejected tool call"},
			jsonFlag(),
		},
		Action: notesDetect,
	}
}

type detection struct {
	Score      int                  `json:"score"`
	Threshold  int                  `json:"threshold"`
	Captured   bool                 `json:"captured"`
	Experience bool                 `json:"experience"`
	Cues       []string             `json:"cues"`
	Terms      []correction.Term    `json:"terms"`
	Ignored    []correction.Ignored `json:"ignored"`
	Lasting    bool                 `json:"lasting"`
}

func notesDetect(c *cli.Context) error {
	text, err := promptArgument(c)
	if err != nil {
		return err
	}
	prompt := correction.Prompt{Text: text, Previous: c.String("previous"), Rejected: c.Bool("rejected")}
	threshold := correction.DefaultThreshold
	if place, policy, err := policyHere(); err == nil {
		threshold = policy.Capture.Threshold
		earlier, err := notesOf(place.Repo).Recurrence(notes.Draft{Capture: notes.Capture{Text: text}})
		if err != nil {
			warn("look for earlier corrections: " + err.Error())
		}
		prompt.Repeats = earlier.Count
	}
	r := correction.Detect(prompt)
	d := detection{
		r.Score, threshold, r.Captured(threshold), r.Captured(threshold) && r.Experience,
		append([]string{}, r.Cues()...), append([]correction.Term{}, r.Terms...), append([]correction.Ignored{}, r.Ignored...), r.Lasting,
	}
	if c.Bool("json") {
		return writeJSON(c.App.Writer, d)
	}
	return d.print(c.App.Writer, text)
}

func (d detection) print(w io.Writer, text string) error {
	printer := newCapturePrinter(w)
	if err := printer.body(w, strings.TrimSpace(text)); err != nil {
		return err
	}
	fmt.Fprintln(w)
	quote := func(span correction.Span) string { return `"` + term.Line(text[span.Start:span.End], 40) + `"` }
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, ignored := range d.Ignored {
		fmt.Fprintf(table, "\tnot read\t%s\t%s\n", ignored.Reason, quote(ignored.Span))
	}
	sum := 0
	for _, t := range d.Terms {
		row := []string{fmt.Sprintf("%+4d", t.Weight), t.Name, string(t.Family)}
		var words []string
		for _, span := range t.Spans[:min(len(t.Spans), 3)] {
			words = append(words, quote(span))
		}
		if sum += t.Weight; len(words) > 0 {
			row = append(row, strings.Join(words, " "))
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	score := strconv.Itoa(d.Score)
	if sum != d.Score {
		score += fmt.Sprintf(" (%d, limited to 0–100)", sum)
	}
	verdict := printer.style.Yellow("not captured")
	if d.Captured {
		if verdict = printer.style.Green("captured"); !d.Experience {
			verdict += ", but too weak to export"
		}
		if d.Lasting {
			verdict += "\nit reads as a lasting lesson"
		} else {
			verdict += "\nit reads as a remark about one task"
		}
	}
	_, err := fmt.Fprintf(w, "score %s, threshold %d: %s\n", score, d.Threshold, verdict)
	return err
}
