package ps

import (
	"strings"
	"unicode"
)

// wordEnds are the bytes that end a bare word among a command's arguments.
const wordEnds = " \t\r\n;|&(){},"

func isName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (p *parser) name() string {
	return p.advance(len(p.rest) - len(strings.TrimLeftFunc(p.rest, isName)))
}

// term reads an operand or an operator of an expression.
func (p *parser) term() Node {
	if n, ok := p.operand(); ok {
		return p.access(n)
	}
	if p.take("[") != "" {
		name := p.until("[]")
		for open := 1; open > 0 && p.rest != ""; { // as in [string[]]
			if p.until("[]"); p.take("[", "]") == "[" {
				open++
			} else {
				open--
			}
		}
		return p.access(Node{Kind: Type, Text: name})
	}
	if name := p.name(); name != "" {
		return Node{Kind: Bare, Text: name}
	}
	op := p.advance(1)
	if op == "-" {
		op += strings.ToLower(p.name())
	}
	if op != "-" && op[0] == '-' || op == "," || op == "+" {
		p.skip("\n")
	}
	return Node{Kind: Operator, Text: op}
}

// operand reads what means the same in an expression and among arguments.
func (p *parser) operand() (Node, bool) {
	switch open := p.take("(", "$(", "@(", "{", "@{", "@'", `@"`, "'", `"`); open {
	case "(", "$(", "@(":
		return p.bracketed(Group, ")"), true
	case "{":
		return p.bracketed(Block, "}"), true
	case "@{":
		return p.bracketed(Table, "}"), true
	case "":
		return p.variable()
	default:
		return p.quoted(open), true
	}
}

func (p *parser) bracketed(kind Kind, closer string) Node {
	source := p.rest
	parts := p.statements(closer, kind == Table)
	if source = source[:len(source)-len(p.rest)]; !strings.HasSuffix(source, closer) {
		p.fail(ErrSyntax)
	}
	return Node{kind, strings.TrimSuffix(source, closer), parts}
}

// variable reads $name, $scope:name or ${name}, if that comes next.
func (p *parser) variable() (Node, bool) {
	n, next := Node{Kind: Variable}, *p
	switch next.take("${", "$?", "$") {
	case "${":
		n.Text = next.until("}")
		next.take("}")
	case "$?":
		n.Text = "?"
	case "$":
		if n.Text = next.name(); n.Text != "" && next.take("::", ":") == ":" {
			n.Text += ":" + next.name()
		} else {
			next.rest = p.rest[1+len(n.Text):]
		}
	}
	if n.Text != "" {
		*p = next
	}
	return n, n.Text != ""
}

// access reads the members and indexes that follow an operand.
func (p *parser) access(operand Node) Node {
	parts := []Node{operand}
	for {
		if next := *p; operand.Kind != Type && p.take("[") != "" {
			parts = append(parts, p.bracketed(Group, "]"))
		} else if dot, name := next.take(".", "::"), next.name(); dot != "" && name != "" {
			member := Node{Kind: Member, Text: strings.ToLower(name)}
			if *p = next; p.take("(") != "" {
				member.Parts = []Node{p.bracketed(Group, ")")}
			}
			parts = append(parts, member)
		} else {
			return oneOr(Access, parts)
		}
	}
}

// parameter reads one of a command's words, with the value or the items that belong to it.
func (p *parser) parameter() Node {
	if next := *p; next.take("-") != "" && next.name() != "" && next.at(":") {
		name := p.until(":")
		p.advance(1)
		p.skip("")
		return Node{Parameter, name, []Node{p.list()}}
	}
	return p.list()
}

func (p *parser) list() Node {
	var items []Node
	for !p.atEnd() {
		items = append(items, p.argument())
		if p.skip(""); p.take(",") == "" {
			break
		}
		p.skip("\n")
	}
	return oneOr(List, items)
}

// argument reads a word. A string or a group at its start ends it; a variable does not.
func (p *parser) argument() Node {
	var parts []Node
	if n, ok := p.operand(); ok {
		if n = p.access(n); n.Kind != Variable {
			return n
		}
		parts = append(parts, n)
	} else if next := *p; next.take("@") != "" && next.name() != "" && (next.rest == "" || next.at(wordEnds)) {
		return Node{Kind: Splat, Text: p.until(wordEnds)[1:]}
	}
	for p.rest != "" && !p.at(wordEnds) && !strings.HasPrefix(p.rest, "`\n") && !strings.HasPrefix(p.rest, "`\r") {
		if text := p.until(wordEnds + "`$'\""); text != "" {
			parts = append(parts, Node{Kind: Bare, Text: text})
		} else if quote := p.take("'", `"`); quote != "" {
			parts = append(parts, p.quoted(quote))
		} else {
			parts = append(parts, p.expansion())
		}
	}
	if len(parts) == 0 && p.take(",") == "" {
		p.fail(ErrSyntax)
	}
	return oneOr(Joined, parts)
}

// quoted reads a string or a here-string, after its opening.
func (p *parser) quoted(open string) Node {
	quote, end, special := open[len(open)-1:], []string{open}, open
	if open != quote {
		if strings.TrimSpace(p.until("\n")) != "" {
			p.fail(ErrSyntax)
		}
		end, special = []string{"\n" + quote + "@", "\r\n" + quote + "@"}, "\r\n"
		if p.take(end...) != "" {
			return Node{Kind: Quoted}
		}
		p.take("\n")
	}
	if quote == `"` {
		special += "`$"
	}
	var parts []Node
	for p.rest != "" {
		switch text := p.until(special); {
		case text != "":
			parts = append(parts, Node{Kind: Quoted, Text: text})
		case open == quote && p.take(quote+quote) != "":
			parts = append(parts, Node{Kind: Quoted, Text: quote})
		case p.take(end...) != "":
			return Node{Kind: Joined, Parts: parts}
		default:
			parts = append(parts, p.expansion())
		}
	}
	p.fail(ErrSyntax)
	return Node{Kind: Quoted}
}

// expansion reads a variable, a $(…) or an escape within a word, or else one byte.
func (p *parser) expansion() Node {
	if p.take("$(") != "" {
		return p.bracketed(Group, ")")
	}
	if n, ok := p.variable(); ok {
		return n
	}
	escaped := len(p.rest) > 1 && p.take("`") != ""
	text := p.advance(1)
	if i := strings.Index("0abefnrtv", text); escaped && i >= 0 {
		text = "\x00\a\b\x1b\f\n\r\t\v"[i : i+1]
	}
	return Node{Kind: Quoted, Text: text}
}
