package codex

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

func isResult(start []byte) bool { return bytes.Contains(start[:512], []byte(`_call_output"`)) }

// readCall reads the model's own calls, and what it was told of them.
func (r *reader) readCall(item gjson.Result) {
	id, name := item.Get("call_id").Str, item.Get("name").Str
	switch item.Get("type").Str {
	case "function_call":
		args := gjson.Parse(item.Get("arguments").Str)
		if start := r.running[args.Get("session_id").Raw]; start != "" && name == "write_stdin" {
			r.running[id] = start
		}
		r.Called(id, r.callNamed(item.Get("namespace").Str, name, args))
	case "custom_tool_call":
		r.Called(id, r.callNamed("", name, item.Get("input")))
	case "function_call_output", "custom_tool_call_output":
		r.readResult(id, agent.JoinTexts(item.Get("output")))
	}
}

// callNamed gives a call the name and the fields that a hook would have seen.
func (r *reader) callNamed(namespace, name string, args gjson.Result) agent.Call {
	switch {
	case strings.HasPrefix(namespace, "mcp__"):
		name = strings.TrimSuffix(namespace, "__") + "__" + name
	case name == "exec_command", name == "shell_command", name == "shell":
		return commandCall(args.Get("[cmd,command]|0"), agent.Absolute(args.Get("workdir").Str, r.At.Dir))
	case name == patchTool && args.IsObject():
		args = args.Get("input")
	}
	return callOf(agent.Tool{Name: name, Input: args, Dir: r.At.Dir})
}

// commandCall takes a script, or a program and its arguments.
func commandCall(command gjson.Result, dir string) agent.Call {
	script := command.Str
	if command.IsArray() {
		var words []string
		for _, word := range command.Array() {
			words = append(words, gate.Quote(word.Str))
		}
		if script = strings.Join(words, " "); len(words) == 3 && strings.HasSuffix(words[0], "sh") && (words[1] == "-c" || words[1] == "-lc") {
			script = command.Get("2").Str
		}
	}
	input, _ := json.Marshal(map[string]string{"command": script})
	return callOf(agent.Tool{Name: agent.ShellTool, Input: gjson.ParseBytes(input), Dir: dir})
}

// refusalOpenings start the result of a call that did nothing.
var refusalOpenings = []string{
	"Command blocked by", "Tool call blocked by", "apply_patch verification failed", "patch rejected", "exec command rejected",
	"exec_command failed", "failed to parse function arguments", "unsupported ", "aborted", "approval policy is", "user rejected",
}

func (r *reader) readResult(id, result string) {
	start, waited := r.running[id]
	if delete(r.running, id); waited {
		r.Ended(id, agent.Succeeded)
		id = start
	}
	code := gjson.Get(result, "metadata.exit_code").Raw // the oldest shell tool answers in JSON
	header, _, _ := strings.Cut(result, "Output:\n")
	for line := range strings.SplitSeq(header, "\n") {
		if process, ok := strings.CutPrefix(line, "Process running with session ID "); ok {
			r.keepRunning(process, id)
			return
		}
		for _, opening := range []string{"Process exited with code ", "Exit code: "} {
			if rest, ok := strings.CutPrefix(line, opening); ok {
				code = rest
			}
		}
	}
	for _, opening := range refusalOpenings {
		if !waited && strings.HasPrefix(result, opening) {
			r.Ended(id, agent.Refused)
		}
	}
	r.Ended(id, agent.CommandOutcome(code != "" && code != "0", result))
}

func (r *reader) keepRunning(process, id string) {
	const most = 1000
	if len(r.running) > most {
		clear(r.running)
	}
	r.running[strings.Clone(process)] = strings.Clone(id)
}

// readItem reads what the client has done. For a call that the model made from
// JavaScript, there is no other record.
func (r *reader) readItem(kind string, item gjson.Result) {
	id := item.Get("id").Str
	if strings.HasPrefix(id, "exec-") {
		r.Called(id, r.itemCall(kind, item))
	}
	switch status := item.Get("status").Str; {
	case kind == "CommandExecution" && status != "declined":
		r.Ended(id, agent.CommandOutcome(status == "failed", item.Get("aggregated_output").Str))
	case status == "declined", status == "failed":
		r.Ended(id, agent.Refused)
	default:
		r.Ended(id, agent.Succeeded)
	}
}

// commandFailed tells a hook what its payload leaves out. The client has written the
// command's item by then.
func commandFailed(transcript, id string) bool {
	status := agent.Conversation{File: transcript, Message: func(line []byte) string {
		if item := gjson.GetBytes(line, "payload.item"); item.Get("id").Str == id {
			return item.Get("status").Str
		}
		return ""
	}}
	return status.Last() == "failed"
}

func (r *reader) itemCall(kind string, item gjson.Result) agent.Call {
	switch kind {
	case "CommandExecution":
		return commandCall(item.Get("command"), cmp.Or(pathOf(item.Get("cwd").Str), r.At.Dir))
	case "FileChange":
		return agent.Tool{Name: patchTool, Dir: r.At.Dir}.Patch(patchOf(item.Get("changes")))
	case "McpToolCall":
		return r.callNamed("mcp__"+item.Get("server").Str, item.Get("tool").Str, item.Get("arguments"))
	}
	return r.callNamed("", item.Get("tool").Str, item)
}

// pathOf reads a path or a file URL.
func pathOf(location string) string {
	address, err := url.Parse(location)
	if err != nil || address.Scheme != "file" {
		return location
	}
	if rest := strings.TrimPrefix(address.Path, "/"); filepath.VolumeName(rest) != "" {
		return filepath.FromSlash(rest)
	}
	return address.Path
}

// patchOf writes an item's changes as the patch that made them.
func patchOf(changes gjson.Result) string {
	var patch strings.Builder
	changes.ForEach(func(path, change gjson.Result) bool {
		switch change.Get("type").Str {
		case "add":
			patch.WriteString("*** Add File: " + path.Str + "\n")
			for line := range strings.Lines(change.Get("content").Str) {
				patch.WriteString("+" + strings.TrimSuffix(line, "\n") + "\n")
			}
		case "delete":
			patch.WriteString("*** Delete File: " + path.Str + "\n")
		case "update":
			patch.WriteString("*** Update File: " + path.Str + "\n*** Move to: " + change.Get("move_path").Str + "\n" + change.Get("unified_diff").Str + "\n")
		}
		return true
	})
	return patch.String()
}
