// Package shell tells what a shell command would do, without running it.
//
// [Walk] parses the text and follows it as its shell would: it keeps a working
// directory, variables, functions and a picture of the files that earlier parts
// of the command made or removed. On the way it reports each [Effect], in order.
// It reads directories, links and patch files, and changes nothing.
//
// What cannot be known beforehand, such as the output of most programs, is a
// hole in an otherwise ordinary string (see [Known]). A path with a hole before
// its last element yields no effect, and neither does a program that is in none
// of the tables. Code that may or may not run is followed as if it ran.
//
// To teach it a program, add a row to one of the tables: tools (programs that
// write their operands or an option's value), wrappers, installers or calls
// (inline scripts). Their options are written as a [grammar].
package shell

import (
	"errors"
	"path/filepath"
	"strings"
)

// The limits of one command.
const (
	MaxSize       = 1 << 20
	maxNesting    = 100
	maxExpansions = 10_000 // words from braces and globs, turns of loops, calls of functions
)

// The errors of [Walk].
var (
	ErrSize    = errors.New("the command is longer than 1 MiB")
	errNesting = errors.New("the command nests more than 100 levels deep")
	errParts   = errors.New("one statement of the command has hundreds of thousands of parts")
)

// Dialect is the language that a command is written in.
type Dialect uint8

// The dialects. Bash stands for every POSIX shell.
const (
	Bash Dialect = iota
	Zsh
	PowerShell
)

// DialectOf returns the dialect of a POSIX shell, given by its name or its path.
func DialectOf(program string) Dialect {
	if strings.HasPrefix(filepath.Base(program), "zsh") {
		return Zsh
	}
	return Bash
}

// Start is where a command starts. Only Dir is needed: without one of the
// functions, the answers that it would give are unknown.
type Start struct {
	Dir     string
	Dialect Dialect
	// Getenv reads the environment. Only values that are absolute paths are
	// used, so no secret reaches an effect.
	Getenv func(name string) string
	// Repo describes the worktree around dir, for `git rev-parse` and the like.
	Repo func(dir string) (Repo, bool)
	// Alias returns the definition of a git alias, or "".
	Alias func(dir, name string) string
	// AgentVars are the variables by which a git hook knows an agent's shell, so that
	// unsetting one goes past it. nil means Claude Code's.
	AgentVars []string

	// drives lets a test on another system stand in for Windows. It is a folder, with
	// its final slash, that holds one named C: for that drive, and so on.
	drives string
}

// Repo is what git would say about a directory. Empty fields are unknown.
type Repo struct {
	Root, GitDir, CommonDir string
	Branch                  string // a short name
}

// Walk calls visit with each effect of text. Text that does not parse, or that
// expands beyond the limits, is followed as far as it goes; the only errors are
// [ErrSize] and those for too deep a nesting or too many parts.
func Walk(text string, start Start, visit func(Effect)) error {
	if len(text) > MaxSize {
		return ErrSize
	}
	w := &walker{start: start, visit: visit, budget: fullBudget()}
	w.dialect, w.dir, w.stdin = start.Dialect, hole, hole
	if filepath.IsAbs(start.Dir) {
		w.dir = filepath.Clean(start.Dir)
	}
	if text = strings.ToValidUTF8(text, hole); start.Dialect == PowerShell {
		w.powerShell(text)
	} else {
		w.process(text)
	}
	return w.err
}

// hole stands for text that is only known at run time. It is a Unicode
// noncharacter, so it survives being parsed again by eval or `sh -c`.
const hole = "\ufdd0"

// Known reports whether all of a word is known beforehand.
func Known(word string) bool { return !strings.Contains(word, hole) }

// Pattern returns a word with "*" for each of its unknown parts.
func Pattern(word string) string { return strings.ReplaceAll(word, hole, "*") }

// Display shows the unknown parts of a word as "…".
func Display(word string) string { return strings.ReplaceAll(word, hole, "…") }

// budget bounds the work that a command can cause beyond being read once. Each
// kind runs out by itself, so a huge loop does not blind the lines after it.
type budget struct {
	expansions int // see maxExpansions
	entries    int // directory entries read
	repeats    int // bytes of words that loops and functions evaluate
	parsed     int // bytes of shell, inline scripts and patches
	matching   int // steps of pattern matching
	short      int // bytes copied from values no longer than a usual path
	long       int // bytes copied from longer ones
}

func fullBudget() budget {
	return budget{
		expansions: maxExpansions, entries: 2 * maxExpansions, matching: 64 * MaxSize,
		repeats: 4 * MaxSize, parsed: 5 * MaxSize, short: 4 * MaxSize, long: 4 * MaxSize,
	}
}

// spend takes n from one part of a budget, if that much is left.
func spend(left *int, n int) bool {
	if *left < n {
		return false
	}
	*left -= n
	return true
}

// copied returns value, or a hole once too much has been copied.
func (b *budget) copied(value string) string {
	if !spend(b.forValue(value), len(value)+8) {
		return hole
	}
	return value
}

func (b *budget) forValue(value string) *int {
	if len(value) <= 256 {
		return &b.short
	}
	return &b.long
}

// again reports whether a loop may take another turn, or a function be called.
func (b *budget) again() bool { return b.repeats > 0 && spend(&b.expansions, 1) }
