package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// ruleTOML is a rule file. The keys of its tables are those of [gate.CheckKeys].
type ruleTOML struct {
	Version   version    `toml:"version"`
	Stage     stage      `toml:"stage"`
	Directive text       `toml:"directive"`
	Cost      text       `toml:"cost"`
	Captures  captureIDs `toml:"captures"`
	Check     unread     `toml:"check"`
	Examples  struct {
		Deny tables `toml:"deny"`
		Pass tables `toml:"pass"`
	} `toml:"examples"`

	// In version 1 these are unknown keys, which may hold anything.
	Source unread `toml:"source"`
	Action unread `toml:"action"`
	Unless unread `toml:"unless"`
}

// ruleReader reads one rule file.
type ruleReader struct {
	name, text string
	version    int
	problems   []Problem
}

// ParseRule reads the text of a rule file, which has the given name in messages.
// The rule is nil if the file is broken.
func ParseRule(id, name string, content []byte) (*rule.Rule, []Problem) {
	in := &ruleReader{name: name, text: worktree.Text(content), version: rule.Version}
	// The rest of a newer file may be anything.
	var head struct{ Version int }
	if len(content) <= maxFileSize {
		_, _ = toml.Decode(in.text, &head)
	}
	if in.version = max(in.version, head.Version); in.version > gate.LatestVersion() {
		in.fail(strconv.Itoa(in.version)+" is newer than this wtguard reads: upgrade wtguard", "version")
		in.problems[0].Newer = true
		return nil, in.problems
	}
	file, problems := decodeTOML[ruleTOML](name, content, in.knownKeys(), in.meantForCheck)
	if in.problems = problems; file == nil {
		return nil, problems
	}
	r := in.rule(id, file)
	if i := slices.IndexFunc(in.problems, func(p Problem) bool { return p.Broken }); i >= 0 {
		return nil, in.problems[:i+1]
	}
	return &r, in.problems
}

func (in *ruleReader) knownKeys() []string {
	keys := []string{"version", "stage", "directive", "cost", "captures", "source", "action", "check", "unless", "examples.deny", "examples.pass"}
	for _, key := range gate.CheckKeys() {
		keys = append(keys, "check."+key.InCheck.Name, "unless."+key.InCheck.Name, "examples.deny."+key.InExample.Name, "examples.pass."+key.InExample.Name)
	}
	return keys
}

// meantForCheck reports whether an unknown key seems to be a part of the check,
// which without it would match more than was meant.
func (in *ruleReader) meantForCheck(key toml.Key) bool {
	return key[0] != "examples" && slices.ContainsFunc(gate.CheckKeys(), func(k gate.CheckKey) bool {
		return k.Version <= in.version && k.InCheck.Name == key[len(key)-1]
	})
}

func (in *ruleReader) rule(id string, f *ruleTOML) rule.Rule {
	r := rule.Rule{
		ID: id, Stage: cmp.Or(rule.Stage(f.Stage), rule.Candidate), Captures: f.Captures,
		Directive: strings.TrimSpace(string(f.Directive)), Cost: strings.TrimSpace(string(f.Cost)),
	}
	var check, unless tables
	_, single := f.Check.value.(map[string]any)
	if err := check.UnmarshalTOML(f.Check.value); f.Check.value != nil && err != nil {
		in.fail(err.Error(), "check")
	} else if len(check) > 0 && !single && in.version < 2 {
		in.report(in.text, "[[check]]"+needsVersion(2), true, "check")
	}
	if alternatives := in.checks("check", check); len(alternatives) > 0 {
		if r.Check = alternatives[0]; len(alternatives) > 1 {
			r.Check.Or = alternatives[1:]
		}
	}
	var source text
	var act action
	in.since2("source", f.Source, &source, false)
	in.since2("action", f.Action, &act, false)
	in.since2("unless", f.Unless, &unless, in.holdsCheckKey(f.Unless))
	r.Source, r.Asks, r.Check.Unless = strings.TrimSpace(string(source)), act == "ask", in.checks("unless", unless)
	r.Deny, r.Pass = in.examples("deny", f.Examples.Deny), in.examples("pass", f.Examples.Pass)
	switch {
	case r.Directive == "":
		in.report(in.text, `it needs a directive, such as: directive = "Use pnpm, not npm."`, true, "directive")
	case utf8.RuneCountInString(r.Directive) > rule.MaxDirective:
		in.fail("longer than "+strconv.Itoa(rule.MaxDirective)+" characters", "directive")
	case len(r.Check.Unless) > 0 && !r.HasCheck():
		in.fail("there is no [check] for it to make an exception to", "unless")
	}
	return r
}

