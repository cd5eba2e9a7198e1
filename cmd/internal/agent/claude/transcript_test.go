package claude

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wtguard/cmd/internal/agent"
	"wtguard/fixtures"
	"wtguard/worktree"
)

// replayed describes what a transcript holds, a line for each thing.
func replayed(t *testing.T, path string) (prompts, calls []string) {
	t.Helper()
	err := Agent{}.Replay(agent.Transcript{Path: path}, agent.Visitor{
		Prompt: func(p agent.Prompt) error {
			prompts = append(prompts, fmt.Sprintf("%.8s|%v|%.40s", p.ID, p.Rejected, p.Text))
			return nil
		},
		ToolCall: func(c agent.ToolCall) error {
			if c.Action.Edit != nil {
				c.Action.Command = c.Action.Edit.Path
			}
			calls = append(calls, c.Action.Tool+" "+c.Action.Command)
			return nil
		},
		Damaged: func(line int, _ error) { prompts = append(prompts, fmt.Sprint("damaged ", line)) },
	})
	if err != nil {
		t.Fatal(err)
	}
	return prompts, calls
}

func TestReplayOfARealTranscript(t *testing.T) {
	prompts, calls := replayed(t, filepath.Join(fixtures.Dir(), "payloads", "transcript.jsonl"))
	want := []string{
		"d9761950|false|first typed prompt SCRIPT:a", "0857e855|false|write it SCRIPT:rej", "0857e855|true|no, use tabs not spaces",
		"747d4c15|false|wait SCRIPT:intr", "60c402b5|false|slow SCRIPT:q", "|false|typed mid-turn: stop doing that",
		"57380b67|false|bg SCRIPT:bg", "b2c6b17a|false|enter SCRIPT:ew",
	}
	if !slices.Equal(prompts, want) {
		t.Errorf("prompts: got %q", prompts)
	}
	if len(calls) != 8 || calls[2] != "Write /home/dev/repo/r.txt" {
		t.Errorf("calls: got %q", calls)
	}
}

