package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wtguard/fixtures"
)

// withStableRule returns a guarded clone and a worktree of it, where npm is refused.
func withStableRule(s *fixtures.Sandbox, options ...string) (shop, cart string) {
	shop, cart = s.Init("shop", options...), s.Path("cart")
	s.Git(shop, "worktree", "add", "-q", "-b", "cart", cart)
	s.Must(shop, "wtguard", "install")
	s.Must(shop, "wtguard", "rules", "draft", "--directive", "Use pnpm, not npm.", "--id", "pnpm")
	s.Must(shop, "wtguard", "rules", "promote", "pnpm", "--yes")
	s.Must(shop, "wtguard", "rules", "promote", "pnpm", "--yes", "--force", "--reason", "agreed")
	return shop, cart
}

func TestEveryStateFileCutShort(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	shop, cart := withStableRule(s)
	session := s.Session("s1", cart)
	work := func() {
		t.Helper()
		if r := session.Try("Bash", "npm install zod"); r.Code != 2 || !strings.Contains(r.Stderr, "pnpm") {
			t.Errorf("the rule is not in force: %+v", r)
		}
		for _, r := range []fixtures.Result{
			session.Hook("SessionStart"),
			session.Hook("UserPromptSubmit", "prompt=no, use tabs, not spaces"),
			session.Try("Bash", "git worktree add ../more"),
			session.Try("Bash", "wtguard rules demote pnpm"),
			session.Hook("Stop"),
			s.Run(cart, "", "wtguard", "allow", "--reason", "docs", "docs"),
			s.Run(cart, "", "wtguard", "rules", "list"),
			s.Run(cart, "", "wtguard", "notes", "log"),
		} {
			if r.Code != 0 || strings.Contains(r.Stdout+r.Stderr, "JSON") {
				t.Errorf("got %+v", r)
			}
		}
	}
	work()
	for _, percent := range []int64{50, 0} {
		err := filepath.WalkDir(filepath.Join(shop, ".git", "wtguard"), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), "wtguard") { // the binary is no state
				return err
			}
			return os.Truncate(path, int64(len(s.Read(path)))*percent/100)
		})
		if err != nil {
			t.Fatal(err)
		}
		work()
		s.Must(cart, "wtguard", "notes", "verify")
	}
}

// failingGit returns a view in which one command of git finds the disk full.
func failingGit(t *testing.T, s *fixtures.Sandbox, command string) *fixtures.Sandbox {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	s.Write(s.Path("full", "git.txt"), `#!/bin/sh
case " $* " in *" `+command+` "*) echo "fatal: No space left on device" >&2; exit 128; esac
exec '`+git+`' "$@"`)
	s.Must(s.Path("full"), "install", "git.txt", "git")
	return s.WithEnv("PATH=" + s.Path("full") + string(os.PathListSeparator) + os.Getenv("PATH"))
}

func TestPromoteOnAFullDisk(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	shop, _ := withStableRule(s)
	for id, command := range map[string]string{"trees": "write-tree", "commits": "commit-tree", "refs": "update-ref"} {
		s.Must(shop, "wtguard", "rules", "draft", "--directive", "Mind the "+id+".", "--id", id)
		full := failingGit(t, s, command)
		if r := full.Run(shop, "", "wtguard", "rules", "promote", id, "--yes"); !strings.Contains(r.Stderr, "No space left") {
			t.Errorf("the cause is not named: %+v", r)
		}
		s.Must(shop, "wtguard", "rules", "list")
		if got := s.Git(shop, "log", "--format=%s", "--grep", id, "wtguard/policy"); got != "Promote the rule "+id+" to trial" {
			t.Errorf("the branch has %q", got)
		}
	}
}
