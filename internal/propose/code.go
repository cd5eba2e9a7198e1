package propose

import (
	"regexp"
	"slices"
	"strings"

	"wtguard/gate"
)

// construct is something that people ban from code, and a line with and without it.
type construct struct{ pattern, name, language, expr, deny, pass string }

const (
	emoji = `[\x{1F300}-\x{1FAFF}\x{2600}-\x{27BF}]`
	// importing is what stands before a module's name where it is imported.
	importing = `(\b(from|import|require)\b[ (]*['"]|^\s*(from|import|use|using) |^\s*(\w+ )?")`
)

var constructs = []construct{
	{`prints?`, "print()", "Python", `^([^#]*[^#\w.])?print\(`, "print(total)", "pprint(blueprint(total))  # not print(total)"},
	{`breakpoint|pdb|(pdb\.)?set_trace`, "breakpoint()", "Python", `\b(breakpoint|set_trace)\(`, "breakpoint()", "breakpoints = []"},
	{`bare except:?|except:`, "except:", "Python", `^\s*except\s*:`, "except:", "except KeyError:"},
	{`(wildcard|star) import|(from \S+ )?import \*`, "import *", "Python", `^\s*from \S+ import \*`, "from cart import *", "from cart import total"},
	{`relative import`, "a relative import", "Python", `^\s*from \.`, "from .cart import total", "from shop.cart import total"},
	{`(# ?)?type: ?ignore`, "# type: ignore", "Python", `#\s*type:\s*ignore`, "total()  # type: ignore", "total()"},
	{`console\.logs?`, "console.log", "JavaScript", `\bconsole\.log\(`, "console.log(total)", "logger.info(total)"},
	{`console(\.\*)?`, "console", "JavaScript", `\bconsole\.\w+\(`, "console.log(total)", "logger.info(total)"},
	{`debugger`, "debugger", "JavaScript", `^\s*debugger\b`, "debugger;", "attach(debuggerPort)"},
	{`var`, "var", "JavaScript", `^\s*(export |for \()?var\s`, "var total = 0", "let variance = 0"},
	{`default exports?|export default`, "export default", "JavaScript", `^\s*export default\b`, "export default cart", "export const cart = {}"},
	{`(inline|dynamic) import`, "import()", "JavaScript", `\bimport\(`, `await import("./cart.js")`, `import cart from "./cart.js"`},
	{`inline styles?`, "an inline style", "JavaScript", `\sstyle=["{]`, `<p style={{ margin: 0 }}>`, `<p className="total">`},
	{`(typing\.)?Any`, "Any", "Python", `(:|->|\[|,)\s*Any\b`, "total: Any = 0", "# Any total will do"},
	{`(: ?)?any`, "any", "TypeScript", `(:\s*|\bas |<|, )any\s*($|[^\w\s])`, "let total: any = 0", "let company: unknown // any of them"},
	{`non-null( operator)?`, "a non-null assertion", "TypeScript", `[\w)\]]!($|[.;,)\[])`, "cart!.total", "if (a !== b) return"},
	{`enums?`, "enum", "TypeScript", `^\s*(export )?(const )?enum\s`, "enum Size { Small }", "const enumerated = []"},
	{`(// ?)?@?ts-ignore`, "@ts-ignore", "TypeScript", `@ts-ignore\b`, "// @ts-ignore", "// ignore the rest"},
	{`(// ?)?eslint-disable`, "eslint-disable", "JavaScript", `\beslint-disable`, "// eslint-disable-next-line", "// eslint passes"},
	{`(it|test|describe)?\.only`, ".only", "JavaScript", `\b(it|test|describe)\.only\(`, `it.only("adds", run)`, `it("adds", run)`},
	{`fmt\.print(f|ln|\*)?`, "fmt.Print", "Go", `\bfmt\.Print(f|ln)?\(`, "fmt.Println(total)", "fmt.Fprintln(w, total)"},
	{`\.?unwrap`, "unwrap()", "Rust", `\.unwrap\(\)`, "total.unwrap()", "total.unwrap_or(0)"},
	{`unsafe`, "unsafe", "Rust", `\bunsafe (\{|fn|impl)`, "unsafe { total() }", "#![forbid(unsafe_code)]"},
	{`dbg!?`, "dbg!", "Rust", `\bdbg!\(`, "dbg!(total);", "debug!(total);"},
	{`binding\.pry`, "binding.pry", "Ruby", `\bbinding\.pry\b`, "binding.pry", "binding.local_variables"},
	{`system\.out\.println`, "System.out.println", "Java", `\bSystem\.out\.print`, "System.out.println(total);", "log.info(total);"},
	{`var_dump`, "var_dump()", "PHP", `\bvar_dump\(`, "var_dump($total);", "log($total);"},
	{`!important`, "!important", "CSS", `!important\b`, "color: red !important;", "color: red;"},
	{`sleeps?`, "sleep", "", `\b[sS]leep(\(| \d)`, "sleep(1)", "asleep = true"},
	{`panics?`, "panic", "", `\bpanic!?\(`, "panic(err)", "noPanic(err)"},
	{`todos?`, "TODO", "", `\bTODO\b`, "// TODO: totals", "// totals"},
	{`fixmes?`, "FIXME", "", `\bFIXME\b`, "// FIXME: totals", "// totals"},
	{`emojis?`, "emoji", "", emoji, "// done \U0001F680", "// done"},
	{`em[ -]?dash(es)?`, "an em dash", "", "—", "// done — at last", "// done, at last"},
}

