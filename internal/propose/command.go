package propose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"wtguard/gate"
)

// programs are names that mean a program wherever they stand. Any other has to be
// in backticks, and to look like a command or follow "run".
const programs = "npm pnpm yarn bun npx pnpx bunx deno node pip pip3 uv uvx poetry pipenv conda python python3 pytest tox black flake8 ruff " +
	"mypy jest vitest mocha eslint prettier biome tsc ts-node git gh docker podman docker-compose kubectl helm terraform tofu " +
	"cargo gofmt gofumpt goimports golangci-lint mvn gradle brew apt apt-get sudo curl wget grep rg ripgrep fd sed awk rm chmod " +
	"isort pylint pyright pdm hatch pipx nvm fnm mise asdf lerna nx webpack vite rspec rubocop psql dotnet xcodebuild swiftlint shellcheck pkill killall " +
	"flutter dart"

// plainPrograms are ordinary words too.
const plainPrograms = "make just find go cat task mix swift"

const subcommands = "install i ci add remove uninstall update upgrade run test build publish push pull commit reset rebase merge stash clean " +
	"checkout restore apply destroy delete exec compose prune lint fmt format check vet clippy typecheck dev analyze"

func isProgram(name string) bool { return among(name, programs) }

// isCommand reports whether a literal is a command by its look.
func isCommand(text string) bool {
	text = compiled(`^cd \S+ && `).ReplaceAllString(text, "")
	name, _, _ := strings.Cut(text, " ")
	return isProgram(name) || among(name, plainPrograms) ||
		is(text, `([A-Z_]+=\S+ )+\w.*|(\./|(\./)?(bin|scripts?|tools|vendor/bin|\.?venv/bin)/)[\w./-]*\w( .*)?|[\w./-]+\.sh( .*)?`) && !is(name, `.*\.(md|json|ya?ml|toml|[jt]sx?|go)`) ||
		is(text, `[a-z][\w-]+( [a-z][\w:-]*){0,3}( [-.][^(){};]*)?`) && !among(name, keywords+" import from use using export var def fn func pub extends") && name != text
}

// isCommand is stricter with what stands in quotation marks, as any phrase may.
func (l literal) isCommand() bool {
	name, _, _ := strings.Cut(l.text, " ")
	return isCommand(l.text) && (!l.prose || isProgram(name) || name == "make")
}

// deed is a command under the names that people have for it.
type deed struct {
	pattern, name, expr, deny, pass string
	everyday                        bool // nobody can mean that it is never done
}

var deeds = []deed{
	{`npm`, "npm", `npm( -\S+)* (install|i|ci|add|uninstall|remove|rm|update|run|test|start|exec)`, "npm install zod", "npm view zod", false},
	{`npm (install|i)`, "npm install", `npm( -\S+)* (install|i|ci|add)`, "npm i zod", "npm view zod", false},
	{`pip3?`, "pip", `(pip3?|python3? -m pip)`, "python -m pip install httpx", "pipx list", false},
	{`pip3? install`, "pip install", `(pip3?|python3? -m pip) install`, "python -m pip install httpx", "pip list", false},
	{`force-push( to branch)?|git push (--force|-f)`, "git push --force", `git push( .*)? (--force|-f)`, "git push -f origin cart", "git push --force-with-lease", false},
	{`git add (\.|-A|--all)`, "git add .", `git add( .*)? (\.|-A|--all)`, "git add -A", "git add ./cart.go", false},
	{`git clean -[fd]+`, "git clean -f", `git clean( .*)? -\w*f\w*`, "git clean -fd", "git clean -n", false},
	{`git stash`, "git stash", `git stash($| (push|save|pop|apply|drop|clear|-\S+))`, "git stash", "git stash list", false},
	{`rm -(rf|fr)`, "rm -rf", `rm( .*)? -(rf|fr)`, "rm -rf build", "rm -r build", false},
	{
		`(git )?((commit|push) (with )?)?--no-verify|(skip|bypass|skipping|bypassing|disable) (git |pre-commit |commit )*hooks?( (with|via|=) .*)?`, "--no-verify",
		`git (commit( .*)? -n|(commit|push)( .*)? --no-verify)`, "git commit --no-verify -m x", "git commit -m x", false,
	},
	{`amend(ing)?( commit)?|(git commit )?--amend`, "git commit --amend", `git commit( .*)? --amend`, "git commit --amend", "git commit -m x", false},
	{`(dev|development) servers?`, "the dev server", `(` + scriptRunners + `)( run)? dev`, "npm run dev", "npm run build", false},
	{`cd( into folder)?`, "cd", `cd`, "cd web", "ls web", false},
	{`destructive git( operations)?`, "git reset --hard", `git (reset( .*)? --hard|clean( .*)? -\w*f\w*|push( .*)? (--force|-f)|branch -D|(checkout|restore)( --)? \.)`, "git reset --hard", "git reset", false},
	{`delete file`, "rm", `(git )?rm`, "rm cart.go", "ls", true},
	{`(git )?pull`, "git pull", `git pull`, "git pull", "git fetch", true},
	{`create (new )?branch(es)?`, "git switch -c", newBranch, "git switch -c cart", "git branch", true},
	{`(switch|edit) branch(es)?`, "git switch", `git (switch|checkout( -b)? [\w/-]+$)`, "git switch cart", "git checkout -- cart.go", true},
	{`rebas(e|ing)`, "git rebase", `git rebase`, "git rebase main", "git merge main", true},
	{`push tags?`, "git push --tags", `git push( .*)? --(follow-)?tags`, "git push --tags", "git push", false},
	{`(automatically |create |make )*(git |auto-)?commit( code| edit| work| anything| automatically| to git)*`, "git commit", `git commit`, "git commit -m x", "git status", true},
	{`(automatically )?(git )?push( code| edit| commit| anything| automatically| branches| to (remote|origin|github)( project)?)*`, "git push", `git push`, "git push origin cart", "git fetch", true},
	{`(create|submit|make) draft pr`, "gh pr create --draft", `gh pr create( .*)? (--draft|-d)`, "gh pr create --draft", "gh pr create", true},
	{`((create|submit|make) )?pr`, "gh pr create", `gh pr create`, "gh pr create --fill", "gh pr view", true},
	{`merg(e|ing)(( own)? pr)?`, "gh pr merge", `gh pr merge`, "gh pr merge 12", "gh pr view 12", true},
	{`(create )?(git )?tags?|create releases?`, "git tag", `(git tag( -[asf]+)* [^-\s]\S*|gh release create)`, "git tag v1", "git tag -l", true},
	{`publish(ing)?( packages?)?( to \w+)?`, "publish", `(npm|pnpm|yarn|bun|cargo|uv|poetry) publish`, "npm publish", "npm pack", true},
	{
		`(add|install|installing) (new |external |third-party |production |runtime |npm |additional )*(dependenc(y|ies)|deps|packages?|libraries)|new dependencies`, "add a dependency",
		`((npm|pnpm|yarn|bun) (install|i|add)|(uv|poetry|cargo|bundle) add|go get|composer require)( -\S+)* [^-\s]\S*`, "npm install zod", "npm install", true,
	},
}

