package gate

import (
	"cmp"
	"path/filepath"
	"slices"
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
// agent's would be, in a worktree that holds no files. An example that names no
// action stands for the end of a turn.
func (c Check) Hits(e Example) bool {
	rules := NewRules(Rule{Check: c})
	return slices.ContainsFunc(e.subjects(rules), func(s Subject) bool {
		hits, _ := rules.Match(&s, 0)
		return len(hits) > 0
	})
}

func (e Example) subjects(rules *Rules) []Subject {
	root, _ := filepath.Abs(string(filepath.Separator) + "wtguard-example")
	dir := filepath.Join(root, e.Dir)
	var history History
	scene := &Scene{
		Root:      root,
		Locate:    func(path string) (string, string) { return Inside(root, path) },
		Branch:    func(string) (string, bool) { return e.Branch, true },
		IsNew:     func(_, _ string) (bool, bool) { return false, true },
		Differing: func(string) ([]string, bool) { return nil, true },
		History:   func() (History, bool) { return history, true },
	}
	for _, file := range e.Changed {
		history = append(history, Event{Changed, root, strings.TrimPrefix(file, "./")})
	}
	for _, command := range e.Ran {
		history = append(history, rules.Events(scene.Read(Action{Command: command}, dir), false)...)
	}
	action := e.action()
	if e.At != "" || action.Tool == "" && e.Message == "" && len(e.Input) == 0 {
		return []Subject{{At: AtStop, Scene: scene}}
	}
	subjects := scene.Read(action, dir).Subjects
	for i := range subjects {
		s := &subjects[i]
		if s.Op == "" || s.Path == "" {
			s.Path, s.Op = cmp.Or(s.Path, strings.TrimPrefix(e.Path, "./")), e.Op
		}
		if s.Message == "" && e.Message != "" {
			s.Message, s.Excuses, s.Unknown = e.Message, CommitExcuses(e.Message), s.Unknown&^KeyMessage
		}
		if s.Change == nil && e.Added != "" {
			s.Change = NewChange(func() (string, string) { return "", e.Added })
		}
	}
	return subjects
}

func (e Example) action() Action {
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
	return action
}