func forCode(s statement, groups []string) []Rule {
	verb, objects, where := groups[1], groups[2], s.files
	// Once it is known where, what it would be used for matters little.
	if !where.read(s.wording, rewrite(groups[3], `(in \S+) (?:for \w+|= `+lit+`)`, "$1")) {
		return nil
	}
	found := s.constructs(verb, objects)
	if len(found) == 0 {
		return nil
	}
	if is(s.lead(), `(writing |unit |e2e )?test( \w+)?`) && len(where.globs)+len(where.except) == 0 {
		where.read(s.wording, "test")
	}
	var names, exprs []string
	for _, c := range found {
		names, exprs = append(names, c.name), append(exprs, c.expr)
	}
	if where.language.name == "" && !slices.ContainsFunc(found, func(c construct) bool { return c.language != found[0].language }) {
		where.language = findLanguage(func(l language) bool { return l.name == found[0].language })
	}
	r := Rule{ID: "no " + names[0], Directive: "Do not add `" + strings.Join(names, "` or `") + "`"}
	r.Check = gate.Check{Added: strings.Join(exprs, "|"), Paths: where.in(s.place, "")}
	file := examplePath(r.Check.Paths[0])
	if where.language.name != "" {
		r.Directive += " to " + where.language.name + " code"
	} else if typography := is(names[0], "emoji|an em dash"); strings.HasSuffix(r.Check.Paths[0], "**") && (!typography || has(groups[3], "code") && !has(groups[3], "docs|documentation")) {
		// Prose may well name what code must not hold.
		r.Check.Paths, file = append(r.Check.Paths, "!"+proseGlob), strings.TrimSuffix(file, "file.txt")+"app.c"
	}
	if len(where.names) > 0 {
		r.Directive += " in " + strings.Join(where.names, " or ")
	}
	if instead := compiled(`(?:^|; )(?:always )?(?:use|prefer) ((?:\S+ ){1,4}?)(?:;|instead|for|in|here)`).FindStringSubmatch(s.wanted); instead != nil {
		r.Directive += "; use " + s.spelled(strings.TrimSpace(instead[1]))
	}
	r.Directive += "."
	r.Deny, r.Pass = []gate.Example{{Path: file, Added: found[0].deny}}, []gate.Example{{Path: file, Added: found[0].pass}}
	// A plain name may be a program as well as a package.
	if name := names[0]; len(names) == 1 && verb != "import" && strings.HasPrefix(exprs[0], importing) && is(name, `[a-z][\w-]*`) && is(r.Check.Paths[0], `\*\*`) {
		r.Check.Or = []gate.Check{{Command: commandExpr(name)}}
	}
	// What is asked for in its place must not be caught with it.
	for _, l := range s.literalsIn(s.wanted) {
		if !slices.Contains(names, l.text) && r.Check.Hits(gate.Example{Path: file, Added: l.text}) {
			return nil
		}
	}
	return []Rule{r}
}

