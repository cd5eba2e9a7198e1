package shell

import (
	"cmp"
	"slices"
	"strings"

	"wtguard/gate/shell/internal/ps"
)

// argument is an evaluated word of a PowerShell command.
type argument struct {
	kind   ps.Kind
	name   string // of a parameter, with its dash
	values []string
}

func (p *pwsh) command(words []ps.Node, input []string) status {
	if len(words) == 0 {
		return unsure
	}
	args, name := make([]argument, 0, len(words)-1), ""
	if words[0].Kind != ps.Block {
		name = p.text(words[0])
	}
	for _, word := range words[1:] {
		switch {
		case word.Kind == ps.Parameter:
			args = append(args, argument{word.Kind, word.Text, p.values(word.Parts[0])})
		case word.Kind == ps.Bare && strings.HasPrefix(word.Text, "-") && strings.Trim(word.Text[1:], "0123456789") != "":
			args = append(args, argument{kind: word.Kind, name: word.Text})
		default:
			args = append(args, argument{kind: word.Kind, values: p.values(word)})
		}
	}
	if words[0].Kind == ps.Block {
		p.ownScope(func() { p.scriptBlock(words[0], args) })
		return unsure
	}
	found := false
	if p.ownScope(func() { found = p.invoke(name, args) }); found {
		return unsure
	}
	switch strings.ToLower(name) {
	case "exit", "throw":
		p.jump = exiting
	case "return":
		p.emit(p.argv(args, false)...)
		p.jump = returning
	case "break":
		p.jump = breaking
	case "continue":
		p.jump = continuing
	default:
		return p.start(name, args, input)
	}
	return unsure
}

// invoke runs the function or the script block that a value names, if there is one.
func (p *pwsh) invoke(value string, args []argument) bool {
	body, ok := p.blocks[value]
	if !ok {
		body, ok = p.blocks[strings.ToLower(value)]
	}
	if ok {
		p.guardedCall(func() { p.scriptBlock(body, args) })
	}
	return ok
}

func (p *pwsh) scriptBlock(body ps.Node, args []argument) {
	if p.given = args; args != nil {
		p.set("$args", p.argv(args, false)...)
	}
	if p.block(body); p.jump == returning {
		p.jump = noJump
	}
}

// param gives the arguments of the running function to the parameters in a list.
// One that gets none is unknown, unless it is a switch.
func (p *pwsh) param(list ps.Node) {
	var specs []string
	named, suffix := false, "#"
	var read func(n ps.Node)
	read = func(n ps.Node) {
		switch {
		case n.Kind == ps.Expression || n.Kind == ps.Assign:
			for _, part := range n.Parts {
				read(part)
			}
		case n.Kind == ps.Operator && n.Text == ",":
			named, suffix = false, "#"
		case n.Kind == ps.Type && strings.EqualFold(n.Text, "switch"):
			suffix = ""
		case n.Kind == ps.Variable && !named:
			specs, named = append(specs, strings.ToLower(n.Text)+suffix), true
		}
	}
	read(ps.Node{Kind: ps.Expression, Parts: list.Parts})
	p.budget.repeats -= len(list.Text)
	p.set("$args", hole)
	c := &invocation{}
	fits := p.given != nil && !strings.Contains(list.Text, "Position") && spend(&p.budget.long, len(list.Text)*len(p.given)) && c.bind(parameters(strings.Join(specs, " ")), p.given, nil)
	for _, spec := range specs {
		name, takesValue := strings.CutSuffix(spec, "#")
		switch {
		case fits && c.has(name):
			p.set("$"+name, c.bound[name]...)
		case fits && !takesValue:
			p.set("$"+name, boolean(failed)...)
		default:
			p.set("$"+name, hole)
		}
	}
}

// ownScope runs f, whose variables may be its own. Afterwards they are unknown.
func (p *pwsh) ownScope(f func()) {
	mark := len(p.history)
	f()
	for _, b := range p.history[mark:] {
		if strings.HasPrefix(b.name, "$") && !slices.Equal(p.vars[b.name].values, []string{hole}) {
			p.set(b.name, hole)
		}
	}
}

