package shell

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"wtguard/gate/shell/internal/ps"
)

// values evaluates a word or an operand.
func (p *pwsh) values(n ps.Node) (values []string) {
	p.budget.repeats -= 8
	switch n.Kind {
	case ps.Bare, ps.Quoted:
		return []string{n.Text}
	case ps.Variable, ps.Splat:
		return p.variable(n.Text)
	case ps.Joined:
		var text strings.Builder
		for _, part := range n.Parts {
			text.WriteString(p.text(part))
		}
		return []string{text.String()}
	case ps.List:
		for _, item := range n.Parts {
			values = append(values, p.values(item)...)
		}
		return values
	case ps.Group:
		return p.collect(true, func() { p.block(n) })
	case ps.Table:
		p.collect(false, func() { p.block(n) })
	case ps.Block:
		source := p.budget.copied("{" + n.Text + "}")
		if source != hole {
			p.blocks[source] = n
		}
		return []string{source}
	case ps.Access:
		return p.access(n.Parts[0], n.Parts[1:])
	}
	return []string{hole}
}

func (p *pwsh) text(n ps.Node) string { return strings.Join(p.values(n), " ") }

// variableKey returns a variable's name among the walker's, where only those of the
// environment have no $.
func (p *pwsh) variableKey(name string) string {
	lower := strings.ToLower(name)
	switch scope, rest, scoped := strings.Cut(lower, ":"); {
	case scope == "env" && scoped && p.onWindows():
		return strings.ToUpper(rest)
	case scope == "env" && scoped:
		return name[len(scope)+1:]
	case scoped:
		return "$" + rest
	case lower == "pwd" || lower == "home":
		return strings.ToUpper(name)
	case lower == "psitem":
		return "$_"
	}
	return "$" + lower
}

func (p *pwsh) variable(name string) []string {
	key := p.variableKey(name)
	switch key {
	case "$null":
		return nil
	case "$true", "$false":
		return boolean(statusOf(key == "$true"))
	}
	values := p.lookup(key)
	if len(values) == 1 {
		return []string{p.budget.copied(values[0])}
	}
	return p.handOn(values)
}

// assignment assigns to a variable, which may have a type before it. The variables
// of any other target become unknown.
func (p *pwsh) assignment(n ps.Node) {
	values := p.collect(true, func() { p.statement(n.Parts[1], nil) })
	if n.Text == "+=" {
		values = p.operate("+", p.expression(n.Parts[0].Parts, 0), values)
	} else if n.Text != "=" {
		values = []string{hole}
	}
	parts := n.Parts[0].Parts
	if len(parts) > 1 && parts[0].Kind == ps.Type {
		parts = parts[1:]
	}
	for _, part := range parts {
		if part.Kind == ps.Access {
			part, values = part.Parts[0], []string{hole}
		} else if len(parts) > 1 {
			values = []string{hole}
		}
		if part.Kind == ps.Variable {
			p.setVariable(part.Text, values)
		}
	}
}

func (p *pwsh) setVariable(name string, values []string) {
	switch key := p.variableKey(name); {
	case strings.HasPrefix(key, "$"):
		p.set(key, values...)
	case len(values) == 0:
		p.unset(key)
	default:
		p.export(key, strings.Join(values, " "))
	}
}

func truth(values []string) status {
	if slices.ContainsFunc(values, func(value string) bool { return !Known(value) }) {
		return unsure
	}
	return statusOf(len(values) > 1 || len(values) == 1 && values[0] != "" && values[0] != "False" && values[0] != "0")
}

func boolean(s status) []string {
	return []string{[...]string{unsure: hole, succeeded: "True", failed: "False"}[s]}
}

// precedence orders the operators from 0, which binds least, to that of operands.
func precedence(n ps.Node) int {
	switch {
	case n.Kind != ps.Operator || n.Text == "!" || n.Text == "-not":
		return operandPrecedence
	case n.Text == "-and" || n.Text == "-or" || n.Text == "?" || n.Text == ":":
		return 0
	case n.Text == ",": // as between a method's arguments
		return 2
	case n.Text == "+":
		return 3
	}
	return 1
}

const operandPrecedence = 4

// expression evaluates terms that have no operator below a precedence.
func (p *pwsh) expression(terms []ps.Node, level int) (values []string) {
	if level == operandPrecedence || len(terms) <= 1 {
		return p.unary(terms)
	}
	for op := ""; ; {
		end := slices.IndexFunc(terms, func(n ps.Node) bool { return precedence(n) == level })
		if end < 0 {
			return p.operate(op, values, p.expression(terms, level+1))
		}
		values = p.operate(op, values, p.expression(terms[:end], level+1))
		op, terms = terms[end].Text, terms[end+1:]
	}
}

func (p *pwsh) unary(terms []ps.Node) (values []string) {
	for i, term := range slices.Backward(terms) {
		switch {
		case i == len(terms)-1:
			values = p.values(term)
		case term.Kind == ps.Operator:
			values = boolean(truth(values).negated())
		case term.Kind == ps.Type && strings.EqualFold(term.Text, "void"):
			values = nil
		case term.Kind != ps.Type || !strings.HasPrefix(strings.ToLower(term.Text), "string"):
			values = []string{hole}
		}
	}
	return values
}

func (p *pwsh) operate(op string, left, right []string) []string {
	switch op {
	case "":
		return right
	case ",":
		return append(left, right...)
	case "-and", "-or":
		a, b, decisive := truth(left), truth(right), statusOf(op == "-or")
		if a == decisive || b == decisive {
			return boolean(decisive)
		}
		return boolean(min(a, b))
	case "-replace", "-creplace": // of the result, only the new text is sure
		return []string{hole + strings.Join(right[min(1, len(right)):], "") + hole}
	}
	if op == "+" && len(left) != 1 {
		return append(left, right...)
	}
	if op == "+" {
		a := p.budget.copied(left[0])
		if _, err := strconv.Atoi(a); err != nil {
			return []string{a + strings.Join(right, " ")}
		}
	}
	return boolean(p.compare(op, left, right))
}

