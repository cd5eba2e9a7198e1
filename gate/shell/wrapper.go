package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// wrapper is a program that runs the command in its operands. The roles of its
// options are:
//
//	chdir  the folder to run in
//	shell  a command line for a shell
//	out    a file that it writes
//	check  nothing is run
type wrapper struct {
	names   string // separated by spaces; "uv/run" is a subcommand
	options grammar
	skip    int    // operands before the command
	after   string // the command follows one of these words
	joins   bool   // the operands are joined and given to a shell
}

var wrappers = []wrapper{
	{names: "sudo doas", options: "chdir:D|chdir= check:l|list|v|validate|e|edit u|user|g|group|h|host|p|prompt|C|r|t|T|U="},
	{names: "timeout gtimeout", options: "s|signal|k|kill-after=", skip: 1},
	{names: "nohup setsid unbuffer chronic busybox coreutils rtk/proxy rtk/err rtk/test rtk"},
	{names: "nice ionice", options: "n|adjustment|c|class="},
	{names: "stdbuf", options: "i|o|e|input|output|error="},
	{names: "time gtime", options: "f|format= out:o|output="},
	{names: "caffeinate", options: "t|w="},
	{names: "taskset chrt direnv/exec", skip: 1},
	{names: "flock", options: "w|timeout|E|conflict-exit-code=", skip: 1},
	{names: "strace ltrace", options: "o|e|p|s|P="},
	{names: "watch", options: "n|interval=", joins: true},
	{names: "npx bunx pnpx npm/exec npm/x pnpm/exec pnpm/dlx yarn/exec yarn/dlx bun/x",
		options: "shell:c|call= chdir:C|dir|cwd= p|package|w|workspace|F|filter|prefix="},
	{names: "uv/run uvx pipx/run poetry/run pipenv/run pdm/run hatch/run rye/run pixi/run conda/run",
		options: "chdir:directory= with|from|python|p|project|extra|group|package|env-file|spec|n|name|with-requirements="},
	{names: "bundle/exec go/tool composer/exec"},
	{names: "su script", options: "shell:c|command= s|shell="},
	{names: "mise/exec mise/x op/run doppler/run", after: "--"},
	{names: "nix/develop nix/shell", after: "-c --command"},
	{names: "cross-env dotenv", options: "e="},
}

// wrap runs the command that a wrapper is given.
func (c *call) wrap(row wrapper, args []string) {
	a := ("+ " + row.options).parse(args)
	argv := a.from(row.skip)
	if row.after != "" {
		argv = nil
		if i := slices.IndexFunc(args, func(arg string) bool { return hasWord(row.after, arg) }); i >= 0 {
			argv = args[i+1:]
		}
	}
	if a.has("check") {
		return
	}
	c.write(Create, a.value("out"))
	c.printed = true
	c.apart(func() {
		if c.chdir(a.value("chdir")); a.has("shell") || row.joins || len(argv) == 2 && argv[0] == "-c" {
			c.dialect = Bash
		}
		switch {
		case a.has("shell"):
			c.source(a.value("shell"))
		case len(argv) == 2 && argv[0] == "-c": // flock FILE -c TEXT
			c.source(argv[1])
		case row.joins:
			c.source(strings.Join(argv, " "))
		default:
			c.status = c.child(c.assignments(argv))
		}
	})
}

// child runs a command as a process of its own.
func (w *walker) child(argv []string) status {
	if len(argv) == 0 {
		return unsure
	}
	// prettier@3 is how npx and uvx name a version.
	if name, _, versioned := strings.Cut(argv[0], "@"); versioned && name != "" && !strings.Contains(name, "/") {
		argv = slices.Concat([]string{name}, argv[1:])
	}
	return w.nested(func() status { return w.subshell(func() status { return w.exec(argv) }) })
}

// assignments exports the NAME=value words before a command, and returns the command.
func (w *walker) assignments(argv []string) []string {
	for len(argv) > 0 {
		name, value, ok := strings.Cut(argv[0], "=")
		if !ok || strings.Contains(name, "/") {
			break
		}
		w.export(name, value)
		argv = argv[1:]
	}
	return argv
}

