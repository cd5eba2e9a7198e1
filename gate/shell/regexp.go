package shell

import (
	"regexp"
	"regexp/syntax"
)

// compiled is a regular expression from a command. It has no Regexp if Go cannot read it.
type compiled struct {
	*regexp.Regexp
	size int // with its repetitions written out
}

// matchesRegexp decides a match, unless something is unknown or it would take too long.
func (w *walker) matchesRegexp(source, text string) status {
	const longest, most = 256, 32
	p, seen := w.patterns[source]
	if !seen && Known(source) && len(source) <= longest && len(w.patterns) < most {
		if tree, err := syntax.Parse(source, syntax.Perl); err == nil {
			if p.size = len(tree.Simplify().String()); p.size <= 16*longest {
				p.Regexp, _ = regexp.Compile(source)
			}
		}
		if w.patterns == nil {
			w.patterns = map[string]compiled{}
		}
		w.patterns[source] = p
	}
	if p.Regexp == nil || !Known(text) || !spend(&w.budget.matching, p.size*(len(text)+1)) {
		return unsure
	}
	return statusOf(p.MatchString(text))
}