func TestReplayHearsOnlyThePerson(t *testing.T) {
	box := fixtures.NewSandbox(t)
	box.Write(box.Path("s.jsonl"), strings.Join([]string{
		bom + `{"type":"user","message":{"content":"from an older client"}}` + "\r",
		`{"type":"user","message":{"content":[{"type":"text","text":"<ide_opened_file>a.go</ide_opened_file>"},{"type":"image"},{"type":"text","text":"with a picture"}]}}`,
		`{"type":"user","isSidechain":true,"message":{"content":"to a subagent"}}`,
		`{"type":"user","isCompactSummary":true,"message":{"content":"a summary"}}`,
		`{"type":"user","message":{"content":"torn{"type":"user"}`,
		``,
		`{"type":"attachment","attachment":{"type":"queued_command","commandMode":"task-notification","prompt":"from a task"}}`,
		`{"type":"user","message":{"content":[{"type":"tool_result","is_error":true,"content":"grep: the user said:\nno"}]}}`,
		`[1]`,
		`{"type":"user","promptSource":"sdk","message":{"content":"last, with no newline"}}`,
	}, "\n"))
	got, _ := replayed(t, box.Path("s.jsonl"))
	want := []string{"|false|from an older client", "|false|with a picture", "damaged 5", "damaged 9", "|false|last, with no newline"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLastAgentMessage(t *testing.T) {
	box := fixtures.NewSandbox(t)
	said := func(text string) string {
		return `{"type":"assistant","message":{"content":[{"type":"text","text":"` + text + `"}]}}` + "\n"
	}
	result := `{"type":"user","message":{"content":[{"type":"tool_result","content":"` + strings.Repeat("x", 200<<10) + `"}]}}` + "\n"
	for content, want := range map[string]string{
		"":                                      "",
		said("first") + said("Shall I?"):        "Shall I?",
		said("Shall I?") + result:               "Shall I?",
		said("Shall I?") + said("torn")[:60]:    "Shall I?",
		said("far") + strings.Repeat(result, 6): "",
	} {
		box.Write(box.Path("s.jsonl"), content)
		if got := conversation(nil, &locator{transcript: box.Path("s.jsonl")}).Last(); got != want {
			t.Errorf("%.60q: got %q, want %q", content, got, want)
		}
	}
}

func TestTranscriptsAreThisRepositorysOnly(t *testing.T) {
	shop := fixtures.NewShop(t)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(shop.Home, ".claude"))
	pruned, deleted := shop.Path("shop-done"), shop.Path("far", "away")
	shop.Git(shop.Main, "worktree", "add", "-qb", "done", pruned)
	shop.Git(shop.Main, "worktree", "remove", pruned)
	shop.Git(shop.Main, "worktree", "add", "-q", "--detach", deleted)
	shop.Remove(deleted)
	shop.Mkdir(filepath.Join(shop.Main, ".git", "wtguard", "sessions", "ours-hooked"))

	var want []string
	for _, s := range []struct{ name, dir, branch string }{
		{"ours-main", shop.Main, "main"},
		{"ours-subfolder", filepath.Join(shop.Main, "src"), "main"},
		{"ours-sibling", shop.Sib, "feat-sib"},
		{"ours-removed", filepath.Join(shop.Main, ".claude", "worktrees", "gone"), "gone"},
		{"ours-pruned", pruned, "done"},
		{"ours-deleted", deleted, "HEAD"},
		{"ours-hooked", shop.Path("anywhere"), "main"},
		{"ours-main/subagents/agent-1", shop.Main, "main"},
		{"longer-name", shop.Init("shop-api"), "feat-a"},
		{"same-folder", shop.Init("shop-src"), "main"},
		{"same-folder-gone", shop.Path("shop.sib"), "main"},
		{"nested-clone", shop.Init("shop/build/lib"), "main"},
		{"deleted-project", shop.Path("shop-old"), "main"},
		{"no-repository", shop.Out, ""},
	} {
		path := filepath.Join(shop.ProjectFolder(s.dir), s.name+".jsonl")
		shop.Write(path, fmt.Sprintf("{\"type\":\"summary\"}\n{\"sessionId\":%q,\"cwd\":%q,\"gitBranch\":%q}\n", s.name, s.dir, s.branch))
		if strings.HasPrefix(s.name, "ours") {
			want = append(want, path)
		}
	}
	found, err := Agent{}.Transcripts(agent.CloneOf(worktree.Locate(shop.A).Repo))
	var got []string
	for _, transcript := range found {
		got = append(got, transcript.Path)
	}
	slices.Sort(got)
	if slices.Sort(want); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestAReplayOfCallsKeepsWhatFollowsALongResult(t *testing.T) {
	box := fixtures.NewSandbox(t)
	var text strings.Builder
	for i, output := range []string{`a\\`, `\"`, `\\\"`, "語"} {
		for _, size := range []int{5000, 100_000} {
			fmt.Fprintf(&text, `{"type":"assistant","message":{"content":[{"type":"tool_use","id":"%d-%d","name":"Bash","input":{"command":"make"}}]}}`+"\n", i, size)
			fmt.Fprintf(&text, `{"type":"user","message":{"content":[{"type":"tool_result","content":"Exit code 1%s","is_error":true,"tool_use_id":"%d-%d"}]}}`+"\n",
				strings.Repeat(output, size), i, size)
		}
	}
	box.Write(box.Path("s.jsonl"), text.String())
	var outcomes []agent.Outcome
	err := Agent{}.Replay(agent.Transcript{Path: box.Path("s.jsonl")}, agent.Visitor{ToolCall: func(c agent.ToolCall) error {
		outcomes = append(outcomes, c.Outcome)
		return nil
	}})
	if err != nil || !slices.Equal(outcomes, slices.Repeat([]agent.Outcome{agent.Failed}, 8)) {
		t.Errorf("got %v, %v", outcomes, err)
	}
}
