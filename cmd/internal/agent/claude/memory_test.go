package claude

import (
	"path/filepath"
	"strings"
	"testing"

	"wtguard/fixtures"
	"wtguard/worktree"
)

// The expected values are those of Claude Code 2.1.358 in the same layouts.
func TestMemoryFolders(t *testing.T) {
	box := fixtures.NewSandbox(t)
	t.Setenv("HOME", box.Home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	check := func(home, want string) {
		t.Helper()
		if got := (Agent{}).MemoryFolders(worktree.Locate(box.Path(home)).Tree)[0]; got != want {
			t.Errorf("in %s: got %s, want %s", home, got, want)
		}
	}
	of := func(project string) string { return filepath.Join(box.ProjectFolder(box.Path(project)), "memory") }

	repo := box.Init("r")
	box.Git(repo, "worktree", "add", "../linked")
	check("r", of("r"))
	check("linked", of("r"))
	for bare, project := range map[string]string{"b.git": "b.git", "c/.bare": "c/.bare", "d/.git": "d"} {
		box.Git(box.Root, "clone", "--bare", repo, bare)
		box.Git(box.Path(bare), "worktree", "add", box.Path("w"+bare[:1]))
		check("w"+bare[:1], of(project))
	}
	box.Git(box.Root, "clone", "--separate-git-dir", "apart", repo, "s")
	box.Git(box.Path("s"), "worktree", "add", "../sw")
	check("s", of("s"))
	check("sw", of("apart"))

	for _, setting := range [][3]string{ // each overrides those before it
		{"home/.claude/settings.json", "~/user/", box.Path("home/user")},
		{"linked/" + SharedSettings, box.Path("shared"), box.Path("shared")},
		{"r/" + LocalSettings, box.Path("local"), box.Path("local")},
		{"r/" + LocalSettings, "relative", of("r")},
	} {
		box.Write(box.Path(setting[0]), `{"autoMemoryDirectory": "`+setting[1]+`"}`)
		check("linked", setting[2])
	}
}

func TestCutProjectFolder(t *testing.T) {
	dir := "/tmp/memobs/w/" + strings.Repeat("l", 120) + "/é" + strings.Repeat("m", 100)
	if got, want := cutProjectFolder(dir), ProjectFolder(dir)[:200]+"-9litu9"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCleanMemory(t *testing.T) {
	for _, tt := range []struct{ note, clean, session string }{
		{"---\nname: n\nmetadata:\n  originSessionId: s1\n  modified: 1\n---\nmodified: yes\n", "---\nname: n\n---\nmodified: yes\n", "s1"},
		{"---\nname: \"n\"\nmetadata:\n  node_type: memory\n  type: user\n---\n", "---\nname: n\ntype: user\n---\n", ""},
		{"---\nmodified: never closed\n", "---\nmodified: never closed\n", ""},
	} {
		if clean, session := CleanMemory(tt.note); clean != tt.clean || session != tt.session {
			t.Errorf("%q: got %q and %q", tt.note, clean, session)
		}
	}
}
