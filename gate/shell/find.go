package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

// finder runs a find expression over the disk. Tests that it does not know, such
// as -mtime, may go either way, so what follows them is taken to happen.
type finder struct {
	*call
	expr               findExpr
	minDepth, maxDepth int
	follow, extended   bool   // links; the regular expressions of egrep
	acts, hasAction    bool   // it has -delete or -exec; those or a -print
	nameHint           string // the first -name, to stand in when no file matches
	batches            []*batch

	// The file being looked at.
	path     string
	kind     kind
	imagined bool // path stands for files that are not there to be tested
	pruned   bool
	acted    bool // on any file so far
}

type findExpr func() status

// batch is an -exec … {} +.
type batch struct{ argv, paths []string }

func (c *call) find() {
	f := &finder{call: c, maxDepth: maxNesting}
	args := c.args
	for len(args) > 0 && hasWord("-H -L -P -E -X -s -x -d", args[0]) {
		option := take(&args)
		f.follow, f.extended = f.follow || option == "-H" || option == "-L", f.extended || option == "-E"
	}
	n := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if n < 0 {
		n = len(args)
	}
	roots, rest := args[:n], args[n:]
	if len(rest) > 1000 {
		return
	}
	f.expr = f.alternatives(&rest)
	if !f.acts && !c.wantsNames() {
		return
	}
	if !f.hasAction {
		f.expr = f.all([]findExpr{f.expr, f.printing("\n")})
	}
	if len(roots) == 0 {
		roots = []string{"."}
	}
	c.printed = true
	for _, root := range roots {
		f.search(root)
	}
	for _, b := range f.batches {
		if len(b.paths) > 0 {
			c.child(slices.Concat(b.argv, b.paths))
		}
	}
}

// search visits a root. If nothing matches, or not all of it could be read, one
// imagined file shows what the command is after.
func (f *finder) search(root string) {
	f.acted, f.imagined = false, false
	f.visitTree(root, 0)
	if (!f.acted || f.budget.entries <= 0) && f.maxDepth > 0 && f.budget.again() {
		f.path, f.kind, f.imagined = inside(root, cmp.Or(f.nameHint, hole)), file, true
		if f.lstat(root).kind == folder && f.lstat(f.path).kind == absent || f.lstat(root).kind == absent {
			f.expr()
		}
	}
}

func (f *finder) visitTree(name string, depth int) {
	_, e := f.locate(name, f.follow)
	if e.kind == absent || f.budget.repeats <= 0 {
		return
	}
	var names []string
	if e.kind == folder && depth < f.maxDepth {
		names = f.list(name)
	}
	f.path, f.kind, f.pruned = name, e.kind, false
	if depth >= f.minDepth {
		f.expr()
	}
	if f.pruned {
		return
	}
	for _, next := range names {
		f.visitTree(inside(name, next), depth+1)
	}
}

// alternatives parses tests that are joined by -o, up to a closing parenthesis.
func (f *finder) alternatives(args *[]string) findExpr {
	var either, all []findExpr
	for len(*args) > 0 {
		word := take(args)
		if word == ")" {
			break
		}
		if word == "-o" || word == "-or" {
			either, all = append(either, f.all(all)), nil
		} else {
			all = append(all, f.primary(word, args))
		}
	}
	either = append(either, f.all(all))
	return func() status {
		result := failed
		for _, test := range either {
			switch test() {
			case succeeded:
				return succeeded
			case unsure:
				result = unsure
			}
		}
		return result
	}
}

func (f *finder) all(tests []findExpr) findExpr {
	return func() status {
		result := succeeded
		for _, test := range tests {
			f.budget.repeats -= 4
			switch test() {
			case failed:
				return failed
			case unsure:
				result = unsure
			}
		}
		return result
	}
}

func take(args *[]string) string {
	if len(*args) == 0 {
		return ""
	}
	first := (*args)[0]
	*args = (*args)[1:]
	return first
}

