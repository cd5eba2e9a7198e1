package shell

import (
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// longText is the size from which a syntax tree is too big to keep whole: it
	// can take 200 bytes for each byte of text.
	longText = MaxSize / 8
	// maxTree is the memory that parsing one statement may take.
	maxTree = 120 << 20
	// maxFrames is more stack than maxNesting levels of any construct need, in the
	// walker and the parser together.
	maxFrames = 6000
)

// follow runs the statements of text up to its first syntax error.
func (w *walker) follow(text string) status {
	if !spend(&w.budget.parsed, len(text)+64) {
		return unsure
	}
	lang, other := syntax.LangBash, syntax.LangZsh
	if w.dialect == Zsh {
		lang, other = other, lang
	}
	stmts, err := w.parse(lang, text)
	for tries := 0; err != nil && w.err == nil && tries < 16; tries++ {
		mended := mend(text, lang, err)
		if mended == "" && lang != other { // the shell may not be the one that it was taken for
			mended, lang = text, other
		}
		if text = mended; text == "" || len(text) > longText || !spend(&w.budget.parsed, len(text)) {
			break
		}
		var further []*syntax.Stmt
		if further, err = w.parse(lang, text); err == nil || len(further) > len(stmts) {
			stmts = further
		}
	}
	return w.stmts(stmts)
}

// mend rewrites what a shell accepts and the parser does not, or returns "".
func mend(text string, lang syntax.LangVariant, err error) string {
	if _, rest, ok := strings.Cut(err.Error(), "unclosed here-document "); ok { // the end of the text closes it
		return text + "\n" + strings.Trim(rest, "`'\"") + "\n"
	}
	if lang == syntax.LangZsh && len(text) <= longText {
		return longForm(text, err, 0)
	}
	return ""
}

// parse returns the statements that are yet to be run. Those of a long text are
// run as they come, and dropped.
func (w *walker) parse(lang syntax.LangVariant, text string) (stmts []*syntax.Stmt, err error) {
	source := &source{text: text}
	long := len(text) > longText
	noHeredoc := long && !strings.Contains(text, "<<")
	for stmt, failure := range syntax.NewParser(syntax.Variant(lang)).StmtsSeq(source) {
		if err == nil {
			err = failure
		}
		if err != nil {
			continue
		}
		// A here-document is only read at the end of its line.
		if long && len(stmts) >= 1024 && (noHeredoc || startsLine(text, stmt)) {
			w.stmts(stmts)
			stmts, source.allocated = nil, 0
		}
		stmts = append(stmts, stmt)
	}
	if source.err != nil {
		w.err = source.err
	}
	return stmts, err
}

func startsLine(text string, stmt *syntax.Stmt) bool {
	before := strings.TrimRight(text[:min(int(stmt.Position.Offset()), len(text))], " \t")
	return strings.HasSuffix(before, "\n") && !strings.HasSuffix(before, "\\\n")
}

// source feeds the parser until it takes too much stack or memory. The parser
// limits neither, and neither can be recovered from; but it reads a kilobyte at a
// time, so the reader sees both in time, and no second lexer has to guess which
// brackets are quoted.
type source struct {
	text      string
	reads     int
	allocated uint64 // by the process, when the present statements began; 0 if not yet known
	err       error
}

func (s *source) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if s.reads > 0 && s.text != "" && runtime.Callers(maxFrames, frame[:]) > 0 {
		s.err = errNesting
	}
	if s.reads++; s.reads%32 == 0 {
		var memory runtime.MemStats
		if runtime.ReadMemStats(&memory); s.allocated == 0 {
			s.allocated = memory.TotalAlloc
		} else if memory.TotalAlloc-s.allocated > maxTree {
			s.err = errParts
		}
	}
	if s.err != nil {
		return 0, s.err
	}
	n, err := strings.NewReader(s.text).Read(p)
	s.text = s.text[n:]
	return n, err
}
