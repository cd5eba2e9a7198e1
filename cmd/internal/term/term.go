// Package term is everything that depends on whether a person is looking:
// colour, the pager, questions, progress and the editor.
package term

import (
	"cmp"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"

	"wtguard/gate"
)

// IsTerminal reports whether f is a terminal.
func IsTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// Width returns the number of columns of f, or 80 if it is not a terminal.
func Width(f *os.File) int {
	width, _, _ := term.GetSize(int(f.Fd()))
	return cmp.Or(width, 80)
}

// Style colours text. The zero Style leaves it plain.
type Style struct{ on bool }

// StyleFor returns the style for output to w: coloured only on a terminal, and
// not if NO_COLOR is set.
func StyleFor(w io.Writer) Style {
	f, ok := w.(*os.File)
	return Style{ok && IsTerminal(f) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Coloured reports whether the style changes text at all.
func (s Style) Coloured() bool { return s.on }

// Bold marks a heading.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Dim marks a detail.
func (s Style) Dim(text string) string { return s.paint("2", text) }

// Red marks a fault.
func (s Style) Red(text string) string { return s.paint("31", text) }

// Green marks what is well.
func (s Style) Green(text string) string { return s.paint("32", text) }

// Yellow marks an id or a warning.
func (s Style) Yellow(text string) string { return s.paint("33", text) }

// Cyan marks a name.
func (s Style) Cyan(text string) string { return s.paint("36", text) }

// Match marks matched words, as git grep does.
func (s Style) Match(text string) string { return s.paint("1;31", text) }

func (s Style) paint(code, text string) string {
	if !s.on || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[m"
}

// Clean makes stored text harmless to print: control characters other than
// newline and tab, and those that reorder text, become visible marks.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r < ' ':
			return '␀' + r
		case gate.Unprintable(r):
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Line is [Clean] for text that has to stay on one line of at most width
// characters.
func Line(text string, width int) string {
	line := []rune(Clean(strings.Join(strings.Fields(text), " ")))
	if len(line) > width {
		line = append(line[:max(width-1, 0)], '…')
	}
	return string(line)
}

// Quantity returns a phrase such as "1 capture" or "2 captures".
func Quantity(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Wrap turns spaces into newlines so that lines fit a positive width.
func Wrap(text string, width int) string {
	if width <= 0 {
		return text
	}
	runes := []rune(text)
	start, space := 0, -1
	for i, r := range runes {
		switch r {
		case '\n':
			start, space = i+1, -1
		case ' ':
			space = i
		}
		if i-start >= width && space > start {
			runes[space], start = '\n', space+1
		}
	}
	return string(runes)
}
