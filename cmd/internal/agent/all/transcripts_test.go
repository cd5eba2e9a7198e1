package all

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wtguard/cmd/internal/agent"
	"wtguard/fixtures"
	"wtguard/worktree"
)

// The transcripts in each adapter's testdata were written by the real client, for a
// scripted model. Paths were changed, and bulky lines and fields left out. Beside each,
// a .txt file says what a replay has to find. The hook in these sessions was not wtguard,
// so in Gemini's its reason for another turn cannot be told from a prompt.
func recorded(t *testing.T) []string {
	t.Helper()
	paths, _ := filepath.Glob("../*/testdata/*.jsonl")
	if len(paths) == 0 {
		t.Fatal("found no recorded transcripts")
	}
	return paths
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func open(t *testing.T, path string) agent.Transcript {
	t.Helper()
	found, err := Transcripts(nil, []string{path})
	if err != nil || len(found) != 1 {
		t.Fatalf("found %v: %v", found, err)
	}
	return found[0]
}

// copyOf returns a transcript with this text, in a place that says nothing about it.
func copyOf(t *testing.T, text string) agent.Transcript {
	t.Helper()
	path := filepath.Join(t.TempDir(), "copy.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return open(t, path)
}

// replayed returns a line for each thing that a replay finds, and counts the damaged lines.
func replayed(t *testing.T, transcript agent.Transcript) (found string, damaged int) {
	t.Helper()
	var out strings.Builder
	err := transcript.Replay(agent.Visitor{
		Prompt: func(p agent.Prompt) error {
			fmt.Fprintf(&out, "%s %q after %q\n", map[bool]string{false: "typed", true: "rejected with"}[p.Rejected], p.Text, p.Previous)
			return nil
		},
		ToolCall: func(c agent.ToolCall) error {
			fmt.Fprintln(&out, []string{"ok", "failed", "refused"}[c.Outcome], describe(c))
			return nil
		},
		TurnEnd: func(agent.Moment) error { out.WriteString("turn ends\n"); return nil },
		Damaged: func(int, error) { damaged++ },
	})
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), damaged
}

func describe(c agent.ToolCall) string {
	switch a, edit := c.Action, c.Action.Edit; {
	case a.Command != "":
		return fmt.Sprintf("%s %q in %s", a.Tool, a.Command, a.Dir)
	case edit == nil:
		return a.Tool
	case edit.Remove:
		return "removal of " + edit.Path
	case len(edit.Replacements) > 0:
		return fmt.Sprintf("%s %s %q to %q", a.Tool, edit.Path, edit.Replacements[0].Old, edit.Replacements[0].New)
	default:
		return fmt.Sprintf("%s %s %q", a.Tool, edit.Path, edit.Text)
	}
}

func expected(t *testing.T, path string) string {
	t.Helper()
	return read(t, strings.TrimSuffix(path, ".jsonl")+".txt")
}

func TestRecordedTranscripts(t *testing.T) {
	for _, path := range recorded(t) {
		transcript := open(t, path)
		if id := transcript.Reader.Profile().ID; id != filepath.Base(filepath.Dir(filepath.Dir(path))) {
			t.Errorf("%s is taken for a transcript of %s", path, id)
		}
		got, damaged := replayed(t, transcript)
		if got != expected(t, path) || damaged > 0 {
			t.Errorf("%s has %d damaged lines, and:\n%s", path, damaged, got)
		}
	}
}

func TestASubagentBelongsToItsParentsSession(t *testing.T) {
	for parent, child := range map[string]string{"session": "subagent", "background": "forked", "session-0.120": "subagent-0.120"} {
		sessions := agent.PastSessions([]agent.Transcript{open(t, "../codex/testdata/"+parent+".jsonl"), open(t, "../codex/testdata/"+child+".jsonl")})
		if len(sessions) != 1 || sessions[0].Start.Dir != "/home/dev/topic" {
			t.Errorf("%s and %s make %d sessions, the first from %v", parent, child, len(sessions), sessions[0].Start)
		}
	}
}

func TestDamagedAndHugeLinesHideNothingElse(t *testing.T) {
	huge := strings.Repeat(`x\n`, 3<<20)
	for _, path := range recorded(t) {
		lines := slices.Collect(strings.Lines(read(t, path)))
		var text strings.Builder
		text.WriteString("\uFEFF")
		for i, line := range lines {
			if i == len(lines)/2 && strings.HasSuffix(path, "/session.jsonl") {
				line = `{"padding":"` + huge + `",` + line[1:]
			}
			text.WriteString(line[:min(200, len(line)/2)] + "\n\n" + strings.TrimSuffix(line, "\n") + "\r\n")
		}
		if got, damaged := replayed(t, copyOf(t, text.String())); got != expected(t, path) || damaged != len(lines) {
			t.Errorf("%s has %d of %d lines damaged, and:\n%s", path, damaged, len(lines), got)
		}
		if headless := copyOf(t, lines[0][:40]+"\n"+strings.Join(lines[1:], "")); headless.Reader != open(t, path).Reader {
			t.Errorf("without its first line, %s is taken for a transcript of %s", path, headless.Reader.Profile().ID)
		}
	}
}

func TestAVisitorsErrorEndsTheReplay(t *testing.T) {
	stop := errors.New("stop")
	for _, id := range []string{"codex", "gemini", "copilot"} {
		visits := 0
		err := open(t, "../"+id+"/testdata/session.jsonl").Replay(agent.Visitor{ToolCall: func(agent.ToolCall) error { visits++; return stop }})
		if !errors.Is(err, stop) || visits != 1 {
			t.Errorf("%s: %v after %d visits", id, err, visits)
		}
	}
}

// These take a person at a terminal, or a long wait. The lines follow the clients' sources
// and schemas.
func TestWhatAScriptedSessionDoesNotShow(t *testing.T) {
	const (
		codex   = `{"type":"session_meta","payload":{"id":"s","cwd":"/shop"}}` + "\n"
		gemini  = `{"sessionId":"s","projectHash":"0","kind":"main"}` + "\n"
		copilot = `{"type":"session.start","data":{"sessionId":"s","context":{"cwd":"/shop"}}}` + "\n"
	)
	for name, c := range map[string]struct{ text, want string }{
		"Codex waits for a slow command": {codex + `
{"type":"response_item","payload":{"type":"function_call","name":"exec_command","call_id":"1","arguments":"{\"cmd\":\"pytest\"}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"Process running with session ID 7\nOutput:\nExit code: 0"}}
{"type":"response_item","payload":{"type":"function_call","name":"write_stdin","call_id":"2","arguments":"{\"session_id\":7}"}}
{"type":"response_item","payload":{"type":"function_call_output","call_id":"2","output":"Process exited with code 1\nOutput:\n"}}
{"type":"event_msg","payload":{"type":"turn_aborted"}}`,
			"failed Bash \"pytest\" in /shop\nok write_stdin\n"},
		"Codex runs the person's own command, and changes files from JavaScript": {codex + `
{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"1","source":"user_shell","command":["ls"]}}}
{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"FileChange","id":"exec-2","status":"declined","changes":{"/shop/a":{"type":"update","unified_diff":"@@ -1 +1 @@\n-a\n+b\n","move_path":"/shop/b"},"/shop/c":{"type":"delete"}}}}}`,
			"refused removal of /shop/a\nrefused Edit /shop/b \"a\" to \"b\"\nrefused removal of /shop/c\n"},
		"Gemini files its own texts as the person's": {gemini + `
{"id":"1","type":"user","content":[{"text":"I ran the following shell command:\nno, wrong"}]}
{"id":"2","type":"user","content":[{"text":"<state_snapshot>No, wrong.</state_snapshot>"}]}
{"id":"3","type":"user","content":[{"text":"Please continue."}]}
{"id":"4","type":"user","content":[{"text":` + fmt.Sprintf("%q", agent.MarkEcho("No, wrong.")) + `},{"text":"<hook_context>x</hook_context>"}]}
{"id":"5","type":"user","content":[{"text":"See @a"},{"text":"\n--- Content from referenced files ---"},{"text":"secret"}]}`,
			"typed \"See @a\" after \"\"\n"},
		"Gemini is interrupted": {gemini + `
{"id":"1","type":"gemini","content":"Hm.","toolCalls":[{"id":"a","name":"write_file","args":{"file_path":"/a"},"status":"cancelled"}]}
{"id":"2","type":"user","content":"No."}`,
			"refused Write /a \"\"\ntyped \"No.\" after \"Hm.\"\n"},
		"Copilot moves, is steered and is told no": {copilot + `
{"type":"session.context_changed","data":{"cwd":"/cart"}}
{"type":"user.message","data":{"content":"No, wrong.","source":"skill-pdf"}}
{"type":"user.message","data":{"content":"No, go on.","isAutopilotContinuation":true}}
{"type":"tool.execution_start","data":{"toolCallId":"1","toolName":"bash","arguments":{"command":"npm i"}}}
{"type":"permission.completed","data":{"result":{"kind":"denied-interactively-by-user","feedback":"Use pnpm."}}}
{"type":"tool.execution_complete","data":{"toolCallId":"1","success":false}}
{"type":"user.message","data":{"content":"Be quick.","delivery":"steering"}}
{"type":"abort","data":{"reason":"user_initiated"}}`,
			"rejected with \"Use pnpm.\" after \"\"\nrefused Bash \"npm i\" in /cart\ntyped \"Be quick.\" after \"\"\n"},
	} {
		if got, damaged := replayed(t, copyOf(t, c.text)); got != c.want || damaged > 0 {
			t.Errorf("%s: %d damaged lines, and:\n%s", name, damaged, got)
		}
	}
}

func TestOnlyThisClonesSessionsAreFound(t *testing.T) {
	shop := fixtures.NewShop(t)
	for _, variable := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"} {
		t.Setenv(variable, shop.Path(variable))
	}
	const geminiSession = "b4fa2816-c3fe-444d-aef4-5b4c9693f2fa"
	for name, dir := range map[string]string{"ours": shop.Sib, "theirs": shop.Init("shop-api")} {
		shop.Write(shop.Path("GEMINI_CLI_HOME/.gemini/tmp", name, ".project_root"), dir)
		for from, to := range map[string]string{
			"codex/testdata/session":   "CODEX_HOME/sessions/2026/01/02/rollout-%s",
			"codex/testdata/subagent":  "CODEX_HOME/archived_sessions/rollout-%s",
			"gemini/testdata/session":  "GEMINI_CLI_HOME/.gemini/tmp/%s/chats/session-1",
			"gemini/testdata/subagent": "GEMINI_CLI_HOME/.gemini/tmp/%s/chats/" + geminiSession + "/1",
			"copilot/testdata/session": "COPILOT_HOME/session-state/%s/events",
		} {
			shop.Write(shop.Path(fmt.Sprintf(to, name)+".jsonl"), strings.ReplaceAll(read(t, "../"+from+".jsonl"), "/home/dev/topic", filepath.ToSlash(dir)))
		}
	}
	found, err := Transcripts(worktree.Locate(shop.Main).Repo, nil)
	foreign := slices.ContainsFunc(found, func(t agent.Transcript) bool { return strings.Contains(t.Path, "theirs") })
	if sessions := agent.PastSessions(found); err != nil || foreign || len(found) != 5 || len(sessions) != 3 {
		t.Errorf("found %d sessions in %v: %v", len(sessions), found, err)
	}
}

func TestCodexHookLearnsOfAFailureFromTheTranscript(t *testing.T) {
	codex, _ := Find("codex")
	for id, want := range map[string]bool{"toolu_J3Q2FP3W_4": true, "toolu_J3Q2FP3W_7": false, "unknown": false} {
		payload, _ := agent.ReadPayload(strings.NewReader(`{"tool_name": "Bash", "tool_input": {"command": "make"}, "tool_use_id": "` + id +
			`", "transcript_path": "../codex/testdata/session.jsonl"}`))
		if got := codex.Decode("PostToolUse", payload).Call.Failed; got != want {
			t.Errorf("%s: failed is %v", id, got)
		}
	}
}

func FuzzReplay(f *testing.F) {
	paths, _ := filepath.Glob("../*/testdata/*.jsonl")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		transcript := copyOf(t, text)
		if _, damaged := replayed(t, transcript); damaged > strings.Count(text, "\n")+1 {
			t.Errorf("%d lines are damaged", damaged)
		}
		if sessions := agent.PastSessions([]agent.Transcript{transcript}); len(sessions) != 1 {
			t.Errorf("it makes %d sessions", len(sessions))
		}
	})
}
