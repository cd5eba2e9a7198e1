package shell

import (
	"path/filepath"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// builtin returns the commands that change the shell's own state.
func builtin(name string) func(*call) {
	switch name {
	case "cd", "pushd", "chdir":
		return (*call).cd
	case "popd":
		return (*call).popd
	case "true", ":", "false":
		return func(c *call) { c.status, c.printed = statusOf(name != "false"), true }
	case "exit", "return", "break", "continue":
		return (*call).leave
	case "test", "[":
		return (*call).test
	case "set":
		return (*call).setOptions
	case "shopt", "setopt", "unsetopt":
		return (*call).setopt
	case "emulate":
		return (*call).emulate
	case "shift":
		return (*call).shift
	case "unset":
		return (*call).unsetNames
	case "read", "mapfile", "readarray", "getopts":
		return (*call).read
	case "printf":
		return (*call).printf
	case "eval":
		return func(c *call) { c.source(strings.Join(c.args, " ")) }
	case "source", ".":
		return (*call).sourceFile
	case "trap":
		return (*call).trap
	case "command", "builtin", "exec", "noglob", "nocorrect", "-", "repeat":
		return (*call).prefix
	}
	return nil
}

func (c *call) cd() {
	a := grammar("+ P n").parse(c.args)
	name := a.operand(0)
	c.printed = c.name != "pushd" && name != "-"
	switch {
	case a.has("n"):
		return
	case len(a.operands) == 0 && c.name != "pushd":
		name = c.value("HOME")
	case len(a.operands) > 1 && c.dialect == Zsh: // cd OLD NEW
		if name = hole; len(a.operands) == 2 && strings.Contains(c.dir, a.operands[0]) {
			name = strings.Replace(c.dir, a.operands[0], a.operands[1], 1)
		}
	case name == "-":
		name = c.value("OLDPWD")
	case c.name == "pushd" && name == "" && c.pushed != nil:
		name, c.pushed = c.pushed.dir, c.pushed.below
	case c.name == "pushd" && (name == "" || name[0] == '+'):
		name = hole
	case name == "":
		name = "."
	}
	dir := hole
	if path := c.abs(name); path != "" && Known(path) {
		// As bash does, read .. against the path as it was typed, if that leads anywhere.
		if dir = filepath.Clean(path); a.has("P") || !c.isDir(dir) && c.isDir(path) {
			dir = c.realPath(path)
		}
		if c.isDir(dir) {
			c.status = succeeded
		} else if !c.opaque {
			c.status, c.wished = lost, dir
			return
		}
	}
	if c.name == "pushd" {
		c.pushed = &pushedDir{c.dir, c.pushed}
	}
	c.previous, c.dir = c.dir, dir
}

func (c *call) popd() {
	switch {
	case len(c.args) > 0:
		c.dir, c.pushed = hole, nil
	case c.pushed != nil:
		c.previous, c.dir, c.pushed = c.dir, c.pushed.dir, c.pushed.below
	}
}

// chdir moves to the folder that a program's option names. The caller provides
// the subshell.
func (w *walker) chdir(name string) {
	if name == "" {
		return
	}
	if w.dir = w.realPath(name); w.dir == "" {
		w.dir = hole
	}
}

func (c *call) leave() {
	c.printed = true
	switch c.name {
	case "exit":
		c.jump = exiting
	case "return":
		if c.calls > 0 {
			c.jump = returning
		}
	case "break":
		c.jump = breaking
	default:
		c.jump = continuing
	}
}

func (c *call) shift() {
	c.printed = true
	n := 1
	if len(c.args) > 0 {
		n, _ = strconv.Atoi(c.args[0])
	}
	if n < 1 || n >= len(c.params) || !spend(&c.budget.long, 16*len(c.params)) {
		c.params = nil
		return
	}
	c.params = append([]string{c.params[0]}, c.params[1+n:]...)
}

func (c *call) unsetNames() {
	c.printed = true
	a := grammar("f").parse(c.args)
	for _, name := range a.operands {
		if a.has("f") {
			delete(c.funcs, name)
		} else {
			c.unset(name)
		}
	}
}

// read takes a line of the input, where that is known.
func (c *call) read() {
	c.printed = true
	a := grammar("d= p= other:a|n|N|u|t|A|k|q=").parse(c.args)
	if c.name != "read" || a.has("other") || c.stdin == hole {
		for _, name := range c.args {
			if syntax.ValidName(name) {
				c.set(name, hole)
			}
		}
		return
	}
	delimiter := "\n"
	if a.has("d") {
		delimiter = (a.value("d") + "\x00")[:1]
	}
	line, rest, found := strings.Cut(c.stdin, delimiter)
	c.stdin, c.status = rest, statusOf(found || !Known(line))
	if len(a.operands) == 0 {
		c.set("REPLY", line)
	}
	separators := c.separators()
	for i, name := range a.operands {
		value := strings.Trim(line, separators)
		if end := strings.IndexAny(value, separators); end >= 0 && i < len(a.operands)-1 {
			value, line = value[:end], value[end:]
		} else if Known(line) {
			line = ""
		} else {
			line = hole
		}
		c.set(name, value)
	}
}

// source runs text in this shell.
func (c *call) source(text string) {
	c.printed = true
	// Each level of eval or sh -c is parsed anew, so long text cannot nest as deep.
	if c.sourced += len(text); c.sourced > 3*MaxSize {
		c.err = errNesting
	}
	c.status = c.nested(func() status { return c.follow(text) })
	c.sourced -= len(text)
}

func (c *call) sourceFile() {
	if len(c.args) > 0 {
		if dir := environmentOf(c.args[0]); dir != "" && strings.HasSuffix(c.args[0], "/activate") {
			c.export("VIRTUAL_ENV", c.abs(dir))
		}
		c.source(c.scriptText(c.args[0]))
	}
}

func (c *call) trap() {
	if a := grammar("+").parse(c.args); len(a.operands) > 1 {
		c.traps = append(c.traps, a.operands[0])
	}
}

// prefix runs the command after a word such as builtin or exec, in this shell.
func (c *call) prefix() {
	if a := grammar("+ look:v|V a=").parse(c.args); !a.has("look") {
		if c.printed = true; c.name == "repeat" {
			a.operands = a.from(1)
		}
		c.status = c.nested(func() status { return c.exec(a.operands) })
	}
}
