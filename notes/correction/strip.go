package correction

import (
	"strings"
	"unicode/utf8"
)

// Reasons for ignoring text.
const (
	reasonCode    = "code"
	reasonQuote   = "quote"
	reasonPasted  = "pasted"
	reasonMachine = "machine-written"
	reasonCommand = "slash command"
	reasonLimit   = "beyond the limit"
)

// strip returns what is not the person's own words, in order.
func strip(prompt string) []Ignored {
	end := min(len(prompt), MaxScanned)
	for end < len(prompt) && end > MaxScanned-utf8.UTFMax && !utf8.RuneStart(prompt[end]) {
		end--
	}
	s := stripper{text: prompt[:end], whole: prompt}
	switch opening := strings.TrimSpace(s.text); {
	case hasAnyPrefix(opening, machineOpenings), isRolePrompt(opening):
		return []Ignored{{Span{0, len(prompt)}, reasonMachine}}
	case isSlashCommand(opening):
		return []Ignored{{Span{0, len(prompt)}, reasonCommand}}
	}
	at := 0
	for _, heading := range requestHeadings {
		if at == 0 && strings.Contains(s.text, heading) {
			at = s.ignore(0, s.past(0, heading), reasonMachine)
		}
	}
	for at < end {
		at = s.line(at)
	}
	if at < len(prompt) {
		s.ignored = append(s.ignored, Ignored{Span{at, len(prompt)}, reasonLimit})
	}
	return s.ignored
}

// isSlashCommand tells "/review this" from "/etc/hosts is the wrong file".
func isSlashCommand(s string) bool {
	name, ok := strings.CutPrefix(s, "/")
	if n := strings.IndexAny(name, " \t\r\n"); n >= 0 {
		name = name[:n]
	}
	return ok && name != "" && !strings.ContainsAny(name, "/.,")
}

type stripper struct {
	text    string // what is read of whole
	whole   string
	ignored []Ignored
	noDiff  int // no diff starts before this position
}

// ignore sets text[start:end] aside and returns end. Neighbouring lines join.
func (s *stripper) ignore(start, end int, reason string) int {
	if n := len(s.ignored) - 1; n >= 0 && s.ignored[n].Reason == reason && strings.TrimSpace(s.text[s.ignored[n].End:start]) == "" {
		s.ignored[n].End = end
	} else {
		s.ignored = append(s.ignored, Ignored{Span{start, end}, reason})
	}
	return end
}

// past returns the position after the next closer, or the end of the text.
func (s *stripper) past(at int, closer string) int {
	if n := strings.Index(s.text[at:], closer); n >= 0 {
		return at + n + len(closer)
	}
	return len(s.text)
}

// line reads the line, or the block, that starts at a position, and returns
// where the next one does.
func (s *stripper) line(at int) int {
	next := s.past(at, "\n")
	raw := strings.TrimRight(s.text[at:next], " \t\r\n")
	line, end := strings.TrimLeft(raw, " \t"), at+len(raw)
	switch {
	case line == "":
	case isHeading(line) && strings.Contains(s.text[end:], "\n##"):
		// A document with sections (a plan, a report), up to its last paragraph.
		body := s.past(strings.LastIndex(s.text, "\n##")+1, "\n")
		return s.ignore(at, s.past(body, "\n\n"), reasonPasted)
	case strings.HasPrefix(line, "wtguard:"):
		// Its further lines are indented, unless pasting has lost that.
		if n := blankLine(s.text[at:]); n >= 0 && !strings.HasPrefix(s.text[next:], " ") {
			return s.ignore(at, at+n, reasonMachine)
		}
		s.ignore(at, end, reasonMachine)
	case s.diffEnd(at) > at:
		return s.ignore(at, s.diffEnd(at), reasonPasted)
	case line[0] == '>':
		s.ignore(at, end, reasonQuote)
	case len(raw)-len(line) > 0 && s.followsOutput(at):
		s.ignore(at, end, s.ignored[len(s.ignored)-1].Reason)
	case strings.Contains(line, "```"), strings.HasPrefix(line, "~~~"), line[0] == '<':
		return s.inline(at, next)
	case isOutput(line), at > 0 && isIndentedCode(raw, line):
		s.ignore(at, end, reasonPasted)
	default:
		return s.inline(at, next)
	}
	return next
}

