package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The settings files of a project, from its root.
const (
	LocalSettings  = ".claude/settings.local.json" // untracked; the primary checkout's serves every worktree
	SharedSettings = ".claude/settings.json"
)

// writingTools are the tools after which something on disk may have changed.
const writingTools = "Edit|Write|MultiEdit|NotebookEdit|Bash|Monitor|PowerShell|EnterWorktree|mcp__.*"

type registration struct {
	event   EventName
	matcher string // empty for all
}

// registrations never holds WorktreeCreate, whose hook replaces the creation.
var registrations = []registration{
	{SessionStart, ""},
	{SubagentStart, ""},
	{UserPromptSubmit, ""},
	{PreToolUse, ""}, // a rule can be about any tool
	{PostToolUse, writingTools},
	{PostToolUseFailure, writingTools},
	{PostToolBatch, ""},
	{Stop, ""},
	{SubagentStop, ""},
	{ConfigChange, ""},
}

// Handler is one entry of a settings file that runs a program.
type Handler struct {
	Type      string   `json:"type"`
	Command   string   `json:"command"`
	Args      []string `json:"args,omitempty"` // with them, no shell is involved
	OnFailure string   `json:"onFailure,omitempty"`
}

// LocalHandlers returns the handler for each event in this clone. The gate's
// fails closed: otherwise a missing binary would let every call through.
func LocalHandlers(binary string) func(EventName) Handler {
	return func(event EventName) Handler {
		handler := Handler{Type: "command", Command: binary, Args: []string{"hook", string(event)}}
		if event == PreToolUse {
			handler.OnFailure = "block"
		}
		return handler
	}
}

// SharedHandler returns the handler that a team commits. It does nothing for
// someone without wtguard, which takes a shell to find out.
func SharedHandler(event EventName) Handler {
	return Handler{Type: "command", Command: "command -v wtguard >/dev/null 2>&1 || exit 0; exec wtguard hook --shared " + string(event)}
}

// isOurs reports whether a handler is one that install writes, for any binary.
func isOurs(handler gjson.Result, event EventName) bool {
	command, args := handler.Get("command").Str, handler.Get("args").Array()
	if len(args) == 0 {
		return command == SharedHandler(event).Command
	}
	return len(args) == 2 && args[0].Str == "hook" && args[1].Str == string(event) &&
		strings.Contains(strings.ToLower(filepath.Base(command)), "wtguard")
}

// wired is one of wtguard's handlers, as found in a settings file.
type wired struct {
	registration
	handler Handler
}

func (w wired) equal(other wired) bool {
	a, b := w.handler, other.handler
	return w.registration == other.registration &&
		a.Type == b.Type && a.Command == b.Command && a.OnFailure == b.OnFailure && slices.Equal(a.Args, b.Args)
}

// findWired lists wtguard's handlers in the text of a settings file.
func findWired(settings string) []wired {
	var found []wired
	hooks := gjson.Get(settings, "hooks")
	for _, r := range registrations {
		for _, group := range hooks.Get(string(r.event)).Array() {
			for _, entry := range group.Get("hooks").Array() {
				if !isOurs(entry, r.event) {
					continue
				}
				w := wired{registration{r.event, group.Get("matcher").Str}, Handler{
					Type: entry.Get("type").Str, Command: entry.Get("command").Str, OnFailure: entry.Get("onFailure").Str,
				}}
				for _, arg := range entry.Get("args").Array() {
					w.handler.Args = append(w.handler.Args, arg.Str)
				}
				if w.matcher == "*" {
					w.matcher = ""
				}
				if entry.Get("if").Exists() || entry.Get("async").Bool() { // either one keeps it from blocking
					w.handler.Type = "restricted"
				}
				found = append(found, w)
			}
		}
	}
	return found
}

// GateHandler returns wtguard's PreToolUse handler in a settings file's text.
func GateHandler(settings string) (Handler, bool) {
	for _, w := range findWired(settings) {
		if w.event == PreToolUse {
			return w.handler, true
		}
	}
	return Handler{}, false
}

// MissingEvents returns the events that a settings file's text has no wtguard
// handler for.
func MissingEvents(settings string) []EventName {
	found := findWired(settings)
	var missing []EventName
	for _, r := range registrations {
		if !slices.ContainsFunc(found, func(w wired) bool { return w.registration == r && w.handler.Type == "command" }) {
			missing = append(missing, r.event)
		}
	}
	return missing
}

// HasHandlers reports whether [AddHooks] would leave a settings file's text as it is.
func HasHandlers(settings string, handler func(EventName) Handler) bool {
	return slices.EqualFunc(findWired(settings), registrations, func(w wired, r registration) bool {
		return w.equal(wired{r, handler(r.event)})
	})
}

// DisablesHooks reports whether a settings file's text turns all hooks off.
func DisablesHooks(settings string) bool { return gjson.Get(settings, "disableAllHooks").Bool() }
