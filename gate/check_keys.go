package gate

import "sync"

// CheckKey describes one key of a rule's [check] and [unless] tables. Reading and
// writing rule files, the template and /rules-review all go by [CheckKeys], so a
// new key is a row there, its two fields, and its test in check_match.go.
type CheckKey struct {
	Version      int  // of the rule file, from which on it is known
	Bit          Keys // what a subject needs for it
	Sample, Help string
	InCheck      Field[Check]
	InExample    Field[Example]
}

// CheckKeys returns the keys in the order in which a file lists them. The caller
// must not change them.
func CheckKeys() []CheckKey { return checkKeys() }

var checkKeys = sync.OnceValue(func() []CheckKey {
	ops := []string{string(OpCreate), string(OpModify), string(OpDelete), string(OpCommit)}
	return []CheckKey{
		{2, KeyAt, `"stop"`, "when the agent ends its turn",
			textField("at", Literal, func(c *Check) *Moment { return &c.At }).among(string(AtStop)),
			textField("at", Literal, func(e *Example) *Moment { return &e.At }).among(string(AtStop))},
		{1, KeyTool, `"Agent"`, "the tool's whole name",
			textField("tool", Name, func(c *Check) *string { return &c.Tool }),
			textField("tool", Literal, func(e *Example) *string { return &e.Tool })},
		{1, KeyInput, `{ model = 'haiku' }`, "fields of the tool's input",
			tableField("input", Expression, func(c *Check) *map[string]string { return &c.Input }),
			tableField("input", Literal, func(e *Example) *map[string]string { return &e.Input })},
		{1, KeyCommand, `'^npm install\b'`, "each command in a shell line, unquoted",
			textField("command", Expression, func(c *Check) *string { return &c.Command }),
			textField("command", Literal, func(e *Example) *string { return &e.Command })},
		{2, KeyCommand, `["."]`, `the folder that it runs in; "." is the root`,
			listField("dir", Glob, func(c *Check) *[]string { return &c.Dir }),
			textField("dir", Literal, func(e *Example) *string { return &e.Dir })},
		{1, KeyPaths, `["src/**", "!src/cli/"]`, "files written, from the root",
			listField("paths", Glob, func(c *Check) *[]string { return &c.Paths }),
			textField("path", Literal, func(e *Example) *string { return &e.Path })},
		{2, KeyPaths, `["modify", "delete"]`, "what is done to them; also create, commit",
			listField("op", Literal, func(c *Check) *[]Op { return &c.Op }).among(ops...),
			textField("op", Literal, func(e *Example) *Op { return &e.Op }).among(ops...)},
		{1, KeyAdded, `'\bprint\('`, "each added line",
			textField("added", Expression, func(c *Check) *string { return &c.Added }),
			textField("added", Literal, func(e *Example) *string { return &e.Added })},
		{1, KeyMessage, `'(?i)^wip\b'`, "commit messages",
			textField("message", Expression, func(c *Check) *string { return &c.Message }),
			textField("message", Literal, func(e *Example) *string { return &e.Message })},
		{2, 0, `'^release/'`, "the branch that is checked out",
			textField("branch", Expression, func(c *Check) *string { return &c.Branch }),
			textField("branch", Literal, func(e *Example) *string { return &e.Branch })},
		{2, 0, `["**/*.go"]`, "the session has written such a file",
			listField("changed", Glob, func(c *Check) *[]string { return &c.Changed }),
			listField("changed", Literal, func(e *Example) *[]string { return &e.Changed })},
		{2, 0, `'^make test\b'`, "such a command has passed since then",
			textField("ran", Expression, func(c *Check) *string { return &c.Ran }),
			listField("ran", Literal, func(e *Example) *[]string { return &e.Ran })},
	}
})

// Field is the place of a key in a [Check] or an [Example].
type Field[T any] struct {
	Name    string
	Shape   Shape
	Syntax  Syntax   // of each text in it
	Choices []string // if there are any, no other text is allowed
	Get     func(*T) Value
	Set     func(*T, Value)
}

// Shape says which part of a [Value] a field uses.
type Shape uint8

// The shapes.
const (
	Text Shape = iota
	List
	Table
)

// Syntax says how a text is read.
type Syntax uint8

// The syntaxes.
const (
	Literal Syntax = iota
	Glob
	Expression // a regular expression
	Name       // one that has to match the whole text, and is mostly just that
)

// Value is what a field holds.
type Value struct {
	Text  string
	List  []string
	Table map[string]string
}

// IsSet is false for the value of a key that is left out.
func (v Value) IsSet() bool { return v.Text != "" || len(v.List) > 0 || len(v.Table) > 0 }

func (f Field[T]) among(choices ...string) Field[T] {
	f.Choices = choices
	return f
}

func textField[T any, S ~string](name string, syntax Syntax, at func(*T) *S) Field[T] {
	return Field[T]{Name: name, Shape: Text, Syntax: syntax,
		Get: func(t *T) Value { return Value{Text: string(*at(t))} },
		Set: func(t *T, v Value) { *at(t) = S(v.Text) }}
}

func listField[T any, S ~string](name string, syntax Syntax, at func(*T) *[]S) Field[T] {
	return Field[T]{Name: name, Shape: List, Syntax: syntax,
		Get: func(t *T) Value { return Value{List: convert[string](*at(t))} },
		Set: func(t *T, v Value) { *at(t) = convert[S](v.List) }}
}

func tableField[T any](name string, syntax Syntax, at func(*T) *map[string]string) Field[T] {
	return Field[T]{Name: name, Shape: Table, Syntax: syntax,
		Get: func(t *T) Value { return Value{Table: *at(t)} },
		Set: func(t *T, v Value) { *at(t) = v.Table }}
}

func convert[To, From ~string](texts []From) (converted []To) {
	for _, text := range texts {
		converted = append(converted, To(text))
	}
	return converted
}
