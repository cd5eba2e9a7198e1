package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// status is how a command will end.
type status uint8

const (
	unsure status = iota
	succeeded
	failed
	// lost is a cd to a folder that is not there. What depends on its success is
	// still followed, in that folder, since that is what its author meant.
	lost
)

func statusOf(ok bool) status {
	if ok {
		return succeeded
	}
	return failed
}

func (s status) negated() status {
	if s == unsure {
		return unsure
	}
	return statusOf(s != succeeded)
}

func (w *walker) stmts(list []*syntax.Stmt) status {
	result, outer, from := succeeded, w.after, w.started
	for _, s := range list {
		if w.jump != noJump || w.err != nil {
			break
		}
		if result = w.stmt(s); result == lost && w.errexit {
			w.dir = w.wished
		}
		if w.errexit && !w.checked {
			w.after = &Span{from, w.started, outer}
		} else {
			w.after, from = outer, w.started
		}
	}
	w.after = outer
	return result
}

func (w *walker) stmt(s *syntax.Stmt) status {
	if s == nil {
		return succeeded
	}
	w.budget.repeats -= 16
	if s.Background || s.Coprocess || s.Disown {
		w.subshell(func() status { return w.redirected(s) })
		return succeeded
	}
	if s.Negated {
		return w.redirected(s).negated()
	}
	return w.redirected(s)
}

func (w *walker) command(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case nil:
		return succeeded
	case *syntax.CallExpr:
		return w.simple(c)
	case *syntax.BinaryCmd:
		if isPipe(c.Op) {
			return w.pipeline(c)
		}
		return w.andOr(c)
	case *syntax.DeclClause:
		return w.declare(c)
	case *syntax.FuncDecl:
		return w.define(c)
	case *syntax.TestClause:
		return w.testClause(c)
	case *syntax.ArithmCmd, *syntax.LetClause:
		w.substitutions(c)
		return unsure
	}
	return w.nested(func() status { return w.compound(cmd) })
}

func (w *walker) compound(cmd syntax.Command) status {
	switch c := cmd.(type) {
	case *syntax.Block:
		return w.stmts(c.Stmts)
	case *syntax.Subshell:
		return w.subshell(func() status { return w.stmts(c.Stmts) })
	case *syntax.TimeClause:
		return w.stmt(c.Stmt)
	case *syntax.CoprocClause:
		w.subshell(func() status { return w.stmt(c.Stmt) })
	case *syntax.IfClause:
		w.ifClause(c)
	case *syntax.CaseClause:
		w.caseClause(c)
	case *syntax.ForClause:
		w.forClause(c)
	case *syntax.WhileClause:
		w.whileClause(c)
	}
	return unsure
}

func isPipe(op syntax.BinCmdOperator) bool { return op == syntax.Pipe || op == syntax.PipeAll }

// chain flattens a && b || c, or a | b | c, into its links from left to right.
// The parser leans such a list to the left, as deep as it is long.
func chain(c *syntax.BinaryCmd) []*syntax.BinaryCmd {
	links := []*syntax.BinaryCmd{c}
	for {
		left, ok := c.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left.Op) != isPipe(c.Op) || c.X.Negated || len(c.X.Redirs) > 0 {
			slices.Reverse(links)
			return links
		}
		links, c = append(links, left), left
	}
}

func (w *walker) andOr(c *syntax.BinaryCmd) status {
	links := chain(c)
	checked, outer, from := w.checked, w.after, w.started
	defer func() { w.checked, w.after = checked, outer }()
	w.checked = true
	last := links[0].X
	result := w.stmt(last)
	for i, link := range links {
		w.checked = checked || i < len(links)-1
		if w.jump != noJump || w.err != nil {
			break
		}
		if last.Negated {
			from = w.started
		}
		right := func() status { return w.stmt(link.Y) }
		if last = link.Y; link.Op == syntax.AndStmt {
			w.after = &Span{from, w.started, outer}
			result = w.and(result, right)
		} else {
			w.after = outer
			result = w.or(result, right)
			from = w.started
		}
	}
	return result
}

