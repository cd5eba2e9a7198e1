package shell

import (
	"cmp"
	"path"
	"strings"
)

// printer returns the programs that change nothing, and whose output is known
// well enough to name files or to be a script.
func printer(name string) func(*call) {
	switch name {
	case "echo":
		return (*call).echo
	case "print":
		return (*call).zshPrint
	case "cat":
		return (*call).cat
	case "pwd":
		return (*call).pwd
	case "dirname", "basename":
		return (*call).pathPart
	case "realpath", "readlink", "grealpath", "greadlink":
		return (*call).realpath
	case "ls":
		return (*call).ls
	case "grep", "egrep", "fgrep", "rg":
		return (*call).grep
	case "head", "tail":
		return (*call).head
	case "cut":
		return (*call).cut
	}
	return nil
}

func (c *call) echo() {
	args, end, escapes := c.args, "\n", c.dialect == Zsh
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		if strings.Contains(args[0], "n") {
			end = ""
		}
		escapes, args = (escapes || strings.Contains(args[0], "e")) && !strings.Contains(args[0], "E"), args[1:]
	}
	text := strings.Join(args, " ")
	if escapes {
		text = unescape(text)
	}
	c.say(text + end)
}

func (c *call) zshPrint() {
	a := grammar("+ r|R n l N other:a|b|c|D|m|o|O|p|P|s|S|z other:f|u|v|C|x|X=").parse(c.args)
	if a.has("other") {
		return
	}
	separator, end := " ", "\n"
	if a.has("N") {
		separator, end = "\x00", "\x00"
	} else if a.has("l") {
		separator = "\n"
	}
	if a.has("n") {
		end = ""
	}
	text := strings.Join(a.operands, separator)
	if !a.has("r") {
		text = unescape(text)
	}
	c.say(text + end)
}

func (c *call) printf() {
	a := grammar("+ v=").parse(c.args)
	if len(a.operands) == 0 {
		return
	}
	format := func() {
		for args := a.from(1); ; {
			left := c.format(a.operands[0], args)
			if len(left) == 0 || len(left) == len(args) || !spend(&c.budget.long, len(a.operands[0])) {
				return
			}
			args = left
		}
	}
	if c.printed = true; a.has("v") {
		c.set(a.value("v"), c.capture(false, format))
	} else if c.stdout != nil {
		format()
	}
}

// format prints a format once and returns the arguments that it left.
func (c *call) format(format string, args []string) []string {
	for {
		before, after, found := strings.Cut(format, "%")
		c.print(unescape(before))
		verb := strings.TrimLeft(after, "-+ #0123456789.")
		if !found || verb == "" {
			return args
		}
		arg := ""
		if format = verb[1:]; verb[0] != '%' && len(args) > 0 {
			arg, args = args[0], args[1:]
		}
		switch {
		case verb[0] == '%':
			c.print("%")
		case len(verb) == len(after) && (verb[0] == 's' || verb[0] == 'd'):
			c.print(arg)
		case len(verb) == len(after) && verb[0] == 'b':
			c.print(unescape(arg))
		default:
			c.print(hole)
		}
	}
}

func (c *call) cat() {
	if len(c.args) == 0 {
		c.say(c.stdin)
	}
	for _, name := range c.args {
		c.say(c.scriptText(name))
	}
}

// scriptText returns the text of the input, or of a file that the command wrote.
// Other files are not read: a script on the disk is a program like any other.
func (c *call) scriptText(name string) string {
	if name == "-" || name == "/dev/stdin" {
		return c.stdin
	}
	return c.written(name)
}

func (c *call) pwd() {
	if len(c.args) > 0 && c.args[0] == "-P" {
		c.say(cmp.Or(c.slashed(c.realPath(".")), hole) + "\n")
	} else {
		c.say(c.slashed(c.dir) + "\n")
	}
}

func (c *call) pathPart() {
	a := grammar("other:a|s|z").parse(c.args)
	name := c.slashed(a.operand(0))
	switch {
	case a.has("other") || name == "":
	case c.name == "basename":
		c.say(strings.TrimSuffix(path.Base(name), a.operand(1)) + "\n")
	case Known(name):
		dir, _ := path.Split(strings.TrimRight(name, "/"))
		if name[0] == '/' {
			c.say(cmp.Or(strings.TrimRight(dir, "/"), "/") + "\n")
		} else {
			c.say(cmp.Or(strings.TrimRight(dir, "/"), ".") + "\n")
		}
	}
}

func (c *call) realpath() {
	a := grammar("f|e|m|canonicalize other:s|no-symlinks|relative-to|relative-base").parse(c.args)
	if a.has("other") {
		return
	}
	for _, name := range a.operands {
		if strings.HasSuffix(c.name, "realpath") || a.has("f") {
			c.say(cmp.Or(c.slashed(c.realPath(name)), hole) + "\n")
		} else if e := c.lstat(name); e.kind == link {
			c.say(e.text + "\n")
		}
	}
}

func (c *call) ls() {
	a := grammar("d long:l|R|s|i|g|o").parse(c.args)
	if !c.wantsNames() || a.has("long") {
		return
	}
	if len(a.operands) == 0 {
		a.operands = []string{"."}
	}
	for _, name := range a.operands {
		if a.has("d") || !c.isDir(name) {
			c.say(name + "\n")
			continue
		}
		for _, entry := range c.list(name) {
			if entry[0] != '.' {
				c.say(entry + "\n")
			}
		}
	}
}

// grep -l prints some files of the folders that it searches.
func (c *call) grep() {
	if !c.wantsNames() {
		return
	}
	a := grammar("l|L|files-with-matches|files-without-match|files e|f|regexp|file= null:Z|0|null " +
		"o|c|only-matching|count A|B|C|m|g|t|T|glob|type|include|exclude|exclude-dir=").parse(c.args)
	names := a.operands
	if !a.has("e") && !hasWord(strings.Join(c.args, " "), "--files") {
		names = a.from(1)
	}
	if !a.has("l") {
		if len(names) == 0 && !a.has("o") {
			c.someLines()
		}
		return
	}
	end := "\n"
	if a.has("null") {
		end = "\x00"
	}
	if len(names) == 0 {
		names = []string{"."}
	}
	for _, name := range names {
		if c.isDir(name) {
			name = inside(name, hole)
		}
		c.say(name + end)
	}
}