// environments run a program as a project wants it run.
const environments = `(uv|poetry|pipenv|pdm|hatch|pixi|conda) run|uvx|bundle exec|(mise|pnpm|npm|yarn) exec`

func forCommands(s statement, groups []string) []Rule {
	if groups[2] != "" {
		groups[1] = rewrite(groups[1], `work|develop|make edit`, "commit")
	}
	found := s.deeds(groups[1])
	branches := slices.DeleteFunc(strings.Fields(s.spelled(groups[2])), func(word string) bool { return word == "or" || !is(word, `[\w/-]+`) })
	if len(found) == 0 || !s.standing && groups[2]+groups[3] != "" || len(s.files.names) > 0 && s.place.Folder == "" {
		return nil
	}
	if len(branches) > 0 {
		return onBranches(found, branches)
	}
	var names, exprs []string
	var r Rule
	for _, d := range found {
		if d.everyday && (!s.standing || s.noun && !s.asks) {
			return nil
		}
		names, exprs, r.Asks = append(names, d.name), append(exprs, d.expr), r.Asks || d.everyday
		r.Deny = append(r.Deny, gate.Example{Command: d.deny})
	}
	r.ID, r.Directive = "no "+names[0], "Never run `"+strings.Join(names, "` or `")+"`."
	r.Check.Command = commandExpr(exprs...)
	r.Pass = []gate.Example{{Command: "echo " + gate.Quote(names[0])}}
	if pass := (gate.Example{Command: found[0].pass}); pass.Command != "" && !r.Check.Hits(pass) {
		r.Pass = append(r.Pass, pass)
	}
	if good := s.wantedCommand(); good != "" {
		program, _, _ := strings.Cut(good, " ")
		if !strings.HasPrefix(names[0]+" ", program+" ") {
			r.ID, r.Directive = "use "+program, "Use "+good+", not "+strings.Join(names, " or ")+"."
		}
		if r.Check.Hits(gate.Example{Command: good}) {
			r.Check.Unless = []gate.Check{{Command: commandExpr(spelling(good))}}
		}
		r.Pass = append(r.Pass, gate.Example{Command: good})
	}
	if is(names[0], `(python3?|pytest|ruff|mypy|black|rspec|rubocop|rake|rails)( .*)?`) && is(s.place.Text, `(?is).*\b(directly|bare|raw|plain|system|global|uv|poetry|bundle|venv)\b.*`) {
		// A command is matched without its folder, so that has to be found in the line.
		r.Check.Unless = []gate.Check{{Command: commandExpr(environments)}, {Input: map[string]string{"command": `venv/bin/`}}}
	}
	s.limitCommand(&r, groups[3] != "")
	return []Rule{r}
}

