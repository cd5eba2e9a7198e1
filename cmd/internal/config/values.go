package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"

	"wtguard/cmd/internal/term"
)

// A value is the field of a [Policy] that a key sets. It checks itself while it
// is decoded, which is when the TOML library still knows its line.
type value interface {
	toml.Unmarshaler
	code(*fields)
}

type (
	globs   []string
	boolean bool
	score   int
)

// choice is one of a few words.
type choice[T ~string] struct {
	field *T
	words []T
}

func oneOf[T ~string](field *T, words ...T) value { return &choice[T]{field, words} }

func (c *choice[T]) UnmarshalTOML(value any) error {
	text, _ := value.(string)
	if !slices.Contains(c.words, T(text)) {
		return fmt.Errorf("want one of %q, not %#v; did you mean %q?", c.words, value, term.Closest(T(text), c.words))
	}
	*c.field = T(text)
	return nil
}

func (c *choice[T]) MarshalText() ([]byte, error) { return []byte(*c.field), nil }

func (c *choice[T]) code(f *fields) {
	text := string(*c.field)
	f.text(&text)
	*c.field = T(text)
}

// UnmarshalTOML takes a list, or one string as a list of one.
func (g *globs) UnmarshalTOML(value any) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	*g = globs{}
	for _, item := range items {
		glob, ok := item.(string)
		switch {
		case !ok:
			return fmt.Errorf(`want a list of globs, such as ["docs/**"], not %v`, item)
		case glob == "" || !doublestar.ValidatePattern(glob):
			return fmt.Errorf("%q is not a valid glob", glob)
		case !isList && len(splitGlobs(glob, ", ;")) > 1: // as one glob, "main, release" would match nothing
			return fmt.Errorf(`%q looks like several globs: write them as a list, ["a", "b"]`, glob)
		}
		*g = append(*g, glob)
	}
	return nil
}

// splitGlobs splits text at the separators that are not within braces.
func splitGlobs(text, separators string) (parts []string) {
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case depth == 0 && strings.ContainsRune(separators, r):
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

func (g *globs) MarshalJSON() ([]byte, error) { return json.Marshal(append([]string{}, *g...)) }

func (g *globs) code(f *fields) {
	if f.texts((*[]string)(g)); *g == nil { // an empty list, and not one that is unset
		*g = globs{}
	}
}

func (b *boolean) UnmarshalTOML(value any) error {
	on, ok := value.(bool)
	if !ok {
		yes := []string{"true", "yes", "on", "1", "enabled"}
		meant := term.Closest(fmt.Sprint(value), append(yes, "false", "no", "off", "0", "disabled"))
		return fmt.Errorf("want true or false, without quotes; did you mean %t?", slices.Contains(yes, meant))
	}
	*b = boolean(on)
	return nil
}

func (b *boolean) code(f *fields) { f.flag((*bool)(b)) }

func (s *score) UnmarshalTOML(value any) error {
	n, ok := value.(int64)
	if !ok || n < 0 || n > 100 {
		return errors.New("want a whole number from 0 to 100, without quotes")
	}
	*s = score(n)
	return nil
}

func (s *score) code(f *fields) { f.number((*int)(s)) }