func (c *call) env() {
	a := grammar("+ ~ u|unset= C|chdir= S|split-string= P|L|U|a|argv0=").parse(c.args)
	argv := a.operands
	if a.operand(0) == "-" {
		argv = argv[1:]
	}
	if a.has("S") {
		argv = append(strings.Fields(a.value("S")), argv...)
	}
	c.apart(func() {
		for _, name := range a.values("u") {
			c.unset(name)
		}
		c.chdir(a.value("C"))
		if argv = c.assignments(argv); len(argv) > 0 {
			c.printed, c.status = true, c.child(argv)
		}
	})
}

// shell follows sh -c, a script on the input, or one that the command wrote.
func (c *call) shell() {
	args := c.args
	for len(args) > 1 && strings.HasPrefix(args[0], "+") {
		args = args[1:]
	}
	a := grammar("+ c s e n|version|help o|O|rcfile|init-file=").parse(args)
	switch {
	case a.has("n"):
	case a.has("c"):
		c.newShell(a.operand(0), a.from(1), a.has("e"))
	case a.has("s") || len(a.operands) == 0:
		text := c.stdin
		c.stdin = ""
		c.newShell(text, append([]string{c.name}, a.operands...), a.has("e"))
	default:
		c.newShell(c.scriptText(a.operands[0]), a.operands, a.has("e"))
	}
}

// newShell runs text in a shell that sees only exported variables.
func (c *call) newShell(text string, params []string, errexit bool) {
	if text == hole {
		c.visit(Command{Dir: c.knownDir(), Name: hole, Opaque: true})
		c.opaque = true
		return
	}
	if len(params) == 0 {
		params = []string{c.name}
	}
	c.status = c.subshell(func() status {
		c.scope = scope{dialect: DialectOf(c.name), dir: c.dir, params: params, epoch: c.epoch + 1}
		c.errexit = errexit
		c.source(text)
		return unsure
	})
}

// scriptFile runs a program that the command wrote, by its first line.
func (c *call) scriptFile(argv []string) {
	text := c.written(argv[0])
	if text == hole {
		return
	}
	first, _, _ := strings.Cut(text, "\n")
	runner := []string{"sh"}
	if line, ok := strings.CutPrefix(first, "#!"); ok && len(line) < 256 {
		runner = strings.Fields(line)
	}
	if len(runner) > 0 && c.calls < 8 && c.budget.again() {
		c.calls++
		c.printed = true
		c.child(slices.Concat(runner, argv))
		c.calls--
	}
}

func (c *call) xargs() {
	a := grammar("+ ~ 0|null d|delimiter= I|J= i|replace? n|max-args|L= a|arg-file= P|max-procs|s|max-chars|E|R|S|process-slot-var=").parse(c.args)
	input := c.stdin
	if a.has("a") {
		input = c.written(a.value("a"))
	}
	if len(a.operands) == 0 {
		return
	}
	if !c.mayWrite(a.operands) || !spend(&c.budget.long, 4*len(input)) {
		input = hole
	}
	mark := a.value("I")
	if a.has("i") {
		mark = cmp.Or(a.value("i"), "{}")
	}
	separators := " \t\n"
	switch {
	case a.has("0"):
		separators = "\x00"
	case a.has("d"):
		separators = unescape(a.value("d"))
	case mark != "":
		separators = "\n"
	}
	items := strings.FieldsFunc(input, func(r rune) bool { return strings.ContainsRune(separators, r) })
	size, _ := strconv.Atoi(a.value("n"))
	if mark != "" {
		size = 1
	} else if size < 1 {
		size = max(len(items), 1)
	}
	c.printed, c.stdin = true, hole
	for group := range slices.Chunk(items, size) {
		if mark != "" {
			c.child(c.replaced(a.operands, mark, group[0]))
		} else {
			c.budget.repeats -= 16 * len(a.operands)
			c.child(slices.Concat(a.operands, group))
		}
		if !c.budget.again() {
			return
		}
	}
}
