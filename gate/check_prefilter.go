package gate

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// prefilter is folded literals, of which every text that a pattern
// matches holds at least one. The empty value rules nothing out.
type prefilter string

const (
	literalSeparator = "\x1f"
	maxLiterals      = 32
)

// in reports whether the pattern could match a text that has been through fold.
func (n prefilter) in(folded string) bool {
	for rest, more := string(n), true; more; {
		var literal string
		if literal, rest, more = strings.Cut(rest, literalSeparator); strings.Contains(folded, literal) {
			return true
		}
	}
	return false
}

// fold maps all that (?i) takes for one letter to the same letter.
func fold(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return strings.Map(foldRune, text)
		}
	}
	return strings.ToLower(text)
}

func foldRune(r rune) rune {
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	return unicode.ToLower(least)
}

func regexpPrefilter(expr string) prefilter {
	re, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return ""
	}
	literals, _ := required(re)
	return prefilter(strings.Join(literals, literalSeparator))
}

// required returns literals of which a match of re holds one; nil if there are
// none. With exact, a match is nothing but one of them.
func required(re *syntax.Regexp) (literals []string, exact bool) {
	switch re.Op {
	case syntax.OpLiteral:
		text := fold(string(re.Rune))
		if strings.ContainsFunc(text, unicode.IsControl) { // they separate the table's fields
			return []string{longest(strings.FieldsFunc(text, unicode.IsControl))}, false
		}
		return []string{text}, true
	case syntax.OpEmptyMatch, syntax.OpWordBoundary, syntax.OpBeginText, syntax.OpEndText, syntax.OpBeginLine, syntax.OpEndLine:
		return []string{""}, true
	case syntax.OpCapture:
		return required(re.Sub[0])
	case syntax.OpPlus, syntax.OpRepeat:
		if re.Op == syntax.OpPlus || re.Min > 0 {
			literals, _ = required(re.Sub[0])
		}
	case syntax.OpAlternate:
		exact = true
		for _, sub := range re.Sub {
			own, whole := required(sub)
			if literals, exact = append(literals, own...), exact && whole; own == nil || len(literals) > maxLiterals {
				return nil, false
			}
		}
	case syntax.OpConcat:
		return requiredInSequence(re.Sub)
	default:
	}
	return literals, exact
}

// requiredInSequence joins neighbours that are exact, so that `git (push|pull)`
// needs "git push" or "git pull", and keeps the most telling stretch.
func requiredInSequence(parts []*syntax.Regexp) (best []string, exact bool) {
	run, exact := []string{""}, true
	consider := func(literals []string) {
		if shortest(literals) > shortest(best) {
			best = literals
		}
	}
	for _, part := range parts {
		own, whole := required(part)
		switch {
		case !whole:
			consider(own)
			run, exact = []string{""}, false
		case len(run)*len(own) > maxLiterals:
			run, exact = own, false
		default:
			var joined []string
			for _, head := range run {
				for _, tail := range own {
					joined = append(joined, head+tail)
				}
			}
			run = joined
		}
		consider(run)
	}
	if exact {
		return run, true
	}
	return best, false
}

func globPrefilter(globs []string) prefilter {
	var literals []string
	for _, glob := range globs {
		if glob, excludes := cleanGlob(glob); !excludes {
			literals = append(literals, fold(longestLiteral(glob)))
		}
	}
	return prefilter(strings.Join(literals, literalSeparator))
}

// longestLiteral returns text that every path which a glob covers holds.
func longestLiteral(glob string) string {
	if i := strings.IndexAny(glob, `[\`); i >= 0 {
		glob = glob[:i]
	}
	depth := 0
	parts := strings.FieldsFunc(strings.Map(func(r rune) rune {
		if r == '{' {
			depth++
		}
		special := depth > 0 || r == '?' || unicode.IsControl(r)
		if r == '}' {
			depth--
		}
		if special {
			return '*'
		}
		return r
	}, glob), func(r rune) bool { return r == '*' })
	for i := range parts {
		parts[i] = strings.Trim(parts[i], "/") // a/** matches a, and **/a matches it too
	}
	return longest(parts)
}

func longest(texts []string) (best string) {
	for _, text := range texts {
		if len(text) >= len(best) {
			best = text
		}
	}
	return best
}

func shortest(texts []string) (length int) {
	for i, text := range texts {
		if i == 0 || len(text) < length {
			length = len(text)
		}
	}
	return length
}
