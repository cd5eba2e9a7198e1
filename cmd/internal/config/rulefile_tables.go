package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"wtguard/gate"
	"wtguard/internal/field"
)

// tables is one TOML table or several, as the library has parsed them.
type tables []map[string]any

func (t *tables) UnmarshalTOML(value any) error {
	if several, ok := value.([]map[string]any); ok {
		*t = several
		return nil
	}
	_, isList := value.([]any)
	for _, item := range asList(value) {
		table, ok := item.(map[string]any)
		switch {
		case ok:
			*t = append(*t, table)
		case isList:
			return errors.New(`want a list of tables, such as [{ command = "npm install" }]`)
		default:
			return errors.New(`want a table, such as { command = "npm install" }`)
		}
	}
	return nil
}

// checks reads the tables of [check] or [unless], and leaves out the empty ones.
func (in *ruleReader) checks(name string, from tables) (checks []gate.Check) {
	for i, table := range from {
		text := throughTable(in.text, name, i)
		c := readTable(in, text, toml.Key{name}, table, func(key gate.CheckKey) field.Field[gate.Check] { return key.InCheck })
		if c.At != "" && c.Keys() != gate.KeyAt {
			in.report(text, name+".at: no tool call is made then, so only changed, ran and branch go with it", true, name, "at")
		}
		if c.Keys() != 0 {
			checks = append(checks, c)
		}
	}
	return checks
}

func (in *ruleReader) examples(name string, from tables) (examples []gate.Example) {
	for _, table := range from {
		examples = append(examples, readTable(in, in.text, toml.Key{"examples", name}, table, func(key gate.CheckKey) field.Field[gate.Example] { return key.InExample }))
	}
	return examples
}

// throughTable cuts off what follows one of several [[name]] tables, as the library
// knows only the last line that sets a key.
func throughTable(text, name string, index int) string {
	end := 0
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.ReplaceAll(line, " ", ""), "[["+name+"]]") {
			if index--; index < -1 {
				break
			}
		}
		end += len(line)
	}
	return text[:end]
}

// readTable fills a check or an example. An unknown key breaks a check, which
// without it would match more than was meant.
func readTable[T any](in *ruleReader, text string, at toml.Key, table map[string]any, fieldOf func(gate.CheckKey) field.Field[T]) (filled T) {
	keys, vital := gate.CheckKeys(), at[0] != "examples"
	for _, name := range slices.Sorted(maps.Keys(table)) {
		path := append(slices.Clip(at), name)
		i := slices.IndexFunc(keys, func(key gate.CheckKey) bool { return strings.EqualFold(fieldOf(key).Name, name) })
		if i < 0 {
			in.report(text, unknownKey(path.String(), in.knownKeys()), vital, path...)
		} else if keys[i].Version > in.version {
			in.report(text, path.String()+needsVersion(keys[i].Version), vital, path...)
		} else if value, err := readValue(fieldOf(keys[i]), table[name], vital); err != nil {
			in.report(text, path.String()+": "+err.Error(), true, path...)
		} else {
			fieldOf(keys[i]).Set(&filled, value)
		}
	}
	return filled
}

func readValue[T any](f field.Field[T], raw any, needed bool) (value field.Value, err error) {
	switch {
	case f.Shape == field.Text:
		value.Text, err = readText(f, raw)
	case f.Shape == field.Table:
		value.Table, err = readFieldTable(f, raw)
	case f.Syntax == field.Glob:
		err = (*globs)(&value.List).UnmarshalTOML(raw)
	default:
		for _, item := range asList(raw) {
			text, failure := readText(f, item)
			if value.List = append(value.List, text); failure != nil {
				return value, failure
			}
		}
	}
	if err == nil && needed && f.Shape == field.List && len(value.List) == 0 {
		err = errors.New("the list is empty; fill it or leave the key out")
	}
	return value, err
}

func readFieldTable[T any](f field.Field[T], raw any) (map[string]string, error) {
	table, ok := raw.(map[string]any)
	if !ok {
		return nil, errors.New(`want a table of fields, such as { model = "haiku" }`)
	}
	texts := map[string]string{}
	for name, item := range table {
		switch item.(type) {
		case bool, int64, float64:
			item = fmt.Sprint(item)
		}
		var err error
		if texts[name], err = readText(f, item); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return texts, nil
}

func readText[T any](f field.Field[T], raw any) (value string, err error) {
	switch {
	case len(f.Choices) > 0:
		if items := asList(raw); len(items) == 1 {
			raw = items[0]
		}
		err = oneOf(&value, f.Choices...).UnmarshalTOML(raw)
	case f.Syntax == field.Literal:
		err = (*text)(&value).UnmarshalTOML(raw)
	default:
		value, err = readExpression(raw)
	}
	return value, err
}

func readExpression(raw any) (string, error) {
	expr, ok := raw.(string)
	switch {
	case !ok:
		return "", fmt.Errorf("want one regular expression in quotes, such as 'a|b', not %v", raw)
	case expr == "":
		return "", errors.New("an empty expression matches everything; leave the key out")
	case strings.Contains(expr, "\b"):
		return "", errors.New(`in double quotes \b is a backspace; put the expression in single quotes`)
	}
	_, err := regexp.Compile(expr)
	if err == nil {
		return expr, nil
	}
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		err = fmt.Errorf("%s: %s", bad.Code, bad.Expr)
	}
	if strings.Contains(expr, "(?!") || strings.Contains(expr, "(?=") || strings.Contains(expr, "(?<!") || strings.Contains(expr, "(?<=") {
		err = fmt.Errorf("%w (the syntax is RE2, which has no look-ahead or look-behind; put what is excepted under [unless])", err)
	}
	return "", fmt.Errorf("not a valid regular expression: %w", err)
}
