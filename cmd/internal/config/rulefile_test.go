package config_test

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/notes/rule"
)

func TestAFaultInARuleIsNamedByLine(t *testing.T) {
	const head, head2 = "version = 1\ndirective = \"x\"\n", "version = 2\ndirective = \"x\"\n"
	for _, c := range []struct {
		text, want string
		inForce    bool
	}{
		{head + "stage = 'live'", `r.toml:3: stage: want one of`, false},
		{head + "[check]\n\ncommand = '^npm ('", "r.toml:5: check.command: not a valid regular expression: missing closing )", false},
		{head + "[check]\nadded = 'a(?!b)'", "no look-ahead", false},
		{head + "[check]\nadded = \"a\\b\"", "r.toml:4: check.added: in double quotes", false},
		{head + "[check]\nadded = ''", "r.toml:4: check.added: an empty expression", false},
		{head + "[check]\nadded = ['a']", "r.toml:4: check.added: want one regular expression", false},
		{head + "[check]\npaths = ['src/[']", `r.toml:4: check.paths: "src/[" is not a valid glob`, false},
		{head + "[check]\npaths = []\nadded = 'x'", "r.toml:4: check.paths: the list is empty", false},
		{head + "[check]\ninput = { model = '(' }", "r.toml:4: check.input: model: not a valid", false},
		{head + "[check]\nadded = 'x'\npath = ['a']", "r.toml:5: unknown key check.path; did you mean check.paths?", false},
		{head + "paths = ['a']\n[check]\nadded = 'x'", "r.toml:3: unknown key paths; did you mean check.paths?", false},
		{"directive = 'a path = b'\n[check]\npath = 'a'", "r.toml:3: unknown key check.path", false},
		{head + "[check]\npaths = ['a']\n[examples]\ndeny = [{ paths = 'a' }]", "r.toml:6: unknown key examples.deny.paths; did you mean examples.deny.path?", true},
		{head + "[examples]\ndeny = ['npm i']", `r.toml:4: examples.deny: want a list of tables`, false},
		{head + "check = 'npm'", `r.toml:3: check: want a table`, false},
		{head + "captures = ['../x']", "r.toml:3: captures: want ids", false},
		{head + "cots = 'x'", "r.toml:3: unknown key cots; did you mean cost?", true},
		{head + "owner = 'x'", "r.toml:3: unknown key owner", true},
		{"version = 99\ncheck = 5", "r.toml:1: version: 99 is newer", false},
		{head + "[check]\ncommand = 'a'\nchanged = ['b']", "r.toml:5: check.changed needs version = 2", false},
		{head + "[check]\ncommand = 'a'\n[unless]\nran = 'b'", "r.toml:5: unless needs version = 2", true},
		{head + "[check]\ncommand = 'a'\n[unless]\ncommand = 'b'", "r.toml:5: unless needs version = 2", false},
		{head + "[[check]]\ncommand = 'a'", "r.toml:3: [[check]] needs version = 2", false},
		{head + "source = 5", "r.toml:3: source needs version = 2", true},
		{head + "branch = 'x'", "r.toml:3: unknown key branch", true},
		{head2 + "branch = 'x'", "r.toml:3: unknown key branch; did you mean check.branch?", false},
		{head2 + "action = 'warn'", `r.toml:3: action: want one of ["deny" "ask"]`, false},
		{head2 + "[unless]\nran = 'a'", "r.toml:3: unless: there is no [check]", false},
		{head2 + "[check]\ncommand = 'a'\n[unless]\nrun = 'b'", "r.toml:6: unknown key unless.run; did you mean unless.ran?", false},
		{head2 + "[[check]]\ncommand = '('\n[[check]]\ncommand = 'b'", "r.toml:4: check.command: not a valid", false},
		{head2 + "[[check]]\ncommand = 'a'\n[[check]]\ncommand = '('", "r.toml:6: check.command: not a valid", false},
		{head2 + "[check]\npaths = 'a'\nop = ['edit']", `r.toml:5: check.op: want one of ["create" "modify" "delete" "commit"]`, false},
		{head2 + "[check]\nat = 'stop'\ncommand = 'a'", "r.toml:4: check.at: no tool call is made then", false},
		{head2 + "[check]\nat = 'commit'", `r.toml:4: check.at: want one of ["stop"]`, false},
		{"", "r.toml: it needs a directive", false},
		{head + strings.Repeat("#", 1<<20), "r.toml: skipped: larger than 1 MiB", false},
	} {
		r, problems := config.ParseRule("r", "r.toml", []byte(c.text))
		if len(problems) != 1 || !strings.Contains(problems[0].String(), c.want) || (r != nil) != c.inForce {
			t.Errorf("%.80q: in force %v, problems %v; want %s", c.text, r != nil, problems, c.want)
		}
	}
}

func TestAnyTextSurvivesARuleFile(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	text := rapid.Map(rapid.SliceOf(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"\"\"\"", "'''", "\nstage = \"stable\"\n", `\`, "\r\n", "\x7f"}))),
		func(parts []string) string { return "x" + strings.Join(parts[:min(len(parts), 5)], "") + "x" })
	rapid.Check(t, func(t *rapid.T) {
		example := gate.Example{Command: text.Draw(t, "command"), Input: map[string]string{text.Draw(t, "field"): "x"}}
		want := rule.Rule{
			ID: "r", Stage: rule.Candidate, Directive: text.Draw(t, "directive"), Cost: text.Draw(t, "cost"),
			Check: gate.Check{Added: `'"\\\(` + "\t"}, Deny: []gate.Example{example}, Pass: []gate.Example{example},
		}
		if rapid.Bool().Draw(t, "version 2") {
			want.Source, want.Asks = text.Draw(t, "source"), true
			want.Check.Or = []gate.Check{{At: gate.AtStop, Changed: []string{"a b"}}, {Op: []gate.Op{gate.OpDelete}, Dir: []string{"."}}}
			want.Check.Unless = []gate.Check{{Ran: "a", Branch: "b"}}
			want.Pass[0].Ran, want.Deny[0].Changed = []string{text.Draw(t, "ran")}, []string{text.Draw(t, "changed"), "b"}
		}
		if got, problems := config.ParseRule("r", "r.toml", []byte(want.TOML())); got == nil || len(problems) > 0 || got.Digest() != want.Digest() {
			t.Fatalf("%s\ngives %+v, %v", want.TOML(), got, problems)
		}
	})
}