// followsOutput reports whether the line before was a program's, in which case
// an indented line continues it.
func (s *stripper) followsOutput(at int) bool {
	if len(s.ignored) == 0 {
		return false
	}
	last := s.ignored[len(s.ignored)-1]
	return (last.Reason == reasonPasted || last.Reason == reasonMachine) && strings.Trim(s.text[last.End:at], " \t\r") == "\n"
}

// quotes pairs each opening mark with its closing one, longest first.
var quotes = []struct {
	open, close, reason string
	reach               reach
}{
	{"```", "```", reasonCode, toTheEnd},
	{"~~~", "~~~", reasonCode, acrossLines},
	{`"""`, `"""`, reasonQuote, acrossLines},
	{"`", "`", reasonCode, withinLine},
	{`"`, `"`, reasonQuote, acrossLines},
	{"'", "'", reasonQuote, withinLine},
	{"“", "”", reasonQuote, acrossLines},
	{"‘", "’", reasonQuote, withinLine},
	{"„", "“", reasonQuote, acrossLines},
	{"„", `"`, reasonQuote, withinLine},
	{"«", "»", reasonQuote, acrossLines},
	{"»", "«", reasonQuote, withinLine},
	{"「", "」", reasonQuote, acrossLines},
	{"『", "』", reasonQuote, acrossLines},
	{"[Request interrupted", "]", reasonMachine, withinLine},
	{"[Pasted text", "]", reasonMachine, withinLine},
	{"[Image", "]", reasonMachine, withinLine},
	{"Error: ", "\n", reasonPasted, toTheEnd},
}

// reach is how far away a closing mark may be.
type reach int

const (
	withinLine reach = iota
	acrossLines
	toTheEnd // and it may be missing
)

// inline sets aside the quotations that open in text[at:end]. It returns where
// the next line starts, which is later than end if one of them ran on.
func (s *stripper) inline(at, end int) int {
	for at < end {
		stop, reason := s.quoteAt(at, end)
		if stop < 0 {
			at++
			continue
		}
		if at = s.ignore(at, stop, reason); at > len(s.text) {
			return at
		} else if at > end {
			end = s.past(at-1, "\n")
		}
	}
	return end
}

// quoteAt returns the end of the quotation that opens at a position, or -1.
func (s *stripper) quoteAt(at, lineEnd int) (end int, reason string) {
	rest := s.text[at:]
	if rest[0] == ' ' || rest[0] >= 'a' && rest[0] <= 'z' {
		return -1, ""
	}
	if rest[0] == '<' {
		return s.tagged(at)
	}
	for _, q := range quotes {
		if !strings.HasPrefix(rest, q.open) {
			continue
		}
		// Inside a word a mark is an apostrophe, or inches.
		if len(q.open) == 1 && at > 0 && isAlnum(s.text[at-1]) {
			continue
		}
		limit := len(s.text)
		if q.reach == withinLine {
			limit = lineEnd
		}
		if end := closing(s.text[:limit], at+len(q.open), q.close); end >= 0 {
			return end, q.reason
		}
		if q.reach == toTheEnd {
			return limit, q.reason
		}
	}
	return -1, ""
}

// closing returns the position after the closing mark, or -1. An apostrophe
// that a letter follows closes nothing.
func closing(s string, at int, mark string) int {
	for {
		n := strings.Index(s[at:], mark)
		if n < 0 {
			return -1
		}
		at += n + len(mark)
		if mark != "'" && mark != "’" || at == len(s) || !isAlnum(s[at]) {
			return at
		}
	}
}

// blankLine returns where the first paragraph of s ends, or -1 if it is the only one.
func blankLine(s string) int {
	at := 0
	for line := range strings.Lines(s) {
		if strings.TrimSpace(line) == "" {
			return len(strings.TrimRight(s[:at], "\r\n"))
		}
		at += len(line)
	}
	return -1
}

func hasAnyPrefix(s string, prefixes []string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isAlnum(c byte) bool { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }
