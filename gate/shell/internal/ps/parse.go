// Package ps parses as much of PowerShell as it takes to tell code from data, and
// a command's arguments from each other. It accepts more than PowerShell does.
package ps

import (
	"errors"
	"slices"
	"strings"
)

// Node is a part of a script. Its Kind says what Text and Parts hold.
type Node struct {
	Kind  Kind
	Text  string
	Parts []Node
}

// Kind is the kind of a [Node].
type Kind uint8

// The kinds of statements, then those of words.
const (
	Chain      Kind = iota // statements, with the Operator && or || between them
	Pipeline               // its stages
	Command                // its words
	Expression             // operands and Operators, as they were written
	Redirect               // the operator, such as 2>>; a stage and a path
	Assign                 // the operator, or the "in" of a foreach; an Expression and a statement
	Keyword                // in lower case; the Groups, Blocks and Bare words (else, catch) after it

	Bare      // unquoted text
	Quoted    // literal text
	Variable  // its name, without the $
	Splat     // its name, without the @
	Joined    // the pieces of one word or string
	List      // the items of a,b among a command's words
	Parameter // -Name, and the value after its colon
	Group     // the source and the statements of (…), $(…), @(…) or an index
	Block     // the same for {…}
	Table     // the statements that give the values of @{…}
	Type      // the name between the brackets
	Access    // an operand, then Members and Groups that index it
	Member    // the name in lower case; a Group of arguments, if it is called
	Operator  // in lower case
)

// The errors of [Parse].
var (
	ErrSyntax  = errors.New("syntax error")
	ErrNesting = errors.New("nested too deep")
)

// Parse returns the statements of text, up to the first that has an error.
func Parse(text string, maxNesting int) ([]Node, error) {
	p := parser{rest: text, levels: maxNesting + 1}
	return p.statements("", false), p.err
}

type parser struct {
	rest   string
	levels int // of nesting that are left
	err    error
}

// fail also drops the rest of the text, which ends every loop.
func (p *parser) fail(err error) {
	if p.rest = ""; p.err == nil {
		p.err = err
	}
}

// take consumes and returns the first of the tokens that comes next, or "".
func (p *parser) take(tokens ...string) string {
	for _, token := range tokens {
		if strings.HasPrefix(p.rest, token) {
			return p.advance(len(token))
		}
	}
	return ""
}

func (p *parser) advance(n int) (text string) {
	text, p.rest = p.rest[:n], p.rest[n:]
	return text
}

// until consumes and returns the text before any of the bytes.
func (p *parser) until(bytes string) string {
	if i := strings.IndexAny(p.rest, bytes); i >= 0 {
		return p.advance(i)
	}
	return p.advance(len(p.rest))
}

// at reports whether the next byte is one of these.
func (p *parser) at(bytes string) bool {
	return p.rest != "" && strings.IndexByte(bytes, p.rest[0]) >= 0
}

// skip consumes blanks, comments, and the bytes in also.
func (p *parser) skip(also string) {
	for {
		switch {
		case p.at(" \t\r") || p.at(also):
			p.advance(1)
		case p.take("`\n", "`\r\n") != "":
		case p.take("<#") != "":
			_, p.rest, _ = strings.Cut(p.rest, "#>")
		case p.at("#"):
			p.until("\n")
		default:
			return
		}
	}
}

// statements reads up to a closing bracket. In a table, each has a key before it.
func (p *parser) statements(closer string, table bool) (list []Node) {
	for p.skip("\n;"); p.rest != "" && p.take(closer) == ""; p.skip("\n;") {
		if table {
			p.until("=")
			p.take("=")
		}
		left := len(p.rest)
		s := p.statement()
		if len(p.rest) == left || p.rest == "" && closer != "" {
			p.fail(ErrSyntax)
		}
		if p.err == nil {
			list = append(list, s)
		}
	}
	return list
}

func (p *parser) statement() Node {
	if p.levels--; p.levels < 0 {
		p.fail(ErrNesting)
	}
	defer func() { p.levels++ }()
	if p.skip("\n"); p.comes("if", "foreach", "for", "while", "do", "switch", "try", "function", "param", "class", "enum") {
		return p.keyword()
	}
	parts := []Node{p.pipeline()}
	for p.rest != "" {
		op := p.take("&&", "||")
		if op == "" {
			p.take("&") // a background job
			break
		}
		parts = append(parts, Node{Kind: Operator, Text: op}, p.pipeline())
	}
	return oneOr(Chain, parts)
}

func oneOr(kind Kind, parts []Node) Node {
	if len(parts) == 1 {
		return parts[0]
	}
	return Node{Kind: kind, Parts: parts}
}

// comes reports whether the next word is one of these, in any case.
func (p parser) comes(words ...string) bool {
	p.rest = p.rest[:min(len(p.rest), 16)]
	return slices.Contains(words, strings.ToLower(p.until(wordEnds)))
}

func (p *parser) keyword() Node {
	n := Node{Kind: Keyword, Text: strings.ToLower(p.until(wordEnds))}
	for p.skip("\n"); !p.atEnd(); p.skip("\n") {
		part := p.argument()
		if n.Parts = append(n.Parts, part); part.Kind == Group && (n.Text == "param" || n.Text == "do") {
			break
		}
		if part.Kind == Block {
			next := *p
			if next.skip("\n"); !next.comes("else", "elseif", "catch", "finally") && (n.Text != "do" || !next.comes("while", "until")) {
				break
			}
		}
	}
	return n
}

func (p *parser) pipeline() Node {
	var stages []Node
	for {
		p.skip("\n")
		stages = append(stages, p.stage(len(stages) == 0))
		next := *p // a line may also start with the pipe
		if next.skip("\n"); next.take("||", "|") != "|" {
			return oneOr(Pipeline, stages)
		}
		*p = next
	}
}

func (p *parser) atEnd() bool { return p.rest == "" || p.at("\n;|&)}") }

func (p *parser) stage(first bool) Node {
	n := Node{Kind: Command}
	next := *p
	if word := next.until(wordEnds + "$'\"[]"); p.take("&", ". ") == "" && first && (p.at("-!+@") || strings.Trim(word, "0123456789.-+*/") == "") {
		n.Kind = Expression
	}
	var redirects []Node
	for p.skip(""); !p.atEnd() && (n.Kind == Command || !p.at("]")); p.skip("") {
		next = *p
		stream := next.take("*", "1", "2", "3", "4", "5", "6")
		switch op := next.take(">&1", ">&2", ">>", ">"); {
		case p.at("<") || len(redirects) > 7: // each stream is redirected at most once
			p.fail(ErrSyntax)
		case op != "":
			if *p = next; !strings.Contains(op, "&") {
				p.skip("")
				redirects = append(redirects, Node{Redirect, stream + op, []Node{{}, p.argument()}})
			}
		case n.Kind == Command:
			n.Parts = append(n.Parts, p.parameter())
		default:
			if op = p.take("=", "+=", "-=", "*=", "/=", "??=", "++", "--", "in ", "In "); op != "" {
				return p.assignment(op, n)
			}
			n.Parts = append(n.Parts, p.term())
		}
	}
	for _, r := range redirects {
		r.Parts[0], n = n, r
	}
	return n
}

func (p *parser) assignment(op string, target Node) Node {
	n := Node{Assign, strings.ToLower(strings.TrimSpace(op)), []Node{target, {Kind: Expression}}}
	if op != "++" && op != "--" {
		n.Parts[1] = p.statement()
	}
	return n
}