// guardedCall runs code that may call itself, short of the limit on nesting.
func (p *pwsh) guardedCall(f func()) {
	if p.calls >= 8 || !p.budget.again() {
		p.emit(hole)
		return
	}
	p.calls++
	f()
	p.calls--
}

// start runs a cmdlet or a program. rm, cp and the like are aliases on Windows and
// programs elsewhere: each is the cmdlet if its arguments fit that.
func (p *pwsh) start(name string, args []argument, input []string) status {
	lower := strings.ToLower(name)
	row, argv := findCmdlet(lower), p.argv(args, false)
	c := &invocation{shell: p, call: &call{walker: p.walker, name: row.name, args: argv}}
	fits := c.bind(row.parameters, args, input)
	switch verb, _, hasNoun := strings.Cut(lower, "-"); {
	case row.name == "" && hasNoun && hasWord(readingVerbs, verb):
		c.name = name
	case row.name == "", !fits && hasWord(alsoPrograms, lower), lower == "sc" && len(argv) > 0 && hasWord(serviceVerbs, argv[0]),
		(lower == "curl" || lower == "wget") && !slices.Contains(argv, "-OutFile"):
		return p.native(name, args, input)
	case !strings.EqualFold(name, row.name): // rules see the alias, and then the cmdlet
		p.announce(lower, argv, false)
		defer func() { p.running-- }()
	}
	p.announce(c.name, argv, false)
	if preference := p.lookup("$whatifpreference"); fits && row.changesFiles() && !c.has("WhatIf") && truth(preference) == succeeded {
		c.bound["WhatIf"] = preference
	}
	if fits && !c.on("WhatIf") && c.resolvable() {
		row.run(c)
	} else {
		p.emit(hole)
	}
	p.running--
	return c.status
}

const (
	alsoPrograms = "rm rmdir cp mv ls cat tee mkdir sort"
	serviceVerbs = "query queryex qc start stop config create delete" // sc is also sc.exe
	readingVerbs = "get test select format measure convertto convertfrom compare group write out"
)

