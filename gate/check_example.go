package gate

import (
	"cmp"
	"path/filepath"
	"strings"
)

// Example is a case that a check has to hit, or to let pass.
type Example struct {
	Tool    string            `json:"tool,omitempty"`
	Input   map[string]string `json:"input,omitempty"`
	Command string            `json:"command,omitempty"`
	Path    string            `json:"path,omitempty"`
	Added   string            `json:"added,omitempty"`
	Message string            `json:"message,omitempty"`

	At      Moment   `json:"at,omitempty"`
	Op      Op       `json:"op,omitempty"`
	Branch  string   `json:"branch,omitempty"`
	Dir     string   `json:"dir,omitempty"`
	Changed []string `json:"changed,omitempty"` // files that the session wrote earlier
	Ran     []string `json:"ran,omitempty"`     // shell lines that it ran after that
}

// Hits reports whether the check matches an example. A command is parsed as an
// agent's would be, in a worktree that holds no files.
func (c Check) Hits(e Example) bool {
	action := Action{Tool: e.Tool, Command: e.Command, Input: func(field string) (string, bool) {
		value, ok := e.Input[field]
		if !ok && field == "command" {
			return e.Command, e.Command != ""
		}
		return value, ok
	}}
	if e.Command != "" {
		action.Tool = cmp.Or(e.Tool, "Bash")
	} else if e.Path != "" || e.Added != "" {
		action.Tool = cmp.Or(e.Tool, "Write")
	}
	root, _ := filepath.Abs(string(filepath.Separator) + "wtguard-example")
	rules := NewRules(Rule{Check: c})
	for _, s := range Recall(action, root, func(path string) string { return Below(root, path) }) {
		s.Path, s.Message = cmp.Or(s.Path, strings.TrimPrefix(e.Path, "./")), cmp.Or(s.Message, e.Message)
		if s.Change == nil && e.Added != "" {
			s.Change = NewChange(func() (string, string) { return "", e.Added })
		}
		if hits, _ := rules.Match(&s, 0); len(hits) > 0 {
			return true
		}
	}
	return false
}
