package command

import (
	"bufio"
	"cmp"
	"encoding/json"

	"github.com/urfave/cli/v2"

	"wtguard/notes"
)

func notesExportCommand() *cli.Command {
	return &cli.Command{
		Name:  "export",
		Usage: "print the captures with their patterns and rules, as JSON Lines",
		Description: "Short messages with only one weak cue are left out.\n" +
			"Rows come in the order in which they reached this clone, so the id of the last\n" +
			"one is a cursor: with --after, the next run prints only what has arrived since.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "after", Usage: "start after the record `ID`"},
			&cli.BoolFlag{Name: "json", Hidden: true}, // as every listing takes it
		},
		Action: notesExport,
	}
}

// experienceLinks is what a row of the export has beside the record's fields.
type experienceLinks struct {
	Pattern      string `json:"pattern"`
	PatternCount int    `json:"pattern_count"`
	coverage
}

func notesExport(c *cli.Context) error {
	place, store, err := notesHere()
	if err != nil {
		return err
	}
	patterns, err := store.Patterns(notes.Filter{})
	if err != nil {
		return err
	}
	cover, links := ruleCoverage(place.Repo, store), map[string][]byte{}
	for _, p := range patterns {
		encoded, err := json.Marshal(experienceLinks{p.ID(), p.Count(), cover(p)})
		if err != nil {
			return err
		}
		for _, member := range p {
			links[member.Prompt()] = encoded
		}
	}
	w, caughtUp := bufio.NewWriter(c.App.Writer), false
	err = store.Arrivals(c.String("after"), func(capture notes.Capture, r notes.Record) error {
		link, grouped := links[capture.Prompt()]
		// What arrived while the patterns were worked out is for the next run.
		if caughtUp = caughtUp || !grouped; caughtUp || !capture.Experience {
			return nil
		}
		return writeRecordRow(w, r, link)
	})
	return cmp.Or(err, w.Flush())
}
