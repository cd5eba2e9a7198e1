package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/hook"
	"wtguard/cmd/internal/term"
	"wtguard/notes/memory"
)

func memoryCommands() []*cli.Command {
	return []*cli.Command{{
		Name:  "memory",
		Usage: "show the size and history of the agent memory that sessions share",
		Subcommands: []*cli.Command{{
			Name:   "status",
			Usage:  "show the memory's size against what the agent loads, broken links and likely duplicates",
			Flags:  []cli.Flag{jsonFlag()},
			Action: memoryStatus,
		}, memoryLogCommand()},
	}}
}

// memoryHere returns the memory of a session in the current directory, and
// whether saves to it are reviewed. If they are not, it says why.
func memoryHere() (watch *memory.Watch, reviewed bool, err error) {
	place, policy, err := policyHere()
	if err != nil {
		return nil, false, err
	}
	home := cmp.Or(place.Tree, place.Repo.Primary())
	if home == nil {
		return nil, false, withHints(errors.New("memory belongs to a worktree, and this is none"), "run it in one: wtguard -C DIR memory status")
	}
	switch {
	case config.For(place) == nil:
		warn("not installed in this repository; to have saves reviewed, run: wtguard install")
	case !policy.Memory.Enabled:
		warn("memory.enabled is false, so saves are not reviewed")
	default:
		reviewed = true
	}
	return hook.MemoryWatch(home, policy), reviewed, nil
}

func memoryStatus(c *cli.Context) error {
	watch, _, err := memoryHere()
	if err != nil {
		return err
	}
	status := watch.Status()
	var watched []string
	for i, root := range watch.Roots {
		if _, err := os.Stat(root.Dir); err == nil || i == 0 || root.Glob != "" {
			watched = append(watched, filepath.Join(root.Dir, root.Glob))
		}
	}
	if c.Bool("json") {
		return writeJSON(c.App.Writer, struct {
			Watched []string `json:"watched"`
			memory.Status
		}{watched, status})
	}
	printMemoryStatus(c.App.Writer, watched, status)
	return nil
}

func printMemoryStatus(w io.Writer, watched []string, status memory.Status) {
	const mostPairs = 20
	style := term.StyleFor(w)
	row := func(label, format string, args ...any) {
		fmt.Fprintf(w, "%s %s\n", style.Bold(fmt.Sprintf("%-10s", label)), term.Clean(fmt.Sprintf(format, args...)))
	}
	for _, path := range watched {
		row("watching", "%s", path)
	}
	if status.Files+len(status.Skipped) == 0 {
		row("files", "none yet")
		return
	}
	row("files", "%d, %.1f KB", status.Files, float64(status.Bytes)/1000)
	for _, index := range status.Indexes {
		if index.MaxLines > 0 {
			row("index", "%s: %d of %d lines, %d of %d characters", index.Name, index.Lines, index.MaxLines, index.Characters, index.MaxBytes)
		}
		for _, warning := range index.Warnings() {
			row("warning", "%s", warning)
		}
	}
	for _, file := range status.Skipped {
		row("skipped", "%s: %s", file.Name, file.Reason)
	}
	if len(status.Duplicates) == 0 {
		row("duplicates", "none likely")
	}
	for i, pair := range status.Duplicates {
		if i == mostPairs {
			row("duplicates", "%d more pairs; for all of them, add --json", len(status.Duplicates)-i)
			break
		}
		row("duplicates", "%s and %s (%.0f%% alike)", pair.Notes[0], pair.Notes[1], pair.Similarity*100)
	}
}
