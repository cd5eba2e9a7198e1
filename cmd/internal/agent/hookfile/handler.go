package hookfile

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"wtguard/gate"
	"wtguard/internal/gitsh"
)

// Handler is one entry of a settings file that runs a program.
type Handler struct {
	Name       string   `json:"name,omitempty"`
	Type       string   `json:"type"`
	Command    string   `json:"command,omitempty"`
	Args       []string `json:"args,omitempty"` // with them, no shell is involved
	Bash       string   `json:"bash,omitempty"`
	PowerShell string   `json:"powershell,omitempty"`
	OnFailure  string   `json:"onFailure,omitempty"`
	Async      bool     `json:"async,omitempty"`
}

// Handlers returns the handler for each event.
type Handlers func(event string) Handler

func (h Handlers) of(event Event) Handler {
	handler := h(event.Name)
	handler.Async = event.Async
	return handler
}

func readHandler(value gjson.Result) Handler {
	h := Handler{
		Name: value.Get("name").Str, Type: value.Get("type").Str, OnFailure: value.Get("onFailure").Str,
		Command: value.Get("command").Str, Bash: value.Get("bash").Str, PowerShell: value.Get("powershell").Str,
		Async: value.Get("async").Bool(),
	}
	for _, arg := range value.Get("args").Array() {
		h.Args = append(h.Args, arg.Str)
	}
	return h
}

func (h Handler) equal(other Handler) bool {
	return h.Name == other.Name && h.Type == other.Type && h.OnFailure == other.OnFailure && h.Async == other.Async &&
		h.Command == other.Command && h.Bash == other.Bash && h.PowerShell == other.PowerShell && slices.Equal(h.Args, other.Args)
}

func (h Handler) line() string { return cmp.Or(h.Command, h.Bash, h.PowerShell) }

// Argv returns a command that runs the handler as its agent would.
func (h Handler) Argv() []string {
	switch {
	case len(h.Args) > 0:
		return append([]string{h.Command}, h.Args...)
	case runtime.GOOS == "windows" && !isGuarded(h.line()):
		return []string{"powershell", "-NoProfile", "-Command", h.line()}
	}
	return []string{gitsh.Path(), "-c", h.line()}
}

// The starts of the shell lines that first look whether wtguard is there.
const (
	ifInstalled = "test -x "
	ifOnPath    = "command -v wtguard >/dev/null 2>&1 || exit 0"
	thenRun     = "; exec "
)

// What stands between these is a string to PowerShell, and what follows them is a
// comment to sh.
const (
	forSh         = `echo \" >/dev/null; `
	forPowerShell = ` #" >$null; `
)

// shPart returns what sh runs of a line that may also serve PowerShell.
func shPart(line string) string {
	if rest, both := strings.CutPrefix(line, forSh); both {
		line, _, _ = strings.Cut(rest, forPowerShell)
	}
	return line
}

func isGuarded(line string) bool {
	line = shPart(line)
	return strings.HasPrefix(line, ifInstalled) || strings.HasPrefix(line, ifOnPath+thenRun)
}

// TeamLine returns the shell line that a team commits. It does nothing for someone
// without wtguard. A client on Windows gives it to PowerShell if it finds no Git Bash.
func TeamLine(flags, event string) string {
	args := " hook " + flags + " " + event
	return forSh + ifOnPath + thenRun + "wtguard" + args + forPowerShell +
		"function run { if (Get-Command wtguard -ErrorAction Ignore) { wtguard @args; exit $LASTEXITCODE } }; run" + args
}

// userLine returns the shell line of a user-level hook. Most agents refuse a tool
// call whose hook cannot be started, which here would be every call in every
// project. So while the program is gone, the line succeeds and prints notice.
func userLine(program, flags, event, notice string) string {
	args := " hook " + flags + " " + event
	quoted := gate.Quote(filepath.ToSlash(program))
	switch {
	case runtime.GOOS == "windows" && quoted[0] == '\'': // the agents use PowerShell there
		return "& '" + strings.ReplaceAll(filepath.ToSlash(program), "'", "''") + "'" + args
	case runtime.GOOS == "windows":
		return quoted + args
	case notice == "":
		return ifInstalled + quoted + " || exit 0" + thenRun + quoted + args
	}
	return ifInstalled + quoted + " || exec echo " + gate.Quote(notice) + thenRun + quoted + args
}

// programOf returns the wtguard that a handler runs, if it is one that install
// writes for the event, and otherwise "".
func (f Format) programOf(h Handler, event string) string {
	program, args := h.Command, strings.Join(h.Args, " ")
	if len(h.Args) == 0 {
		line := shPart(h.line())
		guarded := isGuarded(line)
		if i := strings.LastIndex(line, thenRun); guarded && i >= 0 {
			line = line[i+len(thenRun):]
		}
		i := strings.LastIndex(line, " hook ")
		if i < 0 || !guarded && !strings.HasPrefix(line[i:], " hook --") { // a bare `wtguard hook EVENT` is somebody's own
			return ""
		}
		program, args = unquote(line[:i]), line[i+1:]
	}
	if !strings.Contains(strings.ToLower(filepath.Base(program)), "wtguard") ||
		!slices.ContainsFunc(f.Flags, func(flags string) bool { return args == strings.TrimSpace("hook "+flags)+" "+event }) {
		return ""
	}
	return program
}

// unquote returns the path that [userLine] has quoted as word, or "" for any other text.
func unquote(word string) string {
	if quoted, ok := strings.CutPrefix(word, "& '"); ok {
		return strings.ReplaceAll(strings.TrimSuffix(quoted, "'"), "''", "'")
	}
	path := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(word, "'"), "'"), `'\''`, "'")
	if gate.Quote(path) != word {
		return ""
	}
	return path
}
