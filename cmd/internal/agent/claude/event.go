// Package claude speaks Claude Code's formats: hook payloads and replies,
// settings files and transcripts. What it hands on is neutral, so another
// agent needs only another package like this one.
package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/tidwall/gjson"
)

// EventName is the name of a hook event.
type EventName string

// The events that wtguard handles.
const (
	SessionStart       EventName = "SessionStart"
	SubagentStart      EventName = "SubagentStart"
	UserPromptSubmit   EventName = "UserPromptSubmit"
	PreToolUse         EventName = "PreToolUse"
	PostToolUse        EventName = "PostToolUse"
	PostToolUseFailure EventName = "PostToolUseFailure"
	PostToolBatch      EventName = "PostToolBatch"
	Stop               EventName = "Stop"
	SubagentStop       EventName = "SubagentStop"
	ConfigChange       EventName = "ConfigChange"
	SessionEnd         EventName = "SessionEnd" // which install does not register
)

// maxPayload is the size past which a payload is refused unread.
const maxPayload = 64 << 20

// ErrEmptyPayload means that nothing came on standard input.
var ErrEmptyPayload = errors.New("the hook payload is empty")

// Event is a hook payload. A field that the event or an older client does not
// send is empty.
type Event struct {
	Name       EventName
	Session    string
	Agent      string // set inside a subagent, which shares its parent's Session
	Transcript string
	Dir        string // the client's working directory: it drifts, and may be gone
	ProjectDir string // CLAUDE_PROJECT_DIR
	PromptID   string

	Prompt      string // UserPromptSubmit
	Source      string // SessionStart: startup, resume, clear or compact
	File        string // ConfigChange
	LastMessage string // Stop and SubagentStop
	StopActive  bool   // this turn exists because a Stop hook blocked

	Tool      string // the tool events
	ToolUseID string

	permissionMode string
	input          gjson.Result
	response       gjson.Result
	batch          gjson.Result
}

// ReadEvent reads a payload. With an error it still returns the event's name,
// if that much can be made out.
func ReadEvent(r io.Reader) (*Event, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxPayload+1))
	data = bytes.TrimPrefix(data, []byte(bom))
	switch {
	case err != nil:
		err = fmt.Errorf("read the hook payload: %w", err)
	case len(data) > maxPayload:
		_, _ = io.Copy(io.Discard, r) // the client takes a broken pipe for a failed hook
		err = errors.New("the hook payload is larger than 64 MiB")
	case len(bytes.TrimSpace(data)) == 0:
		err = ErrEmptyPayload
	case !json.Valid(data): // unlike gjson's check, it bounds the nesting
		err = errors.New("the hook payload is not valid JSON; it may have been cut short")
	case bytes.TrimSpace(data)[0] != '{':
		err = errors.New("the hook payload is not a JSON object")
	}
	if err != nil {
		return &Event{Name: EventName(gjson.GetBytes(data, "hook_event_name").Str)}, err
	}
	e := &Event{ProjectDir: os.Getenv("CLAUDE_PROJECT_DIR")}
	gjson.ParseBytes(data).ForEach(func(key, value gjson.Result) bool {
		e.set(key.Str, value)
		return true
	})
	return e, nil
}

func (e *Event) set(key string, value gjson.Result) {
	switch key {
	case "hook_event_name":
		e.Name = EventName(value.Str)
	case "session_id":
		e.Session = value.Str
	case "agent_id":
		e.Agent = value.Str
	case "transcript_path":
		e.Transcript = value.Str
	case "cwd":
		e.Dir = value.Str
	case "prompt_id":
		e.PromptID = value.Str
	case "prompt":
		e.Prompt = value.Str
	case "source":
		e.Source = value.Str
	case "file_path":
		e.File = value.Str
	case "last_assistant_message":
		e.LastMessage = value.Str
	case "stop_hook_active":
		e.StopActive = value.Bool()
	case "permission_mode":
		e.permissionMode = value.Str
	case "tool_name":
		e.Tool = value.Str
	case "tool_use_id":
		e.ToolUseID = value.Str
	case "tool_input":
		e.input = value
	case "tool_response":
		e.response = value
	case "tool_calls":
		e.batch = value
	}
}

// Unattended reports whether a question would not reach a person. In bypass
// mode the client has been seen to answer yes by itself.
func (e *Event) Unattended() bool {
	return e.permissionMode == "bypassPermissions" || e.permissionMode == "dontAsk"
}

// InAgentShell reports whether this process runs under an agent's shell tool.
// CLAUDECODE does not show that: it is set in IDE terminals too.
func InAgentShell() bool {
	return os.Getenv("CLAUDE_CODE_CHILD_SESSION") != "" || AgentSession() != ""
}

// AgentSession returns the id of the session whose shell this is, or "".
func AgentSession() string { return os.Getenv("CLAUDE_CODE_SESSION_ID") }

// Process returns the process id of the client that runs this hook or shell, or 0.
func Process() int {
	id, _ := strconv.Atoi(os.Getenv("CLAUDE_PID"))
	return max(id, 0)
}
