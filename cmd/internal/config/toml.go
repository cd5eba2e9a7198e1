package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"wtguard/cmd/internal/term"
	"wtguard/worktree"
)

// Problem is something wrong with a policy file.
type Problem struct {
	File    string
	Line    int // 0 if it concerns the whole file
	Message string
	Broken  bool // the file is not in force; otherwise this is only a warning
	Newer   bool // and that is because a later release wrote it
	// Unfetched is set if the files are fine, but a partial clone does not have them.
	Unfetched bool
}

// Fix says what to do about the problem.
func (p Problem) Fix() string {
	switch {
	case p.Unfetched:
		return "pull the default branch, or run: wtguard config"
	case p.Broken:
		return "mend the file; until then its last good version, if any, is in force"
	}
	return "correct or remove that key"
}

func (p Problem) String() string {
	if p.Line == 0 {
		return p.File + ": " + p.Message
	}
	return p.File + ":" + strconv.Itoa(p.Line) + ": " + p.Message
}

// maxUnknown is how many unknown keys of a file are named.
const maxUnknown = 10

// decodeTOML decodes a policy file. It returns nil if the file is broken, and
// warns of each key that is not among the known, dotted ones. An unknown key that
// is vital breaks the file; vital may be nil.
func decodeTOML[T any](name string, content []byte, known []string, vital func(toml.Key) bool) (*T, []Problem) {
	if len(content) > maxFileSize {
		return nil, tooLarge(name)
	}
	text := worktree.Text(content)
	value := new(T)
	meta, err := toml.Decode(text, value)
	if err != nil {
		return nil, []Problem{decodeProblem(name, err)}
	}
	// What lies below a known key is for that key's reader to judge.
	problems := unknownKeys(name, text, slices.DeleteFunc(meta.Undecoded(), func(key toml.Key) bool {
		return slices.ContainsFunc(known, func(k string) bool { return strings.HasPrefix(strings.ToLower(key.String()), k+".") })
	}), known, vital)
	if Broken(problems) {
		return nil, problems
	}
	return value, problems
}

// Broken reports whether one of the problems keeps a file from being in force.
func Broken(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return p.Broken })
}

func unreadable(name string, err error) Problem {
	return Problem{File: name, Message: "cannot be read: " + err.Error(), Broken: true}
}

func tooLarge(name string) []Problem {
	return []Problem{{File: name, Message: "skipped: larger than 1 MiB", Broken: true}}
}

// unknownKeys warns of the first few unknown keys, and ends at one that is vital.
func unknownKeys(name, text string, unknown []toml.Key, known []string, vital func(toml.Key) bool) (problems []Problem) {
	for _, key := range unknown {
		broken := vital != nil && vital(key)
		if len(problems) >= maxUnknown && !broken {
			continue
		}
		if slices.ContainsFunc(unknown, func(k toml.Key) bool { return len(k) > len(key) && slices.Equal(k[:len(key)], key) }) {
			continue // a table, whose keys are named instead
		}
		problems = append(problems, Problem{File: name, Line: lineOf(text, key...), Message: unknownKey(key.String(), known), Broken: broken})
		if broken {
			break
		}
	}
	return problems
}

func unknownKey(key string, known []string) string {
	return fmt.Sprintf("unknown key %s; did you mean %s?", key, term.Closest(key, known))
}

func decodeProblem(name string, err error) Problem {
	problem := Problem{File: name, Message: strings.TrimPrefix(err.Error(), "toml: "), Broken: true}
	if parse, ok := errors.AsType[toml.ParseError](err); ok {
		problem.Line, problem.Message = parse.Position.Line, parse.Message
		if parse.LastKey != "" {
			problem.Message = parse.LastKey + ": " + parse.Message
		}
	}
	// The library reports a table of the wrong shape in Go's terms, and as text.
	var key string
	if n, _ := fmt.Sscanf(problem.Message, "line %d (last key %q", &problem.Line, &key); n == 2 {
		problem.Message = wantTable(key)
	}
	return problem
}

func wantTable(key string) string { return key + ": want a table, as in [" + key + "]" }

// lineOf returns the line that sets a key, or 0. The TOML library gives positions
// only with errors, so the key is decoded into a value that refuses anything.
func lineOf(text string, key ...string) int {
	var value toml.Primitive
	meta, _ := toml.Decode(text, &value)
	for _, name := range key {
		var tables []map[string]toml.Primitive
		if meta.PrimitiveDecode(value, &tables) != nil {
			tables = make([]map[string]toml.Primitive, 1)
			_ = meta.PrimitiveDecode(value, &tables[0])
		}
		found := false
		for _, table := range tables {
			if next, ok := table[name]; ok {
				value, found = next, true
			}
		}
		if !found {
			return 0
		}
	}
	parse, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(value, new(refusal)))
	return parse.Position.Line
}

type refusal struct{}

func (*refusal) UnmarshalTOML(any) error { return errors.ErrUnsupported }
