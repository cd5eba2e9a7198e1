package gate

import (
	"sync"

	"wtguard/internal/field"
)

// CheckKey describes one key of a rule's [check] and [unless] tables. Reading and
// writing rule files, the template and /rules-review all go by [CheckKeys], so a
// new key is a row there, its two fields, and its test in check_match.go.
type CheckKey struct {
	Version      int  // of the rule file, from which on it is known
	Bit          Keys // what a subject needs for it
	Sample, Help string
	InCheck      field.Field[Check]
	InExample    field.Field[Example]
}

// LatestVersion returns the newest version of the rule file that this release reads.
// The first new key after a release raises it.
func LatestVersion() int { return 2 }

// CheckKeys returns the keys in the order in which a file lists them. The caller
// must not change them.
func CheckKeys() []CheckKey { return checkKeys() }

var checkKeys = sync.OnceValue(func() []CheckKey {
	ops := []string{string(OpCreate), string(OpModify), string(OpDelete), string(OpCommit)}
	return []CheckKey{
		{2, KeyAt, `"stop"`, "when the agent ends its turn",
			field.OfText("at", field.Literal, func(c *Check) *Moment { return &c.At }).Among(string(AtStop)),
			field.OfText("at", field.Literal, func(e *Example) *Moment { return &e.At }).Among(string(AtStop))},
		{1, KeyTool, `"Agent"`, "the tool's whole name",
			field.OfText("tool", field.Name, func(c *Check) *string { return &c.Tool }),
			field.OfText("tool", field.Literal, func(e *Example) *string { return &e.Tool })},
		{1, KeyInput, `{ model = 'haiku' }`, "fields of the tool's input",
			field.OfTable("input", field.Expression, func(c *Check) *map[string]string { return &c.Input }),
			field.OfTable("input", field.Literal, func(e *Example) *map[string]string { return &e.Input })},
		{1, KeyCommand, `'^npm install\b'`, "each command in a shell line, unquoted",
			field.OfText("command", field.Expression, func(c *Check) *string { return &c.Command }),
			field.OfText("command", field.Literal, func(e *Example) *string { return &e.Command })},
		{2, KeyCommand, `["."]`, `the folder that it runs in; "." is the root`,
			field.OfList("dir", field.Glob, func(c *Check) *[]string { return &c.Dir }),
			field.OfText("dir", field.Literal, func(e *Example) *string { return &e.Dir })},
		{1, KeyPaths, `["src/**", "!src/cli/"]`, "files written, from the root",
			field.OfList("paths", field.Glob, func(c *Check) *[]string { return &c.Paths }),
			field.OfText("path", field.Literal, func(e *Example) *string { return &e.Path })},
		{2, KeyPaths, `["modify", "delete"]`, "what is done to them; also create, commit",
			field.OfList("op", field.Literal, func(c *Check) *[]Op { return &c.Op }).Among(ops...),
			field.OfText("op", field.Literal, func(e *Example) *Op { return &e.Op }).Among(ops...)},
		{1, KeyAdded, `'\bprint\('`, "each added line",
			field.OfText("added", field.Expression, func(c *Check) *string { return &c.Added }),
			field.OfText("added", field.Literal, func(e *Example) *string { return &e.Added })},
		{1, KeyMessage, `'(?i)^wip\b'`, "commit messages",
			field.OfText("message", field.Expression, func(c *Check) *string { return &c.Message }),
			field.OfText("message", field.Literal, func(e *Example) *string { return &e.Message })},
		{2, 0, `'^release/'`, "the branch that is checked out",
			field.OfText("branch", field.Expression, func(c *Check) *string { return &c.Branch }),
			field.OfText("branch", field.Literal, func(e *Example) *string { return &e.Branch })},
		{2, 0, `["**/*.go"]`, "the session has written such a file",
			field.OfList("changed", field.Glob, func(c *Check) *[]string { return &c.Changed }),
			field.OfList("changed", field.Literal, func(e *Example) *[]string { return &e.Changed })},
		{2, 0, `'^make test\b'`, "such a command has passed since then",
			field.OfText("ran", field.Expression, func(c *Check) *string { return &c.Ran }),
			field.OfList("ran", field.Literal, func(e *Example) *[]string { return &e.Ran })},
	}
})
