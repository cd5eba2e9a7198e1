package shell

import (
	"slices"
	"strings"
)

// zshGlob is [walker.glob] with zsh's alternatives, ranges of numbers, exclusions and
// qualifiers. A qualifier that it does not know, such as a file's age, excludes nothing.
// vanishes says that the word is dropped if nothing matches.
func (w *walker) zshGlob(pattern string) (found []string, vanishes bool) {
	pattern, q := cutQualifiers(pattern)
	var excluded string
	if i := indexUnquoted(pattern, '~'); i > 0 && w.extendedGlob {
		pattern, excluded = pattern[:i], pattern[i+1:]
	}
	defer func(saved bool) { w.dotglob = saved }(w.dotglob)
	w.dotglob = w.dotglob || q.dots
	for _, one := range w.alternatives(pattern) {
		found = append(found, w.glob(one)...)
	}
	slices.Sort(found)
	found = slices.DeleteFunc(slices.Compact(found), func(name string) bool {
		_, e := w.locate(name, q.follow)
		return !q.admits(e.kind) || excluded != "" && w.matches(excluded, name)
	})
	if picked, ok := between(found, q.first, q.last); ok && !q.unknown {
		found = picked
	}
	for _, modifier := range q.modifiers {
		found = w.modified(found, modifier)
	}
	return found, q.null
}

// alternatives returns the plain patterns that a pattern with (a|b) stands for. A range
// of numbers becomes any name that starts with a digit.
func (w *walker) alternatives(pattern string) []string {
	w.budget.repeats -= len(pattern)
	for from := indexUnquoted(pattern, '<'); from >= 0; from = indexUnquoted(pattern, '<') {
		_, after, _ := strings.Cut(pattern[from:], ">")
		pattern = pattern[:from] + "[0-9]*" + after
	}
	open := indexUnquoted(pattern, '(')
	if open < 0 {
		return []string{pattern}
	}
	group, after := cutGroup(pattern[open+1:])
	var patterns []string
	for choice := range strings.SplitSeq(group, "|") {
		if w.budget.again() {
			patterns = append(patterns, w.alternatives(pattern[:open]+choice+after)...)
		}
	}
	return patterns
}

func indexUnquoted(pattern string, b byte) int {
	if before, _ := delimited(pattern, b); len(before) < len(pattern) {
		return len(before)
	}
	return -1
}

// qualifiers is what stands in the last parentheses of a glob such as *(.N:t).
type qualifiers struct {
	kinds              []kind // nil for all
	null, dots, follow bool
	unknown            bool   // one of them selects or orders in a way that is not followed
	first, last        string // of [first,last]
	modifiers          []string
}

func (q qualifiers) admits(k kind) bool { return q.kinds == nil || slices.Contains(q.kinds, k) }

func cutQualifiers(pattern string) (string, qualifiers) {
	var q qualifiers
	open := strings.LastIndexByte(pattern, '(')
	if open < 1 || pattern[open-1] == '\\' || !strings.HasSuffix(pattern, ")") || strings.Contains(pattern[open:], "|") {
		return pattern, q
	}
	negated := false
	for rest := strings.TrimPrefix(pattern[open+1:len(pattern)-1], "#q"); rest != ""; {
		letter := rest[0]
		switch rest = rest[1:]; letter {
		case '.', '/', '@':
			named := []kind{file, folder, link}[strings.IndexByte("./@", letter)]
			for _, k := range []kind{file, folder, link} {
				if (k == named) != negated {
					q.kinds = append(q.kinds, k)
				}
			}
		case '^', ',':
			negated = letter == '^' && !negated
		case '-':
			q.follow = true
		case 'N':
			q.null = true
		case 'D':
			q.dots = true
		case '[':
			var bounds string
			bounds, rest = delimited(rest, ']')
			q.first, _, _ = strings.Cut(bounds, ",")
			q.last = bounds[strings.IndexByte(bounds, ',')+1:]
		case ':':
			q.modifiers, _ = cutModifiers(":" + rest)
			rest = ""
		case 'e', 'f', 'g', 'u', 'P': // their arguments can be any text
			q.unknown, rest = true, ""
		default:
			q.unknown = true
		}
	}
	return pattern[:open], q
}

// zmv renames the files that match its first operand. Their new names are not followed.
func (c *call) zmv() {
	a := grammar("+ n keeps:C|L p|P|o=").parse(c.args)
	if a.has("n") || len(a.operands) != 2 {
		return
	}
	var names []string
	for _, pattern := range c.alternatives(a.operands[0]) {
		names = append(names, c.glob(pattern)...)
	}
	if dir, _, _ := strings.Cut(a.operands[1], "$"); len(names) > 0 && strings.Contains(dir, "/") {
		c.write(Replace, dir[:strings.LastIndexByte(dir, '/')+1]+hole)
	}
	if !a.has("keeps") {
		for _, name := range names {
			c.writeTree(Remove, name)
		}
	}
	c.opaque = true
}