// compare decides a comparison of one value.
func (p *pwsh) compare(op string, left, right []string) status {
	switch op {
	case "-ne":
		return p.compare("-eq", left, right).negated()
	case "-notlike", "-notmatch", "-notin", "-notcontains":
		return p.compare("-"+op[len("-not"):], left, right).negated()
	case "-contains":
		return p.compare("-in", right, left)
	}
	a, b := p.budget.copied(strings.Join(left, " ")), p.budget.copied(strings.Join(right, " "))
	folded := p.folded(a)
	same := func(b string) bool { return p.folded(b) == folded }
	switch {
	case len(left) > 1 || !Known(a+b):
	case op == "-eq":
		return statusOf(same(b))
	case op == "-in":
		return statusOf(slices.ContainsFunc(right, same))
	case op == "-like":
		return statusOf(p.like(b, a))
	case op == "-match":
		if result := p.matchesRegexp("(?i)"+b, a); result != failed || !p.onWindows() || !p.isAbs(a) {
			return result
		}
		return p.matchesRegexp("(?i)"+b, strings.ReplaceAll(a, "/", `\`)) // as Windows spells the path
	}
	return unsure
}

// folded returns text as it is compared: case does not count, nor the kind of slash.
func (p *pwsh) folded(text string) string { return strings.ToLower(p.slashed(text)) }

func (p *pwsh) like(pattern, text string) bool { return p.matches(p.folded(pattern), p.folded(text)) }

func (p *pwsh) access(operand ps.Node, steps []ps.Node) []string {
	values := p.values(operand)
	for i, step := range steps {
		var args []string
		if step.Kind == ps.Group {
			n, err := strconv.Atoi(p.text(step))
			if err != nil || n < 0 || n >= len(values) || len(values) == 1 || slices.Contains(values[:n], hole) {
				n, values = 0, []string{hole}
			}
			values = values[n : n+1 : n+1]
			continue
		}
		if len(step.Parts) > 0 {
			args = p.values(step.Parts[0])
		}
		if operand.Kind == ps.Type && i == 0 {
			values = p.static(strings.TrimPrefix(strings.ToLower(operand.Text), "system.")+"::"+step.Text, args)
			continue
		}
		if step.Text == "contains" && len(values) > 1 { // of a list, and not of each item
			values = boolean(p.compare("-contains", values, args))
			continue
		}
		members := make([]string, len(values))
		for j, value := range values {
			members[j] = p.member(value, step.Text, p.handOn(args))
		}
		values = p.handOn(slices.Compact(members))
	}
	return values
}

// member returns a property of a string or a file, or the result of a method.
func (p *pwsh) member(value, name string, args []string) string {
	switch name {
	case "fullname", "path", "providerpath", "pspath", "tostring":
		return value
	case "trim", "trimend":
		return strings.TrimRight(value, cmp.Or(strings.Join(args, ""), " \t\r\n"))
	case "replace":
		return p.operate("-replace", nil, args)[0]
	case "startswith", "endswith", "contains":
		if len(args) > 0 && Known(p.budget.copied(value+args[0])) {
			holds := map[string]func(s, part string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix, "contains": strings.Contains}[name]
			return boolean(statusOf(holds(p.folded(value), p.folded(args[0]))))[0]
		}
		return hole
	}
	if !p.isAbs(value) {
		return hole
	}
	switch base := p.base(value); name {
	case "psiscontainer":
		return boolean(p.exists(value, folder))[0]
	case "name":
		return base
	case "directoryname", "directory", "parent":
		return path.Dir(p.slashed(value))
	case "basename":
		return strings.TrimSuffix(base, path.Ext(base))
	case "extension":
		if Known(base) {
			return path.Ext(base)
		}
	}
	return hole
}

// static follows the methods of .NET that agents use in place of a cmdlet.
func (p *pwsh) static(method string, args []string) []string {
	if method == "io.path::gettemppath" {
		return []string{inside(os.TempDir(), "")}
	}
	if len(args) == 0 || method == "io.path::getfullpath" && len(args) > 1 {
		return []string{hole}
	}
	c, name := &call{walker: p.walker, name: method}, p.under(p.startDir, args[0])
	switch method {
	case "io.path::combine":
		for _, arg := range args[1:] {
			args[0] = p.budget.copied(p.under(args[0], arg))
		}
		return args[:1]
	case "io.path::getfullpath":
		return []string{cmp.Or(p.fullName(name), hole)}
	case "io.file::exists":
		return boolean(p.exists(name, file))
	case "io.file::readalltext", "io.file::readalllines":
		p.read[p.realPath(name)] = true
	case "io.file::writealltext", "io.file::writealllines", "io.file::writeallbytes", "io.file::appendalltext", "io.file::appendalllines":
		op, text := Create, hole
		if strings.Contains(method, "append") {
			op = Append
		}
		if strings.HasSuffix(method, "text") && len(args) > 1 {
			text = args[1]
		}
		p.setContent("", op, name, text)
	case "io.file::copy", "io.file::move", "io.directory::move":
		if to := p.under(p.startDir, args[min(1, len(args)-1)]); method == "io.file::copy" {
			c.put(Create, *c.stat(name), to)
		} else {
			c.name = "Move-Item"
			c.move(name, to)
		}
	case "io.file::delete", "io.directory::delete":
		c.writeTree(Remove, name)
	case "io.directory::createdirectory":
		c.write(Mkdir, name)
	}
	return []string{hole}
}
