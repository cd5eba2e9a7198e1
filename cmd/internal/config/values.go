package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"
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
		return fmt.Errorf("want one of %q, not %#v", c.words, value)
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
		case !isList && looksLikeList(glob):
			return fmt.Errorf(`%q looks like several globs: write them as a list, ["a", "b"]`, glob)
		}
		*g = append(*g, glob)
	}
	return nil
}

// looksLikeList spots "main, release", which as one glob would match nothing.
func looksLikeList(glob string) bool {
	depth := 0
	for _, r := range glob {
		switch r {
		case '{':
			depth++
		case '}':
			depth--
		case ',', ' ', ';':
			if depth == 0 {
				return true
			}
		}
	}
	return false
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
		return errors.New("want true or false, without quotes")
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
