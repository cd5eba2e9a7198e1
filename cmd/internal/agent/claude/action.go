package claude

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
	"wtguard/gate/shell"
)

const exitWorktree = "ExitWorktree"

func runsPrograms(tool string) bool {
	return tool == "Bash" || tool == "Monitor" || tool == "PowerShell" || strings.HasPrefix(tool, "mcp__")
}

func liveCall(e *agent.Event, p agent.Payload) agent.Call {
	tool := agent.Tool{Name: p.Text("tool_name"), Input: p.Get("tool_input"), Dir: e.Dir}
	call, response := callOf(tool), p.Get("tool_response")
	call.ID, call.Failed, call.Left = p.Text("tool_use_id"), e.Name == PostToolUseFailure, tool.Name == exitWorktree
	switch {
	case e.Name != PostToolUse:
	case call.RunsPrograms:
		call.Failed = response.Get("interrupted").Bool()
		call.Background = tool.Name == "Monitor" || tool.Input.Get("run_in_background").Bool() || response.Get("backgroundTaskId").Exists()
	case tool.Name == "EnterWorktree":
		call.Entered = response.Get("worktreePath").Str
	default:
		call.Before = response.Get("originalFile").Str
	}
	return call
}

func callOf(tool agent.Tool) (call agent.Call) {
	input := tool.Input
	edit := gate.Edit{Path: input.Get("file_path").Str}
	switch tool.Name {
	case "Bash":
		call = tool.Shell("", Agent{}.Profile().Shell.Dialect())
	case "Monitor":
		if call = tool.Shell("", Agent{}.Profile().Shell.Dialect()); !input.Get("command").Exists() { // it can watch other things
			call.Unreadable = nil
		}
	case "PowerShell":
		call = tool.Shell("", shell.PowerShell)
	case "Write":
		edit.Text = input.Get("content").Str
		call = tool.Edit("", edit)
	case "Edit":
		edit.Replacements = []gate.Replacement{replacement(input)}
		call = tool.Edit("", edit)
	case "MultiEdit":
		for _, one := range input.Get("edits").Array() {
			edit.Replacements = append(edit.Replacements, replacement(one))
		}
		edit.Fragment = len(edit.Replacements) == 0
		call = tool.Edit("", edit)
	case "NotebookEdit":
		call = tool.Edit("", gate.Edit{Path: cmp.Or(input.Get("notebook_path").Str, edit.Path), Text: input.Get("new_source").Str, Fragment: true})
	case "Agent", "Task": // its name in older clients, and in their transcripts
		call = tool.As(agent.SubagentTool)
	default:
		call = tool.As("")
		call.RunsPrograms, call.Delegates = runsPrograms(tool.Name), tool.Name == "Workflow"
		call.Opaque = call.RunsPrograms
	}
	for i := range call.Actions { // the session stands where its calls start, and after one where that has left it
		call.Actions[i].Dir = ""
	}
	return call
}

func replacement(edit gjson.Result) gate.Replacement {
	return gate.Replacement{Old: edit.Get("old_string").Str, New: edit.Get("new_string").Str, All: edit.Get("replace_all").Bool()}
}
