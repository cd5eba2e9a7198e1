package claude

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"wtguard/fixtures"
)

func TestRecordedToolCalls(t *testing.T) {
	for name, want := range map[string]string{
		"PreToolUse.Edit":         "/home/dev/sib/a.txt",
		"PreToolUse.Write":        "/home/dev/sib/new/n.go",
		"PreToolUse.NotebookEdit": "/home/dev/sib/n.ipynb",
		"PreToolUse.Bash":         "echo z > z.txt; echo hi",
		"PreToolUse.Monitor":      "echo x > mon.txt",
		"PreToolUse.Agent":        "",
	} {
		event, err := ReadEvent(bytes.NewReader(fixtures.Payload(t, name)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		action, err := event.Action()
		got := action.Command
		if action.Edit != nil {
			got = action.Edit.Path
		}
		if got != want || err != nil || event.Name != PreToolUse {
			t.Errorf("%s: got %q in %s, %v; want %q", name, got, event.Name, err, want)
		}
	}
}

func FuzzReadEvent(f *testing.F) {
	recorded, _ := filepath.Glob(filepath.Join(fixtures.Dir(), "payloads", "*.json"))
	for _, path := range recorded {
		f.Add(fixtures.Payload(f, strings.TrimSuffix(filepath.Base(path), ".json")))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		event, err := ReadEvent(bytes.NewReader(payload))
		if event == nil {
			t.Fatalf("no event, with error %v", err)
		}
		if action, err := event.Action(); err == nil && action.Edit != nil && action.Edit.Path == "" {
			t.Fatal("an edit without a path")
		}
	})
}

func TestIsProjectFolder(t *testing.T) {
	long := "/" + strings.Repeat("a", 250)
	for _, c := range []struct {
		folder, dir string
		want        bool
	}{
		{"-home-dev-repo--claude-worktrees-ew", "/home/dev/repo/.claude/worktrees/ew", true},
		{"-home-dev-repo", "/home/dev/repo2", false},
		{"-gr--e---", "/größe/😀", true},
		{"-" + strings.Repeat("a", 199) + "-1x2y3z", long, true},
	} {
		if got := IsProjectFolder(c.folder, c.dir); got != c.want {
			t.Errorf("IsProjectFolder(%q, %q) = %v", c.folder, c.dir, got)
		}
	}
}
