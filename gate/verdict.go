package gate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Decision is what happens to an action. A greater one is stricter.
type Decision int

// The decisions.
const (
	Pass Decision = iota
	Warn          // it runs, and the reason is reported
	Ask           // the person decides
	Deny
)

func (d Decision) String() string { return [...]string{"pass", "warn", "ask", "deny"}[d] }

// Cause names the kind of a refusal. The names are stored and printed.
type Cause string

// The causes for files and branches.
const (
	CauseOutside           Cause = "outside"
	CauseWiring            Cause = "wiring"
	CauseProtectedCheckout Cause = "protected-checkout"
	CauseForeignWorktree   Cause = "foreign-worktree"
	CauseProtectedBranch   Cause = "protected-branch"
	CauseLanding           Cause = "landing"
)

// Verdict is a decision with its reason. The zero Verdict passes.
type Verdict struct {
	Decision Decision
	Cause    Cause    // empty for a pass
	Reason   string   // one line
	Hints    []string // the way forward

	// Allowed is set if the action passes only because of a running allowance.
	Allowed bool
	// ReadOnly is set for a command that is known to change no file.
	ReadOnly bool
	// Creates lists the roots of the worktrees that the action would make.
	Creates []string
	// Asked lists the wtguard commands that an Ask puts to the person.
	Asked []Invocation
	// Hits lists what the checks of rules matched.
	Hits []Hit
	// Checked holds the keys that the action had a value for, if any check of the
	// session's own repository ran on it.
	Checked Keys
}

// Invocation is a wtguard command in an agent's shell text.
type Invocation struct {
	Dir  string   // where it would run, before any -C; empty if unknown
	Args []string // without the program's name

	// What the arguments say:
	Folder  string // where it acts, after -C; empty if unknown
	Command string // such as "allow" or "rules promote"
	Operand string // the first word after that
	To      string // the value of --to
}

// Message returns the text for whoever was stopped or warned.
func (v Verdict) Message() string {
	label := [...]string{"passes", "warning", "needs a person's yes", "blocked"}[v.Decision]
	return strings.Join(append([]string{"wtguard: " + label + ": " + v.Reason}, v.Hints...), "\n  ")
}

// join adds the verdict on another action of the same call, and names no rule twice.
func (v *Verdict) join(other Verdict) {
	fresh := slices.DeleteFunc(slices.Clone(other.Hits), func(hit Hit) bool {
		return slices.ContainsFunc(v.Hits, func(h Hit) bool { return h.Rule == hit.Rule })
	})
	if other.Cause != CauseRule || len(fresh) > 0 || other.Decision > v.Decision {
		v.add(other)
	}
	v.Hits, v.Checked = append(v.Hits, fresh...), v.Checked|other.Checked
	v.ReadOnly = v.ReadOnly && other.ReadOnly
	v.Creates, v.Asked = append(v.Creates, other.Creates...), append(v.Asked, other.Asked...)
	if other.Allowed && v.Decision == Pass {
		v.Allowed, v.Reason = true, other.Reason
	}
}

// add keeps the strictest verdict in front, and the others as further lines.
func (v *Verdict) add(other Verdict) {
	const mostLines = 24
	if other.Decision > v.Decision {
		v.Decision, other.Decision = other.Decision, v.Decision
		v.Reason, other.Reason = other.Reason, v.Reason
		v.Hints, other.Hints = other.Hints, v.Hints
		v.Cause, v.Allowed = other.Cause, false
	}
	if other.Decision == Pass || other.Reason == v.Reason || len(v.Hints) > mostLines {
		return
	}
	label := "and "
	if other.Decision < v.Decision {
		label = "also, though not blocked: "
	}
	v.Hints = slices.Concat(v.Hints, []string{label + other.Reason}, other.Hints)
}

func pass(reason string) Verdict { return Verdict{Reason: reason} }

func deny(cause Cause, reason string, hints ...string) Verdict {
	return Verdict{Decision: Deny, Cause: cause, Reason: reason, Hints: hints}
}

// Unprintable reports whether r would act on a terminal, or reorder the text around it.
func Unprintable(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

// OneLine returns text as a line of at most width characters, without any that
// would act on a terminal.
func OneLine(text string, width int) string {
	var line []rune
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool {
		return unicode.IsSpace(r) || Unprintable(r)
	}) {
		if len(line) > 0 {
			line = append(line, ' ')
		}
		if line = append(line, []rune(word[:min(len(word), utf8.UTFMax*(width+1))])...); len(line) > width {
			return string(line[:width-1]) + "…"
		}
	}
	return string(line)
}
