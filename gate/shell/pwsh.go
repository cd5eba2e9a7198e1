package shell

import (
	"errors"
	"slices"
	"strings"

	"wtguard/gate/shell/internal/ps"
)

// pwsh follows the statements of one PowerShell process. A value is a list of
// strings, in which a file stands as its full path and a script block as its source.
type pwsh struct {
	*walker
	startDir string             // where .NET reads relative paths, whatever the location
	out      *[]string          // the output of the current statement; nil if nobody looks
	names    bool               // that output is worth reading directories for
	blocks   map[string]ps.Node // script blocks by their value, and functions by their name
	read     map[string]bool    // the files whose content it has read, by real path
	given    []argument         // to the function that was last called; nil if unknown
	ranAny   bool               // a program has run, so a missing file may be there by now
}

// powerShell runs text as the whole of a PowerShell's work.
func (w *walker) powerShell(text string) {
	w.apart(func() {
		w.scope = scope{dialect: PowerShell, dir: w.dir, epoch: w.epoch + 1}
		p := pwsh{walker: w, startDir: w.dir, blocks: map[string]ps.Node{}, read: map[string]bool{}}
		if strings.Contains(text, "CurrentDirectory") { // it may move that too
			p.startDir = hole
		}
		p.script(text)
	})
}

// script runs the statements of text up to its first syntax error.
func (p *pwsh) script(text string) {
	if !spend(&p.budget.parsed, len(text)+64) {
		return
	}
	list, err := ps.Parse(text, maxNesting)
	if p.sourced += len(text); errors.Is(err, ps.ErrNesting) || p.sourced > 3*MaxSize {
		p.err = errNesting
	}
	p.given = nil
	p.statements(list)
	p.sourced -= len(text)
}

func (p *pwsh) emit(values ...string) {
	if p.out != nil {
		*p.out = append(*p.out, values...)
	}
}

// collect returns the output of f, which is never nil.
func (p *pwsh) collect(names bool, f func()) []string {
	out, outer, outerNames := []string{}, p.out, p.names
	p.out, p.names = &out, names
	f()
	p.out, p.names = outer, outerNames
	return p.handOn(out)
}

// handOn returns values, or a hole once too many long ones or lists have been handed on.
func (p *pwsh) handOn(values []string) []string {
	for _, value := range values {
		if (len(values) > 1 || len(value) > 256) && !spend(&p.budget.long, len(value)+16) {
			return []string{hole}
		}
	}
	return slices.Clip(values)
}

// maybe runs code that may not run, so that its output is unknown.
func (p *pwsh) maybe(f func()) {
	if len(p.collect(false, f)) > 0 {
		p.emit(hole)
	}
}

func (p *pwsh) block(n ps.Node) status {
	p.budget.repeats -= len(n.Text)
	return p.nested(func() status { return p.statements(n.Parts) })
}

func (p *pwsh) statements(list []ps.Node) (result status) {
	defer func(outer *Span) { p.after = outer }(p.after)
	for len(list) > 0 && p.jump == noJump && p.err == nil {
		s := list[0]
		for list = list[1:]; len(list) > 0 && statusLinks(list[0]) != nil; list = list[1:] {
			if s.Kind != ps.Chain {
				s = ps.Node{Kind: ps.Chain, Parts: []ps.Node{s}}
			}
			s.Parts = append(s.Parts, statusLinks(list[0])...)
		}
		if result = p.statement(s, nil); result == lost && strings.EqualFold(p.value("$erroractionpreference"), "Stop") {
			p.dir = p.wished
		}
	}
	return result
}

