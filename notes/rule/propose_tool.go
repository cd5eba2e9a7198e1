package rule

import (
	"regexp"
	"strings"

	"wtguard/gate"
)

// rivals are the package managers that do each other's work.
var rivals = []struct{ names, expr, deny string }{
	{"npm pnpm yarn bun", `( -\S+)* (install|i|ci|add|remove|uninstall)`, " install zod"},
	{"pip uv poetry pipenv", `3? (install|add)`, " install httpx"},
}

func forPackageManager(s statement, groups []string) []Rule {
	good, rest := s.spelled(groups[2]), strings.TrimSpace(groups[3])
	exclusive := has(groups[0], "always|only|must|exclusively") || s.standing && has(rest, `packages?|dependency|dependencies|everything`)
	if !exclusive || rewrite(rest, purposes+`|exclusively|only|in this project`, "") != "" || has(s.sentence, "never|not|if|when") || !s.readContext() {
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
	var wrapped string
	switch prefix := has(groups[0], "prefix"); {
	case !s.standing || has(s.sentence, hedges+"|when") || !s.readContext() || !prefix && !has(s.sentence, "always|must|commands?"):
	case is(wrapper, `(uv|poetry|pipenv|pdm) run`) && is(rewrite(what, `for|to|run|python|commands?|scripts?|tools|test|and|,|prefix|everything`, ""), `|;.*`):
		wrapped = "pytest|python3?|ruff|mypy"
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
