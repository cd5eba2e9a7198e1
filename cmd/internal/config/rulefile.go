package config

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

var ruleKeys = []string{
	"version", "stage", "directive", "cost", "captures",
	"check.tool", "check.input", "check.command", "check.paths", "check.added", "check.message",
	"examples.deny", "examples.deny.tool", "examples.deny.input", "examples.deny.command",
	"examples.deny.path", "examples.deny.added", "examples.deny.message",
	"examples.pass", "examples.pass.tool", "examples.pass.input", "examples.pass.command",
	"examples.pass.path", "examples.pass.added", "examples.pass.message",
}

type ruleTOML struct {
	Version   version    `toml:"version"`
	Stage     stage      `toml:"stage"`
	Directive text       `toml:"directive"`
	Cost      text       `toml:"cost"`
	Captures  captureIDs `toml:"captures"`
	Check     struct {
		Tool    expression  `toml:"tool"`
		Input   expressions `toml:"input"`
		Command expression  `toml:"command"`
		Paths   *globs      `toml:"paths"`
		Added   expression  `toml:"added"`
		Message expression  `toml:"message"`
	} `toml:"check"`
	Examples struct {
		Deny []exampleTOML `toml:"deny"`
		Pass []exampleTOML `toml:"pass"`
	} `toml:"examples"`
}

type exampleTOML struct {
	Tool    text     `toml:"tool"`
	Input   literals `toml:"input"`
	Command text     `toml:"command"`
	Path    text     `toml:"path"`
	Added   text     `toml:"added"`
	Message text     `toml:"message"`
}

// ParseRule reads the text of a rule file, which has the given name in messages.
// The rule is nil if the file is broken.
func ParseRule(id, name string, content []byte) (*rule.Rule, []Problem) {
	file, problems := decodeTOML[ruleTOML](name, content, ruleKeys, meantForCheck)
	if file == nil {
		return nil, problems
	}
	fail := func(message string, key ...string) (*rule.Rule, []Problem) {
		return nil, append(problems, Problem{File: name, Line: lineOf(worktree.Text(content), key...), Message: message, Broken: true})
	}
	r := file.rule(id)
	switch {
	case r.Directive == "":
		return fail(`it needs a directive, such as: directive = "Use pnpm, not npm."`, "directive")
	case utf8.RuneCountInString(r.Directive) > rule.MaxDirective:
		return fail("directive: longer than "+strconv.Itoa(rule.MaxDirective)+" characters", "directive")
	case file.Check.Paths != nil && len(r.Check.Paths) == 0:
		return fail("check.paths: the list is empty; name a glob or leave the key out", "check", "paths")
	}
	return &r, problems
}

// meantForCheck reports whether an unknown key seems to be a part of the check,
// which without it would match more than was meant.
func meantForCheck(key toml.Key) bool {
	return key[0] == "check" || key[0] != "examples" && slices.Contains(ruleKeys, "check."+key[len(key)-1])
}

func (f *ruleTOML) rule(id string) rule.Rule {
	r := rule.Rule{
		ID: id, Stage: rule.Stage(f.Stage), Captures: f.Captures,
		Directive: strings.TrimSpace(string(f.Directive)), Cost: strings.TrimSpace(string(f.Cost)),
		Check: gate.Check{
			Tool: string(f.Check.Tool), Input: f.Check.Input, Command: string(f.Check.Command),
			Added: string(f.Check.Added), Message: string(f.Check.Message),
		},
		Deny: examples(f.Examples.Deny), Pass: examples(f.Examples.Pass),
	}
	if r.Stage == "" {
		r.Stage = rule.Candidate
	}
	set(&r.Check.Paths, (*[]string)(f.Check.Paths))
	return r
}

func examples(rows []exampleTOML) (list []gate.Example) {
	for _, e := range rows {
		list = append(list, gate.Example{
			Tool: string(e.Tool), Input: e.Input, Command: string(e.Command),
			Path: string(e.Path), Added: string(e.Added), Message: string(e.Message),
		})
	}
	return list
}

// Like those of config.toml, these check themselves while they are decoded.
type (
	version     int
	stage       rule.Stage
	text        string
	expression  string
	expressions map[string]string
	literals    map[string]string
	captureIDs  []string
)

func (*version) UnmarshalTOML(value any) error {
	switch n, _ := value.(int64); {
	case n > rule.Version:
		return fmt.Errorf("%d is newer than this wtguard reads: upgrade wtguard", n)
	case n < 1:
		return errors.New("want 1, without quotes")
	}
	return nil
}

func (s *stage) UnmarshalTOML(value any) error {
	return oneOf((*rule.Stage)(s), value, rule.Candidate, rule.Trial, rule.Stable, rule.Archived)
}

func (t *text) UnmarshalTOML(value any) error {
	s, ok := value.(string)
	if !ok {
		return fmt.Errorf("want text in quotes, not %v", value)
	}
	*t = text(s)
	return nil
}

func (e *expression) UnmarshalTOML(value any) error {
	expr, ok := value.(string)
	switch {
	case !ok:
		return fmt.Errorf("want one regular expression in quotes, such as 'a|b', not %v", value)
	case expr == "":
		return errors.New("an empty expression matches everything; leave the key out")
	case strings.Contains(expr, "\b"):
		return errors.New(`in double quotes \b is a backspace; put the expression in single quotes`)
	}
	if _, err := regexp.Compile(expr); err != nil {
		if bad, ok := errors.AsType[*syntax.Error](err); ok {
			err = fmt.Errorf("%s: %s", bad.Code, bad.Expr)
		}
		if strings.Contains(expr, "(?!") || strings.Contains(expr, "(?=") || strings.Contains(expr, "(?<!") || strings.Contains(expr, "(?<=") {
			err = fmt.Errorf("%w (the syntax is RE2, which has no look-ahead or look-behind)", err)
		}
		return fmt.Errorf("not a valid regular expression: %w", err)
	}
	*e = expression(expr)
	return nil
}

func (e *expressions) UnmarshalTOML(value any) error {
	if err := (*literals)(e).UnmarshalTOML(value); err != nil {
		return err
	}
	for field, expr := range *e {
		if err := new(expression).UnmarshalTOML(expr); err != nil {
			return fmt.Errorf("%s: %w", field, err)
		}
	}
	return nil
}

func (l *literals) UnmarshalTOML(value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return errors.New(`want a table of fields, such as { model = "haiku" }`)
	}
	*l = literals{}
	for field, item := range table {
		switch item.(type) {
		case string, bool, int64, float64:
			(*l)[field] = fmt.Sprint(item)
		default:
			return fmt.Errorf("%s: want text in quotes, not %v", field, item)
		}
	}
	return nil
}

func (c *captureIDs) UnmarshalTOML(value any) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		id, _ := item.(string)
		if id = strings.ToLower(id); len(id) < 4 || strings.Trim(id, "0123456789abcdef") != "" {
			return fmt.Errorf(`want ids of captures, such as ["3fa9c1e"], not %#v`, item)
		}
		*c = append(*c, id)
	}
	return nil
}