// since2 decodes a key that came with version 2. An earlier file is in force
// without it, unless it is vital.
func (in *ruleReader) since2(key string, from unread, into toml.Unmarshaler, vital bool) {
	switch {
	case from.value == nil:
	case in.version < 2:
		in.report(in.text, key+needsVersion(2), vital, key)
	default:
		if err := into.UnmarshalTOML(from.value); err != nil {
			in.fail(err.Error(), key)
		}
	}
}

// holdsCheckKey reports whether an unknown table seems to be a part of the check.
func (in *ruleReader) holdsCheckKey(from unread) bool {
	var all tables
	_ = all.UnmarshalTOML(from.value)
	return slices.ContainsFunc(all, func(table map[string]any) bool {
		return slices.ContainsFunc(slices.Collect(maps.Keys(table)), func(name string) bool { return in.meantForCheck(toml.Key{name}) })
	})
}

func needsVersion(n int) string {
	return " needs version = " + strconv.Itoa(n) + " at the top of the file"
}

// fail records a fault in the value of a key.
func (in *ruleReader) fail(message string, key ...string) {
	in.report(in.text, toml.Key(key).String()+": "+message, true, key...)
}

// report records a problem at the last line of text that sets a key.
func (in *ruleReader) report(text, message string, broken bool, key ...string) {
	if (broken || len(in.problems) < maxUnknown) && !slices.ContainsFunc(in.problems, func(p Problem) bool { return p.Broken || p.Message == message }) {
		in.problems = append(in.problems, Problem{File: in.name, Line: lineOf(text, key...), Message: message, Broken: broken})
	}
}

// Like those of config.toml, these check themselves while they are decoded.
type (
	version    int
	stage      rule.Stage
	action     string
	text       string
	captureIDs []string
	unread     struct{ value any }
)

func (*version) UnmarshalTOML(value any) error {
	if n, _ := value.(int64); n < 1 {
		return errors.New("want 1 or 2, without quotes")
	}
	return nil
}

func (s *stage) UnmarshalTOML(value any) error {
	return oneOf((*rule.Stage)(s), rule.Candidate, rule.Trial, rule.Stable, rule.Archived).UnmarshalTOML(value)
}

func (a *action) UnmarshalTOML(value any) error { return oneOf(a, "deny", "ask").UnmarshalTOML(value) }

func (u *unread) UnmarshalTOML(value any) error {
	u.value = value
	return nil
}

func (t *text) UnmarshalTOML(value any) error {
	s, ok := value.(string)
	if !ok {
		return fmt.Errorf("want text in quotes, not %v", value)
	}
	*t = text(s)
	return nil
}

func (c *captureIDs) UnmarshalTOML(value any) error {
	for _, item := range asList(value) {
		id, _ := item.(string)
		if id = strings.ToLower(id); len(id) < 4 || strings.Trim(id, "0123456789abcdef") != "" {
			return fmt.Errorf(`want ids of captures, such as ["3fa9c1e"], not %#v`, item)
		}
		*c = append(*c, id)
	}
	return nil
}

// asList takes one value as a list of one.
func asList(value any) []any {
	if items, isList := value.([]any); isList {
		return items
	}
	return []any{value}
}
