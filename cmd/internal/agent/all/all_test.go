package all

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"wtguard/cmd/internal/agent"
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
		payload, err := agent.ReadPayload(bytes.NewReader(fixtures.Payload(t, name)))
		if err != nil || Sender(payload) != Default() {
			t.Fatalf("%s: from %s, %v", name, Sender(payload).Profile().ID, err)
		}
		event := Default().Decode("", payload)
		action := event.Call.Actions[0]
		got := action.Command
		if action.Edit != nil {
			got = action.Edit.Path
		}
		if got != want || event.Call.Unreadable != nil || event.Kind != agent.BeforeTool {
			t.Errorf("%s: got %q in %s, %v; want %q", name, got, event.Name, event.Call.Unreadable, want)
		}
	}
}

func TestEveryAgentCanBeAudited(t *testing.T) {
	if got, want := len(readers()), len(Agents()); got != want {
		t.Errorf("%d of %d agents read their transcripts", got, want)
	}
}

func FuzzDecode(f *testing.F) {
	recorded, _ := filepath.Glob(filepath.Join(fixtures.Dir(), "payloads", "*.json"))
	for _, path := range recorded {
		f.Add(fixtures.Payload(f, strings.TrimSuffix(filepath.Base(path), ".json")))
	}
	f.Add([]byte(`{"tool_name":"apply_patch","tool_input":"*** Update File: a\n*** Move to: b"}`))
	f.Add([]byte(`{"tool_name":"write_file","tool_input":{"file_path":"@"},"mcp_context":{}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		payload, _ := agent.ReadPayload(bytes.NewReader(data))
		for _, a := range Agents() {
			call := a.Decode("", payload).Call
			for _, action := range call.Actions {
				if call.Unreadable == nil && (action.Tool == "" || action.Edit != nil && action.Edit.Path == "") {
					t.Fatalf("%s: an action without a tool, or an edit without a path", a.Profile().ID)
				}
			}
		}
	})
}
