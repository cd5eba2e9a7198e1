package copilot

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
	"wtguard/gate/shell"
)

// callOf translates a call. Hooks give tools Claude Code's names, and transcripts their own.
func callOf(tool agent.Tool) agent.Call {
	switch tool.Name {
	case "Bash", "bash":
		return tool.Shell(agent.ShellTool, shell.Bash)
	case "PowerShell", "powershell":
		return tool.Shell("PowerShell", shell.PowerShell)
	case "Write", "create", "Edit", "edit", "apply_patch", "str_replace_editor":
		return fileCall(tool)
	case "Agent", "Task", "task":
		return tool.As(agent.SubagentTool)
	case "view":
		return tool.As("Read")
	case "web_fetch":
		return tool.As("WebFetch")
	}
	if strings.Contains(tool.Name, "-") || strings.HasPrefix(tool.Name, "mcp_") { // SERVER-TOOL
		return tool.External()
	}
	return tool.As("")
}

// fileCall goes by the fields, as one name stands for several tools.
func fileCall(tool agent.Tool) agent.Call {
	input := tool.Input
	if patch := cmp.Or(input.Str, input.Get("input").Str, input.Get("patch").Str); patch != "" {
		return tool.Patch(patch)
	}
	edit := gate.Edit{Path: input.Get("path").Str}
	switch {
	case input.Get("command").Str == "view":
		return tool.As("Read")
	case input.Get("file_text").Exists():
		edit.Text = input.Get("file_text").Str
		return tool.Edit(agent.WriteTool, edit)
	}
	edit.Replacements = []gate.Replacement{{Old: input.Get("old_str").Str, New: input.Get("new_str").Str}}
	return tool.Edit(agent.EditTool, edit)
}

func liveCall(p agent.Payload, failed bool) agent.Call {
	tool := agent.Tool{Name: p.Text("tool_name", "toolName"), Input: p.Get("tool_input", "toolArgs"), Dir: p.Text("cwd")}
	if strings.HasPrefix(tool.Input.Str, "{") { // older clients send the arguments as text
		tool.Input = gjson.Parse(tool.Input.Str)
	}
	call := callOf(tool)
	call.ID, call.Failed = agent.CallID(tool.Name, tool.Input), failed
	if result := p.Get("tool_result", "toolResult"); call.RunsPrograms && result.Exists() {
		code, ended := exitCode(cmp.Or(result.Get("text_result_for_llm").Str, result.Get("textResultForLlm").Str))
		call.Failed, call.Background = ended && code != "0", !ended && !call.Opaque
	}
	return call
}

// exitCode reads the line that the client puts after the output of a command that has ended.
func exitCode(result string) (code string, ended bool) {
	result = strings.TrimSpace(result)
	_, code, ended = strings.Cut(result[strings.LastIndexByte(result, '\n')+1:], " with exit code ")
	return strings.TrimSuffix(code, ">"), ended
}
