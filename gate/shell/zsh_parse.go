package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// longForm rewrites the short form of zsh at which the parser failed, since it knows
// only the long ones. It returns "" if the failure is of another kind.
func longForm(text string, failure error, depth int) string {
	at := offsetOf(failure, text)
	if rest, ok := strings.CutPrefix(text[at:], "always"); ok {
		return text[:at] + ";" + rest
	}
	before, line := text[:min(at+len("for "), len(text))], strings.LastIndexByte(text[:at], '\n')
	loop, repeat := strings.LastIndex(before, "for "), strings.LastIndex(before, "repeat ")
	if repeat > max(loop, line) {
		return text[:repeat] + "for _ in " + text[repeat+len("repeat "):]
	}
	if loop > line {
		if long := longLoop(text[loop+len("for "):], depth+1); long != "" {
			return text[:loop] + "for " + long
		}
	}
	return ""
}

func offsetOf(failure error, text string) int {
	var at syntax.Pos
	if e, ok := errors.AsType[syntax.ParseError](failure); ok {
		at = e.Pos
	} else if e, ok := errors.AsType[syntax.LangError](failure); ok {
		at = e.Pos
	}
	return min(int(at.Offset()), len(text))
}

// longLoop mends one thing in what follows a "for".
func longLoop(text string, depth int) string {
	head, list, _ := strings.Cut(text, "(")
	if names, _, found := strings.Cut(head, " in "); found {
		head, list = names, ""
	}
	names := strings.Fields(head)
	switch {
	case depth > 4 || len(names) == 0 || !syntax.ValidName(strings.ReplaceAll(strings.Join(names, ""), ",", "")):
		return ""
	case len(names) > 1: // forClause takes them apart again
		return strings.Join(names, ",") + " " + text[len(head):]
	case list != "":
		words, body := cutGroup(list)
		return head + " in " + strings.ReplaceAll(words, "\n", " ") + "; " + strings.TrimLeft(body, " ;")
	}
	body, err := secondStatement(text) // the header reads as a command
	switch at := offsetOf(err, text); {
	case body != nil:
		from, to := body.Pos().Offset(), body.End().Offset()
		return text[:from] + "do " + text[from:to] + "\ndone" + text[to:]
	case err == nil:
	case strings.HasPrefix(text[at:], ")"): // which ends the subshell around the loop
		if long := longLoop(text[:at], depth+1); long != "" {
			return long + text[at:]
		}
	default:
		return longForm(text, err, depth)
	}
	return ""
}

// secondStatement returns it without its semicolon.
func secondStatement(text string) (second *syntax.Stmt, failure error) {
	n := 0
	for stmt, err := range syntax.NewParser(syntax.Variant(syntax.LangZsh)).StmtsSeq(&source{text: text}) {
		if n++; failure == nil && n <= 2 {
			second, failure = stmt, err
		}
		if n == 2 && err == nil {
			break
		}
	}
	if failure != nil || n < 2 || second.End().Offset() > uint(len(text)) || second.Pos().After(second.End()) {
		return nil, failure
	}
	if !second.Background {
		second.Semicolon = syntax.Pos{}
	}
	return second, nil
}

// cutGroup cuts text, which follows an opening parenthesis, at the closing one.
func cutGroup(text string) (inside, after string) {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return text[:i], text[i+1:]
			}
		}
	}
	return text, ""
}
