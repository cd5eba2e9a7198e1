package gemini

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
)

// The client has a folder for each one that it was started in. There, a session is
// chats/session-*.jsonl, and its subagents are in chats/SESSION/.
const chatsFolder = "chats"

// TranscriptFolder implements [agent.Transcripts].
func (a Agent) TranscriptFolder() string { return filepath.Join(a.ConfigDir(), "tmp") }

// Transcripts implements [agent.Transcripts].
func (a Agent) Transcripts(clone *agent.Clone) ([]agent.Transcript, error) {
	root := a.TranscriptFolder()
	projects, err := os.ReadDir(root)
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	var folders []string
	for _, project := range projects {
		if project.Type().IsRegular() {
			continue
		}
		folders = append(folders, filepath.Join(root, project.Name(), chatsFolder))
	}
	return clone.TranscriptsIn(a, folders...)
}

// Wrote knows the first line, and those that follow if that is damaged.
func (Agent) Wrote(line []byte) bool {
	has := func(field string) bool { return gjson.GetBytes(line, field).Exists() }
	return has("projectHash") || has("$set") || has("id") && has("content") && has("timestamp") && !has("sessionId")
}

// Start implements [agent.Transcripts].
func (Agent) Start(t agent.Transcript) (start agent.Moment, subagent bool) {
	r := newReader(t)
	return r.Start(t, r.read)
}

// Replay implements [agent.Transcripts].
func (Agent) Replay(t agent.Transcript, to agent.Visitor) error {
	r := newReader(t)
	return r.Play(t, to, r.read)
}

// reader reads a transcript. A message is written again, whole, each time that it changes.
// Lines that patch or rewind the history are passed over: what was done stays done.
type reader struct {
	agent.Playback
	folder  string   // for a subagent, it is named after the session
	message string   // the id of the last one from the model
	ended   []string // those of its calls that have been read
}

func newReader(t agent.Transcript) *reader {
	r := &reader{folder: filepath.Base(filepath.Dir(t.Path))}
	r.At.Session = strings.TrimSuffix(filepath.Base(t.Path), ".jsonl")
	r.Brief = func(start []byte) bool { // the second copy of a result
		return bytes.Contains(start[:512], []byte(`"content":[{"functionResponse"`)) || bytes.HasPrefix(start, []byte(`{"$`))
	}
	chats := filepath.Dir(t.Path)
	if r.Subagent = filepath.Base(filepath.Dir(chats)) == chatsFolder; r.Subagent {
		chats, r.At.Session = filepath.Dir(chats), r.folder
	}
	root, _ := os.ReadFile(filepath.Join(filepath.Dir(chats), ".project_root"))
	r.At.Dir = strings.TrimSpace(string(root))
	return r
}

func (r *reader) read(line gjson.Result) {
	r.SetTime(line.Get("timestamp").Str)
	switch line.Get("type").Str {
	case "":
		r.readHeader(line)
	case "user":
		r.readPrompt(line.Get("content"))
	case "gemini":
		r.readAnswer(line)
	case "info":
		if strings.Contains(agent.JoinTexts(line.Get("content")), "cancelled") {
			r.Interrupted()
		}
	}
}

func (r *reader) readHeader(header gjson.Result) {
	r.SetTime(header.Get("startTime").Str)
	if header.Get("kind").Str == "subagent" {
		r.Subagent, r.At.Session, r.At.Dir = true, r.folder, cmp.Or(r.At.Dir, header.Get("directories.0").Str)
	} else if !r.Subagent {
		r.At.Session = cmp.Or(header.Get("sessionId").Str, header.Get("$set.sessionId").Str, r.At.Session)
	}
}

func (r *reader) readPrompt(content gjson.Result) {
	text := content.Str
	for _, part := range content.Get("#.text").Array() { // joined as for a hook
		text += part.Str
	}
	if _, folders, ok := strings.Cut(text, "- **Workspace Directories:**\n  - "); ok && r.At.Dir == "" { // in a file that was copied away
		r.At.Dir, _, _ = strings.Cut(folders, "\n")
	}
	if text = typed(text); text != "" && !agent.IsEcho(text) {
		r.EndTurn()
		r.Typed("", text)
	}
}

func (r *reader) readAnswer(line gjson.Result) {
	if id := line.Get("id").Str; id != r.message {
		r.message, r.ended = id, nil
	}
	calls := line.Get("toolCalls").Array()
	if len(r.ended) == 0 {
		r.Said(agent.JoinTexts(line.Get("content")))
	}
	for _, call := range calls {
		id, status := call.Get("id").Str, call.Get("status").Str
		switch {
		case slices.Contains(r.ended, id):
		case status == "success", status == "error", status == "cancelled":
			r.ended = append(r.ended, strings.Clone(id))
			r.readCall(id, status, call)
		default:
			r.Called(id, agent.Call{}) // the turn goes on
		}
	}
}

func (r *reader) readCall(id, status string, record gjson.Result) {
	tool, shown := agent.Tool{Name: record.Get("name").Str, Input: record.Get("args"), Dir: r.At.Dir}, record.Get("resultDisplay")
	call := callOf(tool, cmp.Or(shown.Get("filePath").Str, tool.Input.Get("file_path").Str))
	r.Called(id, call)
	r.Overwrote(id, shown.Get("originalContent").Str)
	output := record.Get("result.0.functionResponse.response.output").Str
	if status == "success" {
		r.Ended(id, agent.CommandOutcome(call.RunsPrograms && commandFailed(output), output))
	} else {
		r.Ended(id, agent.Refused)
	}
	if status == "cancelled" {
		r.Interrupted()
	}
}

// clientOpenings start the texts that the client files as the person's.
var clientOpenings = []string{
	"<session_context>", "<state_snapshot>", "I ran the following shell command:", "System: Potential loop", "[System: ", "### [System Note",
}

// typed returns what the person typed of a prompt. The client puts the context of hooks
// around it, and the files that it mentions after it.
func typed(prompt string) string {
	for strings.HasPrefix(prompt, "<hook_context>") {
		_, prompt, _ = strings.Cut(prompt, "</hook_context>")
		prompt = strings.TrimLeft(prompt, "\n")
	}
	for _, addition := range []string{"<hook_context>", "\n--- Content from referenced files ---"} {
		prompt, _, _ = strings.Cut(prompt, addition)
	}
	if prompt == "Please continue." || slices.ContainsFunc(clientOpenings, func(opening string) bool { return strings.HasPrefix(prompt, opening) }) {
		return ""
	}
	return prompt
}

// message returns what the agent says in a line of a transcript.
func message(line []byte) string {
	if gjson.GetBytes(line, "type").Str != "gemini" {
		return ""
	}
	return agent.JoinTexts(gjson.GetBytes(line, "content"))
}
