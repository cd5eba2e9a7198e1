//go:build unix

package instructions_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"wtguard/cmd/internal/instructions"
	"wtguard/fixtures"
	"wtguard/gate"
	"wtguard/worktree"
)

func TestMain(m *testing.M) { fixtures.Isolate(m.Run) }

type repository struct {
	*fixtures.Sandbox
	tree *worktree.Tree
}

func newRepository(t *testing.T, files map[string]string) repository {
	t.Helper()
	s := fixtures.NewSandbox(t)
	place, err := worktree.Open(s.Init("shop"))
	if err != nil {
		t.Fatal(err)
	}
	for rel, content := range files {
		s.Write(place.Tree.Path(rel), content)
	}
	return repository{s, place.Tree}
}

func TestEachFileAndWordingCountsOnce(t *testing.T) {
	repo := newRepository(t, map[string]string{
		"AGENTS.md":                 "Never use npm. More is in @docs/style.md by @maria.\n\n`@docs/unread.md`",
		"GEMINI.md":                 "Never use npm.\n\nBe brief.",
		"docs/style.md":             "Keep it short. @../AGENTS.md",
		"docs/unread.md":            "Keep it long.",
		"web/CLAUDE.md":             "Use tabs.",
		".gitignore":                "CLAUDE.local.md\n.claude/\nbuild/\n",
		"CLAUDE.local.md":           "Use my port.",
		".claude/rules/a/team.md":   "Write tests.",
		".claude/rules/own.md":      gate.DirectiveMark + " -->\nNever use yarn.",
		"build/CLAUDE.md":           "Use spaces.",
		"../home/.claude/CLAUDE.md": "Always say hello.",
		"../home/memory/a.md":       "---\nmetadata:\n  type: feedback\n---\nSummaries stay short.\n\n**Why:** I never read them.",
		"../home/memory/b.md":       "---\ntype: project\n---\nAlways deploy on Friday.",
	})
	repo.Symlink("AGENTS.md", repo.tree.Path("CLAUDE.md"))
	repo.Write(filepath.Join(repo.Init("shop/other"), "CLAUDE.md"), "Use braces.")
	home := repo.tree.Path("../home")
	t.Setenv("HOME", home)

	found := instructions.Read(repo.tree, instructions.Personal{Files: []string{home + "/.claude/CLAUDE.md"}, MemoryFolders: []string{home + "/memory", home + "/none"}})
	var got []string
	for _, r := range found.Rules {
		got = append(got, fmt.Sprint(r.Source, " ", r.Personal, " ", r.Directive))
	}
	want := []string{
		"AGENTS.md false Never use npm.", "docs/style.md false Keep it short.", "GEMINI.md false Be brief.",
		".claude/rules/a/team.md false Write tests.", "web/CLAUDE.md false In web/: Use tabs.", "CLAUDE.local.md true Use my port.",
		"~/.claude/CLAUDE.md true Always say hello.", "~/memory/a.md true Summaries stay short.",
	}
	if !slices.Equal(got, want) || len(found.Files) != 8 || len(found.Unreadable) > 0 {
		t.Errorf("got %v, %v:\n%s", found.Files, found.Unreadable, strings.Join(got, "\n"))
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	repo := newRepository(t, map[string]string{
		"CLAUDE.md":     "Be brief.\n\n@../secret.md @out/secret.md @~/secret.md @gone.md @.git/note.md",
		"../secret.md":  "Never tell.",
		".git/note.md":  "Never tell.",
		"big/CLAUDE.md": strings.Repeat("Never tell. ", 100_000),
		"bin/CLAUDE.md": "\x00\x01",
	})
	repo.Symlink("..", repo.tree.Path("out"))
	repo.Symlink("../secret.md", repo.tree.Path("GEMINI.md"))
	repo.Symlink(".cursorrules", repo.tree.Path(".cursorrules"))
	if err := syscall.Mkfifo(repo.tree.Path("AGENTS.md"), 0o600); err != nil {
		t.Fatal(err)
	}
	found := instructions.Read(repo.tree, instructions.Personal{})
	var named []string
	for _, err := range found.Unreadable {
		name, _, _ := strings.Cut(err.Error(), ":")
		named = append(named, name)
	}
	want := strings.Fields("../secret.md out/secret.md ~/secret.md gone.md .git/note.md AGENTS.md GEMINI.md .cursorrules big/CLAUDE.md bin/CLAUDE.md")
	if len(found.Rules) != 1 || !slices.Equal(named, want) {
		t.Errorf("got %q and %q", listed(found.Rules), found.Unreadable)
	}
}

func TestARuleDatesFromWhenItsWordsWereWritten(t *testing.T) {
	repo := newRepository(t, nil)
	for _, c := range []struct{ day, file, text string }{
		{"2026-01-01", "AGENTS.md", "* Never use\n  [npm](https://example.com)\n\nDon't force push.\n\n`make check`\n"},
		{"2026-01-02", "AGENTS.md", "## Before each commit\n```\nmake check\n```\n"},
		{"2026-01-03", "CLAUDE.md", "Never use npm.\n\nBefore each commit:\n```\nmake check\n```\nOr `make ci`.\n\nNever force push.\n"},
	} {
		repo.WithEnv("GIT_AUTHOR_DATE="+c.day+"T12:00:00Z").Commit(repo.tree.Root, c.file, c.text)
	}
	repo.Remove(repo.tree.Path("AGENTS.md"))
	repo.Write(repo.tree.Path("GEMINI.md"), "Never use yarn.")
	rules := instructions.Read(repo.tree, instructions.Personal{}).Rules
	instructions.Date(repo.tree, rules)
	var got []string
	for _, r := range rules {
		got = append(got, r.Since.UTC().Format("2006-01-02"))
	}
	if want := []string{"2026-01-01", "2026-01-02", "2026-01-03", "0001-01-01"}; !slices.Equal(got, want) {
		t.Errorf("got %q for %q", got, listed(rules))
	}
}
