package codex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
)

// TranscriptFolder implements [agent.Transcripts].
func (a Agent) TranscriptFolder() string { return filepath.Join(a.ConfigDir(), "sessions") }

// Transcripts asks each transcript where its session started: the client files them by date.
func (a Agent) Transcripts(clone *agent.Clone) ([]agent.Transcript, error) {
	return clone.TranscriptsIn(a, a.TranscriptFolder(), filepath.Join(a.ConfigDir(), "archived_sessions"))
}

// Wrote implements [agent.Transcripts].
func (Agent) Wrote(line []byte) bool {
	return gjson.GetBytes(line, "payload").IsObject() &&
		slices.Contains([]string{"session_meta", "turn_context", "event_msg", "response_item"}, gjson.GetBytes(line, "type").Str)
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

// reader reads a transcript, which the client calls a rollout. It holds what went to and
// from the model, in which a prompt looks like instructions and the text of hooks. Between
// that lie events, which say what the person saw: items, or in older clients a type for each.
type reader struct {
	agent.Playback
	described bool   // a fork goes on with a copy of its parent's description
	turn      string // the id that a hook gives the prompt

	// running gives the call that started a command which has outlasted it, by the
	// command's number and by the id of the call that is waiting for it.
	running map[string]string
}

func newReader(t agent.Transcript) *reader {
	const idLength = 36 // rollout-TIME-ID.jsonl
	r := &reader{running: map[string]string{}}
	name := strings.TrimSuffix(filepath.Base(t.Path), ".jsonl")
	r.At.Session, r.Brief = name[max(0, len(name)-idLength):], isResult
	return r
}

func (r *reader) read(line gjson.Result) {
	r.SetTime(line.Get("timestamp").Str)
	payload := line.Get("payload")
	switch line.Get("type").Str {
	case "session_meta":
		r.describe(payload)
	case "turn_context":
		r.At.Dir, r.turn = cmp.Or(payload.Get("cwd").Str, r.At.Dir), payload.Get("turn_id").Str
	case "event_msg":
		r.readEvent(payload)
	case "response_item":
		r.readCall(payload)
	}
}

func (r *reader) describe(meta gjson.Result) {
	if r.described {
		return
	}
	source := meta.Get("source")
	r.described, r.Subagent = true, source.Get("subagent").Exists() || source.Get("internal").Exists()
	r.At.Session = cmp.Or(meta.Get("session_id").Str, source.Get("subagent.thread_spawn.parent_thread_id").Str, meta.Get("id").Str, r.At.Session)
	r.At.Dir, r.At.Branch = meta.Get("cwd").Str, meta.Get("git.branch").Str
}

func (r *reader) readEvent(event gjson.Result) {
	item := event.Get("item")
	kind := event.Get("type").Str
	if kind == "item_completed" {
		kind = item.Get("type").Str
	}
	switch kind {
	case "task_started":
		r.turn = event.Get("turn_id").Str
		r.EndTurn()
	case "task_complete":
		r.EndTurn()
	case "turn_aborted":
		r.Interrupted()
	case "UserMessage", "user_message":
		if r.turn == "" { // the earliest clients mark no turns
			r.EndTurn()
		}
		r.Typed(cmp.Or(event.Get("turn_id").Str, r.turn), textOf(event))
	case "AgentMessage", "agent_message":
		r.Said(textOf(event))
	case "CommandExecution", "FileChange", "McpToolCall", "CollabAgentToolCall":
		r.readItem(kind, item)
	}
}

func textOf(event gjson.Result) string {
	return cmp.Or(agent.JoinTexts(event.Get("item.content")), event.Get("message").Str)
}

// message returns what the agent says in a line of a transcript.
func message(line []byte) string {
	event := gjson.GetBytes(line, "payload")
	if event.Get("type").Str != "agent_message" && event.Get("item.type").Str != "AgentMessage" {
		return ""
	}
	return textOf(event)
}