// statusLinks reads `if ($?) {a} else {b}` as `&& a || b`, which Windows PowerShell
// lacks. It returns nil for any other statement.
func statusLinks(n ps.Node) []ps.Node {
	if n.Kind != ps.Keyword || n.Text != "if" || len(n.Parts) != 2 && len(n.Parts) != 4 || len(n.Parts[0].Text) > 64 {
		return nil
	}
	then, otherwise := n.Parts[1], ps.Node{Kind: ps.Block}
	if len(n.Parts) == 4 {
		otherwise = n.Parts[3]
	}
	switch strings.ToLower(strings.Join(strings.Fields(n.Parts[0].Text), "")) {
	case "-not$?", "!$?", "$?-eq$false", "$lastexitcode-ne0", "$lastexitcode-gt0", "$lastexitcode":
		then, otherwise = otherwise, then
	case "$?", "$?-eq$true", "$lastexitcode-eq0", "!$lastexitcode", "-not$lastexitcode":
	default:
		return nil
	}
	links := []ps.Node{{Kind: ps.Operator, Text: "&&"}, then, {Kind: ps.Operator, Text: "||"}, otherwise}
	if len(otherwise.Parts) == 0 {
		return links[:2]
	}
	return links
}

// statement runs a statement or a stage of a pipeline, whose input is then not nil.
func (p *pwsh) statement(n ps.Node, input []string) status {
	p.budget.repeats -= 16
	switch n.Kind {
	case ps.Chain:
		return p.andOr(n.Parts)
	case ps.Pipeline:
		last := len(n.Parts) - 1
		names := p.names || slices.ContainsFunc(n.Parts[1:], actsOnNames)
		for _, stage := range n.Parts[:last] {
			input = p.collect(names, func() { p.statement(stage, input) })
		}
		p.statement(n.Parts[last], input)
	case ps.Command:
		return p.command(n.Parts, input)
	case ps.Expression:
		p.emit(p.expression(n.Parts, 0)...)
	case ps.Redirect:
		return p.redirect(n, input)
	case ps.Assign:
		p.assignment(n)
	case ps.Keyword:
		p.keyword(n.Text, n.Parts)
	case ps.Block:
		return p.block(n)
	}
	return unsure
}

func (p *pwsh) andOr(parts []ps.Node) status {
	checked, outer, from, rest := p.checked, p.after, p.started, p.after
	p.checked = true
	result := p.statement(parts[0], nil)
	for i := 1; i < len(parts) && p.jump == noJump && p.err == nil; i += 2 {
		p.checked = checked || i+2 < len(parts)
		right := func() status { return p.statement(parts[i+1], nil) }
		if rest = outer; parts[i].Text == "&&" {
			p.after = &Span{from, p.started, outer}
			result = p.and(result, right)
			continue
		}
		span, leaves := &Span{from, p.started, outer}, false
		p.after = outer
		p.maybe(func() {
			result = p.or(result, func() status { defer func() { leaves = p.jump != noJump }(); return right() })
		})
		if from = p.started; leaves { // so what follows only runs after a success
			rest = span
		}
	}
	p.checked, p.after = checked, rest
	return result
}

func (p *pwsh) redirect(n ps.Node, input []string) (result status) {
	op, text := Create, hole
	if strings.HasSuffix(n.Text, ">>") {
		op = Append
	}
	name := p.filePath(p.text(n.Parts[1]))
	if run := func() { result = p.statement(n.Parts[0], input) }; strings.IndexAny(n.Text, "1*>") == 0 { // the output, and no other stream
		text = joinLines(p.collect(false, run))
	} else {
		run()
	}
	p.setContent("", op, name, text)
	return result
}

// joinLines returns values as the text of a file or a pipe.
func joinLines(values []string) string {
	if len(values) == 0 || len(values) == 1 && values[0] == hole {
		return strings.Join(values, "")
	}
	return strings.Join(values, "\n") + "\n"
}

