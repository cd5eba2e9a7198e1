package claude

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"wtguard/worktree"
)

// Answered reports whether the end of a transcript has the result of a tool call. That
// is the only sign of a call that the person has interrupted: no hook runs then.
func (Agent) Answered(transcript, call string) bool {
	const tail = 4 << 20
	if transcript == "" || call == "" {
		return false
	}
	if _, err := os.Stat(transcript); err != nil { // a Workflow's agents have a folder for each run
		dir, name := filepath.Split(transcript)
		runs, _ := os.ReadDir(filepath.Join(dir, "workflows"))
		for _, run := range runs {
			if path := filepath.Join(dir, "workflows", run.Name(), name); worktree.Exists(path) {
				transcript = path
			}
		}
	}
	info, err := os.Stat(transcript)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(transcript)
	if err != nil {
		return false
	}
	defer file.Close()
	data, _ := io.ReadAll(io.NewSectionReader(file, max(info.Size()-tail, 0), tail))
	return bytes.Contains(data, []byte(`"tool_use_id":"`+call+`"`))
}
