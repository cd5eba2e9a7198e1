package claude

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/jsonl"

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
	file, err := os.Open(t.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	fallback := agent.Moment{Time: t.Modified, Session: strings.TrimSuffix(filepath.Base(t.Path), ".jsonl")}
	previous, calls := "", &callReader{to: to}
	lines := jsonl.Reader{Progress: to.Progress}
	if to.Prompt == nil {
		lines.Brief = isResult
	}
	err = lines.Each(file, func(number int, line []byte, damage error) error {
		if damage != nil {
			if to.Damaged != nil {
				to.Damaged(number, damage)
			}
			return nil
		}
		r := parseRow(line)
		if to.ToolCall != nil {
			if err := calls.read(r, fallback); err != nil {
				return err
			}
		}
		if to.Prompt == nil {
			return nil
		}
		previous = cmp.Or(r.agentText(), previous)
		for _, p := range r.prompts() {
			p.Moment, p.Previous = r.moment(fallback), previous
			if err := to.Prompt(p); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return calls.finish()
}

// row is one line of a transcript.
type row struct {
	kind, session, dir, branch, time, promptID string

	content, attachment, result gjson.Result
	feedback                    string
	sidechain                   bool // a subagent's conversation, whose "user" is the agent
	machine                     bool // filed as the user's, but not typed
}

func parseRow(line []byte) (r row) {
	gjson.ParseBytes(line).ForEach(func(key, value gjson.Result) bool {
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
		case "origin":
			r.machine = r.machine || !isHuman(value)
		case "promptSource":
			r.machine = r.machine || value.Str == "system"
		}
		return true
	})
	return r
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

// agentText returns the end of what the main agent said in this row.
func (r row) agentText() string {
	if r.kind != "assistant" || r.sidechain {
		return ""
	}
	return agent.EndOf(textOf(r.content))
}

// message returns what the agent says in a line of its own transcript.
func message(line []byte, subagent bool) string {
	if !bytes.Contains(line, []byte(`"assistant"`)) {
		return ""
	}
	if r := parseRow(line); r.kind == "assistant" && (subagent || !r.sidechain) {
		return textOf(r.content)
	}
	return ""
}
