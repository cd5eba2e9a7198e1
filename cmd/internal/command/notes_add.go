package command

import (
	"crypto/rand"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/notes"
)

func notesAddCommand() *cli.Command {
	return &cli.Command{
		Name:        "add",
		Usage:       "store a correction that the detector missed, and print its id",
		Description: "The text is redacted like any other. Each run counts as one more time that it came up.",
		ArgsUsage:   "TEXT | -",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      notesAdd,
	}
}

func notesAdd(c *cli.Context) error {
	text, err := promptArgument(c)
	if err != nil {
		return err
	}
	place, err := here()
	if err != nil {
		return err
	}
	draft := notes.Draft{
		Capture:  notes.Capture{Time: time.Now(), Text: text, Session: all.Shell().Session, Source: notes.FromCommand},
		PromptID: rand.Text(),
	}
	if place.Tree != nil {
		draft.Locate(place.Tree)
		draft.Commit = place.Tree.Git().Commit("HEAD")
	}
	draft.Judge(0, func() string { return "" }, nil)
	draft.Experience = true // a person says so
	store := notesOf(place.Repo)
	added, err := store.Add(draft)
	if err != nil {
		return fmt.Errorf("the correction was not stored: %w", err)
	}
	if !c.Bool("json") {
		_, err = fmt.Fprintln(c.App.Writer, added[0].ID)
		return err
	}
	record, err := store.Find(added[0].ID)
	if err != nil {
		return err
	}
	return writeRecordRow(c.App.Writer, record, nil)
}
