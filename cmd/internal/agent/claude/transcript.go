package claude

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"

	"github.com/tidwall/gjson"
)

// Wrote is true of any transcript, as the other agents are asked first.
func (Agent) Wrote([]byte) bool { return true }

// isResult reports whether a line that starts so is a tool's result, and does not hold
// the file that a Write replaced.
func isResult(start []byte) bool {
	return bytes.Contains(start[:1<<10], []byte(`"tool_result"`)) && !bytes.Contains(start, []byte(`"type":"update"`))
}

// Replay implements [agent.Transcripts].
func (Agent) Replay(t agent.Transcript, to agent.Visitor) error {
	fallback := agent.Moment{Time: t.Modified, Session: strings.TrimSuffix(filepath.Base(t.Path), ".jsonl")}
	var p agent.Playback
	answered := false
	if to.Prompt == nil {
		p.Brief = isResult
	}
	return p.Play(t, to, func(line gjson.Result) {
		r := parseRow(line)
		p.At, p.Subagent = r.moment(fallback), r.sidechain
		if r.kind == "assistant" {
			p.Said(textOf(r.content))
			answered = true
		} else if r.isInterrupt() {
			p.Interrupted()
		}
		if to.ToolCall != nil {
			r.playCalls(&p)
		}
		if to.Prompt == nil || r.headless && !answered { // a script's task corrects nothing
			return
		}
		for _, prompt := range r.prompts() {
			if prompt.Rejected {
				p.Rejected(prompt.ID, prompt.Text)
			} else {
				p.Typed(prompt.ID, prompt.Text)
			}
		}
	})
}

// row is one line of a transcript.
type row struct {
	kind, session, dir, branch, time, promptID string

	content, attachment, result gjson.Result
	feedback                    string
	sidechain                   bool // a subagent's conversation, whose "user" is the agent
	machine                     bool // filed as the user's, but not typed
	headless                    bool // of a session that was started with -p
}

func parseRow(line gjson.Result) (r row) {
	line.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "sessionId":
			r.session = value.Str
		case "cwd":
			r.dir = value.Str
		case "gitBranch":
			r.branch = value.Str
		case "timestamp":
			r.time = value.Str
		case "promptId":
			r.promptID = value.Str
		case "message":
			r.content = value.Get("content")
		case "attachment":
			r.attachment = value
		case "toolUseResult":
			r.result = value
		case "userFeedback":
			r.feedback = value.Str
		case "isSidechain":
			r.sidechain = value.Bool()
		case "isMeta", "isCompactSummary", "isVisibleInTranscriptOnly":
			r.machine = r.machine || value.Bool()
		case "entrypoint":
			r.headless = value.Str == "sdk-cli"
		case "origin":
			r.machine = r.machine || !isHuman(value)
		case "promptSource":
			r.machine = r.machine || value.Str == "system"
		}
		return true
	})
	return r
}

func (r row) isInterrupt() bool {
	return r.kind == "user" && !r.machine && strings.Contains(r.content.Raw[:min(len(r.content.Raw), 100)], "[Request interrupted by user") &&
		len(blocks(r.content, "tool_result")) == 0
}

// isHuman reads an origin, which older clients do not write.
func isHuman(origin gjson.Result) bool {
	kind := origin.Get("kind").Str
	return kind == "" || kind == "human"
}

func (r row) moment(fallback agent.Moment) agent.Moment {
	at, err := time.Parse(time.RFC3339, r.time)
	if err != nil {
		at = fallback.Time
	}
	if r.branch == "HEAD" {
		r.branch = ""
	}
	return agent.Moment{Time: at, Session: cmp.Or(r.session, fallback.Session), Dir: r.dir, Branch: r.branch}
}

// blocks returns the parts of a message's content that are of one type.
func blocks(content gjson.Result, kind string) (found []gjson.Result) {
	if content.IsArray() {
		content.ForEach(func(_, block gjson.Result) bool {
			if block.Get("type").Str == kind {
				found = append(found, block)
			}
			return true
		})
	}
	return found
}

// message returns what the agent says in a line of its own transcript.
func message(line []byte, subagent bool) string {
	if !bytes.Contains(line, []byte(`"assistant"`)) {
		return ""
	}
	if r := parseRow(gjson.ParseBytes(line)); r.kind == "assistant" && (subagent || !r.sidechain) {
		return textOf(r.content)
	}
	return ""
}
