package gate

import (
	"iter"
	"strings"
)

// Change is the lines that a file gains. The same reckoning serves an agent's
// edit and a commit, so the two cannot disagree.
//
// Lines are counted, not aligned: one that was in the file before is not added,
// wherever it stands now.
type Change struct {
	read   func() (before, after string)
	placed bool // after is the whole file, so line numbers mean something

	existed       bool   // it had some content before
	before, after string // without the lines that both start and end with
	skipped       int    // the lines at the start

	text  filtered // after, for the prefilters
	rules *Rules   // that text is for
}

// NewChange returns the change between two contents of a file. read is called
// once, and only if a check needs the lines.
func NewChange(read func() (before, after string)) *Change {
	return &Change{read: read, placed: true}
}

func (c *Change) load() {
	if c.read == nil {
		return
	}
	before, after := c.read()
	c.read, c.existed = nil, before != ""
	c.before, c.after, c.skipped = trimCommonLines(strings.TrimPrefix(before, bom), strings.TrimPrefix(after, bom))
}

func (c *Change) filtered(r *Rules) filtered {
	if c.rules != r {
		c.load()
		c.rules, c.text = r, r.filteredLines(c.after)
	}
	return c.text
}

const bom = "\ufeff"

func chomp(line string) string { return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r") }

// trimCommonLines drops the whole lines that both texts start and end with, and
// returns how many went at the start.
func trimCommonLines(a, b string) (string, string, int) {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	n = strings.LastIndexByte(a[:n], '\n') + 1
	dropped := strings.Count(a[:n], "\n")
	a, b, n = a[n:], b[n:], 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	_, tail, _ := strings.Cut(a[len(a)-n:], "\n")
	return a[:len(a)-len(tail)], b[:len(b)-len(tail)], dropped
}

// matches yields the added lines that are wanted. A line that was wanted before
// and has only been indented anew is not among them.
func (c *Change) matches(wanted func(line string) bool, path string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		c.load()
		var kept, indented map[string]int
		number := c.skipped
		for line := range strings.Lines(c.after) {
			number++
			if line = chomp(line); !wanted(line) {
				continue
			}
			if kept == nil {
				kept, indented = c.earlier(wanted)
			}
			found := Match{Path: path, Text: line}
			if c.placed {
				found.Line = number
			}
			if !takeOne(kept, line) && !takeOne(indented, strings.TrimSpace(line)) && !yield(found) {
				return
			}
		}
	}
}

// earlier counts the wanted lines that the file had: those that it keeps, and the
// others without their indentation.
func (c *Change) earlier(wanted func(line string) bool) (kept, gone map[string]int) {
	had, kept, gone := map[string]int{}, map[string]int{}, map[string]int{}
	for line := range strings.Lines(c.before) {
		if line = chomp(line); wanted(line) {
			had[line]++
		}
	}
	for line := range strings.Lines(c.after) {
		if line = chomp(line); takeOne(had, line) {
			kept[line]++
		}
	}
	for line, n := range had {
		gone[strings.TrimSpace(line)] += n
	}
	return kept, gone
}

func takeOne(counts map[string]int, key string) bool {
	if counts[key] == 0 {
		return false
	}
	counts[key]--
	return true
}
