package agent

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent/jsonl"
)

// Conversation is what the agent behind an event has said: a subagent if the event is
// one's, and otherwise the session's main agent. Any field may be zero.
type Conversation struct {
	Prompt string // identifies the prompt that it is working on
	Latest string // its last message, which the transcript may not have yet
	File   string // its transcript

	// Message returns what the agent says in a line of File, or "".
	Message func(line []byte) string
	// Schedules reports whether a line of File has the client send a prompt later, or
	// is such a prompt.
	Schedules func(line []byte, prompt string) bool
}

// Turn identifies the prompt that the agent is working on, or is "".
func (c Conversation) Turn() string { return c.Prompt }

// Mark returns the present end of the transcript.
func (c Conversation) Mark() int64 {
	info, err := os.Stat(c.File)
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}

// Said reports whether one of the agent's messages after mark satisfies match.
func (c Conversation) Said(mark int64, match func(message string) bool) (said bool) {
	if match(c.Latest) {
		return true
	}
	end := c.Mark()
	if end <= mark || c.Message == nil {
		return false
	}
	file, err := os.Open(c.File)
	if err != nil {
		return false
	}
	defer file.Close()
	_ = jsonl.Reader{}.Each(io.NewSectionReader(file, mark, end-mark), func(_ int, line []byte, damage error) error {
		if said = damage == nil && match(c.Message(line)); said {
			return io.EOF
		}
		return nil
	})
	return said
}

// Last returns the end of what the agent last said, or "". It reads only the end of
// the transcript, more of it if tool results fill that.
func (c Conversation) Last() string {
	size := c.Mark()
	if size == 0 || c.Message == nil {
		return ""
	}
	file, err := os.Open(c.File)
	if err != nil {
		return ""
	}
	defer file.Close()
	for _, window := range []int64{16 << 10, 128 << 10, 1 << 20} {
		tail := make([]byte, min(window, size))
		if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
			return ""
		}
		for end := len(tail); end > 0; {
			start := bytes.LastIndexByte(tail[:end], '\n')
			line := tail[start+1 : end]
			if text := EndOf(c.Message(line)); text != "" && json.Valid(line) {
				return text
			}
			end = start
		}
		if window >= size {
			break
		}
	}
	return ""
}

// Scheduled reports whether a prompt is one that the agent has had the client send.
// Nothing in a hook's payload tells it from a typed one, so this reads the end of the transcript.
func (c Conversation) Scheduled(prompt string) bool {
	const window = 4 << 20
	size := c.Mark()
	if size == 0 || c.Schedules == nil {
		return false
	}
	file, err := os.Open(c.File)
	if err != nil {
		return false
	}
	defer file.Close()
	lines := bufio.NewScanner(io.NewSectionReader(file, max(size-window, 0), window))
	for lines.Buffer(make([]byte, 64<<10), window+1); lines.Scan(); {
		if c.Schedules(lines.Bytes(), strings.TrimSpace(prompt)) {
			return true
		}
	}
	return false
}

// EndOf returns as much of an agent's message as bears on the prompt that answers it.
func EndOf(message string) string {
	const kept = 4096
	message = strings.TrimSpace(message)
	return strings.ToValidUTF8(message[max(0, len(message)-kept):], "")
}

// JoinTexts returns content that is a string, or else the fields "text" of its parts.
func JoinTexts(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var texts []string
	for _, text := range content.Get("#.text").Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, "\n")
}
