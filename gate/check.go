package gate

import (
	"encoding/json"
	"hash/fnv"
	"slices"
	"strconv"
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

// Keys is a set of the things that a [Subject] can have a value for. The values
// are stored.
type Keys uint8

// The keys.
const (
	KeyTool Keys = 1 << iota
	KeyInput
	KeyCommand
	KeyPaths
	KeyAdded
	KeyMessage
	KeyAt
)

// Has reports whether k holds all of other.
func (k Keys) Has(other Keys) bool { return k&other == other }

func (k Keys) when(set bool) Keys {
	if set {
		return k
	}
	return 0
}

// InGit reports whether a check with these keys runs on commits. One on paths
// alone does not: a generated file is not to be edited, but it is committed.
func (k Keys) InGit() bool {
	return k&(KeyAdded|KeyMessage) != 0 && (KeyPaths | KeyAdded | KeyMessage).Has(k)
}

// Keys returns what a subject needs for the first alternative. A check without
// any matches nothing. One that names no action is about the session as a whole,
// and runs when the turn ends.
func (c Check) Keys() (keys Keys) {
	set := false
	for _, key := range CheckKeys() {
		if key.InCheck.Get(&c).IsSet() {
			keys, set = keys|key.Bit, true
		}
	}
	return keys | KeyAt.when(set && keys == 0)
}

// Alternatives returns the tables of which one has to match.
func (c Check) Alternatives() []Check {
	if c.Keys() == 0 {
		return nil
	}
	first := c
	first.Or, first.Unless = nil, nil
	return append([]Check{first}, c.Or...)
}

// RunsOn returns a test of whether a subject with some keys has all that one of the
// alternatives needs.
func (c Check) RunsOn() func(offered Keys) bool {
	var needs []Keys
	for _, one := range c.Alternatives() {
		needs = append(needs, one.Keys())
	}
	return func(offered Keys) bool { return slices.ContainsFunc(needs, offered.Has) }
}

// Version returns the first version of the rule file that can say all of this.
func (c Check) Version() int {
	version := 1
	if len(c.Or) > 0 || len(c.Unless) > 0 {
		version = 2
	}
	for _, key := range CheckKeys() {
		if key.InCheck.Get(&c).IsSet() {
			version = max(version, key.Version)
		}
	}
	return version
}

// Digest identifies a check: the hits of one are no evidence for another.
func (c Check) Digest() string {
	sum := fnv.New64a()
	_ = json.NewEncoder(sum).Encode(c) // strings cannot fail
	return strconv.FormatUint(sum.Sum64(), 16)
}
