package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (w *walker) ifClause(c *syntax.IfClause) {
	var branches []func()
	for ; c != nil; c = c.Else {
		then := c.Then
		body := func() { w.stmts(then) }
		checked := w.checked
		w.checked = true
		result := w.stmts(c.Cond)
		switch w.checked = checked; result {
		case succeeded: // an else has no condition
			w.oneOf(append(branches, body))
			return
		case unsure:
			branches = append(branches, body)
		case lost:
			w.asWished(body)
		}
	}
	w.oneOf(append(branches, func() {}))
}

func (w *walker) oneOf(branches []func()) {
	if len(branches) == 1 {
		branches[0]()
	} else {
		w.either(branches...)
	}
}

func (w *walker) caseClause(c *syntax.CaseClause) {
	subject := w.text(c.Word)
	var branches []func()
	for _, item := range c.Items {
		body := func() { w.stmts(item.Stmts) }
		for _, word := range item.Patterns {
			pattern := w.pattern(word)
			if !Known(subject) || !Known(pattern) || item.Op != syntax.Break {
				branches = append(branches, body)
				break
			}
			if w.matches(pattern, subject) {
				w.oneOf(append(branches, body))
				return
			}
		}
	}
	w.oneOf(append(branches, func() {}))
}

func (w *walker) forClause(c *syntax.ForClause) {
	loop, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		w.substitutions(c.Loop)
		w.turn(c.Do)
		return
	}
	items := w.positional()
	if loop.InPos.IsValid() {
		items = w.fields(loop.Items, true)
	}
	for first := true; len(items) > 0; first = false {
		goesOn := first || w.budget.again()
		for name := range strings.SplitSeq(loop.Name.Value, ",") { // several in zsh: see longLoop
			if item := take(&items); goesOn {
				w.set(name, item)
			} else {
				w.set(name, hole)
			}
		}
		if !goesOn || !w.turn(c.Do) {
			return
		}
	}
}

// whileClause takes one turn, or as many as `read` finds lines for.
func (w *walker) whileClause(c *syntax.WhileClause) {
	for {
		before := len(w.stdin)
		result := w.stmts(c.Cond)
		if c.Until {
			result = result.negated()
		}
		read := len(w.stdin) < before
		if result == failed || !w.turn(c.Do) || !read || !w.budget.again() {
			return
		}
	}
}

// turn runs a loop's body and reports whether the loop goes on.
func (w *walker) turn(body []*syntax.Stmt) bool {
	w.stmts(body)
	return w.loopGoesOn()
}

// loopGoesOn ends a turn of a loop, and with it a break or a continue.
func (w *walker) loopGoesOn() bool {
	jump := w.jump
	if jump <= breaking {
		w.jump = noJump
	}
	return jump <= continuing && w.err == nil
}