// and and or take a command of unsure status to succeed: the state after the
// list is that of the usual case.
func (w *walker) and(left status, right func() status) status {
	switch left {
	case succeeded:
		return right()
	case lost:
		w.asWished(func() { right() })
	case unsure:
		right()
		w.jump = noJump
	}
	return left
}

func (w *walker) or(left status, right func() status) status {
	switch left {
	case failed:
		return right()
	case lost:
		wished := w.wished
		result := right()
		if w.jump != noJump {
			w.jump, w.dir = noJump, wished
		}
		return result
	case unsure:
		w.perhaps(func() { w.subshell(right) })
	}
	return left
}

// asWished runs f as if the last cd had worked.
func (w *walker) asWished(f func()) {
	w.subshell(func() status {
		w.dir = w.wished
		f()
		w.wished = w.dir
		return unsure
	})
}

func (w *walker) pipeline(c *syntax.BinaryCmd) status {
	links := chain(c)
	lastReader := -1
	for i, link := range links {
		if readsNames(link.Y) {
			lastReader = i
		}
	}
	saved, stage := w.stdin, links[0].X
	run := func() status { return w.stmt(stage) }
	for i, link := range links {
		w.stdin = w.capture(i <= lastReader || w.wantsNames(), func() { w.subshell(run) })
		stage = link.Y
	}
	if w.lastpipe || w.dialect == Zsh {
		run()
	} else {
		w.subshell(run)
	}
	w.stdin = saved
	return unsure
}

// readsNames reports whether a stage of a pipeline may act on the files that
// its input names.
func readsNames(s *syntax.Stmt) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	return !ok || slices.ContainsFunc(call.Args, func(word *syntax.Word) bool {
		return strings.HasSuffix(word.Lit(), "xargs") || word.Lit() == "read"
	})
}

// define keeps a function for later. zsh runs one without a name at once.
func (w *walker) define(c *syntax.FuncDecl) status {
	if w.funcs == nil {
		w.funcs = map[string]*syntax.Stmt{}
	}
	for _, name := range c.Names {
		w.funcs[name.Value] = c.Body
	}
	if c.Name != nil {
		w.funcs[c.Name.Value] = c.Body
	} else if len(c.Names) == 0 {
		return w.callFunction(c.Body, nil)
	}
	return succeeded
}

// callFunction stops short of the limit on nesting: recursion is an expansion,
// and how deep it would really go is unknown.
func (w *walker) callFunction(body *syntax.Stmt, args []string) status {
	if w.calls >= 8 || !w.budget.again() {
		w.print(hole)
		return unsure
	}
	params, locals := w.params, len(w.locals)
	w.params = append([]string{hole}, args...)
	w.calls++
	result := w.stmt(body)
	w.calls--
	for _, b := range slices.Backward(w.locals[locals:]) {
		w.bind(b.name, b.was)
	}
	w.params, w.locals = params, w.locals[:locals]
	if w.jump == returning {
		w.jump = noJump
	}
	if result == lost {
		return lost
	}
	return unsure // a branch that was only tried may have returned otherwise
}

// substitutions runs the command substitutions in an expression, and forgets
// the variables that it may assign.
func (w *walker) substitutions(expr syntax.Node) {
	depth := 0
	syntax.Walk(expr, func(node syntax.Node) bool {
		w.budget.repeats -= 8
		switch n := node.(type) {
		case nil:
			depth--
			return true
		case *syntax.Word:
			if name := n.Lit(); w.vars[name].assigned {
				w.set(name, hole)
			}
			w.text(n)
			return false
		case *syntax.ParenArithm, *syntax.ParenTest:
			if depth > 2*maxNesting {
				w.err = errNesting
			}
		}
		if depth > maxFrames { // 1+1+1… is as deep as it is long
			return false
		}
		depth++
		return true
	})
}
