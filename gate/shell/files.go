package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

func (c *call) rm() {
	a := grammar("~ r|R|recursive d|dir help|version").parse(c.args)
	for _, name := range a.operands {
		switch base := c.base(name); {
		case a.has("help") || base == "." || base == "..": // rm refuses these
		case a.has("r"):
			c.writeTree(Remove, name)
		case a.has("d") || c.lstat(name).kind != folder:
			c.write(Remove, name)
		}
	}
}

// chmod has no grammar, since a mode such as -x looks like an option.
func (c *call) chmod() {
	recursive, onLinks := false, false
	hasMode := slices.ContainsFunc(c.args, func(arg string) bool { return strings.HasPrefix(arg, "--reference") })
	for args := c.args; len(args) > 0; {
		switch arg := take(&args); {
		case arg == "--help" || arg == "--version":
			return
		case arg == "--reference" || arg == "+a" || arg == "-a": // a file, or an entry of macOS's access lists
			take(&args)
			hasMode = true
		case strings.HasPrefix(arg, "--"):
			recursive = recursive || arg == "--recursive"
		case strings.HasPrefix(arg, "-") && strings.Trim(arg, "-RcfvhHLPN") == "":
			recursive, onLinks = recursive || strings.Contains(arg, "R"), onLinks || strings.Contains(arg, "h")
			hasMode = hasMode || strings.Contains(arg, "N")
		case !hasMode:
			hasMode = true
		case onLinks && c.lstat(arg).kind == link:
		case recursive:
			c.writeTree(Touch, arg)
		default:
			c.write(Touch, arg)
		}
	}
}

func (c *call) tee() {
	a := grammar("~ a|append").parse(c.args)
	op := Create
	if a.has("a") {
		op = Append
	}
	for _, name := range a.operands {
		c.writeText(op, name, c.budget.copied(c.stdin))
	}
	c.say(c.stdin)
}

func (c *call) truncate() {
	a := grammar("~ s|size= r|reference= c|no-create").parse(c.args)
	text := hole
	if a.value("s") == "0" {
		text = ""
	}
	for _, name := range a.operands {
		if !a.has("c") || !c.isAbsent(name) {
			c.writeText(Create, name, text)
		}
	}
}

func (c *call) dd() {
	creates := !slices.ContainsFunc(c.args, func(arg string) bool { return strings.HasPrefix(arg, "conv=") && strings.Contains(arg, "nocreat") })
	for _, arg := range c.args {
		if name, ok := strings.CutPrefix(arg, "of="); ok && (creates || !c.isAbsent(name)) {
			c.write(Create, name)
		}
	}
}

func (c *call) sort() {
	a := grammar("~ o|output= k|key|t|field-separator|S|buffer-size|T|temporary-directory|batch-size|compress-program|files0-from|parallel|random-source|sort=").parse(c.args)
	if a.has("o") {
		c.write(Create, a.value("o"))
	} else if len(a.operands) == 0 && c.wantsNames() {
		c.say(c.stdin)
	}
}

// mktemp makes up a name, so that what happens under it can be followed.
func (c *call) mktemp() {
	a := grammar("~ d|directory u|dry-run p= tmpdir? t suffix=").parse(c.args)
	dir := cmp.Or(a.value("p"), a.value("tmpdir"))
	if dir == "" && (a.has("t", "tmpdir") || len(a.operands) == 0) {
		if dir = c.value("TMPDIR"); !Known(dir) || dir == "" {
			dir = "/tmp"
		}
	}
	c.temporaries++
	name := strings.Replace(cmp.Or(a.operand(0), "tmp.XXXXXX"), "XXX", "XXX"+strconv.Itoa(c.temporaries), 1)
	name = c.under(dir, name+a.value("suffix"))
	switch {
	case a.has("u"):
	case a.has("d"):
		c.write(Mkdir, name)
	default:
		c.writeText(Create, name, "")
	}
	c.say(name + "\n")
}