func (p *pwsh) keyword(word string, parts []ps.Node) {
	if len(parts) == 0 {
		return
	}
	head, body := parts[0], parts[len(parts)-1]
	switch word {
	case "if":
		p.conditional(parts)
	case "try":
		p.try(parts)
	case "function":
		if len(parts) == 3 { // its parameters come before its body
			body.Parts = slices.Concat([]ps.Node{{Kind: ps.Keyword, Text: "param", Parts: parts[1:2]}}, body.Parts)
		}
		p.blocks[strings.ToLower(head.Text)] = body
	case "param":
		p.param(head)
	case "foreach":
		if len(head.Parts) == 1 && head.Parts[0].Kind == ps.Assign && len(head.Parts[0].Parts[0].Parts) == 1 {
			variable, items := head.Parts[0].Parts[0].Parts[0], head.Parts[0].Parts[1]
			p.each(p.collect(true, func() { p.statement(items, nil) }), p.variableKey(variable.Text), func() { p.block(body) })
		}
	case "do":
		p.once(head)
	case "for", "while":
		p.values(head)
		p.once(body)
	case "switch":
		p.values(parts[max(len(parts)-2, 0)])
		branches := []func(){func() {}}
		for _, clause := range body.Parts {
			for _, part := range clause.Parts {
				if part.Kind == ps.Block {
					branches = append(branches, func() { p.once(part) })
				}
			}
		}
		p.maybe(func() { p.either(branches...) })
	}
}

func (p *pwsh) conditional(parts []ps.Node) {
	var branches []func()
	holds, last := succeeded, func() {}
	for _, part := range parts {
		body := func() { p.block(part) }
		if part.Kind == ps.Block && holds == succeeded {
			last = body
			break
		}
		switch {
		case part.Kind == ps.Group:
			holds = truth(p.values(part))
		case part.Kind != ps.Block: // else or elseif
			holds = succeeded
		case holds == unsure:
			branches = append(branches, body)
		}
	}
	if len(branches) == 0 {
		last()
	} else {
		p.maybe(func() { p.either(append(branches, last)...) })
	}
}

func (p *pwsh) try(parts []ps.Node) {
	p.block(parts[0])
	jump := p.jump
	for i := 1; i < len(parts); i++ {
		switch p.jump = noJump; {
		case parts[i].Kind != ps.Block:
		case strings.EqualFold(parts[i-1].Text, "finally"):
			p.block(parts[i])
		default:
			p.maybe(func() { p.apart(func() { p.block(parts[i]) }) })
			jump = noJump // which may have been a throw
		}
	}
	p.jump = max(p.jump, jump)
}

// each takes a turn of a loop for each item, with the item in a variable.
func (p *pwsh) each(items []string, key string, turn func()) {
	outer := p.vars["$_"]
	for i, item := range items {
		if i > 0 && !p.budget.again() {
			p.set(key, hole)
			p.emit(hole)
			break
		}
		p.set(key, item)
		if turn(); !p.loopGoesOn() {
			break
		}
	}
	p.bind("$_", outer)
}

// once takes the one turn of a loop that stands for all.
func (p *pwsh) once(body ps.Node) { p.each([]string{hole}, "$_", func() { p.block(body) }) }

// powerShellCommand follows pwsh -Command, or a script that the command wrote.
func (c *call) powerShellCommand() {
	args, dir, inline := c.args, "", strings.HasPrefix(c.name, "powershell") // where -Command is the default
	for len(args) > 1 && strings.HasPrefix(args[0], "-") {
		option := strings.ToLower(strings.TrimLeft(args[0], "-"))
		is := func(name string, shortest int) bool {
			return len(option) >= shortest && strings.HasPrefix(name, option)
		}
		if args = args[1:]; is("command", 1) || is("file", 1) {
			inline = option[0] == 'c'
			break
		}
		if option == "wd" || is("workingdirectory", 2) {
			dir, args = args[0], args[1:]
		} else if option == "ep" || is("executionpolicy", 2) || is("windowstyle", 1) || is("inputformat", 3) || is("outputformat", 1) {
			args = args[1:]
		}
	}
	text := strings.Join(args, " ")
	switch {
	case len(args) == 0 || strings.HasPrefix(text, "-"):
		text = c.stdin
	case !inline:
		text = c.written(args[0])
	case strings.HasPrefix(text, "{"): // a script block, from another PowerShell
		text = "& " + text
	}
	c.apart(func() {
		c.chdir(dir)
		c.nested(func() status { c.powerShell(text); return unsure })
	})
}
