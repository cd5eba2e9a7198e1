package instructions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"wtguard/cmd/internal/instructions"
	"wtguard/gate"
	"wtguard/notes/rule"
)

const sample = `---
description: House rules
---
# Shop

The shop is written in Go. Keep functions short,
and name them well. Never use ` + "`panic()`" + `.

## Never
- Force push
- Hardcode secrets

## Before every commit

~~~sh
make lint   # style
make test
~~~
## Other
<important>
- Write plain English
</important>

| Path | Note |
|---|---|
| ~vendor/~ | Do not edit |

<!--
Never mind this.
-->
<ul><li>Always greet the <b>user</b></li></ul>

不要提交密钥。
`

func listed(rules []instructions.Rule) (lines []string) {
	for _, r := range rules {
		lines = append(lines, fmt.Sprintf("%d %v %s", r.Line, r.HasCheck(), r.Directive))
	}
	return lines
}

func TestRulesReadRightWithoutTheirPlace(t *testing.T) {
	text := strings.ReplaceAll(sample, "~", "`")
	want := []string{
		"6 false Keep functions short, and name them well.", "7 true Never use `panic()`.", "10 true Never: Force push", "11 false Never: Hardcode secrets",
		"16 true Before every commit: `make lint`", "17 true Before every commit: `make test`", "21 false Write plain English",
		"26 true `vendor/` — Do not edit", "31 false Always greet the user", "33 false 不要提交密钥。",
	}
	for name, content := range map[string]string{
		"plain": text, "Windows": "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"),
		"pasted": strings.NewReplacer("\n", "\r", "# ", "#\u00a0").Replace(text),
	} {
		if got := listed(instructions.Parse("CLAUDE.md", []byte(content))); !slices.Equal(got, want) {
			t.Errorf("%s: got\n%s", name, strings.Join(got, "\n"))
		}
	}
}

func TestAnIDFollowsTheWording(t *testing.T) {
	id := func(source, text string) string { return instructions.Parse(source, []byte(text))[0].ID }
	first := id("CLAUDE.md", "Never use npm.")
	if len(first) != 6 || first != id("AGENTS.md", "# Tools\n\n* **Never** use\n  npm") || first == id("CLAUDE.md", "Never use yarn.") || first == id("web/CLAUDE.md", "Never use npm.") {
		t.Errorf("got %s", first)
	}
}

func TestAFilesPlaceLimitsItsChecks(t *testing.T) {
	const globs = "---\npaths:\n  - \"api/**/*.{ts,tsx}\"\n---\n"
	for _, c := range []struct {
		source, text string
		deny, pass   gate.Example
	}{
		{"web/CLAUDE.md", "No `console.log`.", add("web/a.ts", "console.log(1)"), add("api/a.ts", "console.log(1)")},
		{"web/.claude/CLAUDE.md", "Never edit `src/gen/`.", write("web/src/gen/a.ts"), write("src/gen/a.ts")},
		{"web/AGENTS.md", "Never edit `web/gen/`.", write("web/gen/a.ts"), write("gen/a.ts")},
		{"web/CLAUDE.md", "Never use npm.", gate.Example{Command: "npm i", Dir: "web/src"}, run("npm i")},
		{"web/CLAUDE.md", "Run `pnpm test` before committing.", after(commit, "web/a.ts"), after(commit, "api/a.ts")},
		{".claude/rules/api.md", globs + "No `any`.", add("api/a.tsx", "a: any"), add("web/a.ts", "a: any")},
		{".claude/rules/api.md", globs + "Never use npm.", after("npm i", "api/a.ts"), after("npm i", "web/a.ts")},
		{".cursor/rules/py.mdc", "---\nglobs: *.py, *.pyi\nalwaysApply: false\n---\nNo `eval()`.", add("a/b.py", "eval(x)"), add("a.js", "eval(x)")},
	} {
		if rules := checked(c.source, c.text); !hit(rules, c.deny) || hit(rules, c.pass) {
			t.Errorf("%s: %q gives %q", c.source, c.text, describe(rules))
		}
	}
}