func (f *finder) primary(word string, args *[]string) findExpr {
	switch word {
	case "(":
		return f.alternatives(args)
	case "!", "-not":
		hint := f.nameHint
		test := f.primary(take(args), args)
		f.nameHint = hint
		return func() status { return test().negated() }
	case "-name", "-iname", "-path", "-ipath", "-wholename":
		return f.nameTest(word, take(args))
	case "-regextype":
		f.extended = hasWord("posix-extended posix-egrep egrep posix-awk awk gnu-awk", take(args))
	case "-regex", "-iregex":
		return f.regexTest(word == "-iregex", take(args))
	case "-type":
		types := take(args)
		return f.test(func() bool { return strings.Contains(types, " fdl"[f.kind:f.kind+1]) })
	case "-empty":
		return f.test(func() bool {
			return f.kind == folder && len(f.list(f.path)) == 0 || f.kind == file && f.content(f.path) == ""
		})
	case "-maxdepth":
		n, _ := strconv.Atoi(take(args))
		f.maxDepth = min(n, maxNesting)
	case "-mindepth":
		f.minDepth, _ = strconv.Atoi(take(args))
	case "-prune":
		f.nameHint = ""
		return func() status { f.pruned = true; return succeeded }
	case "-print":
		return f.printing("\n")
	case "-print0":
		return f.printing("\x00")
	case "-printf", "-ls":
		f.hasAction = true
		f.print(hole)
	case "-fprint", "-fprint0", "-fprintf", "-fls":
		f.write(Create, take(args))
	case "-delete":
		f.acts, f.hasAction = true, true
		return f.action(f.delete)
	case "-exec", "-ok", "-execdir", "-okdir":
		return f.execution(strings.HasSuffix(word, "dir"), args)
	case "-a", "-and", "-depth", "-xdev", "-mount", "-true":
	default:
		if len(*args) > 0 && !hasWord("-readable -writable -executable -nouser -nogroup -quit -false", word) && word != "" && word[0] == '-' {
			take(args)
		}
		return func() status { return unsure }
	}
	return func() status { return succeeded }
}

func (f *finder) test(holds func() bool) findExpr {
	return func() status {
		if f.imagined {
			return unsure
		}
		return statusOf(holds())
	}
}

func (f *finder) nameTest(word, pattern string) findExpr {
	byName, folds := strings.HasSuffix(word, "name") && word != "-wholename", word[1] == 'i'
	if byName && f.nameHint == "" {
		f.nameHint = pattern
	}
	if !Known(pattern) {
		return func() status { return unsure }
	}
	if folds {
		pattern = strings.ToLower(pattern)
	}
	return f.test(func() bool {
		text := f.path
		if byName {
			text = f.base(text)
		}
		if folds {
			text = strings.ToLower(text)
		}
		return f.matches(pattern, text)
	})
}

func (f *finder) regexTest(folds bool, source string) findExpr {
	if !f.extended { // where groups and alternatives take a backslash
		source = strings.NewReplacer(`\\`, `\\`, `\(`, "(", `\)`, ")", `\|`, "|", `\{`, "{", `\}`, "}", "(", `\(`, ")", `\)`, "|", `\|`).Replace(source)
	}
	if source = "^(?:" + source + ")$"; folds {
		source = "(?i)" + source
	}
	return func() status {
		if f.imagined {
			return unsure
		}
		return f.matchesRegexp(source, f.path)
	}
}

func (f *finder) action(do func()) findExpr {
	return func() status {
		f.acted = true
		do()
		return succeeded
	}
}

func (f *finder) printing(end string) findExpr {
	f.hasAction = true
	return f.action(func() { f.print(f.path + end) })
}

// delete leaves the picture of a folder as it is, since find removes a folder
// after what is in it, which has yet to be visited here.
func (f *finder) delete() {
	if f.kind != folder {
		f.write(Remove, f.path)
	} else if t, ok := f.aim(f.name, Remove, f.path); ok && f.path != "." {
		f.visit(t.Write)
	}
}

func (f *finder) execution(inFolder bool, args *[]string) findExpr {
	var argv []string
	batched := false
	for len(*args) > 0 {
		word := take(args)
		if batched = word == "+" && len(argv) > 0 && argv[len(argv)-1] == "{}"; batched || word == ";" {
			break
		}
		argv = append(argv, word)
	}
	f.hasAction = true
	if !f.mayWrite(argv) {
		f.child(f.replaced(argv, "{}", hole))
		return func() status { return unsure }
	}
	f.acts = true
	if batched && !inFolder {
		b := &batch{argv: argv[:len(argv)-1]}
		f.batches = append(f.batches, b)
		return f.action(func() { b.paths = append(b.paths, f.path) })
	}
	return f.action(func() {
		f.subshell(func() status {
			name := f.path
			if inFolder {
				f.chdir(path.Dir(f.slashed(name)))
				name = "./" + f.base(name)
			}
			return f.child(f.replaced(argv, "{}", name))
		})
	})
}

// mayWrite reports whether the names that a command is given can matter.
func (w *walker) mayWrite(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	p := w.program(w.programName(argv[0]))
	return p.run != nil && !p.prints
}

func (w *walker) replaced(argv []string, mark, name string) []string {
	argv = slices.Clone(argv)
	for i, arg := range argv {
		if w.budget.repeats -= len(arg) + 16 + strings.Count(arg, mark)*len(name); w.budget.repeats < 0 {
			name = hole
		}
		argv[i] = strings.ReplaceAll(arg, mark, name)
	}
	return argv
}
