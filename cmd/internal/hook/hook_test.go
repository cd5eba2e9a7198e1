package hook

import (
	"io"
	"strings"
	"testing"

	"wtguard/cmd/internal/agent/claude"
)

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("boom") }

func TestPanicDeniesOnlyAToolCall(t *testing.T) {
	for event, want := range map[claude.EventName]int{
		claude.PreToolUse: 2, claude.UserPromptSubmit: 0, claude.Stop: 0, claude.ConfigChange: 0,
	} {
		var stderr strings.Builder
		if got := Run(Request{Event: event}, panickingReader{}, io.Discard, &stderr); got != want || !strings.Contains(stderr.String(), "boom") {
			t.Errorf("%s: status %d, want %d; it said %q", event, got, want, stderr.String())
		}
	}
}
