package command

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

// spellings returns a line for each name of each command, and for each name of its flags.
func spellings(path string, flags []cli.Flag, commands []*cli.Command) []string {
	lines := []string{path}
	for _, flag := range flags {
		value := ""
		if flag.(cli.DocGenerationFlag).TakesValue() {
			value = " VALUE"
		}
		for _, name := range flag.Names() {
			lines = append(lines, path+" "+dashed(name)+value)
		}
	}
	for _, command := range commands {
		for _, name := range command.Names() {
			lines = append(lines, spellings(path+" "+name, command.Flags, command.Subcommands)...)
		}
	}
	return lines
}

func TestNoReleasedCommandOrFlagGoes(t *testing.T) {
	const list = "testdata/released.txt"
	data, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	app := newApp()
	released, present := strings.Split(strings.TrimSpace(string(data)), "\n"), spellings(app.Name, app.Flags, app.Commands)
	for _, line := range released {
		if !slices.Contains(present, line) {
			t.Errorf("scripts may rely on this, so it has to stay: %s", line)
		}
	}
	for _, line := range present {
		if !slices.Contains(released, line) {
			t.Errorf("add to %s: %s", list, line)
		}
	}
}
