package claude

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"wtguard/gate"
)

// Action returns the tool call of a tool event. It fails if a call that the
// gate has to judge does not say what it would do.
func (e *Event) Action() (gate.Action, error) { return toolAction(e.Tool, e.input, e.Dir) }

// EnteredWorktree returns the worktree that an EnterWorktree call led to, or "".
func (e *Event) EnteredWorktree() string {
	if e.Tool != "EnterWorktree" {
		return ""
	}
	return e.response.Get("worktreePath").Str
}

// LeftWorktree reports whether a batch of calls had an ExitWorktree among them, or
// this call is one. Install registers no PostToolUse for that tool.
func (e *Event) LeftWorktree() bool {
	return e.anyTool(func(tool string) bool { return tool == "ExitWorktree" })
}

// RunsPrograms reports whether the call, or one of the batch, can run git.
func (e *Event) RunsPrograms() bool {
	return e.anyTool(func(tool string) bool {
		return tool == "Bash" || tool == "Monitor" || tool == "PowerShell" || strings.HasPrefix(tool, "mcp__")
	})
}

// Delegates reports whether the call starts subagents.
func (e *Event) Delegates() bool {
	return e.Tool == "Agent" || e.Tool == "Task" || e.Tool == "Workflow"
}

// InBackground reports whether a call that has returned left its program running.
func (e *Event) InBackground() bool {
	return e.Name == PostToolUse && (e.Tool == "Monitor" || e.input.Get("run_in_background").Bool() || e.response.Get("backgroundTaskId").Exists())
}

func (e *Event) anyTool(is func(tool string) bool) bool {
	found := is(e.Tool)
	e.batch.ForEach(func(_, call gjson.Result) bool {
		found = found || is(call.Get("tool_name").Str)
		return !found
	})
	return found
}

func toolAction(tool string, input gjson.Result, dir string) (gate.Action, error) {
	action := gate.Action{Tool: tool, Input: func(field string) (string, bool) {
		value := input.Get(gjson.Escape(field))
		return value.String(), value.Exists()
	}}
	var edit gate.Edit
	switch tool {
	case "":
		return action, errors.New("the hook payload names no tool")
	case "Task": // its name in older clients, and in their transcripts
		action.Tool = "Agent"
		return action, nil
	case "Bash", "Monitor":
		command := input.Get("command")
		if command.Type != gjson.String && (tool == "Bash" || command.Exists()) {
			return action, fmt.Errorf("the %s call has no command", tool)
		}
		action.Command = command.Str
		return action, nil
	case "Write":
		edit.Text = input.Get("content").Str
	case "Edit":
		edit.Replacements = []gate.Replacement{replacement(input)}
	case "MultiEdit":
		for _, one := range input.Get("edits").Array() {
			edit.Replacements = append(edit.Replacements, replacement(one))
		}
		edit.Fragment = len(edit.Replacements) == 0
	case "NotebookEdit":
		edit.Path, edit.Text, edit.Fragment = input.Get("notebook_path").Str, input.Get("new_source").Str, true
	default:
		return action, nil
	}
	if edit.Path = cmp.Or(edit.Path, input.Get("file_path").Str); edit.Path == "" {
		return action, fmt.Errorf("the %s call names no file", tool)
	}
	edit.Path = absolute(edit.Path, dir)
	action.Edit = &edit
	return action, nil
}

func replacement(edit gjson.Result) gate.Replacement {
	return gate.Replacement{Old: edit.Get("old_string").Str, New: edit.Get("new_string").Str, All: edit.Get("replace_all").Bool()}
}

// absolute expands a path as the client does; older ones send it as typed.
func absolute(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	if !filepath.IsAbs(path) {
		return filepath.Join(dir, path)
	}
	return path
}

// WritePayload returns the PreToolUse payload of a session in dir that writes path.
func WritePayload(dir, path string) string {
	payload, _ := sjson.Set(`{"hook_event_name":"PreToolUse","tool_name":"Write"}`, "cwd", dir)
	payload, _ = sjson.Set(payload, "tool_input.file_path", path)
	return payload
}
