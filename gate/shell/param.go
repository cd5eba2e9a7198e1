package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parameter expands $name and ${…}. Only $@ and ${name[@]} give other than one value.
func (w *walker) parameter(p *syntax.ParamExp) []string {
	if p.Short && p.Index == nil && p.Param != nil && p.Param.Value != "@" && !p.Length {
		return []string{strings.Join(w.selected(p), " ")}
	}
	values := []string{hole}
	w.nested(func() status {
		if p.Param != nil && p.Flags == nil && len(p.Modifiers) == 0 && !p.Excl && !p.Length && !p.IsSet {
			values = w.operated(p, w.selected(p))
		}
		return unsure
	})
	if len(values) == 0 && p.Param.Value != "@" && arithmeticText(p.Index) != "@" {
		return []string{""}
	}
	return values
}

func (w *walker) positional() []string {
	if len(w.params) == 0 {
		return []string{hole}
	}
	return w.params[1:]
}

// selected returns the values that a parameter and its index name.
func (w *walker) selected(p *syntax.ParamExp) []string {
	name, index := p.Param.Value, arithmeticText(p.Index)
	values := w.lookup(name)
	switch {
	case name == "@" || name == "*":
		values, index = w.positional(), name
	case name != "" && name[0] >= '0' && name[0] <= '9' && w.params != nil:
		values, index = w.params, name
	case p.Index == nil:
		index = "0"
	}
	if index == "@" || index == "*" {
		if !spend(&w.budget.long, 16*len(values)) {
			return []string{hole}
		}
		if index == "@" {
			return values
		}
		copies := make([]string, len(values))
		for i, value := range values {
			copies[i] = w.budget.copied(value)
		}
		return []string{strings.Join(copies, " ")}
	}
	n, err := strconv.Atoi(index)
	if err != nil || n < 0 || n >= len(values) && len(values) > 0 && !Known(values[len(values)-1]) {
		return []string{hole}
	}
	return values[min(n, len(values)):min(n+1, len(values))]
}

// arithmeticText returns an expression that is one literal, or "".
func arithmeticText(expr syntax.ArithmExpr) string {
	if word, ok := expr.(*syntax.Word); ok {
		return word.Lit()
	}
	return ""
}

// operated applies the operator of ${name…} to values.
func (w *walker) operated(p *syntax.ParamExp, values []string) []string {
	switch {
	case p.Slice != nil:
		return []string{hole}
	case p.Repl != nil:
		pattern, with := w.pattern(p.Repl.Orig), w.text(p.Repl.With)
		return w.mapped(values, pattern, func(v string) string { return w.replace(v, pattern, with, p.Repl.All) })
	case p.Exp == nil:
		return values
	}
	op := p.Exp.Op
	switch op {
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		pattern := w.pattern(p.Exp.Word)
		return w.mapped(values, pattern, func(v string) string { return w.trim(v, pattern, op) })
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return values
	case syntax.MatchEmpty: // zsh's ${name:#pattern} leaves out what matches
		pattern := w.pattern(p.Exp.Word)
		values = w.mapped(values, pattern, func(v string) string { return v })
		return slices.DeleteFunc(values, func(v string) bool { return Known(v) && w.matches(pattern, v) })
	case syntax.UpperAll:
		return w.mapped(values, "", strings.ToUpper)
	case syntax.LowerAll:
		return w.mapped(values, "", strings.ToLower)
	}
	return w.defaulted(p, values)
}

// defaulted handles ${name:-word}, ${name:=word}, ${name:+word} and their forms
// without the colon.
func (w *walker) defaulted(p *syntax.ParamExp, values []string) []string {
	op, name := p.Exp.Op, ""
	if p.Param != nil {
		name = p.Param.Value
	}
	if len(values) == 1 && values[0] == hole {
		// A default says that the variable may be missing, so the environment is believed.
		if w.vars[name].assigned || !syntax.ValidName(name) || name == "PWD" || w.start.Getenv == nil || w.start.Getenv(name) != "" {
			w.text(p.Exp.Word)
			return values
		}
		values = nil
	}
	absent := len(values) == 0
	if op == syntax.DefaultUnsetOrNull || op == syntax.AssignUnsetOrNull || op == syntax.AlternateUnsetOrNull {
		absent = absent || len(values) == 1 && values[0] == ""
	}
	switch op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if absent {
			return nil
		}
		return []string{w.text(p.Exp.Word)}
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if absent {
			values = []string{w.text(p.Exp.Word)}
			if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
				w.set(name, values...)
			}
		}
		return values
	}
	return []string{hole}
}

