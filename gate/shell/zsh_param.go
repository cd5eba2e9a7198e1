package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// zshValue is a scalar, which has one item unless it is unset, or an array.
type zshValue struct {
	items []string
	array bool
}

func scalar(text string) zshValue { return zshValue{items: []string{text}} }

// zshParameter expands $name and ${…} in the order that zshexpn(1) gives.
func (w *walker) zshParameter(p *syntax.ParamExp, quoted bool) zshValue {
	v := scalar(hole)
	w.nested(func() status {
		flags, known := parseFlags(p.Flags)
		found, index := w.zshSource(p, quoted), arithmeticText(p.Index)
		if !known || p.Length || p.IsSet || !spend(&w.budget.long, 16*max(len(found.items)-1, 0)) {
			return unsure
		}
		if v = found; p.Index != nil && index != "@" && index != "*" {
			v = w.subscript(v, p.Index)
		}
		if apart := flags.has('@') || index == "@" || p.Param != nil && p.Param.Value == "@"; quoted && v.array && !apart && !flags.has('j') {
			v = w.joined(v, " ")
		}
		v.items = w.operated(p, v.items)
		for _, modifier := range p.Modifiers {
			v.items = w.modified(v.items, modifier.Value)
		}
		if v = w.flagged(v, flags); !v.array && len(v.items) == 0 {
			v = scalar("")
		}
		return unsure
	})
	return v
}

// zshSource returns what an expansion starts from.
func (w *walker) zshSource(p *syntax.ParamExp, quoted bool) zshValue {
	inner := p.NestedParam
	if q, ok := inner.(*syntax.DblQuoted); ok && len(q.Parts) == 1 {
		inner, quoted = q.Parts[0], true
	}
	switch inner := inner.(type) {
	case nil:
	case *syntax.ParamExp:
		return w.zshParameter(inner, quoted)
	default:
		e := expansion{w: w, split: true}
		e.part(inner, quoted || p.Flags != nil)
		e.finish()
		return zshValue{e.done, len(e.done) > 1}
	}
	switch {
	case p.Param == nil:
		return zshValue{}
	case hasWord("@ * argv", p.Param.Value):
		return zshValue{w.positional(), true}
	case w.vars[p.Param.Value].array:
		return zshValue{w.lookup(p.Param.Value), true}
	}
	return zshValue{items: w.selected(&syntax.ParamExp{Param: p.Param})}
}

func (w *walker) joined(v zshValue, separator string) zshValue {
	items := make([]string, len(v.items))
	for i, item := range v.items {
		items[i] = w.budget.copied(item + separator)
	}
	return scalar(strings.TrimSuffix(strings.Join(items, ""), separator))
}

// subscript picks [n] or [from,to] of an array's items or a scalar's characters.
func (w *walker) subscript(v zshValue, index syntax.ArithmExpr) zshValue {
	items := v.items
	if !v.array && len(items) == 1 {
		if len(items[0]) > maxPath || !spend(&w.budget.long, 16*len(items[0])) {
			return scalar(hole)
		}
		items = strings.Split(items[0], "")
	}
	first, last, isRange := index, index, false
	if pair, ok := index.(*syntax.BinaryArithm); ok && pair.Op == syntax.Comma {
		first, last, isRange = pair.X, pair.Y, true
	}
	// An unknown item may stand for any number of them.
	items, ok := between(items, w.indexText(first), w.indexText(last))
	if !ok || slices.ContainsFunc(v.items, func(item string) bool { return item == hole || !v.array && !Known(item) }) {
		return scalar(hole)
	}
	if v.array && isRange {
		return zshValue{items, true}
	}
	return w.joined(zshValue{items: items}, "")
}

// between returns the items from first to last, which count from 1, or from the end
// if they are negative. It fails unless both are numbers.
func between(items []string, first, last string) ([]string, bool) {
	var bounds [2]int
	for i, text := range []string{first, last} {
		n, err := strconv.Atoi(text)
		if err != nil {
			return nil, false
		}
		if bounds[i] = n; n < 0 {
			bounds[i] += len(items) + 1
		}
	}
	to := min(max(bounds[1], 0), len(items))
	return items[min(max(bounds[0], 1)-1, to):to], true
}

// indexText returns an index that is a number or a variable, with or without a minus.
func (w *walker) indexText(expr syntax.ArithmExpr) string {
	sign := ""
	if unary, ok := expr.(*syntax.UnaryArithm); ok && unary.Op == syntax.Minus {
		sign, expr = "-", unary.X
	}
	word, ok := expr.(*syntax.Word)
	switch {
	case !ok:
		return hole
	case syntax.ValidName(word.Lit()):
		return sign + w.value(word.Lit())
	}
	return sign + w.text(word)
}

// zshFlags is what stands in the parentheses of ${(flags)name}.
type zshFlags struct{ letters, join, split string }

func (f zshFlags) has(letter byte) bool { return strings.IndexByte(f.letters, letter) >= 0 }

// parseFlags fails for a flag that [walker.flagged] does not follow.
func parseFlags(lit *syntax.Lit) (f zshFlags, ok bool) {
	if lit == nil {
		return f, true
	}
	for rest := lit.Value; rest != ""; {
		letter := rest[0]
		switch rest = rest[1:]; {
		case letter == 'f':
			f.split = "\n"
		case letter == 'F':
			letter, f.join = 'j', "\n"
		case letter == 'j' && rest != "":
			f.join, rest = delimited(rest[1:], rest[0])
		case letter == 's' && rest != "":
			f.split, rest = delimited(rest[1:], rest[0])
		case !strings.ContainsRune("@ULuo", rune(letter)):
			return f, false
		}
		f.letters += string(letter)
	}
	return f, len(lit.Value) < 32 && (f.split != "" || !f.has('s'))
}

func (w *walker) flagged(v zshValue, f zshFlags) zshValue {
	if f.has('j') {
		v = w.joined(v, f.join)
	}
	if f.split != "" {
		text := w.joined(v, " ").items[0]
		if !spend(&w.budget.long, 16*strings.Count(text, f.split)) {
			return scalar(hole)
		}
		v = zshValue{slices.DeleteFunc(strings.Split(text, f.split), func(item string) bool { return item == "" && !f.has('@') }), true}
	}
	if f.has('U') {
		v.items = w.modified(v.items, "u")
	} else if f.has('L') {
		v.items = w.modified(v.items, "l")
	}
	if f.has('o') {
		v.items = slices.Sorted(slices.Values(v.items))
	}
	if f.has('u') {
		seen := map[string]bool{}
		v.items = slices.DeleteFunc(slices.Clone(v.items), func(item string) bool {
			again := seen[item]
			seen[item] = true
			return again
		})
	}
	return v
}

// distributed returns ${^array} as the braces that it acts like, or nil.
func (w *walker) distributed(part syntax.WordPart) *syntax.BraceExp {
	if !distributes(part) {
		return nil
	}
	brace := &syntax.BraceExp{}
	for _, item := range w.zshParameter(part.(*syntax.ParamExp), false).items {
		brace.Elems = append(brace.Elems, &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Value: w.budget.copied(item)}}})
	}
	return brace
}

func distributes(part syntax.WordPart) bool {
	p, ok := part.(*syntax.ParamExp)
	return ok && p.RcExpand == syntax.OptOn
}
