package main

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wtguard/fixtures"
)

// TestTeamHandlerInEveryShell runs the line that a team commits, in a teammate's clone.
func TestTeamHandlerInEveryShell(t *testing.T) {
	t.Parallel()
	box := fixtures.NewSandbox(t)
	first, clone := box.Init("first"), box.Path("clone")
	box.Must(first, "wtguard", "install", "--shared")
	box.Git(box.Root, "clone", "-q", first, clone)
	box.Git(clone, "merge", "-q", "origin/wtguard/policy")
	box.Git(clone, "update-ref", "refs/remotes/origin/main", "HEAD")
	line := gjson.Get(box.Read(filepath.Join(clone, ".claude/settings.json")), "hooks.PreToolUse.0.hooks.0.command").Str
	session := box.Session("s", clone)
	for name, flags := range map[string][]string{"bash": {"--posix", "-c"}, "zsh": {"-fc"}, "pwsh": {"-NoProfile", "-NonInteractive", "-Command"}} {
		t.Run(name, func(t *testing.T) {
			program, err := fixtures.Tool(name)
			if errors.Is(err, fixtures.ErrNoTools) {
				t.Skip(err)
			} else if err != nil {
				t.Fatal(err)
			}
			write := func(box *fixtures.Sandbox, path string) fixtures.Result {
				payload := session.Payload("PreToolUse", fixtures.ToolFields("Write", path)...)
				return box.Run(clone, payload, program, append(flags, line)...)
			}
			if r := write(box, filepath.Join(clone, "f")); r.Code != 2 || !strings.Contains(r.Stderr, "on protected branch main") {
				t.Errorf("a write into main: %+v", r)
			}
			if r := write(box, box.Path("f")); r != (fixtures.Result{}) {
				t.Errorf("a write outside: %+v", r)
			}
			if r := write(box.WithEnv("PATH=/usr/bin:/bin"), filepath.Join(clone, "f")); r != (fixtures.Result{}) {
				t.Errorf("without wtguard: %+v", r)
			}
		})
	}
}
