package gemini

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// callOf translates a call. path is the file that a file tool writes.
func callOf(tool agent.Tool, path string) agent.Call {
	input := tool.Input
	switch tool.Name {
	case "run_shell_command":
		tool.Dir = agent.Absolute(input.Get("dir_path").Str, tool.Dir)
		return tool.Shell(agent.ShellTool, Agent{}.Profile().Shell.Dialect())
	case "write_file":
		return tool.Edit(agent.WriteTool, gate.Edit{Path: path, Text: input.Get("content").Str})
	case "replace":
		return tool.Edit(agent.EditTool, gate.Edit{Path: path, Replacements: []gate.Replacement{{
			Old: input.Get("old_string").Str, New: input.Get("new_string").Str,
			All: input.Get("allow_multiple").Bool() || input.Get("expected_replacements").Int() > 1,
		}}})
	case "invoke_agent":
		return tool.As(agent.SubagentTool)
	case "read_file":
		return tool.As("Read")
	case "web_fetch":
		return tool.As("WebFetch")
	case "google_web_search":
		return tool.As("WebSearch")
	}
	if strings.HasPrefix(tool.Name, "mcp_") {
		return tool.External()
	}
	return tool.As("")
}

func liveCall(p agent.Payload, ended bool) agent.Call {
	tool := agent.Tool{Name: p.Text("tool_name"), Input: p.Get("tool_input"), Dir: p.Text("cwd")}
	response := p.Get("tool_response")
	shown := response.Get("returnDisplay")
	path := shown.Get("filePath").Str
	if path == "" {
		path = correctedPath(tool)
	}
	call := callOf(tool, path)
	if server := p.Get("mcp_context"); server.IsObject() && len(call.Actions) > 0 {
		call.Actions[0].Aliases = []string{"mcp__" + server.Get("server_name").Str + "__" + server.Get("tool_name").Str}
	}
	if call.ID = agent.CallID(tool.Name, tool.Input); ended {
		call.Before, call.Background = shown.Get("originalContent").Str, tool.Input.Get("is_background").Bool()
		call.Failed = response.Get("error").Type != gjson.Null || call.RunsPrograms && commandFailed(response.Get("llmContent").Str)
	}
	return call
}

// commandFailed reads the lines that the client puts after a command's output.
func commandFailed(result string) bool {
	if strings.Contains(result[:min(len(result), 100)], "Command was automatically cancelled") {
		return true
	}
	lines := strings.Split(result[max(0, len(result)-400):], "\n")
	return slices.ContainsFunc(lines[max(0, len(lines)-4):], func(line string) bool {
		return strings.HasPrefix(line, "Exit Code: ") && line != "Exit Code: 0" || strings.HasPrefix(line, "Signal: ") && line != "Signal: (none)"
	})
}

// correctedPath foresees what the client makes of a file tool's path after the hook has
// seen it. It drops a leading @, and looks for a file to edit that is not where it is said to be.
func correctedPath(tool agent.Tool) string {
	path := tool.Input.Get("file_path").Str
	if first, _, _ := strings.Cut(path, "/"); strings.HasPrefix(first, "@") && !worktree.Exists(filepath.Join(tool.Dir, first)) {
		path = cmp.Or(path[1:], path)
	}
	if tool.Name != "replace" || !filepath.IsLocal(path) || tool.Input.Get("old_string").Str == "" || worktree.Exists(filepath.Join(tool.Dir, path)) {
		return path
	}
	files, _ := git.At(tool.Dir).Fields("ls-files", "-z", "--cached", "--others", "--exclude-standard")
	suffix := "/" + filepath.ToSlash(filepath.Clean(path))
	if files = slices.DeleteFunc(files, func(file string) bool { return !strings.HasSuffix(file, suffix) }); len(files) == 1 {
		return files[0]
	}
	return path // which the client refuses
}
