package shell

import "strings"

// shellOptions are the options of bash and zsh that change what a command does to files.
type shellOptions struct {
	errexit, noglob, dotglob, nullglob bool

	globstar, lastpipe bool // always so in zsh

	wordSplit, globSubst, kshArrays, extendedGlob bool // only in zsh
}

// option sets one by its name in either shell. zsh ignores case and underscores in it.
func (o *shellOptions) option(name string, on bool) {
	name, negated := strings.CutPrefix(strings.ToLower(strings.ReplaceAll(name, "_", "")), "no")
	switch on = on != negated; name {
	case "errexit":
		o.errexit = on
	case "glob":
		o.noglob = !on
	case "dotglob", "globdots":
		o.dotglob = on
	case "nullglob", "cshnullglob":
		o.nullglob = on
	case "globstar":
		o.globstar = on
	case "lastpipe":
		o.lastpipe = on
	case "shwordsplit":
		o.wordSplit = on
	case "globsubst":
		o.globSubst = on
	case "ksharrays":
		o.kshArrays = on
	case "extendedglob":
		o.extendedGlob = on
	}
}

func (c *call) setOptions() {
	c.printed = true
	noglob := "f"
	if c.dialect == Zsh {
		noglob = "F"
	}
	for i := 0; i < len(c.args); i++ {
		switch arg := c.args[i]; {
		case arg == "--":
			c.params = append([]string{hole}, c.args[i+1:]...)
			return
		case arg == "" || arg[0] != '-' && arg[0] != '+':
			c.params = append([]string{hole}, c.args[i:]...)
			return
		case arg == "-A" && i+1 < len(c.args):
			c.setArray(c.args[i+1], c.args[i+2:])
			return
		default:
			if strings.HasSuffix(arg, "o") && i+1 < len(c.args) {
				i++
				c.option(c.args[i], arg[0] == '-')
			}
			if strings.Contains(arg, "e") {
				c.errexit = arg[0] == '-'
			}
			if strings.Contains(arg, noglob) {
				c.noglob = arg[0] == '-'
			}
		}
	}
}

// setopt is zsh's setopt and unsetopt, and bash's shopt.
func (c *call) setopt() {
	a := grammar("s u").parse(c.args)
	if (c.name == "shopt") == (c.dialect == Zsh) || c.name == "shopt" && !a.has("s", "u") {
		return
	}
	for _, name := range a.operands {
		c.option(name, c.name == "setopt" || a.has("s"))
	}
}

func (c *call) emulate() {
	a := grammar("c= o=").parse(c.args)
	if c.dialect != Zsh || len(a.operands) == 0 {
		return
	}
	saved, posix := c.shellOptions, a.operands[0] != "zsh"
	if c.wordSplit, c.globSubst, c.kshArrays = posix, posix, posix; a.has("c") {
		c.source(a.value("c"))
		c.shellOptions = saved
	}
}
