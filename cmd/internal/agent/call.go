package agent

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/gate"
	"wtguard/gate/shell"
	"wtguard/internal/applypatch"
	"wtguard/internal/winpath"
)

// wtguard's own names for tools. They stand in rule files, so every adapter maps onto them.
const (
	ShellTool    = "Bash"
	WriteTool    = "Write"
	EditTool     = "Edit"
	SubagentTool = "Agent"
)

// Call is one tool call.
type Call struct {
	ID         string
	Actions    []gate.Action // one, or for a patch one for each file
	Unreadable error         // it does not say what it would do

	RunsPrograms bool // it can run git
	Opaque       bool // it may write files that Actions does not name
	Delegates    bool // it starts subagents

	// After the call.
	Failed     bool
	Background bool   // its program goes on running
	Before     string // the edited file's earlier content, if sent
	Entered    string // the worktree that the session has moved to
	Left       bool   // the session has left the worktree that it had entered
}

// Tool returns wtguard's name for the tool.
func (c *Call) Tool() string {
	if len(c.Actions) == 0 {
		return ""
	}
	return c.Actions[0].Tool
}

// CallID makes up an id for a client that sends none. It is the same before and after the call.
func CallID(tool string, input gjson.Result) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(tool + input.Raw[:min(len(input.Raw), 4096)]))
	return strconv.FormatUint(hash.Sum64(), 36)
}

// Tool is a call as the client spells it. Its methods translate it.
type Tool struct {
	Name  string
	Input gjson.Result
	Dir   string // where it starts
}

// As returns a call that does nothing that the gate knows of, under one of wtguard's
// names or, with "", under its own.
func (t Tool) As(name string) Call {
	if t.Name == "" {
		return Call{Unreadable: errors.New("the hook payload names no tool")}
	}
	action := gate.Action{Tool: cmp.Or(name, t.Name), Dir: t.Dir, Input: func(field string) (string, bool) {
		value := t.Input.Get(gjson.Escape(field))
		return value.String(), value.Exists()
	}}
	if action.Tool != t.Name {
		action.Aliases = []string{t.Name}
	}
	return Call{Actions: []gate.Action{action}, Delegates: name == SubagentTool}
}

// External returns the call of a tool that is another program's, which may do anything.
func (t Tool) External() Call {
	call := t.As("")
	call.RunsPrograms, call.Opaque = true, true
	return call
}

// Shell returns a call that runs the field "command".
func (t Tool) Shell(name string, dialect shell.Dialect) Call {
	call, command := t.As(name), t.Input.Get("command")
	if call.RunsPrograms = true; command.Type != gjson.String {
		call.Unreadable = fmt.Errorf("the %s call has no command", t.Name)
	}
	call.Actions[0].Command, call.Actions[0].Dialect = command.Str, dialect
	return call
}

// Edit returns a call that changes one file, whose path may be relative.
func (t Tool) Edit(name string, edit gate.Edit) Call {
	call := t.As(name)
	if edit.Path == "" {
		call.Unreadable = fmt.Errorf("the %s call names no file", t.Name)
		return call
	}
	edit.Path = Absolute(edit.Path, t.Dir)
	action := &call.Actions[0]
	own := action.Input
	action.Edit, action.Input = &edit, func(field string) (string, bool) {
		if value, ok := own(field); ok {
			return value, true
		}
		return editField(&edit, field)
	}
	return call
}

// editField gives every agent's file tools the input fields that rules are written with.
func editField(edit *gate.Edit, field string) (value string, ok bool) {
	switch replaces := len(edit.Replacements) > 0; {
	case field == "file_path":
		return edit.Path, true
	case field == "content" && !replaces && !edit.Fragment && !edit.Remove:
		return edit.Text, true
	case field == "old_string" && replaces:
		return edit.Replacements[0].Old, true
	case field == "new_string" && replaces:
		return edit.Replacements[0].New, true
	}
	return "", false
}

// Patch returns a call that applies a patch in the format of apply_patch.
func (t Tool) Patch(patch string) Call {
	var actions []gate.Action
	add := func(name string, edit gate.Edit) { actions = append(actions, t.Edit(name, edit).Actions...) }
	for _, file := range applypatch.Read(patch) {
		if file.Op == applypatch.Remove || file.MoveTo != "" {
			add(EditTool, gate.Edit{Path: file.Path, Remove: true})
		}
		switch file.Op {
		case applypatch.Create:
			add(WriteTool, gate.Edit{Path: file.Path, Text: file.Text})
		case applypatch.Edit:
			edit := gate.Edit{Path: file.Path, Fragment: len(file.Hunks) == 0}
			if file.MoveTo != "" {
				edit = gate.Edit{Path: file.MoveTo, From: Absolute(file.Path, t.Dir)}
			}
			for _, hunk := range file.Hunks {
				edit.Replacements = append(edit.Replacements, gate.Replacement{Old: hunk.Old, New: hunk.New})
			}
			add(EditTool, edit)
		default:
		}
	}
	if len(actions) == 0 { // the client will find no file in it either
		return t.As(EditTool)
	}
	return Call{Actions: actions}
}

// Absolute expands a path as clients do.
func Absolute(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(path) || dir == "" {
		return path
	}
	return filepath.Clean(winpath.Local(path, dir))
}

// UserFolder returns the folder that a variable names or, without it, one in the user's home.
func UserFolder(variable, name string) string {
	if dir := os.Getenv(variable); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(home, name)
}
