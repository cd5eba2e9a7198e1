package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/capture"
	"wtguard/cmd/internal/term"
)

func notesImportCommand() *cli.Command {
	return &cli.Command{
		Name:  "import",
		Usage: "capture the corrections in this repository's past agent sessions",
		Description: "It is safe to run again: a prompt that is stored, or was forgotten, is not added.\n" +
			"Name transcripts or their folders for sessions that it cannot tell are this\nrepository's, as after a move.",
		ArgsUsage: "[PATH...]",
		Action:    notesImport,
	}
}

func notesImport(c *cli.Context) error {
	place, policy, err := policyHere()
	if err != nil {
		return err
	}
	transcripts, unreadable := all.Transcripts(place.Repo, c.Args().Slice())
	if len(transcripts) == 0 && unreadable == nil && !c.Args().Present() {
		warn("found no transcripts of this repository in " + strings.Join(all.TranscriptFolders(), " or ") +
			"\n  if they are elsewhere: wtguard notes import PATH")
	}
	var progress term.Progress
	store := notesOf(place.Repo)
	store.Refresh()
	result, err := capture.Import{
		Repo: place.Repo, Store: store, Threshold: policy.Capture.Threshold,
		Warn: func(message string) { progress.Done(); warn(message) },
		Progress: func(percent, found int) {
			progress.Show(fmt.Sprintf("reading %s: %d%%, %s", term.Quantity(len(transcripts), "transcript"), percent, term.Quantity(found, "correction")))
		},
	}.Run(transcripts)
	progress.Done()
	if err != nil {
		return fmt.Errorf("import stopped after %s: %w", term.Quantity(result.Added, "new capture"), err)
	}
	fmt.Fprintf(c.App.Writer, "read %s in %s: %s", term.Quantity(result.Prompts, "prompt"),
		term.Quantity(len(transcripts), "transcript"), term.Quantity(result.Added, "new capture"))
	if result.Known > 0 {
		fmt.Fprintf(c.App.Writer, ", %d known already", result.Known)
	}
	fmt.Fprintln(c.App.Writer)
	return errors.Join(unreadable, result.Unreadable)
}
