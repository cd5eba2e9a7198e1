// Package field describes where a key of a rule file lies in a struct, and how its
// value is written, so that one loop can read or write every key.
package field

// Field is the place of a key in a T.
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

// Among limits the field to some texts.
func (f Field[T]) Among(choices ...string) Field[T] {
	f.Choices = choices
	return f
}

// OfText returns a field that holds one text.
func OfText[T any, S ~string](name string, syntax Syntax, at func(*T) *S) Field[T] {
	return Field[T]{Name: name, Shape: Text, Syntax: syntax,
		Get: func(t *T) Value { return Value{Text: string(*at(t))} },
		Set: func(t *T, v Value) { *at(t) = S(v.Text) }}
}

// OfList returns a field that holds a list of texts.
func OfList[T any, S ~string](name string, syntax Syntax, at func(*T) *[]S) Field[T] {
	return Field[T]{Name: name, Shape: List, Syntax: syntax,
		Get: func(t *T) Value { return Value{List: convert[string](*at(t))} },
		Set: func(t *T, v Value) { *at(t) = convert[S](v.List) }}
}

// OfTable returns a field that holds texts by name.
func OfTable[T any](name string, syntax Syntax, at func(*T) *map[string]string) Field[T] {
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
