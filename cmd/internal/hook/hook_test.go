package hook

import (
	"io"
	"strings"
	"testing"
)

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("boom") }

func TestPanicDeniesOnlyAToolCall(t *testing.T) {
	for event, want := range map[string]int{
		"PreToolUse": 2, "UserPromptSubmit": 0, "Stop": 0, "ConfigChange": 0,
	} {
		var stderr strings.Builder
		if got := Run(Request{Event: event}, panickingReader{}, io.Discard, &stderr); got != want || !strings.Contains(stderr.String(), "boom") {
			t.Errorf("%s: status %d, want %d; it said %q", event, got, want, stderr.String())
		}
	}
}