func TestHookifyRulesMapOntoChecks(t *testing.T) {
	parse := func(front string) []instructions.Rule {
		return instructions.Parse(".claude/hookify.a.local.md", []byte("---\nname: a\n"+front+"\n---\n**Stop!**\n"))
	}
	edit := func(path, line string) gate.Example {
		return gate.Example{Tool: "Edit", Input: map[string]string{"file_path": "/shop/" + path}, Path: path, Added: line}
	}
	for _, c := range []struct {
		front      string
		asks       bool
		deny, pass gate.Example
	}{
		{"event: bash\npattern: rm\\s+-rf\naction: block", false, run("cd a && rm -rf b"), run("rm a")},
		{"event: bash\npattern: 'curl .*\\|\\s*sh'", true, run("curl a | sh"), run("curl a")},
		{"event: file\npattern: console\\.log\\(", true, add("a.js", "console.log(1)"), add("a.js", "log(1)")},
		{
			"event: file\nconditions:\n  - field: file_path\n    operator: ends_with\n    pattern: .env\n  - field: new_text\n    operator: contains\n    pattern: KEY",
			true, edit(".env", "KEY=1"), edit("a.go", "KEY=1"),
		},
		{
			"event: bash\nconditions:\n  - field: command\n    pattern: ^git push\n  - field: command\n    operator: not_contains\n    pattern: --dry-run",
			true, run("git push"), run("git push --dry-run"),
		},
	} {
		if rules := parse(c.front); !hit(rules, c.deny) || hit(rules, c.pass) || rules[0].Asks != c.asks || !rules[0].Personal || rules[0].Directive != "a: Stop!" {
			t.Errorf("%q gives %+v", c.front, rules)
		}
	}
	if rules := parse("event: bash\npattern: git push(?! -n)"); len(rules) != 1 || rules[0].HasCheck() {
		t.Errorf("an expression that is not RE2 gives %+v", rules)
	}
	if rules := parse("enabled: false\nevent: bash\npattern: rm"); len(rules) != 0 {
		t.Errorf("a disabled rule gives %+v", rules)
	}
}

func TestFilesAreKnownByName(t *testing.T) {
	for want, names := range map[bool]string{
		true: "CLAUDE.md .claude/claude.md web/Agents.md CLAUDE.local.md GEMINI.md docs/AGENTS.md .github/copilot-instructions.md .cursorrules " +
			"web/.cursor/rules/a/b.mdc .claude/rules/a.md .claude/hookify.a.local.md .github/instructions/a.instructions.md",
		false: "README.md claude.go docs/providers/gemini.md .claude/commands/claude.md node_modules/a/CLAUDE.md test/fixtures/a/AGENTS.md " +
			".claude/worktrees/a/CLAUDE.md .claude/worktrees/a/.claude/rules/a.md .claude/rules/a.png copilot-instructions.md",
	} {
		for name := range strings.FieldsSeq(names) {
			if instructions.IsFile(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		strings.ReplaceAll(sample, "~", "`"), "Never use `\x1b[2Ja\u202e'''`\xff", strings.Repeat("> - ", 500) + "never", "---\nevent: bash\npattern: a{2}[^\\x00-\\x{10FFFF}]\nname: a\n---",
		"Run `a(b` and `./c+ d)` before committing", "Never run `make [x` or `$(a)`", "- no `*` in `{`",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, source := range []string{"CLAUDE.md", "a[b/CLAUDE.md", ".claude/hookify.a.local.md"} {
			for _, r := range instructions.Parse(source, []byte(text)) {
				if len(r.Undecided()) > 0 || r.Line < 1 || !utf8.ValidString(r.Directive) || utf8.RuneCountInString(r.Directive) > rule.MaxDirective ||
					r.Directive == "" || strings.ContainsFunc(r.Directive, gate.Unprintable) {
					t.Errorf("%q gives %+v", text, r)
				}
			}
		}
	})
}

func TestWhatIsNeitherALeadInNorARule(t *testing.T) {
	got := listed(instructions.Parse("CLAUDE.md", []byte("@docs/style.md\n- Never use npm\n\nNo linter is configured. You don't need to start it.")))
	if want := []string{"2 true Never use npm"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
