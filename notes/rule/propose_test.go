package rule_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wtguard/fixtures"
	"wtguard/gate"
	"wtguard/notes/rule"
)

func run(command string) gate.Example    { return gate.Example{Command: command} }
func write(path string) gate.Example     { return gate.Example{Path: path} }
func add(path, line string) gate.Example { return gate.Example{Path: path, Added: line} }
func commit(message string) gate.Example { return gate.Example{Message: message} }
func subagent(model string) gate.Example {
	return gate.Example{Tool: "Agent", Input: map[string]string{"model": model}}
}

func TestProposedChecksHitTheMistakeAndNotItsNeighbour(t *testing.T) {
	for _, c := range []struct {
		deny, pass gate.Example
		texts      []string
	}{
		{run("cd web && npm install zod"), run("pnpm install && echo npm install"), []string{
			"use pnpm, not npm", "No, use pnpm, not npm.", "Install packages with pnpm, never npm.", "Use pnpm instead of npm",
			"don't use npm, use pnpm", "no use pnpm not npm", "You used npm again. We use pnpm here.", "stop using npm",
			"prefer pnpm over npm", "never run `npm install`", "npm is not allowed here", "don't use npm use pnpm",
			"I told you: pnpm, not npm!", "why do you keep using npm?", "Nimm pnpm statt npm", "we don't use npm in this repo",
			"use `pnpm` rather than `npm`", "Instead of npm, use pnpm", "You used npm instead of pnpm again",
			"why are you using npm instead of pnpm?", "you should be using pnpm instead of npm", "this repo doesn't use npm",
			"From now on use pnpm, not npm", "from now on don't use npm",
		}},
		{run("yarn add zod"), run("npm i zod"), []string{"use npm, not yarn"}},
		{run("python3 -m pip install httpx"), run("uv pip install httpx"), []string{"use uv, not pip", "never pip install, use uv add"}},
		{run("grep -r x ."), run("git grep x"), []string{"use rg instead of grep"}},
		{run("make test"), run("just test"), []string{"use just, not make"}},
		{run("git -C web push origin x -f"), run("git push --force-with-lease"), []string{"never force push", "don't force-push", "never run git push --force"}},
		{run("git reset -q --hard HEAD"), run("git reset HEAD"), []string{"never use git reset --hard", "don't run `git reset --hard`"}},
		{run("sudo terraform apply"), run("terraform plan"), []string{"never run terraform apply"}},
		{write("src/generated/api.ts"), write("src/generator.ts"), []string{
			"never edit generated files", "Don't touch the generated code!", "generated files must not be edited by hand",
			"you edited a generated file again", "Generierte Dateien nicht bearbeiten",
		}},
		{write("api/user.pb.go"), write("api/user.proto"), []string{"never edit generated files"}},
		{write("src/gen/a/b.ts"), write("src/general.ts"), []string{
			"never edit src/gen/", "don't modify anything under src/gen", "do not edit generated files in `src/gen/`", "Never edit src/gen/**.",
		}},
		{write("web/package-lock.json"), write("web/package.json"), []string{"never edit package-lock.json by hand", "don't edit lock files"}},
		{write("db/migrations/1.sql"), write("db/schema.sql"), []string{"never change the migrations folder"}},
		{write("Makefile"), write("Makefile.local"), []string{"never edit the Makefile", "you can't edit Makefile"}},
		{write(".env"), write(".env.example"), []string{"Never edit .env"}},
		{add("src/a.py", "    print(x)"), add("src/a.py", "blueprint(x)"), []string{
			"no `print(` added to Python", "no print( added to Python", "don't use print() in python, use logging", "stop adding print statements",
			"use the logger, not print()", "No print statements in Python files",
		}},
		{add("a.py", "print(x)"), add("README.md", "print(x)"), []string{"no print( in Python"}},
		{add("src/a.py", "print(x)"), add("scripts/a.py", "print(x)"), []string{"no print() in src/"}},
		{add("a.tsx", "console.log(x)"), add("a.tsx", "console.error(x)"), []string{"no console.log", "never leave console.log() in the code"}},
		{add("a.ts", "x as any;"), add("a.ts", "// note: any of them"), []string{"don't use `any` in TypeScript"}},
		{add("a.go", "panic(err)"), add("a.go", "noPanic(err)"), []string{"never call panic() in Go code"}},
		{subagent("haiku"), subagent("sonnet"), []string{
			"Sonnet, not Haiku, for subagents", "use sonnet for subagents, never haiku", "don't use Haiku for sub-agents",
		}},
		{subagent("opus"), subagent("haiku"), []string{"Use haiku instead of opus for agents"}},
		{commit("WIP"), commit("Wipe the cache"), []string{`no "wip" commit messages`, "no wip commits", "Never commit with WIP as the message"}},
		{run(`git commit -m "wip: cart"`), run("git commit -m 'Add a cart' && echo wip"), []string{"stop making wip commits"}},
		{commit("x\n\nCo-authored-by: A"), commit("x"), []string{"don't add Co-Authored-By to commits"}},
		{run("rm -rf build"), run("git rm -rf build"), []string{"use `git rm`, never `rm -rf`"}},
		{
			gate.Example{Command: "git commit -m x", Changed: []string{"a.go"}}, gate.Example{Command: "git commit -m x", Changed: []string{"a.go"}, Ran: []string{"make test"}},
			[]string{"run `make test` before committing", "No, always run make test before you commit."},
		},
		{add("a.ts", `import { a } from "@scope/a"`), add("a.ts", `import a from "@other/a"`), []string{"Never import `@scope/*`"}},
		{commit("fix"), commit("fix the total"), []string{`no "fix" commit messages`}},
	} {
		for _, text := range c.texts {
			r := rule.Propose(text)
			if !r.Check.Hits(c.deny) || r.Check.Hits(c.pass) || len(r.Undecided()) > 0 || rule.CheckID(r.ID) != nil {
				t.Errorf("%q gives %s %q, which should hit %s and not %s", text, r.ID, rule.FormatCheck(r.Check), rule.FormatExample(c.deny), rule.FormatExample(c.pass))
			}
		}
	}
}

