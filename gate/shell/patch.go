package shell

import (
	"cmp"
	"path"
	"strconv"
	"strings"
)

func (c *call) patch() {
	a := grammar("~ d|directory= i|input= o|output= p|strip= dry-run|C|check|help|v|version " +
		"r|reject-file|B|prefix|z|suffix|F|fuzz|D|ifdef|V|version-control|Y|basename-prefix|g|get|quoting-style|read-only|reject-format=").parse(c.args)
	if a.has("dry-run") {
		return
	}
	diff := c.stdin
	if diff == hole {
		diff = c.content(c.stdinFile)
	}
	c.apart(func() {
		c.chdir(a.value("d"))
		if name := cmp.Or(a.value("i"), a.operand(1)); name != "" && name != "-" {
			diff = c.content(name)
		}
		strip, err := strconv.Atoi(a.value("p"))
		if err != nil {
			strip = -1
		}
		names := c.patched(diff, strip)
		switch {
		case a.value("o") == "-":
		case a.has("o"):
			c.write(Create, a.value("o"))
		case len(a.operands) > 0:
			c.write(Edit, a.operands[0])
		case len(names) == 0:
			c.writeInto(".")
		default:
			for _, name := range names {
				c.write(Edit, name)
			}
		}
	})
}

// patched returns the files of a unified diff, less strip leading folders; less
// all of them if strip is negative.
func (w *walker) patched(diff string, strip int) []string {
	if !spend(&w.budget.parsed, len(diff)) {
		return nil
	}
	var names []string
	previous := ""
	for line := range strings.Lines(diff) {
		old, isOld := strings.CutPrefix(previous, "--- ")
		name, isNew := strings.CutPrefix(line, "+++ ")
		if previous = line; !isOld || !isNew {
			continue
		}
		if strings.HasPrefix(name, "/dev/null") {
			name = old
		}
		name, _, _ = strings.Cut(strings.TrimSpace(name), "\t")
		if strip < 0 {
			name = path.Base(name)
		}
		for range min(strip, strings.Count(name, "/")) {
			_, name, _ = strings.Cut(name, "/")
		}
		names = append(names, name)
	}
	return names
}