// constructs returns what the objects of a verb ban from code.
func (s statement) constructs(verb, objects string) (found []construct) {
	if groups := parts(objects, `(?:[\w-]+ ){0,4}(?:=|with|via) (`+lits+`)`); groups != nil && (verb != "" && verb != "commit" || !has(objects, "with|via") || has(objects, "suppress|silence")) {
		objects = groups[1]
	}
	objects, _, _ = strings.Cut(objects, " = ")
	for i, item := range items(objects) {
		item = rewrite(item, `statements?|calls?|types?|keyword|comments?|blocks?|casts?|assertions?|annotations?|function|method|macro|module|library|`+
			`package|attributes?|directives?|chains?|use|of|native|built-in|global|deprecated|debug|typescript|code`, "")
		c := s.construct(verb, item)
		// In "never log secrets or `tokens`", the first item holds the verb.
		if c.expr == "" && (!isAside(item) || i == 0 && verb == "" && !s.noun) {
			return nil
		}
		if c.expr != "" {
			found = append(found, c)
		}
	}
	return found
}

func (s statement) construct(verb, item string) construct {
	text := s.spelled(item)
	name, arguments, call := strings.Cut(text, "(")
	if i := slices.IndexFunc(constructs, func(c construct) bool { return is(name, c.pattern) || is(strings.ToLower(name), c.pattern) }); i >= 0 {
		if text == "any" && item == text || is(item, "enums?|console|unsafe") && !s.standing {
			return construct{}
		}
		return constructs[i]
	}
	if !is(item, lit) || s.literalsIn(item)[0].prose || verb == "commit" || s.contrast && (s.narrow || !has(s.wanted, "use|prefer")) {
		return construct{}
	}
	c := construct{name: text, deny: text, pass: "total = 0"}
	switch arity := parts(text, `([A-Z][\w.]+)/\d`); {
	case arity != nil:
		c.expr, c.deny = wholeWords(arity[1]+"("), arity[1]+"(total)"
	case call && is(name, `(new |await )?[\w.:!$]+`) && is(arguments, `…?\)?|\w+\)`):
		c.name, c.expr, c.deny = name+"()", wholeWords(name+"("), name+"(total)"
	case is(text, `[\w.]+[\[<]([A-Z]|str|int|…|\.\.\.)[\]>]`): // with a placeholder
		c.expr = wholeWords(text[:strings.IndexAny(text, "[<")+1])
	case isCommand(text) || is(text, `-.*|.*\.(md|json|ya?ml|toml|txt|lock|sh|[jt]sx?|py|go|rs)|.*/|\.env.*`):
		return construct{}
	case verb == "import" && is(text, `[\w@][\w@./:-]*\*?`), is(text, `@[\w-]+/[\w./-]*\*?|[a-z][a-z\d-]+(/[\w-]+)*`) && s.standing && !among(text, keywords):
		module := regexp.QuoteMeta(strings.TrimSuffix(text, "*"))
		if !strings.HasSuffix(text, "*") {
			module += `($|[^\w-])`
		}
		c.expr = importing + module
		c.deny = `import "` + strings.Replace(text, "*", "cart", 1) + `"`
	case len(text) > 2 && len(text) <= 40 && !among(text, keywords) && !is(text, `.*[*…].*|.*[a-z]_`) && (s.standing || verb == "add" || verb == "leave") &&
		(!strings.Contains(text, " ") || is(text, `(as|from|import|use|using|except) .+|(//|#) ?\S+( \S+){0,2}|[\w-]+: [\w-]+`)):
		c.expr = wholeWords(text)
		if tag := parts(text, `(<\w+) ?/?>`); tag != nil {
			c.expr = wholeWords(tag[1])
		}
	}
	return c
}

// keywords mean too many things in code for a search to find the one that is banned.
const keywords = "type interface class function let const if else for while return null nil none true false undefined string int object this self " +
	"try catch except async await as default new id name data error static public private switch"

// wholeWords returns an expression for text that does not match inside a word.
func wholeWords(text string) string {
	expr := regexp.QuoteMeta(text)
	if is(text, `\w.*`) {
		expr = `\b` + expr
	}
	if is(text, `.*\w`) {
		expr += `\b`
	}
	return expr
}