// limitCommand holds a command's check to the folder or the files of its place.
func (s statement) limitCommand(r *Rule, atRoot bool) {
	var dir string
	var changed []string
	switch {
	case atRoot:
		r.Check.Dir, r.Directive = []string{"."}, strings.TrimSuffix(r.Directive, ".")+" in the root."
	case len(s.place.Globs) > 0:
		r.Check.Changed, changed = s.place.Globs, []string{examplePath(s.place.Globs[0])}
	case s.place.Folder != "":
		r.Check.Dir, dir = []string{s.place.Folder}, s.place.Folder
	}
	for _, examples := range [][]gate.Example{r.Deny, r.Pass} {
		for i := range examples {
			examples[i].Dir, examples[i].Changed = dir, changed
		}
	}
}

// deeds returns the commands that a list forbids.
func (s statement) deeds(list string) (found []deed) {
	afterRun := has(list, "run")
	if strings.Count(list, " = ") > 1 { // each item has its own example
		list = compiled(`(^|or |and |, )[a-z ]+ = `).ReplaceAllString(list, "${1}run ")
	}
	if groups := parts(list, `(?:[\w-]+ ){0,5}= (.+)`); groups != nil && (is(list, `(run|use) = .*`) || has(list, "commands?|operations?|flags?|managers?|servers?")) {
		list = groups[1]
	}
	list, _, _ = strings.Cut(list, " = ")
	for at, item := range items(list) {
		item = rewrite(item, `use|run|start|call|suggest|do|bare|system|traditional|commands?|flag|option|script`, "")
		text := strings.TrimSpace(compiled(` ?(<[^>]*>|…|\[.*\]).*`).ReplaceAllString(s.spelled(item), ""))
		i := slices.IndexFunc(deeds, func(d deed) bool { return is(text, d.pattern) })
		switch {
		case is(item, lit) && is(text, `[a-z]+(:[a-z-]+)+`) && !s.narrow && !is(text, `node:.*`): // a task's name
			found = append(found, deed{name: text, expr: `(` + taskRunners + `)( \S+)* ` + text, deny: "npm run " + text})
		case is(item, lit) && is(text, `[a-z]+`) && !isCommand(text) && !afterRun && text != "cd":
		case i >= 0 && (!s.narrow || among(text, "npm pip")) && (!s.contrast || !deeds[i].everyday) && (!is(text, "pr|tags?") || len(found) > 0):
			if !slices.Contains(found, deeds[i]) {
				found = append(found, deeds[i])
			}
		case (is(item, scriptRunners) || is(item, lit) && (s.literalsIn(item)[0].isCommand() || afterRun && is(text, `[a-z][\w-]*`))) && (at == 0 || len(found) > 0 || has(list, "use|run|start")) && (!s.narrow || among(text, "yarn pnpm bun")):
			if strings.ContainsAny(text, "|;&<>$`\"'") || among(text, "git gh cd") || !s.standing && among(text, "python node") {
				return nil // a line of shell, or too much of the work to mean all of it
			}
			found = append(found, deed{name: text, expr: spelling(text), deny: text})
		case !isAside(item):
			return nil
		}
	}
	return found
}

// wantedCommand returns the command that the text asks for, if any.
func (s statement) wantedCommand() string {
	for _, clause := range clauses(s.wanted) {
		for _, l := range s.literalsIn(clause) {
			if l.isCommand() && !strings.ContainsAny(l.text, "|;&<>$`\"'") && (has(clause, "use|uses|prefer|run|with|on") || is(clause, lit)) {
				return l.text
			}
		}
	}
	return ""
}

// spelling returns an expression for a command as the shell reader gives it: without
// the program's folder, and with its options anywhere behind the subcommand.
func spelling(command string) string {
	words := slices.DeleteFunc(strings.Fields(command), func(word string) bool { return is(word, `[A-Z_]+=.*`) })
	if len(words) == 0 {
		return regexp.QuoteMeta(command)
	}
	words[0] = path.Base(words[0])
	expr := strings.NewReplacer(" -", "( .*)? -", `\*`, `\S*`).Replace(regexp.QuoteMeta(strings.Join(words, " ")))
	// `bun test` is not `bun run test`.
	if groups := parts(expr, `(npm|pnpm|yarn|mise) (?:run )?([a-z].*)`); groups != nil && groups[2] != "run" && (groups[1] != "npm" || is(groups[2], "test|start")) {
		return groups[1] + "( run)? " + groups[2]
	}
	if words[0] == "python" {
		return "python3?" + strings.TrimPrefix(expr, "python")
	}
	return expr
}

// commandExpr returns an expression for commands that start in one of the given ways.
func commandExpr(starts ...string) string {
	expr := strings.Join(starts, "|")
	if len(starts) > 1 || expr == environments {
		expr = "(" + expr + ")"
	}
	return "^" + expr + "( |$)"
}
