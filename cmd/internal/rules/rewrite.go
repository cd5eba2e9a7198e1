package rules

import (
	"slices"
	"strconv"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/notes/rule"
)

// rewrite returns a rule file's text changed to say what want says. Comments and
// layout survive where the difference is in keys of one line.
func rewrite(text string, want rule.Rule) string {
	says := func(text string) *rule.Rule {
		r, _ := config.ParseRule(want.ID, "", []byte(text))
		return r
	}
	had := says(text)
	if had == nil {
		return want.TOML()
	}
	if had.Directive != want.Directive {
		text = setKey(text, "directive", rule.Quote(want.Directive))
	}
	if had.Cost != want.Cost {
		text = setKey(text, "cost", rule.Quote(want.Cost))
	}
	if had.Source != want.Source {
		text = setKey(setKey(text, "version", strconv.Itoa(want.FileVersion())), "source", rule.Quote(want.Source))
	}
	if !slices.Equal(had.Captures, want.Captures) {
		text = setKey(text, "captures", rule.QuoteList(want.Captures))
	}
	if had.Stage != want.Stage || !strings.Contains(text, "stage") {
		text = setKey(text, "stage", rule.Quote(string(want.Stage)))
	}
	if got := says(text); got == nil || got.Digest() != want.Digest() {
		return want.TOML()
	}
	return text
}

// setKey replaces the line that sets a key, or adds one after the version.
func setKey(text, key, value string) string {
	lines := strings.SplitAfter(text, "\n")
	sets := func(key string) int {
		return slices.IndexFunc(lines, func(line string) bool {
			name, _, found := strings.Cut(line, "=")
			return found && strings.TrimSpace(name) == key
		})
	}
	i := sets(key)
	if i < 0 {
		return strings.Join(slices.Insert(lines, sets("version")+1, key+" = "+value+"\n"), "")
	}
	rest := "\n"
	if end := strings.LastIndexAny(lines[i], `"']`); strings.HasPrefix(strings.TrimSpace(lines[i][end+1:]), "#") {
		rest = lines[i][end+1:]
	}
	lines[i] = key + " = " + value + rest
	return strings.Join(lines, "")
}
