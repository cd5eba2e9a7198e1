package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// redirected runs a statement with its redirections. Their paths are resolved
// first and reported last, when the text that goes into them is known.
func (w *walker) redirected(s *syntax.Stmt) status {
	if len(s.Redirs) == 0 {
		return w.command(s.Cmd)
	}
	var targets []target
	var getText []int // the targets that the output goes to
	stdin, stdout := hole, w.stdout
	reads, diverted := false, false
	for _, r := range s.Redirs {
		if text, ok := w.input(r); ok {
			stdin, reads = text, true
			continue
		}
		op, names := w.outputFiles(r)
		isStdout := r.Op != syntax.DplIn && (r.N == nil || r.N.Value == "1")
		diverted = diverted || isStdout
		if isStdout && w.dialect != Zsh { // which writes to all of them
			getText = nil
		}
		for _, name := range names {
			switch t, known := w.aim("", op, name); {
			case !known:
			case len(targets) == 16: // no shell has that many open for a purpose
				w.report(t, hole)
			case isStdout:
				getText = append(getText, len(targets))
				fallthrough
			default:
				targets = append(targets, t)
			}
		}
	}
	if reads {
		defer func(saved string) { w.stdin = saved }(w.stdin)
		w.stdin = stdin
	}
	out := &output{}
	if diverted {
		w.stdout = out
	}
	if s.Cmd == nil && reads { // $(< file)
		w.print(stdin)
	}
	result := w.command(s.Cmd)
	w.stdout = stdout
	for i, t := range targets {
		if slices.Contains(getText, i) {
			w.report(t, out.text.String())
		} else {
			w.report(t, hole)
		}
	}
	return result
}

// input returns the text that a redirection feeds to a command.
func (w *walker) input(r *syntax.Redirect) (string, bool) {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return w.heredoc(r), true
	case syntax.WordHdoc:
		return w.text(r.Word) + "\n", true
	case syntax.RdrIn:
		if p, ok := r.Word.Parts[0].(*syntax.ProcSubst); ok {
			return w.substitute(p.Stmts), true
		}
		name := w.text(r.Word)
		if w.stdinFile = name; name == "/dev/null" {
			return "", true
		}
		return w.written(name), true
	}
	return "", false
}

func (w *walker) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	quoted := r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`)
	e := expansion{w: w}
	for _, part := range w.withModifiers(r.Hdoc.Parts) {
		lit, ok := part.(*syntax.Lit)
		switch {
		case !ok:
			e.part(part, true)
		case quoted:
			e.add(lit.Value, true)
		default:
			e.add(unquote(lit.Value, "$`\\"), true)
		}
	}
	if r.Op == syntax.Hdoc {
		return string(e.text)
	}
	var b strings.Builder
	for line := range strings.Lines(string(e.text)) {
		b.WriteString(strings.TrimLeft(line, "\t"))
	}
	return b.String()
}

// outputFiles returns the files that a redirection opens for writing. Only zsh takes
// a word that expands to several.
func (w *walker) outputFiles(r *syntax.Redirect) (Op, []string) {
	names := w.fields([]*syntax.Word{r.Word}, true)
	if len(names) == 0 || len(names) > 1 && w.dialect != Zsh {
		return 0, nil
	}
	switch r.Op {
	case syntax.DplIn:
		return 0, nil
	case syntax.DplOut:
		if strings.Trim(names[0], "0123456789-") == "" || names[0] == "p" && w.dialect == Zsh {
			return 0, nil
		}
	case syntax.AppOut, syntax.AppAll, syntax.AppClob, syntax.AppAllClob:
		return Append, names
	case syntax.RdrInOut:
		return Edit, names
	}
	return Create, names
}
