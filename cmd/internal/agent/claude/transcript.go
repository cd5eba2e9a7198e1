package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Moment is when and where something happened in a past session.
type Moment struct {
	Time    time.Time
	Session string
	Dir     string // may be gone
	Branch  string
}

// Prompt is something that a person typed to the agent.
type Prompt struct {
	Moment
	ID       string // "" where the transcript has none, as in mid-turn
	Text     string
	Rejected bool   // it is feedback on a rejected tool call
	Previous string // the end of the agent's last message
}

// Replay says what to do with the parts of a transcript. Any field may be nil, but
// TurnEnd needs ToolCall. An error ends the replay. Texts of over 1 MiB arrive cut, and each keeps its
// whole line in memory: clone what you hold on to.
type Replay struct {
	Prompt   func(Prompt) error
	ToolCall func(ToolCall) error        // once it is known how it ended, in the order of the calls
	TurnEnd  func(Moment) error          // the agent has finished its answer, and was not interrupted
	Damaged  func(line int, cause error) // the replay goes on
	Progress func(bytesRead int64)
}

// Transcript is the file of one session or subagent.
type Transcript struct {
	Path     string
	Size     int64
	Modified time.Time
}

// Replay streams the transcript, in memory that no file and no line enlarges.
func (t Transcript) Replay(to Replay) error {
	file, err := os.Open(t.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	fallback := Moment{Time: t.Modified, Session: strings.TrimSuffix(filepath.Base(t.Path), ".jsonl")}
	previous, calls := "", &callReader{to: to}
	err = eachLineCut(file, to.Prompt == nil, to.Progress, func(number int, line []byte, damage error) error {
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

func (r row) moment(fallback Moment) Moment {
	at, err := time.Parse(time.RFC3339, r.time)
	if err != nil {
		at = fallback.Time
	}
	if r.branch == "HEAD" {
		r.branch = ""
	}
	return Moment{at, cmp.Or(r.session, fallback.Session), r.dir, r.branch}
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

// agentText returns the end of what the agent said in this row.
func (r row) agentText() string {
	const kept = 4096
	if r.kind != "assistant" || r.sidechain {
		return ""
	}
	text := strings.TrimSpace(textOf(r.content))
	return strings.ToValidUTF8(text[max(0, len(text)-kept):], "")
}
