//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"wtguard/fixtures"
)

func TestSecondUserOfASharedRepository(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can act as another user")
	}
	t.Parallel()
	s := fixtures.NewSandbox(t)
	shop, cart := withStableRule(s, "--shared=group")
	s.Write(filepath.Join(s.ProjectFolder(shop), "memory", "MEMORY.md"), "- a note\n")
	session := s.Session("s1", cart)
	session.Hook("SessionStart")
	session.Try("Bash", "npm install zod")
	s.Must(cart, "wtguard", "notes", "add", "no, use tabs")

	home := s.Path("second")
	s.Write(filepath.Join(home, ".gitconfig"), "[safe]\ndirectory = *\n")
	s.Must(s.Root, "sh", "-c", `install "$(command -v wtguard)" second/wtguard && chown -R 65534 second && chmod 755 . ..`)
	run := func(stdin string, args ...string) string {
		cmd := s.WithEnv("HOME="+home, "GIT_CONFIG_GLOBAL="+filepath.Join(home, ".gitconfig")).Command(cart, filepath.Join(home, "wtguard"), args...)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534, Groups: []uint32{uint32(os.Getgid())}}}
		cmd.Stdin = strings.NewReader(stdin)
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Fatalf("%s: %v", args, err)
		}
		return string(out)
	}
	second := func(stdin string, args ...string) {
		if out := run(stdin, args...); strings.Contains(strings.ToLower(out), "permission") {
			t.Fatalf("%s: %s", args, out)
		}
	}
	theirs := s.Session("s2", cart)
	transcript := "transcript_path=" + filepath.Join(home, ".claude", "projects", "cart", "s2.jsonl")
	// The first user's settings are not theirs to mend, and they hear that only once.
	if out := run(theirs.Payload("SessionStart", transcript), "hook", "SessionStart"); !strings.Contains(out, "run: wtguard install") {
		t.Errorf("the first session heard: %s", out)
	}
	second(theirs.Payload("SessionStart", transcript), "hook", "SessionStart")
	second(theirs.Payload("UserPromptSubmit", transcript, "prompt=no, use Sonnet, not Haiku"), "hook", "UserPromptSubmit")
	second(theirs.Payload("PreToolUse", fixtures.ToolFields("Bash", "npm ci")...), "hook", "PreToolUse")
	second("", "rules", "demote", "pnpm", "--yes")
	second("", "notes", "verify", "--repair")
	for _, c := range [][2]string{
		{s.Must(cart, "wtguard", "notes", "log"), "Sonnet"},
		{s.Git(shop, "log", "--format=%s", "main..wtguard/policy"), "Demote the rule pnpm to trial"},
		{s.Read(filepath.Join(shop, ".git", "wtguard", "audit.jsonl")), `"session":"s2"`},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("no %q in:\n%s", c[1], c[0])
		}
	}
	if info, err := os.Stat(filepath.Join(shop, ".git", "wtguard", "memory")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the copies of memory are not private: %v, %v", info, err)
	}
}