func (p *pwsh) native(name string, args []argument, input []string) (result status) {
	if strings.HasSuffix(name, ".ps1") && p.written(name) != hole {
		p.guardedCall(func() { p.apart(func() { p.script(p.written(name)) }) })
		return unsure
	}
	if strings.EqualFold(p.base(name), "activate.ps1") {
		p.export("VIRTUAL_ENV", cmp.Or(p.fullName(inside(name, "../..")), hole))
	}
	if p.onWindows() && !strings.ContainsAny(name, `-/\`) { // neither a cmdlet nor a path
		name = strings.ToLower(name)
	}
	stdin := p.stdin
	if p.stdin, p.ranAny = hole, true; input != nil {
		p.stdin = joinLines(input)
	}
	argv := append([]string{name}, p.argv(args, p.mayWrite([]string{name}))...)
	text := p.capture(p.names, func() { result = p.exec(argv) })
	if p.stdin = stdin; text != "" && p.out != nil {
		p.emit(strings.Split(strings.TrimSuffix(text, "\n"), "\n")...)
	}
	return result
}

// argv returns arguments as a program gets them.
func (p *pwsh) argv(args []argument, glob bool) (argv []string) {
	for _, a := range args {
		switch {
		case a.kind == ps.Parameter:
			argv = append(argv, a.name+":"+strings.Join(a.values, ","))
		case a.name == "--%":
		case a.name != "":
			argv = append(argv, a.name)
		case a.kind == ps.List:
			argv = append(argv, strings.Join(a.values, ","))
		case a.kind == ps.Bare && glob:
			name := p.expandHome(a.values[0])
			if matches := p.wildcard(name); len(matches) > 0 {
				argv = append(argv, matches...)
			} else {
				argv = append(argv, name)
			}
		default:
			argv = append(argv, a.values...)
		}
	}
	return argv
}

// parameters describes those of a cmdlet, separated by spaces:
//
//	Recurse|r   a switch and its aliases; it is known by the first
//	Filter=     takes a value
//	Path#       the same, and takes the next argument that has no name
//	Path#<      also takes the pipeline's input, if it is the last such that has no value
//	*           there are others, and any number of arguments for the last # one
type parameters string

const commonParameters parameters = "Verbose|vb Debug|db ErrorAction|ea= WarningAction|wa= InformationAction|infa= " +
	"ProgressAction|proga= ErrorVariable|ev= WarningVariable|wv= InformationVariable|iv= OutVariable|ov= OutBuffer|ob= PipelineVariable|pv="

// find returns the parameter that a name, or the start of one, stands for, and how many fit.
func (params parameters) find(typed string) (name string, takesValue bool, fitting int) {
	for spec := range strings.FieldsSeq(string(params)) {
		spellings, fits := strings.TrimRight(spec, "=#<"), false
		for s := range strings.SplitSeq(spellings, "|") {
			if len(s) >= len(typed) && strings.EqualFold(s[:len(typed)], typed) {
				name, _, _ = strings.Cut(spellings, "|")
				if takesValue, fits = spellings != spec, true; len(s) == len(typed) {
					return name, takesValue, 1
				}
			}
		}
		if fits {
			fitting++
		}
	}
	return name, takesValue, fitting
}

// invocation is one run of a cmdlet.
type invocation struct {
	*call
	shell *pwsh
	bound map[string][]string // by the name of the parameter
}

// bind gives each argument to a parameter. Where that fails, PowerShell runs nothing.
func (c *invocation) bind(params parameters, args []argument, input []string) bool {
	if params == "" {
		return false
	}
	c.bound = map[string][]string{}
	open := hasWord(string(params), "*")
	var unnamed [][]string
	for i := 0; i < len(args); i++ {
		a := args[i]
		if a.kind == ps.Splat {
			return false
		} else if a.name == "" {
			unnamed = append(unnamed, a.values)
			continue
		}
		name, takesValue, fitting := params.find(a.name[1:])
		if fitting == 0 {
			name, takesValue, fitting = commonParameters.find(a.name[1:])
		}
		switch valueFollows := i+1 < len(args) && args[i+1].name == ""; {
		case fitting != 1 && !open:
			return false
		case a.kind == ps.Parameter:
		case valueFollows && (takesValue || fitting == 0):
			i++
			a.values = args[i].values
		case takesValue:
			return false
		default:
			a.values = boolean(succeeded)
		}
		c.bound[name] = a.values
	}
	return c.bindRest(params, unnamed, input) || open
}

// bindRest binds the arguments without a name and the input, and reports whether all found a place.
func (c *invocation) bindRest(params parameters, unnamed [][]string, input []string) bool {
	last, piped := "", ""
	for spec := range strings.FieldsSeq(string(params)) {
		name, positional := spec[:max(strings.IndexAny(spec, "|=#"), 0)], strings.Contains(spec, "#")
		if positional {
			last = name
		}
		switch {
		case c.has(name) || name == "Path" && c.has("LiteralPath"):
		case positional && len(unnamed) > 0:
			c.bound[name], unnamed = unnamed[0], unnamed[1:]
		case strings.HasSuffix(spec, "<"):
			piped = name
		}
	}
	if input != nil {
		c.bound[piped] = input
	}
	for _, values := range unnamed {
		c.bound[last] = append(c.bound[last], values...)
	}
	return len(unnamed) == 0
}

// resolvable reports whether the filters are known, and the budget covers using the
// other arguments for each path.
func (c *invocation) resolvable() bool {
	size := 0
	for name, values := range c.bound {
		if name != "Path" && name != "LiteralPath" {
			size += len(strings.Join(values, "        "))
		}
	}
	patterns := c.one("Filter") + c.one("Include") + c.one("Exclude")
	return len(patterns) <= 256 && Known(c.one("Exclude")) && spend(&c.budget.long, size*max(len(c.bound["Path"])+len(c.bound["LiteralPath"])-1, 0))
}

func (c *invocation) has(name string) bool { return c.bound[name] != nil }

// on reports whether a switch is set, or may be.
func (c *invocation) on(name string) bool { return truth(c.bound[name]) != failed }

func (c *invocation) one(name string) string { return strings.Join(c.bound[name], " ") }
