package propose

import (
	"regexp"
	"strings"

	"wtguard/gate"
)

// rivals are the package managers that do each other's work.
var rivals = []struct{ names, expr, deny string }{
	{"npm pnpm yarn bun", `( -\S+)* (install|i|ci|add|remove|uninstall)`, " install zod"},
	{"pip uv poetry pipenv pdm pixi", `3? (install|add)`, " install httpx"},
}

func forPackageManager(s statement, groups []string) []Rule {
	const words = `always|only|must|exclusively|use|uses|prefer|we|you|this|project|is|as|for|with|in|and|run|managing|install|installing|` +
		`packages?|manager|management|dependency|dependencies|everything|python|node|js|commands?|scripts|tasks|work|operations|virtual|environments?|[\d-]+`
	// A label before it, as "Package manager", may say what it is for.
	good, label := s.spelled(groups[2]), groups[1][:strings.IndexByte(groups[1], ';')+1]
	said := strings.TrimSpace(strings.TrimPrefix(groups[1], label) + groups[3])
	exclusive := has(said, "use") && has(said, "always|only|must|exclusively") || s.standing && has(label+" "+said, `package|packages|dependency|dependencies|everything|only`)
	if !exclusive || rewrite(said, words+"|=", "") != "" || has(s.sentence, "never|not|if|when|or") || !s.readContext() {
		return nil
	}
	for _, row := range rivals {
		if !among(good, row.names) || good == "pip" {
			continue
		}
		others := strings.Fields(strings.Replace(" "+row.names+" ", " "+good+" ", " ", 1))
		r := Rule{
			ID: "use " + good, Directive: "Use " + good + ", not " + others[0] + ".",
			Check: gate.Check{Command: commandExpr("(" + strings.Join(others, "|") + ")" + row.expr)},
			Deny:  []gate.Example{{Command: others[0] + row.deny}}, Pass: []gate.Example{{Command: good + " add cart"}},
		}
		s.limitCommand(&r, false)
		return []Rule{r}
	}
	return nil
}

// forWrapper requires that commands are run through another, as by `uv run`.
func forWrapper(s statement, groups []string) []Rule {
	wrapper, what := strings.TrimSpace(compiled(`[<…].*`).ReplaceAllString(s.spelled(groups[2]), "")), groups[1]+groups[3]
	if wrapper == "uv" && has(what, "to run") {
		wrapper = "uv run"
	}
	var wrapped string
	switch prefix := has(groups[0], "prefix"); {
	case !s.standing || has(s.sentence, hedges+"|when") || !s.readContext() || !prefix && !has(s.sentence, "always|must|commands?|python|scripts"):
	case is(wrapper, `(uv|poetry|pipenv|pdm|pixi) run`) && is(rewrite(what, `for|to|run|python|commands?|scripts?|processes|tools|test|and|,|prefix|everything`, ""), `|;.*`):
		wrapped = "pytest|python3?|ruff|mypy"
	case is(wrapper, `(uv|poetry) run pytest`) && is(what, `( for| to run)?( test)?( ;.*)?`):
		wrapper, wrapped = strings.TrimSuffix(wrapper, " pytest"), "pytest"
	case wrapper == "bundle exec":
		wrapped = "rspec|rake|rubocop"
	case prefix && is(what, `(shell|git|terminal)?( ;.*)?`) && is(wrapper, `[a-z][\w -]*`):
		wrapped = "git|gh"
	}
	if wrapped == "" {
		return nil
	}
	example, _, _ := strings.Cut(wrapped, "|")
	r := Rule{
		ID: "use " + wrapper, Directive: "Run commands through `" + wrapper + "`.",
		Check: gate.Check{Command: commandExpr("(" + wrapped + ")"), Unless: []gate.Check{{Command: commandExpr(regexp.QuoteMeta(wrapper))}}},
		Deny:  []gate.Example{{Command: example}}, Pass: []gate.Example{{Command: wrapper + " " + example}},
	}
	s.limitCommand(&r, false)
	return []Rule{r}
}

// forChaining forbids joining commands in one line, or a `cd` to the next command.
func forChaining(s statement, groups []string) []Rule {
	said := s.spelled(groups[0])
	const words = `use|run|chain(ed|ing)?|compound|combine|prefix|prepend|start|multiple|other|bash|shell|commands?|patterns?|together|with|in|single|one|call|or|and|,|=|cd|` + lit
	if !s.standing || s.contrast && s.narrow || s.place.Folder != "" || rewrite(groups[0], words, "") != "" {
		return nil
	}
	name, expr := "chain commands", `^([^'"<]|'[^']*'|"[^"]*")*&&`
	switch {
	case has(said, "cd") && has(said, `&&|chain\w*|compound|combine|prefix|prepend`):
		name, expr = "chain a command to `cd`", `^\W*cd [^;&|\n]+(&&|;)`
		if has(said, "git") {
			name, expr = "chain git to `cd`", expr+`\s*git `
		}
	case !is(said, `[a-z ]*(chain\w*|compound)[a-z ]* commands?[a-z =]*([&|;, ]|or|and)*|(use |chain with )?&&.*`):
		return nil
	}
	return []Rule{{
		ID: "never " + name, Directive: "Never " + name + ".", Check: gate.Check{Tool: "Bash", Input: map[string]string{"command": expr}},
		Deny: []gate.Example{{Command: "cd web && git status"}}, Pass: []gate.Example{{Command: "git -C web commit -m 'a && b'"}},
	}}
}