func TestWordingThatAllowsNoCheckStaysProse(t *testing.T) {
	for _, text := range []string{
		"Commit messages explain why", "use pnpm", "use tabs, not spaces", "use composition, not inheritance", "don't forget to run npm test",
		"never commit without running pytest", "don't run npm install unless I ask", "don't change the port in config.yml",
		"don't change the docker setup", "don't print the token", "don't remove the print() calls", "never edit code you don't understand",
		"don't make it so complicated", "don't use git for that", "no, I meant the other file", "never force push to main",
		"I told you to use pnpm again", "don't just guess, find the cause", "don't go on",
		// Reports, and complaints that ask for the very thing that they name.
		"you didn't run pytest again", "you never run pytest", "why not use pnpm?", "why don't you run pytest", "you used npm, not pnpm",
		"you did not use pnpm", "you're not using pnpm", "I can't run docker here", "I did not change package.json", "it doesn't use npm",
		"Use `git rm` instead of `rm` for tracked files", "Don't push directly to `main`", "we must not git commit the plan docs",
		// For a while, or in one place.
		"don't edit main.go yet", "don't touch README.md for now", "do not git commit yet", "don't use npm for this",
		"this time don't run pytest", "don't run npm install in the root", "don't use rm -rf on my home folder",
		"never commit the TODO file", "the cache is not cleared in reset()", `the commit message says "a" not "b"`, "", `"`, "'' `` ( .", "日本語で答えて",
	} {
		if r := rule.Propose(text); r.HasCheck() || rule.CheckID(r.ID) != nil {
			t.Errorf("%q gives %s %q", text, r.ID, rule.FormatCheck(r.Check))
		}
	}
}

func TestAPatternGetsWhatMostOfItsCapturesSay(t *testing.T) {
	r := rule.Propose("ugh, the package manager again", "stop running npm install, this repo is on pnpm", "No, use pnpm, not npm.", "stop using npm")
	if r.ID != "use-pnpm" || r.Directive != "Use pnpm, not npm." {
		t.Errorf("got %s: %s", r.ID, r.Directive)
	}
	if r := rule.Propose("No, please keep the summary short."); r.Directive != "Keep the summary short." {
		t.Errorf("got %s", r.Directive)
	}
}

func TestThePlainestCaptureWordsARuleWithoutACheck(t *testing.T) {
	texts := []string{"that message says nothing", "No, commit messages must explain why.", "Again, it doesn't explain why. Don't do that."}
	if got := rule.Plainest(texts); got != 1 {
		t.Errorf("got %q", texts[got])
	}
}

func FuzzPropose(f *testing.F) {
	for _, seed := range []string{"never edit `a/*.b`", "no 'x(' in code", "don't run \"a -b\"", `no "\" commit messages`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := rule.Propose(text)
		if rule.CheckID(r.ID) != nil || len(r.Undecided()) > 0 || strings.Contains(r.Directive, "\x00") && !strings.Contains(text, "\x00") {
			t.Errorf("%q gives %+v", text, r)
		}
	})
}

func TestPublicPromptsGetNoWrongCheck(t *testing.T) {
	for line := range bytes.Lines(fixtures.PublicData(t, "corrections/prompts.jsonl")) {
		text := gjson.GetBytes(line, "text").Str
		if text == "" {
			t.Fatalf("no text in %s", line)
		}
		// One of them asks for something that can be checked: a term kept out of commit messages.
		if r := rule.Propose(text); r.HasCheck() && r.Check.Message == "" {
			t.Errorf("%q gives %q", text, rule.FormatCheck(r.Check))
		}
	}
}
