package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// pipeName is the file that <(command) stands for.
const pipeName = "/dev/fd/63"

// expansion builds the fields of words.
type expansion struct {
	w     *walker
	split bool // unquoted values are split into fields
	glob  bool // and fields are matched against the disk
	done  []string

	// The field being built.
	text      []byte
	pattern   []byte // text with what was quoted escaped
	open      bool   // it exists, even if it is empty
	magic     bool   // it has an unquoted *, ? or [
	operators bool   // it has one of those that only zsh's patterns have
}

// fields expands words as the arguments of a command.
func (w *walker) fields(words []*syntax.Word, glob bool) []string {
	e := expansion{w: w, split: true, glob: glob && !w.noglob, done: make([]string, 0, len(words))}
	for _, word := range words {
		if lit := plain(word); lit != "" && !w.extendedGlob {
			w.budget.repeats -= len(lit) + 8
			e.done = append(e.done, lit)
			continue
		}
		for _, parts := range w.braces(word) {
			e.word(parts)
			e.finish()
		}
	}
	return e.done
}

// plain returns a word that needs no expansion, or "".
func plain(word *syntax.Word) string {
	if len(word.Parts) == 1 {
		if lit, ok := word.Parts[0].(*syntax.Lit); ok && !strings.ContainsAny(lit.Value, `\~{*?[(<`) {
			return lit.Value
		}
	}
	return ""
}

// text expands a word to one string, as the value of an assignment.
func (w *walker) text(word *syntax.Word) string { return string(w.unsplit(word).text) }

// pattern expands a word to a pattern for [walker.matches]. One with the operators
// that only zsh has is unknown.
func (w *walker) pattern(word *syntax.Word) string {
	e := w.unsplit(word)
	if e.operators {
		return hole
	}
	return string(e.pattern)
}

func (w *walker) unsplit(word *syntax.Word) *expansion {
	e := &expansion{w: w}
	if word != nil {
		e.word(word.Parts)
	}
	return e
}

func (e *expansion) word(parts []syntax.WordPart) {
	for i, part := range e.w.withModifiers(parts) {
		if lit, ok := part.(*syntax.Lit); ok && i == 0 {
			e.literal(e.tilde(lit.Value, len(parts) == 1))
		} else {
			e.part(part, false)
		}
	}
}

// tilde expands ~ at the start of a word, or after NAME=, and returns the rest.
func (e *expansion) tilde(lit string, whole bool) string {
	if name, value, ok := strings.Cut(lit, "=~"); ok && e.split && syntax.ValidName(name) {
		e.add(name+"=", true)
		lit = "~" + value
	}
	prefix, _, slash := strings.Cut(lit, "/")
	if !strings.HasPrefix(prefix, "~") || !slash && !whole {
		return lit
	}
	switch prefix {
	case "~":
		e.add(e.w.value("HOME"), true)
	case "~+":
		e.add(e.w.value("PWD"), true)
	case "~-":
		e.add(e.w.value("OLDPWD"), true)
	default:
		e.add(hole, true)
	}
	return lit[len(prefix):]
}

func (e *expansion) part(part syntax.WordPart, quoted bool) {
	w := e.w
	w.budget.repeats -= 8
	switch p := part.(type) {
	case *syntax.Lit:
		if quoted {
			e.add(unquote(p.Value, "$`\\\""), true)
		} else {
			e.literal(p.Value)
		}
	case *syntax.SglQuoted:
		if p.Dollar {
			e.add(unescape(p.Value), true)
		} else {
			e.add(p.Value, true)
		}
	case *syntax.DblQuoted:
		e.open = e.open || len(p.Parts) == 0
		for _, inner := range w.withModifiers(p.Parts) {
			e.part(inner, true)
		}
	case *syntax.ParamExp:
		e.parameter(p, quoted)
	case *syntax.CmdSubst:
		e.value(strings.TrimRight(w.substitute(p.Stmts), "\n"), w.treatment(quoted, true))
	case *syntax.ProcSubst:
		w.piped = w.substitute(p.Stmts)
		e.add(pipeName, true)
	case *syntax.ArithmExp:
		w.nested(func() status { w.substitutions(p); return unsure })
		e.add(hole, true)
	default:
		e.add(hole, true)
	}
}

// substitute returns what statements print in a subshell.
func (w *walker) substitute(list []*syntax.Stmt) string {
	return w.capture(true, func() {
		w.nested(func() status { return w.subshell(func() status { return w.stmts(list) }) })
	})
}

