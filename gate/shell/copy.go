package shell

import (
	"cmp"
	"strings"
)

const copyOptions grammar = "~ t|target-directory= T|no-target-directory S|suffix= n|no-clobber update? help|version"

// copyArguments reads the command line of cp, mv, ln or install.
func (c *call) copyArguments(own grammar) arguments {
	a := (own + " " + copyOptions).parse(c.args)
	if len(a.operands) == 1 && a.has("S") && !a.has("t") { // BSD's -S takes no value
		a.operands = []string{a.value("S"), a.operands[0]}
	}
	if a.has("help") {
		a.operands = nil
	}
	return a
}

// keeps reports whether a file is there and the options say not to replace it.
func (c *call) keeps(a arguments, name string) bool {
	return (a.has("n") || strings.HasPrefix(a.value("update"), "none")) && c.stat(name).kind == file
}

// pairs calls f with each source of cp, mv, ln or install, and where it goes.
func (c *call) pairs(a arguments, f func(from, to string)) {
	sources, dir := a.operands, a.value("t")
	if dir == "" {
		if len(sources) < 2 {
			return
		}
		sources, dir = sources[:len(sources)-1], sources[len(sources)-1]
		into := c.isDir(dir) && (!a.has("nofollow") || c.lstat(dir).kind != link)
		if len(sources) == 1 && (a.has("T") || !into && !strings.HasSuffix(c.slashed(dir), "/")) {
			f(sources[0], dir)
			return
		}
	}
	for _, from := range sources {
		name := c.base(from)
		if a.has("parents") {
			name = from
		} else if name == ".." {
			name = "."
		}
		f(from, inside(dir, name))
	}
}

// put reports that to becomes what source is.
func (c *call) put(op Op, source entry, to string) {
	t, ok := c.aim(c.name, op, to)
	if !ok {
		return
	}
	t.Folder = source.kind == folder
	t.Recursive = t.Folder
	text := hole
	switch {
	case source.kind == file && source.written:
		text = c.budget.copied(source.text)
	case source.kind == file:
		t.Source = source.text
	case t.Folder && !source.written:
		t.SourceFolder = source.text
	}
	if c.report(t, text); source.kind == link && !t.Partial && t.entry != &c.disk.root {
		*t.entry = entry{kind: link, written: true, text: source.text}
	}
}

func (c *call) cp() {
	a := c.copyArguments("s|symbolic-link parents remove-destination no-preserve|sparse=")
	if c.name == "scp" {
		if a = grammar("P|i|o|F|J|c|l|S|D|X=").parse(c.args); c.isRemote(a.operand(len(a.operands) - 1)) {
			return
		}
	}
	c.pairs(a, func(from, to string) {
		source := *c.stat(from)
		switch {
		case c.keeps(a, to):
		case a.has("s"):
			c.put(Replace, entry{kind: link, text: from}, to)
		case a.has("remove-destination"):
			c.put(Replace, source, to)
		default:
			c.put(Create, source, to)
		}
	})
}

// isRemote recognises host:path.
func (c *call) isRemote(name string) bool {
	host, _, found := strings.Cut(name, ":")
	return found && !strings.Contains(host, "/") && !c.isAbs(name)
}

func (c *call) mv() {
	a := c.copyArguments("nofollow:h")
	c.pairs(a, func(from, to string) {
		if !c.keeps(a, to) {
			c.move(from, to)
		}
	})
}

func (c *call) move(from, to string) {
	source := *c.lstat(from)
	if t, ok := c.aim(c.name, Remove, from); ok {
		t.Recursive, t.MovedTo = t.Folder, c.realPath(to)
		c.report(t, hole)
	}
	c.put(Replace, source, to)
}

func (c *call) ln() {
	a := c.copyArguments("s|symbolic r|relative nofollow:n|h|no-dereference")
	if len(a.operands) == 1 && !a.has("t") {
		a.operands = append(a.operands, ".")
	}
	c.pairs(a, func(from, to string) {
		if !a.has("s") || a.has("r") || c.isAbs(from) { // a write to a hard link lands in the same file too
			from = cmp.Or(c.abs(from), hole)
		}
		c.put(Replace, entry{kind: link, text: from}, to)
	})
}

func (c *call) install() {
	a := c.copyArguments("d|directory m|mode= o|owner= g|group= strip strip-program= B|f|h|l|M|N=")
	if !a.has("d") {
		c.pairs(a, func(from, to string) { c.put(Replace, *c.stat(from), to) })
		return
	}
	for _, name := range a.operands {
		c.write(Mkdir, name)
	}
}

func (c *call) rsync() {
	a := grammar("n|dry-run|list-only remove-source-files delete|del|delete-before|delete-during|delete-after parents:R|relative e|rsh|f|filter|exclude|include|exclude-from|" +
		"include-from|files-from|link-dest|compare-dest|copy-dest|backup-dir|suffix|chmod|chown|B|T|temp-dir|" +
		"timeout|port|bwlimit|max-size|min-size|rsync-path|log-file|out-format|info|debug|block-size|max-delete|max-alloc|modify-window|" +
		"partial-dir|usermap|groupmap|copy-as|contimeout|address|sockopts|iconv|protocol|password-file|log-file-format|M|remote-option|" +
		"compress-choice|zc|compress-level|zl|skip-compress|checksum-choice|cc|checksum-seed|stderr|outbuf|stop-after|stop-at|" +
		"write-batch|read-batch|early-input= n:only-write-batch=").parse(c.args)
	if a.has("n") || len(a.operands) < 2 {
		return
	}
	sources, dir := a.operands[:len(a.operands)-1], a.operands[len(a.operands)-1]
	for _, from := range sources {
		source := *c.stat(from)
		switch {
		case c.isRemote(dir):
		case strings.HasSuffix(c.slashed(from), "/"):
			if c.put(Create, entry{kind: folder, text: source.text}, dir); a.has("delete") {
				c.write(Remove, inside(dir, hole))
			}
		case source.kind == folder:
			c.put(Create, source, inside(dir, c.base(from)))
		case c.isDir(dir) || len(sources) > 1 || strings.HasSuffix(c.slashed(dir), "/"):
			c.put(Replace, source, inside(dir, c.base(from)))
		default:
			c.put(Replace, source, dir)
		}
		if a.has("remove-source-files") && !c.isRemote(from) {
			c.writeTree(Remove, from)
		}
	}
}
