package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// modified applies a modifier of zsh, such as the h of ${name:h}.
func (w *walker) modified(values []string, modifier string) []string {
	return w.mapped(values, "", func(value string) string { return w.modify(value, modifier) })
}

func (w *walker) modify(value, modifier string) string {
	modifier, all := strings.CutPrefix(modifier, "g")
	if modifier == "" {
		return hole
	}
	switch letter, rest := modifier[0], modifier[1:]; {
	case letter == 's' && rest != "" && !strings.ContainsAny(rest, "$&\\'\""):
		old, after := delimited(rest[1:], rest[0])
		with, _ := delimited(after, rest[0])
		return w.replace(value, old, with, all)
	case letter == 'h' || letter == 't':
		return pathElements(value, letter == 'h', rest)
	}
	switch modifier {
	case "r":
		return strings.TrimSuffix(value, path.Ext(value))
	case "e":
		return strings.TrimPrefix(path.Ext(value), ".")
	case "l":
		return strings.ToLower(value)
	case "u":
		return strings.ToUpper(value)
	case "a", "A":
		if value = w.abs(value); value == "" {
			return hole
		} else if value = path.Clean(value); modifier == "a" {
			return value
		}
		fallthrough
	case "P":
		return cmp.Or(w.realPath(value), hole)
	}
	return hole
}

// pathElements returns the head or the tail of a path, or count elements from that end.
func pathElements(value string, head bool, count string) string {
	n, err := strconv.Atoi(cmp.Or(count, "0"))
	elems := strings.Split(strings.TrimRight(value, "/"), "/")
	switch {
	case err != nil || n < 0:
		return hole
	case !head:
		return strings.Join(elems[max(len(elems)-max(n, 1), 0):], "/")
	case n == 0:
		n = len(elems) - 1
	}
	dir := strings.TrimRight(strings.Join(elems[:min(n, len(elems))], "/"), "/")
	if dir == "" && strings.HasPrefix(value, "/") {
		return "/"
	}
	return cmp.Or(dir, ".")
}

// withModifiers returns the parts of a word with the :h of $name:h moved into the
// expansion, since the parser leaves it as text.
func (w *walker) withModifiers(parts []syntax.WordPart) []syntax.WordPart {
	if w.dialect != Zsh || w.kshArrays {
		return parts
	}
	copied := false
	for i := 1; i < len(parts); i++ {
		p, isParam := parts[i-1].(*syntax.ParamExp)
		lit, isLit := parts[i].(*syntax.Lit)
		if !isParam || !isLit || !p.Short {
			continue
		}
		modifiers, rest := cutModifiers(lit.Value)
		if len(modifiers) == 0 {
			continue
		}
		if !copied {
			parts, copied = slices.Clone(parts), true
		}
		whole := *p
		for _, modifier := range modifiers {
			whole.Modifiers = append(whole.Modifiers, &syntax.Lit{Value: modifier})
		}
		parts[i-1], parts[i] = &whole, &syntax.Lit{Value: rest}
	}
	return parts
}

// cutModifiers cuts the modifiers off the start of text, where no brace ends them.
func cutModifiers(text string) (modifiers []string, rest string) {
	for strings.HasPrefix(text, ":") && len(modifiers) < 32 {
		rest := strings.TrimLeft(text[1:], "gfw")
		switch {
		case len(rest) > 1 && rest[0] == 's':
			_, with := delimited(rest[2:], rest[1])
			_, rest = delimited(with, rest[1])
		case rest != "" && strings.IndexByte("htreaAPluqQc", rest[0]) >= 0:
			rest = rest[1:]
		default:
			return modifiers, text
		}
		modifiers, text = append(modifiers, text[1:len(text)-len(rest)]), rest
	}
	return modifiers, text
}
