package gate

import (
	"regexp"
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

	existed bool // it had some content before
	added   []addedLine
	removed map[string]int
	folded  string // the added lines, for the prefilter
}

type addedLine struct {
	number int
	text   string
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
	before, after, number := trimCommonLines(strings.TrimPrefix(before, bom), strings.TrimPrefix(after, bom))
	c.removed = map[string]int{}
	for line := range strings.Lines(before) {
		c.removed[chomp(line)]++
	}
	var text strings.Builder
	text.Grow(len(after))
	for line := range strings.Lines(after) {
		number++
		if bare := chomp(line); c.removed[bare] > 0 {
			c.removed[bare]--
		} else {
			c.added = append(c.added, addedLine{number, bare})
			text.WriteString(line)
		}
	}
	c.folded = fold(text.String())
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

// matches returns the added lines that re matches. A line that matched before
// and has only been indented anew is not among them.
func (c *Change) matches(re *regexp.Regexp, path string) (found []Match) {
	c.load()
	var earlier map[string]int
	for _, line := range c.added {
		if !re.MatchString(line.text) {
			continue
		}
		if earlier == nil {
			earlier = c.removedMatches(re)
		}
		if bare := strings.TrimSpace(line.text); earlier[bare] > 0 {
			earlier[bare]--
			continue
		}
		if !c.placed {
			line.number = 0
		}
		found = append(found, Match{Path: path, Line: line.number, Text: line.text})
	}
	return found
}

func (c *Change) removedMatches(re *regexp.Regexp) map[string]int {
	counts := map[string]int{}
	for text, n := range c.removed {
		if n > 0 && re.MatchString(text) {
			counts[strings.TrimSpace(text)] += n
		}
	}
	return counts
}
