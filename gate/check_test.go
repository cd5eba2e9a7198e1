package gate

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestOnlyAddedLinesCount(t *testing.T) {
	for _, c := range []struct{ name, expr, before, after, want string }{
		{"new file", `print\(`, "", "a\nprint(1)\n", "[2]"},
		{"was there", `print\(`, "print(1)\na\n", "print(1)\nb\n", "[]"},
		{"moved", `print\(`, "print(1)\na\nb\n", "a\nb\nprint(1)\n", "[]"},
		{"indented anew", `print\(`, "print(1)\n", "if a:\n    print(1)\n", "[]"},
		{"doubled", `print\(`, "print(1)\na\n", "print(1)\na\nprint(1)\n", "[3]"},
		{"changed", `print\(`, "print(1)\n", "print(2)\n", "[1]"},
		{"part of a line", `print\(`, "a\nlog(1)\nb\n", "a\nprint(1)\nb\n", "[2]"},
		{"line ends", `print\(1\)$`, "\ufeffprint(1)\r\na", "print(1)\na\n", "[]"},
		{"no final newline", `print\(`, "a\nprint(1)", "a\nprint(1)\nb\n", "[]"},
		{"gains a tab", `^\t`, "  a\n", "\ta\n", "[1]"},
		{"gains a space", ` $`, "a\n", "a \r\n", "[1]"},
	} {
		subject := &Subject{Path: "a.py", Change: NewChange(func() (string, string) { return c.before, c.after })}
		hits, _ := NewRules(Rule{Check: Check{Added: c.expr}}).Match(subject, 0)
		var lines []int
		for _, hit := range hits {
			lines = append(lines, hit.Line)
		}
		if fmt.Sprint(lines) != c.want {
			t.Errorf("%s: lines %v, want %s", c.name, lines, c.want)
		}
	}
}

func TestEveryKeyMustMatch(t *testing.T) {
	npm, model := Check{Command: `^npm i`}, Check{Tool: "Agent", Input: map[string]string{"model": "^haiku$"}}
	prints := Check{Paths: []string{"src/**/*.py", "!src/cli/"}, Added: `print\(`}
	for _, c := range []struct {
		check   Check
		example Example
		want    bool
	}{
		{npm, Example{Command: `A=npm; (cd x && env B=1 sh -c "$A i")`}, true},
		{npm, Example{Command: "echo $(/usr/bin/npm i)"}, true},
		{npm, Example{Command: "cat <<E\nnpm i\nE\n# npm i\necho 'npm i'; pnpm i"}, false},
		{Check{Command: `^git push`}, Example{Command: "git -C x -c a=b push"}, true},
		{model, Example{Tool: "Agent", Input: map[string]string{"model": "haiku"}}, true},
		{model, Example{Tool: "Agent"}, false},
		{model, Example{Tool: "AgentOutput", Input: map[string]string{"model": "haiku"}}, false},
		{Check{Tool: "Edit|EditAll"}, Example{Tool: "EditAll"}, true},
		{prints, Example{Path: "src/a/b.py", Added: "print(1)"}, true},
		{prints, Example{Path: "src/cli/b.py", Added: "print(1)"}, false},
		{prints, Example{Path: "src/a.py"}, false},
		{prints, Example{Command: "cat >> src/a.py <<E\nprint(1)\nE"}, true},
		{prints, Example{Command: "echo 'print(1)' > notes.txt"}, false},
		{Check{Added: "x"}, Example{Path: ".wtguard/rules/a.toml", Added: "x"}, false},
		{Check{Paths: []string{"gen"}}, Example{Command: "echo x | tee gen/a.go"}, true},
		{Check{Paths: []string{"gen"}}, Example{Command: "rm -rf gen; mkdir gen; cat gen/a.go"}, false},
		{Check{Paths: []string{"package.json"}}, Example{Command: "pnpm add zod"}, false},
		{Check{Paths: []string{"gen"}, Tool: "Edit|Write"}, Example{Command: "codegen > gen/a.go"}, false},
		{Check{Message: `(?i)^wip`}, Example{Command: "git commit -m \"$(cat <<'E'\nWIP\nE\n)\""}, true},
		{Check{Message: `(?i)^wip`}, Example{Command: "git commit -m Cart -m wip"}, false},
		{Check{}, Example{Command: "ls"}, false},
	} {
		if got := c.check.Hits(c.example); got != c.want {
			t.Errorf("%+v on %+v: %v", c.check, c.example, got)
		}
	}
}

func TestThePrefilterHidesNoMatch(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	pieces := []string{"a", "B", "ab", "K", "ſ", "İ", " ", `\t`, `\(`, "|", "|", "(", ")", "(?:a|bc)", "(x|)", "?", "*", "+", "{0,2}", "{2}", "^", "$", `\b`, ".", "[ab]", "(?i)"}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			expr := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 7).Draw(t, "expr"), "")
			re, err := regexp.Compile(expr)
			if err != nil {
				continue
			}
			filter := regexpPrefilter(expr)
			for _, text := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("aabbBAcxkKKsSſİi (\t")), 0, 6, -1), 20, 20).Draw(t, "texts") {
				if re.MatchString(text) && !filter.in(fold(text)) || strings.ContainsAny(string(filter), "\t\n") {
					t.Fatalf("%q matches %q, but the filter is %q", expr, text, filter)
				}
			}
		}
	})
	globs := []string{"a", "B", "/", "/", "**", "*", "?", "{a,b/c}", "[ab]", ".c", "./", "!"}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			glob := []string{strings.Join(rapid.SliceOfN(rapid.SampledFrom(globs), 1, 5).Draw(t, "glob"), "")}
			for _, path := range []string{"a", "B", "a/B", "a/a.c", "b/c", "B/a/B.c", "aB"} {
				if pathsCover(glob, path) && !globPrefilter(glob).in(fold(path)) {
					t.Fatalf("%q covers %q, but the filter is %q", glob, path, globPrefilter(glob))
				}
			}
		}
	})
}

func TestAPassingCallDecodesNoRule(t *testing.T) {
	rules := RulesFromTable(NewRules(
		Rule{Check: Check{Command: `^git (push|pull) .*--force`}}, Rule{Check: Check{Command: `(?i)^npm (install|i|ci)\b`}},
		Rule{Check: Check{Paths: []string{"src/**/*.go"}, Added: `\bfmt\.Print(f|ln)?\(`}}, Rule{Check: Check{Paths: []string{"src/gen/**"}}},
		Rule{Check: Check{Tool: "Agent"}}, Rule{Check: Check{Message: "wip"}}, Rule{Directive: "prose"},
	).Table())
	change := NewChange(func() (string, string) { return "fmt.Println()\n", "fmt.Println()\nreturn nil\n" })
	for _, subject := range []Subject{{Tool: "Bash", Command: "git status"}, {Tool: "Edit", Path: "src/app.go", Change: change}} {
		if hits, applied := rules.Match(&subject, 0); len(hits) > 0 || !applied || len(rules.loaded) > 0 {
			t.Errorf("%+v: %d hits, %d rules decoded", subject, len(hits), len(rules.loaded))
		}
	}
	if !slices.ContainsFunc(rules.All(), func(r Rule) bool { return r.Directive == "prose" }) {
		t.Error("a rule without a check is lost")
	}
}
