package shell

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// braces returns the words that {a,b} and {1..3} make of one.
func (w *walker) braces(word *syntax.Word) [][]syntax.WordPart {
	opening, size := 0, 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			opening += strings.Count(lit.Value, "{")
			size += len(lit.Value)
		}
	}
	split := *word // SplitBraces changes its argument, which a loop will read again
	if opening > maxNesting || size > 16*maxPath || (opening == 0 || !syntax.SplitBraces(&split)) && !slices.ContainsFunc(word.Parts, distributes) {
		return [][]syntax.WordPart{word.Parts}
	}
	var words [][]syntax.WordPart
	var expand func(done, rest []syntax.WordPart)
	expand = func(done, rest []syntax.WordPart) {
		w.budget.repeats -= 16 * (len(done) + len(rest))
		for i, part := range rest {
			brace, ok := part.(*syntax.BraceExp)
			if !ok {
				if brace = w.distributed(part); brace == nil {
					continue
				}
			}
			done = slices.Concat(done, rest[:i])
			for n, choice := range choices(brace) {
				if n > 0 && !w.budget.again() {
					break
				}
				expand(done, slices.Concat(choice, rest[i+1:]))
			}
			return
		}
		w.budget.repeats -= size
		words = append(words, slices.Concat(done, rest))
	}
	expand(nil, w.withModifiers(split.Parts))
	return words
}

// choices yields the alternatives of one pair of braces, and their numbers.
func choices(brace *syntax.BraceExp) func(yield func(int, []syntax.WordPart) bool) {
	return func(yield func(int, []syntax.WordPart) bool) {
		if !brace.Sequence {
			for i, elem := range brace.Elems {
				if !yield(i, elem.Parts) {
					return
				}
			}
			return
		}
		from, to, step, format := sequence(brace)
		for i, n := 0, from; step > 0 && n <= to || step < 0 && n >= to; i, n = i+1, n+step {
			if !yield(i, []syntax.WordPart{&syntax.Lit{Value: fmt.Sprintf(format, n)}}) {
				return
			}
		}
	}
}

func sequence(brace *syntax.BraceExp) (from, to, step int, format string) {
	first, last := brace.Elems[0].Lit(), brace.Elems[1].Lit()
	from, err := strconv.Atoi(first)
	to, _ = strconv.Atoi(last)
	step, format = 1, "%d"
	if err != nil {
		from, to, format = int(first[0]), int(last[0]), "%c"
	} else if len(first) > 1 && first[0] == '0' {
		format = "%0" + strconv.Itoa(min(len(first), 20)) + "d"
	}
	if len(brace.Elems) > 2 {
		n, _ := strconv.Atoi(brace.Elems[2].Lit())
		step = max(n, -n, 1)
	}
	if to < from {
		step = -step
	}
	return from, to, step, format
}

// matches reports whether a shell pattern matches all of text. A slash is not special.
func (w *walker) matches(pattern, text string) bool {
	if w.budget.matching -= (len(pattern) + 1) * (len(text) + 1); w.budget.matching <= 0 {
		return false
	}
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "[!", "[^"), "/", "\x01")
	ok, _ := path.Match(pattern, strings.ReplaceAll(text, "/", "\x01"))
	return ok
}

// glob returns the paths that match a pattern, spelled as the pattern spells them.
func (w *walker) glob(pattern string) []string {
	found := []string{""}
	elems := strings.Split(pattern, "/")
	for i, elem := range elems {
		slash := "/"
		if i == len(elems)-1 {
			slash = ""
		}
		var next []string
		for _, prefix := range found {
			if (elem == "**" || elem == "***") && slash != "" && (w.globstar || w.dialect == Zsh) {
				next = w.appendFolders(next, prefix)
				continue
			}
			for _, name := range w.globNames(prefix, elem) {
				next = append(next, prefix+name+slash)
			}
		}
		if found = next; !spend(&w.budget.matching, 64*len(found)) {
			return nil
		}
	}
	found = slices.DeleteFunc(found, func(name string) bool { return w.lstat(name).kind == absent })
	// The first match is free, so that a late glob is still judged by something.
	n := min(len(found), w.budget.expansions+1)
	w.budget.expansions -= max(n-1, 0)
	return found[:n]
}

// appendFolders appends dir and the folders below it, which is what **/ matches.
func (w *walker) appendFolders(found []string, dir string) []string {
	found = append(found, dir)
	for _, name := range w.globNames(dir, "*") {
		if w.lstat(dir+name).kind == folder {
			found = w.appendFolders(found, dir+name+"/")
		}
	}
	return found
}

// globNames returns the names in dir that one element of a pattern matches.
func (w *walker) globNames(dir, elem string) []string {
	negated := w.extendedGlob && strings.HasPrefix(elem, "^")
	if negated {
		elem = elem[1:]
	} else if !strings.ContainsAny(elem, "*?[") {
		return []string{unquote(elem, `\]()<^~`)}
	}
	return slices.DeleteFunc(w.list(dir+"."), func(name string) bool {
		return name[0] == '.' && (negated || elem[0] != '.') && !w.dotglob || w.matches(elem, name) == negated
	})
}
