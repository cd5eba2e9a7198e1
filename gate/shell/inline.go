package shell

import (
	"slices"
	"strings"
)

// language is a scripting language whose inline code is searched for writes.
type language uint8

const (
	python language = 1 << iota
	javascript
	ruby
	perl
	awk
)

func interpreter(name string) func(*call) {
	switch strings.TrimRight(name, "0123456789.") {
	case "python", "pypy", "py":
		return (*call).python
	case "node", "nodejs", "tsx", "ts-node":
		return (*call).node
	case "bun", "deno":
		return (*call).runtime
	case "ruby", "perl":
		return (*call).perlOrRuby
	}
	return nil
}

func (c *call) python() {
	// What follows -c or -m belongs to the script, options too.
	args, rest := c.args, []string(nil)
	if i := slices.IndexFunc(args, func(arg string) bool { return arg == "-c" || arg == "-m" }); i >= 0 && i+2 < len(args) {
		args, rest = args[:i+2], args[i+2:]
	}
	a := grammar("+ c= m= W|X= V|version|h|help").parse(args)
	switch rest = slices.Concat(a.operands, rest); {
	case a.has("V"):
	case a.value("m") == "venv" && len(rest) > 0:
		if dir := rest[len(rest)-1]; !strings.HasPrefix(dir, "-") {
			c.writeInto(dir)
		}
	case a.has("m"):
		module := a.value("m")
		if module == "pip" { // which belongs to the environment of this python
			module = strings.TrimSuffix(c.path, c.base(c.path)) + module
		}
		c.child(append([]string{module}, rest...))
	case a.has("c"):
		c.script(python, a.value("c"), append([]string{"-c"}, rest...))
	default:
		c.scriptOperand(python, rest)
	}
}

func (c *call) node() {
	a := grammar("+ e|eval|p|print= r|require|import|input-type|loader= v|version|c|check").parse(c.args)
	switch code := a.value("e"); {
	case a.has("v"):
	case code == "e" || code == "-e": // -pe
		c.script(javascript, a.operand(0), a.operands)
	case a.has("e"):
		c.script(javascript, code, append([]string{"node"}, a.operands...))
	default:
		c.scriptOperand(javascript, a.operands)
	}
}

// runtime is bun or deno, which run inline code and have subcommands too.
func (c *call) runtime() {
	switch {
	case len(c.args) > 1 && c.args[0] == "eval":
		c.script(javascript, c.args[len(c.args)-1], nil)
	case len(c.args) > 1 && hasWord("-e --eval -p --print", c.args[0]):
		c.node()
	default:
		c.fromTables()
	}
}

func (c *call) perlOrRuby() {
	lang, options := perl, grammar("+ e|E= i? I= M|m|F|x|C|d|D|V? c|v")
	if strings.HasPrefix(c.name, "ruby") {
		lang, options = ruby, "+ e= i? chdir:C= I|r|E= F|x|W|K? c|version"
	}
	a := options.parse(c.args)
	if a.has("c") {
		return
	}
	c.apart(func() {
		c.chdir(a.value("chdir"))
		files := a.from(1)
		if a.has("e") {
			files = a.operands
			c.script(lang, strings.Join(a.values("e"), "\n"), append([]string{"-e"}, files...))
		} else {
			c.scriptOperand(lang, a.operands)
		}
		if a.has("i") {
			for _, name := range files {
				c.inPlace(name, "")
			}
		}
	})
}

// scriptOperand reads a script from the input, or from a file that the command wrote.
func (c *call) scriptOperand(lang language, argv []string) {
	if len(argv) == 0 {
		argv = []string{"-"}
	}
	code := c.scriptText(argv[0])
	if lang == javascript {
		argv = append([]string{"node"}, argv...)
	}
	c.script(lang, code, argv)
}

// script reports the writes in a program's text. argv starts with its own name.
func (c *call) script(lang language, code string, argv []string) {
	if code != hole && spend(&c.budget.parsed, len(code)) {
		c.apart(func() {
			s := &inlineScript{call: c, lang: lang, tokens: tokenize(lang, code), argv: argv, names: map[string]string{}}
			s.scan(0, len(s.tokens))
		})
	}
}

// awkScript finds print > "file" and system("command").
func (c *call) awkScript(code string, assignments []string) {
	if !spend(&c.budget.parsed, len(code)) {
		return
	}
	s := &inlineScript{call: c, lang: awk, tokens: tokenize(awk, code), names: map[string]string{}}
	for _, pair := range assignments {
		name, value, _ := strings.Cut(pair, "=")
		s.names[name] = value
	}
	printing, depth := false, 0
	for i, t := range s.tokens {
		switch {
		case t.is("print") || t.is("printf"):
			printing, depth = true, 0
		case t.is(";") || t.is("}") || t.is("\n"):
			printing = false
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is("system") && s.at(i+1).is("("):
			command, _ := s.expression(i+2, 0)
			c.newShell(command, nil, false)
		case t.is(">") && printing && depth == 0 && !s.at(i+1).is(">"):
			name, _ := s.expression(i+1, 0)
			if s.at(i - 1).is(">") {
				c.write(Append, name)
			} else {
				c.write(Create, name)
			}
		}
	}
}
