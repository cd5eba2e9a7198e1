package command

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/notes"
	"wtguard/worktree"
)

func notesCommands() []*cli.Command {
	return []*cli.Command{{
		Name:   "notes",
		Usage:  "list, share and delete the corrections captured from your prompts",
		Before: limitMemory,
		Subcommands: []*cli.Command{
			notesLogCommand(), notesShowCommand(), notesAddCommand(), notesDetectCommand(), notesPatternsCommand(),
			notesImportCommand(), notesExportCommand(), notesSyncCommand(), notesForgetCommand(), notesVerifyCommand(),
		},
	}}
}

// limitMemory has the collector work harder, rather than double the heap, in the
// commands that hold a whole store.
func limitMemory(*cli.Context) error {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(200 << 20)
	}
	return nil
}

// notesOf returns a clone's store, which says each of its troubles once.
func notesOf(repo *worktree.Repo) *notes.Store {
	said := map[string]bool{}
	return notes.Open(repo.CommonDir, func(err error) {
		if message := err.Error(); !said[message] {
			said[message] = true
			warn(message)
		}
	})
}

// notesHere returns the store of the clone that the command runs in, up to
// date with its notes ref.
func notesHere() (worktree.Place, *notes.Store, error) {
	place, err := here()
	if err != nil {
		return place, nil, err
	}
	catchUp(place.Repo)
	store := notesOf(place.Repo)
	store.Refresh()
	return place, store, nil
}

// promptArgument returns the arguments as one text, or standard input for "-".
func promptArgument(c *cli.Context) (string, error) {
	text := strings.Join(c.Args().Slice(), " ")
	if text == "-" {
		data, err := io.ReadAll(io.LimitReader(os.Stdin, notes.MaxPrompt+1))
		if err != nil {
			return "", fmt.Errorf("read standard input: %w", err)
		}
		text = string(data)
	}
	if strings.TrimSpace(text) == "" {
		return "", usageErrorf(c, "give the TEXT, or - to read it from standard input")
	}
	return text, nil
}
