package shell

import (
	"cmp"
	"slices"
	"strings"
)

// operands says which of a tool's operands it writes.
type operands uint8

const (
	none operands = iota
	every
	first
	second
	afterFirst // the first is an owner, a pattern or a script, unless a "script" option gave it
	last       // if there are two or more
)

// tool is a program whose writes can be read off its command line. The roles of
// its options are:
//
//	write   it writes its operands only if one of these is given
//	check   it writes none of its operands if one of these is given
//	out     names a file that it writes
//	outdir  names a folder that it writes into
//	chdir   names the folder that it runs in
//	deep    it goes through folders
//	script  stands in for the first operand
//	exists  it skips the files that are not there
//	link    it leaves alone what a link points to
type tool struct {
	names   string // separated by spaces; "go/fmt" is a subcommand
	options grammar
	writes  operands
	op      Op
	deep    bool // it always goes through folders
	here    bool // without an operand or an outdir to write, it writes the current folder
}

// globalOptions are the options that may come before a subcommand.
const globalOptions grammar = "+ chdir:C|dir|cwd|prefix|directory|project|working-dir= F|filter|w|workspace|config|color|R|repo="

// claims reports whether a list of names has program, alone or with a subcommand.
func claims(names, program string) bool {
	return hasWord(names, program) || strings.HasPrefix(names, program+"/") || strings.Contains(names, " "+program+"/")
}

// inTables reports whether a program has a row, and whether one row covers all
// that it does.
func inTables(name string) (found, whole bool) {
	if len(name) > 32 || name == "" {
		return false, false
	}
	check := func(names string) {
		if strings.Contains(names, name) {
			found, whole = found || claims(names, name), whole || hasWord(names, name)
		}
	}
	for i := range wrappers {
		check(wrappers[i].names)
	}
	for i := range tools {
		check(tools[i].names)
	}
	for i := range installers {
		found = found || claims(installers[i].names, name)
	}
	return found, whole
}

// fromTables finds the row for a program and its longest known subcommand.
func (c *call) fromTables() {
	leading := globalOptions
	if c.name == "pnpm" { // its -w takes no value
		leading = "+ chdir:C|dir= F|filter="
	}
	a := leading.parse(c.args)
	if strings.HasPrefix(a.operand(0), "+") && c.name == "cargo" { // a toolchain
		a.operands = a.operands[1:]
	}
	if c.name == "gh" && a.operand(0) == "pr" && a.operand(1) == "checkout" {
		(&gitCall{call: c, Git: Git{Sub: "checkout"}}).emit(Switch{Target: hole})
	}
	done := false
	c.apart(func() {
		c.chdir(a.value("chdir"))
		for n := min(len(a.operands), 2); n > 0 && !done; n-- {
			done = c.runRow(c.name+"/"+strings.Join(a.operands[:n], "/"), a.operands[n:])
		}
		// yarn prettier --write runs the project's own copy of a tool.
		if !done && hasWord("pnpm yarn bun", c.name) && len(a.operands) > 0 {
			if _, done = inTables(a.operands[0]); done {
				c.child(a.operands)
			}
		}
	})
	if !done && (c.name != "yarn" || len(a.operands) == 0) {
		c.runRow(c.name, c.args)
	}
}

func (c *call) runRow(key string, args []string) bool {
	for i := range wrappers {
		if hasWord(wrappers[i].names, key) {
			c.wrap(wrappers[i], args)
			return true
		}
	}
	for i := range installers {
		if hasWord(installers[i].names, key) {
			c.apart(func() { c.runInstaller(installers[i], args) })
			return true
		}
	}
	for i := range tools {
		if hasWord(tools[i].names, key) {
			c.apart(func() { c.runTool(tools[i], args) })
			return true
		}
	}
	return false
}

func (c *call) runTool(t tool, args []string) {
	a := (t.options + " help|version").parse(args)
	if a.has("help") {
		return
	}
	c.chdir(a.value("chdir"))
	for _, name := range a.values("out") {
		if name != "-" {
			c.write(Create, name)
		}
	}
	passedOn := a.dashes >= 0 && slices.Contains(a.from(a.dashes), "--check") // cargo fmt -- --check
	if a.has("check") || passedOn || strings.Contains(string(t.options), "write:") && !a.has("write") {
		return
	}
	for _, name := range a.values("outdir") {
		c.writeInto(name)
	}
	names := t.written(a)
	if len(names) == 0 && t.here && !a.has("outdir", "out") {
		if t.op == Create {
			c.writeInto(".")
			return
		}
		names = []string{"."}
	}
	deep := t.deep || a.has("deep")
	for _, name := range names {
		switch {
		case name == "-", a.has("exists") && c.isAbsent(name), a.has("link") && c.lstat(name).kind == link:
		case deep:
			c.writeTree(t.op, treeOf(name))
		default:
			c.write(t.op, name)
		}
	}
}

func (t tool) written(a arguments) []string {
	n := len(a.operands)
	switch {
	case t.writes == every || t.writes == afterFirst && a.has("script"):
		return a.operands
	case t.writes == afterFirst:
		return a.from(1)
	case t.writes == first && n > 0:
		return a.operands[:1]
	case t.writes == second && n > 1:
		return a.operands[1:2]
	case t.writes == last && n > 1:
		return a.operands[n-1:]
	}
	return nil
}

// treeOf returns the folder that ./... or src/**/*.ts stands for.
func treeOf(name string) string {
	if before, _, found := strings.Cut(name, "**"); found {
		return cmp.Or(before, ".")
	}
	return strings.TrimSuffix(name, "/...")
}
