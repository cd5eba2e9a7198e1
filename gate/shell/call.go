package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// simple runs assignments and a command.
func (w *walker) simple(c *syntax.CallExpr) status {
	var argv []string
	if len(c.Args) > 0 {
		// Globs read the disk, which is only worth it if the names will matter.
		name := plain(c.Args[0])
		p := w.program(w.programName(name))
		glob := name == "" || w.funcs[name] != nil || p.run != nil && (!p.prints || w.wantsNames())
		argv = w.fields(c.Args, glob && name != "noglob")
	}
	var saved []binding
	for _, a := range c.Assigns {
		if a.Name == nil {
			continue
		}
		name := a.Name.Value
		saved = append(saved, binding{name, w.vars[name]})
		if w.assign(a); len(argv) > 0 {
			w.export(name, w.value(name))
		}
	}
	if len(argv) == 0 {
		return unsure
	}
	var result status
	if body := w.funcs[argv[0]]; body != nil {
		result = w.callFunction(body, argv[1:])
	} else {
		result = w.exec(argv)
	}
	for _, b := range slices.Backward(saved) {
		w.bind(b.name, b.was)
	}
	return result
}

// call is one run of a program.
type call struct {
	*walker
	name    string
	path    string // the program as it was typed
	args    []string
	status  status
	printed bool // its output is accounted for
}

// exec runs a builtin or a program.
func (w *walker) exec(argv []string) status {
	if len(argv) == 0 || w.err != nil {
		return unsure
	}
	c := &call{walker: w, name: w.programName(argv[0]), path: argv[0], args: argv[1:]}
	p := w.program(c.name)
	w.announce(c.name, c.args, p.opaque || c.mimicsReader())
	switch {
	case p.run != nil && (!p.prints || w.stdout != nil):
		p.run(c)
	case p.opaque && strings.Contains(argv[0], "/"):
		c.scriptFile(argv)
	}
	if w.running--; !c.printed {
		w.print(hole)
	}
	w.opaque = w.opaque || p.opaque
	return c.status
}

// announce reports a command as started. It runs until the caller counts running down.
func (w *walker) announce(name string, args []string, opaque bool) {
	w.started++
	w.visit(Command{Dir: w.knownDir(), Name: name, Args: args, Opaque: opaque, Number: w.started, Depth: w.running, After: w.after})
	w.running++
}

// say records all that the program prints.
func (c *call) say(text string) {
	c.printed = true
	c.print(text)
}

// hasWord reports whether a list that is separated by spaces holds word.
func hasWord(list, word string) bool {
	for rest := list; word != ""; {
		i := strings.Index(rest, word)
		if i < 0 {
			break
		}
		start, end := len(list)-len(rest)+i, len(list)-len(rest)+i+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		rest = rest[i+1:]
	}
	return false
}