// literal adds unquoted source text, where a backslash quotes what follows it.
func (e *expansion) literal(text string) {
	for text != "" {
		before, after, _ := strings.Cut(text, `\`)
		e.add(before, false)
		if after == "" {
			return
		}
		e.add(after[:1], true)
		text = after[1:]
	}
}

// treatment is what becomes of the result of an expansion.
type treatment struct {
	quoted bool // it makes a field even if it is empty
	split  bool
	magic  bool // its wildcards count
}

// treatment returns the usual one. zsh splits only the output of commands, and finds
// wildcards in nothing that it has expanded.
func (w *walker) treatment(quoted, output bool) treatment {
	if quoted || w.dialect != Zsh {
		return treatment{quoted, !quoted, !quoted}
	}
	return treatment{split: output || w.wordSplit, magic: w.globSubst}
}

func (e *expansion) parameter(p *syntax.ParamExp, quoted bool) {
	w := e.w
	how := w.treatment(quoted, false)
	how.split = p.Split == syntax.OptOn || how.split && p.Split != syntax.OptOff
	how.magic = p.GlobSubst == syntax.OptOn && !quoted || how.magic && p.GlobSubst != syntax.OptOff
	var values []string
	if w.dialect == Zsh && !w.kshArrays {
		values = w.zshParameter(p, quoted).items
	} else {
		values = w.parameter(p)
	}
	for i, value := range values {
		if i > 0 && e.split {
			e.finish()
		} else if i > 0 {
			e.add(" ", true)
		}
		copied := w.budget.copied(value)
		if e.value(copied, how); copied != value {
			return
		}
	}
}

// value adds the result of an expansion.
func (e *expansion) value(text string, how treatment) {
	add := func(text string) { e.add(text, how.quoted || !how.magic && text != "") }
	if !how.split || !e.split {
		add(text)
		return
	}
	separators, left := e.w.separators(), e.w.budget.forValue(text)
	for {
		i := strings.IndexAny(text, separators)
		if i < 0 {
			add(text)
			return
		}
		add(text[:i])
		e.finish()
		if text = text[i+1:]; !spend(left, 16) {
			text = hole
		}
	}
}

func (w *walker) separators() string {
	if ifs := w.vars["IFS"]; len(ifs.values) == 1 && Known(ifs.values[0]) && len(ifs.values[0]) < 16 {
		return ifs.values[0]
	}
	return " \t\n"
}

func (e *expansion) add(text string, quoted bool) {
	e.w.budget.repeats -= len(text)
	e.open = e.open || quoted || text != ""
	e.text = append(e.text, text...)
	e.magic = e.magic || !quoted && strings.ContainsAny(text, "*?[")
	special := "*?[]"
	if e.w.dialect == Zsh {
		special = "*?[]()<^~"
		e.operators = e.operators || !quoted && (strings.ContainsAny(text, "(<") || e.w.extendedGlob && strings.ContainsAny(text, "^~#"))
	}
	if len(e.pattern) > maxPath {
		return
	}
	for i := range min(len(text), maxPath+1) {
		if text[i] == '\\' || quoted && strings.IndexByte(special, text[i]) >= 0 {
			e.pattern = append(e.pattern, '\\')
		}
		e.pattern = append(e.pattern, text[i])
	}
}

// finish ends the field being built.
func (e *expansion) finish() {
	if !e.open {
		return
	}
	text := string(e.text)
	globbed := (e.magic || e.operators) && e.glob && Known(text) && len(e.pattern) <= maxPath
	var matches []string
	vanishes := false
	if globbed && e.operators {
		matches, vanishes = e.w.zshGlob(string(e.pattern))
	} else if globbed {
		matches = e.w.glob(string(e.pattern))
	}
	if len(matches) > 0 || vanishes || globbed && e.w.nullglob {
		e.done = append(e.done, matches...)
	} else {
		e.done = append(e.done, text)
	}
	e.text, e.pattern, e.open, e.magic, e.operators = e.text[:0], e.pattern[:0], false, false, false
}

// unquote removes the backslashes before the special characters.
func unquote(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// unescape reads the escapes of C, as $'…', printf and most languages do.
func unescape(text string) string {
	var b strings.Builder
	for {
		i := strings.IndexByte(text, '\\')
		if i < 0 || i == len(text)-1 {
			return b.String() + text
		}
		b.WriteString(text[:i])
		r, multibyte, rest, err := strconv.UnquoteChar(text[i:], 0)
		switch {
		case err == nil && multibyte:
			b.WriteRune(r)
		case err == nil:
			b.WriteByte(byte(r))
		case text[i+1] == '0':
			b.WriteByte(0)
		case text[i+1] == '\'' || text[i+1] == '"':
			b.WriteByte(text[i+1])
		default:
			b.WriteString(text[i : i+2])
		}
		if err != nil {
			rest = text[i+2:]
		}
		text = rest
	}
}