// mapped applies f, which matches pattern, to the values that it can be sure of.
func (w *walker) mapped(values []string, pattern string, f func(string) string) []string {
	values = slices.Clone(values)
	for i, v := range values {
		if len(v) <= maxPath && Known(v) && Known(pattern) && spend(&w.budget.long, len(v)) {
			values[i] = f(v)
		} else {
			values[i] = hole
		}
		if w.budget.matching <= 0 {
			values[i] = hole
		}
	}
	return values
}

func (w *walker) trim(value, pattern string, op syntax.ParExpOperator) string {
	prefix := op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix
	for n := range len(value) + 1 {
		if op == syntax.RemLargePrefix || op == syntax.RemSmallSuffix {
			n = len(value) - n
		}
		if prefix && w.matches(pattern, value[:n]) {
			return value[n:]
		}
		if !prefix && w.matches(pattern, value[n:]) {
			return value[:n]
		}
	}
	return value
}

// replace handles ${name/pattern/with} for a pattern without wildcards.
func (w *walker) replace(value, pattern, with string, all bool) string {
	if pattern == "" || strings.ContainsAny(pattern, `*?[\`) || !spend(&w.budget.long, len(with)*strings.Count(value, pattern)) {
		return hole
	}
	if rest, ok := strings.CutPrefix(value, pattern[1:]); ok && pattern[0] == '#' {
		return with + rest
	}
	if rest, ok := strings.CutSuffix(value, pattern[1:]); ok && pattern[0] == '%' {
		return rest + with
	}
	if all {
		return strings.ReplaceAll(value, pattern, with)
	}
	return strings.Replace(value, pattern, with, 1)
}

// assign carries out NAME=value, NAME+=value and NAME=(words).
func (w *walker) assign(a *syntax.Assign) {
	name := a.Name.Value
	var values []string
	switch {
	case a.Index != nil:
		w.text(a.Value)
		values = []string{hole}
	case a.Array != nil:
		if old := w.lookup(name); a.Append && spend(&w.budget.long, 16*len(old)) {
			values = slices.Clone(old)
		}
		for _, elem := range a.Array.Elems {
			if elem.Index != nil || elem.Value == nil {
				values = []string{hole}
				break
			}
			values = append(values, w.fields([]*syntax.Word{elem.Value}, true)...)
		}
		w.setArray(name, values)
		return
	case a.Append && w.dialect == Zsh && w.vars[name].array && spend(&w.budget.long, 16*len(w.lookup(name))):
		w.setArray(name, append(slices.Clip(w.lookup(name)), w.text(a.Value)))
		return
	case a.Append:
		values = []string{w.budget.copied(w.value(name)) + w.text(a.Value)}
	default:
		values = []string{w.text(a.Value)}
	}
	w.set(name, values...)
}

// declare handles export, local, declare, readonly and typeset.
func (w *walker) declare(c *syntax.DeclClause) status {
	variant, flags := c.Variant.Value, ""
	var args []string
	for _, a := range c.Args {
		name, value, assigns := "", "", false
		if a.Name != nil {
			name = a.Name.Value
		} else if name, value, assigns = strings.Cut(w.text(a.Value), "="); strings.HasPrefix(name, "-") {
			flags, args = name, append(args, name)
			continue
		}
		if w.calls > 0 && variant != "export" && variant != "readonly" && !strings.Contains(flags, "g") {
			w.locals = append(w.locals, binding{name, w.vars[name]})
		}
		switch {
		case assigns:
			w.set(name, value)
		case !a.Naked:
			w.assign(a)
		}
		v := w.vars[name]
		switch {
		case strings.Contains(flags, "n") && variant == "export":
			w.unset(name)
		case strings.ContainsAny(flags, "nAilu"):
			w.set(name, hole)
		case variant == "export" || strings.Contains(flags, "x"):
			v.exported = true
			w.bind(name, v)
		}
		if assigns || !a.Naked {
			name += "=" + w.budget.copied(w.value(name))
		}
		args = append(args, name)
	}
	w.visit(Command{Dir: w.knownDir(), Name: variant, Args: args})
	return succeeded
}
