package gate

import (
	"encoding/json"
	"hash/fnv"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Check is the part of a rule that a program can decide. Every key that is set
// must match. Paths, Changed and Dir are globs from a worktree's root; the other
// texts are regular expressions, of which only Tool has to match the whole text.
type Check struct {
	Tool    string            `json:"tool,omitempty"`
	Input   map[string]string `json:"input,omitempty"` // by field of the tool's input
	Command string            `json:"command,omitempty"`
	Paths   []string          `json:"paths,omitempty"` // one that starts with ! excludes
	Added   string            `json:"added,omitempty"`
	Message string            `json:"message,omitempty"`

	At      Moment   `json:"at,omitempty"`
	Op      []Op     `json:"op,omitempty"`      // what is done to Paths; by default they are created or modified
	Branch  string   `json:"branch,omitempty"`  // the one that is checked out there
	Dir     []string `json:"dir,omitempty"`     // where the command runs; the root is "."
	Changed []string `json:"changed,omitempty"` // files that the session has written
	Ran     string   `json:"ran,omitempty"`     // a command that has succeeded, since the last of Changed

	// Or holds further alternatives, of which any one is enough. Unless holds the
	// exceptions to them all. Those in either list have no Or or Unless of their own.
	Or     []Check `json:"or,omitempty"`
	Unless []Check `json:"unless,omitempty"`
}

// Moment is a time at which a check runs that is no tool call.
type Moment string

// AtStop is the end of the agent's turn.
const AtStop Moment = "stop"

// Op is what is done to a file.
type Op string

// The operations. A file is new until the default branch has it.
const (
	OpCreate Op = "create"
	OpModify Op = "modify"
	OpDelete Op = "delete"
	OpCommit Op = "commit"
)

// Keys is a set of the keys of a check. The values are stored.
type Keys uint8

// The keys.
const (
	KeyTool Keys = 1 << iota
	KeyInput
	KeyCommand
	KeyPaths
	KeyAdded
	KeyMessage
)

// Has reports whether k holds all of other.
func (k Keys) Has(other Keys) bool { return k&other == other }

func (k Keys) when(set bool) Keys {
	if set {
		return k
	}
	return 0
}

// Keys returns the keys that are set. A check without any matches nothing.
func (c Check) Keys() Keys {
	return KeyTool.when(c.Tool != "") | KeyInput.when(len(c.Input) > 0) | KeyCommand.when(c.Command != "") |
		KeyPaths.when(len(c.Paths) > 0) | KeyAdded.when(c.Added != "") | KeyMessage.when(c.Message != "")
}

// Digest identifies a check: the hits of one are no evidence for another.
func (c Check) Digest() string {
	sum := fnv.New64a()
	_ = json.NewEncoder(sum).Encode(c) // strings cannot fail
	return strconv.FormatUint(sum.Sum64(), 16)
}

// InGit reports whether a check with these keys runs on commits. One on paths
// alone does not: a generated file is not to be edited, but it is committed.
func (k Keys) InGit() bool {
	return k&(KeyAdded|KeyMessage) != 0 && (KeyPaths | KeyAdded | KeyMessage).Has(k)
}

// Subject is one thing that a check can match: a tool call, a command, a change
// to a file, a commit message, or several of these at once.
type Subject struct {
	Tool    string
	Input   func(field string) (value string, ok bool)
	Command string
	Path    string // from a worktree's root, with slashes
	Change  *Change
	Message string
}

// keys returns the keys that the subject has a value for.
func (s *Subject) keys() Keys {
	return KeyTool.when(s.Tool != "") | KeyInput.when(s.Input != nil) | KeyCommand.when(s.Command != "") |
		KeyPaths.when(s.Path != "") | KeyMessage.when(s.Message != "") |
		KeyAdded.when(s.Change != nil && !IsPolicyPath(s.Path)) // a rule quotes what it forbids
}

// Match is what a check found.
type Match struct {
	Path string // empty unless the check is about files
	Line int    // 0 if unknown
	Text string // the line, the command, the message or the tool call
}

// matcher is a compiled check.
type matcher struct {
	keys                          Keys
	paths                         []string
	tool, command, added, message *regexp.Regexp
	input                         map[string]*regexp.Regexp
}

func compile(c Check) (m *matcher, err error) {
	one := func(expr string) *regexp.Regexp {
		if expr == "" || err != nil {
			return nil
		}
		var re *regexp.Regexp
		re, err = regexp.Compile(expr)
		return re
	}
	m = &matcher{keys: c.Keys(), paths: c.Paths, tool: one(c.Tool), command: one(c.Command), added: one(c.Added), message: one(c.Message)}
	if m.tool != nil {
		m.tool.Longest()
	}
	m.input = make(map[string]*regexp.Regexp, len(c.Input))
	for field, expr := range c.Input {
		m.input[field] = one(expr)
	}
	return m, err
}

// match returns what the check finds in a subject that has all its keys.
func (m *matcher) match(s *Subject) []Match {
	if m.tool != nil && m.tool.FindString(s.Tool) != s.Tool ||
		m.command != nil && !m.command.MatchString(s.Command) ||
		m.message != nil && !m.message.MatchString(s.Message) {
		return nil
	}
	call := s.Tool
	for _, field := range slices.Sorted(maps.Keys(m.input)) {
		value, ok := s.Input(field)
		if re := m.input[field]; !ok || re != nil && !re.MatchString(value) {
			return nil
		}
		call += " " + field + "=" + value
	}
	var found Match
	if m.keys&(KeyPaths|KeyAdded) != 0 {
		found.Path = s.Path
	}
	switch {
	case m.added != nil:
		return s.Change.matches(m.added, s.Path)
	case m.message != nil:
		found.Text = s.Message
	case m.command != nil:
		found.Text = s.Command
	case len(m.input) > 0 || found.Path == "":
		found.Text = call
	}
	return []Match{found}
}

// pathsCover reports whether a glob covers path and none excludes it. Globs that
// only exclude cover all the rest.
func pathsCover(globs []string, path string) bool {
	covered, narrowed := false, false
	for _, glob := range globs {
		glob, excludes := cleanGlob(glob)
		hit := covers(glob, path)
		if hit && excludes {
			return false
		}
		covered, narrowed = covered || hit, narrowed || !excludes
	}
	return covered || !narrowed
}

func cleanGlob(glob string) (clean string, excludes bool) {
	glob, excludes = strings.CutPrefix(glob, "!")
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), excludes
}
