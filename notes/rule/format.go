package rule

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"wtguard/gate"
	"wtguard/internal/field"
)

// TOML returns the rule as a file, with hints for whoever fills in the rest.
func (r Rule) TOML() string {
	var b strings.Builder
	fmt.Fprintf(&b, "version = %d\nstage = %s\ndirective = %s\n", r.FileVersion(), Quote(string(r.Stage)), Quote(r.Directive))
	if r.Source != "" {
		fmt.Fprintf(&b, "source = %s\n", Quote(r.Source))
	}
	if r.Asks {
		b.WriteString("action = \"ask\"\n")
	}
	fmt.Fprintf(&b, "cost = %s # what one miss costs\n", Quote(r.Cost))
	if len(r.Captures) > 0 {
		fmt.Fprintf(&b, "captures = %s\n", QuoteList(r.Captures))
	}
	if !r.HasCheck() {
		return b.String() + checkTemplate()
	}
	writeTables(&b, "check", r.Check.Alternatives())
	writeTables(&b, "unless", r.Check.Unless)
	b.WriteString("\n[examples]\n")
	for i, examples := range [][]gate.Example{r.Deny, r.Pass} {
		b.WriteString([]string{"deny", "pass"}[i] + " = [\n")
		for _, e := range examples {
			b.WriteString("  " + FormatExample(e) + ",\n")
		}
		b.WriteString("]\n")
	}
	return b.String()
}

func writeTables(b *strings.Builder, name string, tables []gate.Check) {
	if len(tables) > 1 {
		name = "[" + name + "]"
	}
	for _, table := range tables {
		b.WriteString("\n[" + name + "]\n" + strings.Join(formatTable(table), "\n") + "\n")
	}
}

func checkTemplate() string {
	return `
# Without a check this rule stays prose. Every key that is given must match, and
# there is no hit if every key under [unless] matches too.
# [check]
# ` + strings.Join(KeyReference(), "\n# ") + `
#
# [examples]   # the same keys with literal values; path for paths
# deny = [{ command = "npm install zod" }]
# pass = [{ command = "pnpm add zod" }]
`
}

// KeyReference returns a line of TOML for each key that a check can have, with a
// comment on what it matches.
func KeyReference() (lines []string) {
	for _, key := range gate.CheckKeys() {
		help := key.Help
		if key.Version > Version {
			help += fmt.Sprintf(" (version %d)", key.Version)
		}
		lines = append(lines, fmt.Sprintf("%-32s # %s", key.InCheck.Name+" = "+key.Sample, help))
	}
	return lines
}

// FormatCheck returns a line of TOML for each key of a check. Each further table
// starts with "or" or "unless".
func FormatCheck(c gate.Check) []string {
	lines := formatTable(c)
	for i, table := range slices.Concat(c.Or, c.Unless) {
		label := "or "
		if i >= len(c.Or) {
			label = "unless "
		}
		for _, line := range formatTable(table) {
			lines, label = append(lines, label+line), strings.Repeat(" ", len(label))
		}
	}
	return lines
}

func formatTable(c gate.Check) (lines []string) {
	for _, key := range gate.CheckKeys() {
		if value := key.InCheck.Get(&c); value.IsSet() {
			lines = append(lines, key.InCheck.Name+" = "+formatValue(value, key.InCheck.Syntax))
		}
	}
	return lines
}

// FormatExample returns an example as an inline table.
func FormatExample(e gate.Example) string {
	var pairs []string
	for _, key := range gate.CheckKeys() {
		value := key.InExample.Get(&e)
		if len(value.List) == 1 {
			value = field.Value{Text: value.List[0]}
		}
		if value.IsSet() {
			pairs = append(pairs, key.InExample.Name+" = "+formatValue(value, key.InExample.Syntax))
		}
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

func formatValue(value field.Value, syntax field.Syntax) string {
	quote := Quote
	if syntax == field.Expression {
		quote = quoteRegexp
	}
	switch {
	case len(value.List) > 0:
		return QuoteList(value.List)
	case len(value.Table) == 0:
		return quote(value.Text)
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(value.Table)) {
		key := name
		if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isIDRune(r) && r != '_' }) {
			key = Quote(name)
		}
		pairs = append(pairs, key+" = "+quote(value.Table[name]))
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// Quote returns any text as a TOML string of one line, with nothing in it that
// would act on a terminal.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case r == '\n':
			quoted = append(quoted, `\n`...)
		case gate.Unprintable(r):
			quoted = fmt.Appendf(quoted, `\u%04X`, r)
		default:
			quoted = append(quoted, string(r)...)
		}
	}
	return string(quoted) + `"`
}

// QuoteList returns texts as a TOML array.
func QuoteList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// quoteRegexp prefers a literal string, in which backslashes stay single.
func quoteRegexp(expr string) string {
	if strings.ContainsRune(expr, '\'') || strings.ContainsFunc(expr, gate.Unprintable) {
		return Quote(expr)
	}
	return "'" + expr + "'"
}

// Markdown returns the file that hands a directive to teammates' sessions.
func Markdown(id, directive string) string {
	return gate.DirectiveMark + " from " + File(id) + ". Change that file, not this one. -->\n" +
		"Project rule: " + markdownText(gate.OneLine(directive, MaxDirective)) + "\n"
}

// markdownText keeps a line from opening a comment or a tag, which would hide
// text, and from importing a file with @ or an image with ![]().
func markdownText(line string) string {
	var b strings.Builder
	// Backticks that pair up plainly mark code, where nothing acts.
	plain := strings.Count(line, "`")%2 == 0 && !strings.Contains(line, "``") && !strings.Contains(line, "\\`")
	code, previous := false, ' '
	for _, r := range strings.ReplaceAll(line, "<!--", "<! --") {
		switch {
		case r == '`' && plain:
			code = !code
		case code:
		case r == '<' || r == '\\' || r == '`' || r == '(' && previous == ']' ||
			r == '@' && !unicode.IsLetter(previous) && !unicode.IsDigit(previous):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		previous = r
	}
	return b.String()
}
