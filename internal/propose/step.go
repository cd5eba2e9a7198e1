package propose

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// step is a command that is required, in all its spellings.
type step struct {
	name, example string
	starts        []string // expressions for the commands that count as it
	extensions    string   // of the files that it is about, if its program tells
	folder        string   // that it is run in
}

// job is a kind of check that a project runs, under its usual task. It is known by the
// words for it, by the names of tasks that do it, and by the tools that such tasks call.
type job struct{ task, words, tasks, tools string }

var jobs = []job{
	{"test", `test|specs`, `tests?`, `pytest|unittest|vitest|jest|rspec|phpunit|ctest|(go|cargo|bun|deno|mix|dotnet|swift|flutter|dart|rails|artisan|manage\.py) test|cargo nextest`},
	{"lint", `lint|lints|linters?|linting|clippy`, `lint`, `golangci-lint|eslint|oxlint|biome (check|lint|ci)|ruff check|flake8|cargo clippy|rubocop|swiftlint`},
	{"format", `format|formatters?|formatting|fmt`, `(fmt|format)`, `gofmt|gofumpt|goimports|(go|cargo|deno) fmt|rustfmt|prettier|biome (check|format)|ruff format|black`},
	{"build", `build`, `build`, `(go|cargo|swift|dotnet|next|vite) build`},
	{"typecheck", `type-?check(s|ing|er)?|type check(s|ing|er)?`, `(type-?check|check[:-]types|types)`, `tsc|vue-tsc|mypy|pyright|cargo (check|clippy|build|test)`},
}

const (
	scriptRunners = `npm|pnpm|yarn|bun|turbo`
	taskRunners   = scriptRunners + `|make|just|task|mise|rake|composer|nx|poe|gradlew?|mvnw?`
)

// ways returns expressions for the commands that do the job, alone or with all others.
func (j job) ways() []string {
	return []string{`(` + taskRunners + `)( \S+)* (` + j.tasks + `([:_-]\S+)?|verify|validate|check[:-]all|pre-?commit)`, j.tools}
}

// ran returns the expression for the step, also in a container or behind an interpreter.
func (st step) ran() string {
	return `^((docker\S*( \S+)*|(bash|sh|python3?|node|tsx|bun|php)( -\S+| run)*) (\S*/)?)?` + commandExpr(st.starts...)[1:]
}

// steps returns what a sentence, without its words for when, requires to be run.
// One that had such words needs no verb.
func (s statement) steps(sentence string, timed bool) (steps []step) {
	// What a command is good for says nothing about whether to run it.
	sentence = rewrite(sentence, `(?:to (?:verify|check|catch|confirm|validate|make|format|fix|see|maintain|regenerate|update|generate)|and (?:fix|address|resolve)|because)\b[^;#]*`, ";")
	sentence = rewrite(sentence, `(?:with |never )?(?:no|zero|without|never) (?:new )?(?:\w+ )?(?:errors|warnings|failures|regressions|issues)`, "pass")
	sentence = rewrite(sentence, `(`+lit+`) and (?:relevant|related|affected) \w+`, "$1")
	// In "Run it before committing", the command came earlier.
	if named := compiled(lits).FindString(s.earlier); timed && has(sentence, "run|pass") && rewrite(sentence, `always|must|should|you|run|pass|it|this|them|these|both|locally|and|;|,`, "") == "" {
		sentence = "run " + named
	}
	all := clauses(sentence)
	first := slices.IndexFunc(all, func(clause string) bool { return len(s.commandsIn(clause, clause)) > 0 })
	if first < 0 {
		return s.unnamedSteps(all, timed)
	}
	// In "Format with Prettier: run `x`", the first is a label.
	if next := first + 1; next < len(all) && !has(all[first], "run|pass") && is(all[next], `run `+lit+`.*`) {
		first = next
	}
	head := strings.Join(all[:first+1], " ; ")
	asked := has(head, `run|must|always|ensure|verify|pass|required|mandatory`) ||
		(timed || s.place.Listed) && is(strings.TrimLeft(all[first], ", "), `([\w-]+ ){0,4}(= )?`+lits+`( alias| command| script)?( (for|and|to|from|in|with) .*)?`) && !has(head, `(is|are)( \w+)* `+lit+`|see`)
	if !asked || has(head, describing+"|"+optional) || is(head, `(or|alternatively|for|to) .*|\w+ (errors|issues) ;.*`) || has(strings.Join(all[first:], " ; "), `optional|optionally|only|unless|as needed|recommended`) {
		return nil
	}
	for i, clause := range all[first:] {
		if i > 0 && !is(clause, `(then |and |also |run |= |or )+`+lits+`.*|`+lits) || has(clause, describing+"|"+optional) || has(clause, `for (?:\w+ )+(?:edit|file|code)`) {
			break
		}
		words := strings.Fields(clause)
		for j, word := range words {
			alternative := slices.Contains(words[:j], "or") || j > 0 && words[j-1] == "=" || slices.Contains(words, "or") && !slices.Contains(words, "and")
			for _, l := range s.commandsIn(word, clause) {
				if more := s.stepsOf(l.text); !alternative || len(steps) == 0 {
					steps = append(steps, more...)
				} else if len(more) > 0 {
					steps[len(steps)-1].starts = append(steps[len(steps)-1].starts, more[len(more)-1].starts[0])
				}
			}
		}
	}
	if !has(all[first], "=|or|with|via") {
		steps = append(steps, s.unnamedSteps(all[first:first+1], false)...)
	}
	return steps
}

// commandsIn returns the literals of some words of a clause that are commands.
func (s statement) commandsIn(words, clause string) []literal {
	return slices.DeleteFunc(s.literalsIn(words), func(l literal) bool {
		return !l.isCommand() && (l.prose || !has(clause, "run") || !is(l.text, `[a-z][a-z-]*`) || is(l.text, `test|lint|build|check|format|typecheck`))
	})
}

// unnamedSteps reads "run the tests and the linter", which any command for these meets.
func (s statement) unnamedSteps(clauses []string, timed bool) (steps []step) {
	// A ban that follows is a rule of its own.
	if said, _, _ := strings.Cut(strings.Join(clauses, " ; "), " ; never "); !s.standing || has(said, describing+"|"+optional) {
		return nil
	}
	for _, clause := range clauses {
		clause = rewrite(clause, `always|must|should|you|also|full|entire|whole|suites?|locally|first|existing|unit|project|still|commands?|successfully|be|code`, "")
		// Beside a time, "lint and test" are verbs. To "test" alone may be to try by hand.
		groups := parts(clause, `(?:ensure )?(?:run|pass) (.+?)(?: and (?:ensure|verify).*)?|(?:ensure |verify )?(.+?)(?: run)? pass|(.*)`)
		if groups[3] != "" && (!timed || clause == "test" || len(clauses) > 1) {
			continue
		}
		for _, item := range items(rewrite(groups[1]+groups[2]+groups[3], "plus", "and")) {
			gates, st := is(item, `quality gates?|(quality )?checks`) && has(clause, "run"), step{name: "run " + rewrite(item, "test", "tests")}
			for _, j := range jobs {
				if gates || is(item, `(`+j.words+`)( checks?)?`) {
					st.starts = slices.Concat(st.starts, j.ways(), []string{`\S*` + j.tasks + `\S*\.\w+`}, s.offered("", j))
					st.example = cmp.Or(st.example, "make "+j.task)
				}
			}
			if st.example != "" {
				// With no command named, one that may well do the job has to count too.
				st.starts = append(st.starts, `(`+taskRunners+`)( \S+)* \S*(check|\bci)\S*|\S*(check|verify|validate)\S*\.\w+|(xcodebuild|playwright|node)( \S+)* \S*test\S*|tox|nox|pre-commit run`)
				steps = append(steps, st)
			}
		}
	}
	return steps
}

// stepsOf returns the steps in a line of shell.
func (s statement) stepsOf(line string) (steps []step) {
	folder := ""
	for _, command := range commandsOf(line) {
		if to, ok := strings.CutPrefix(command, "cd "); ok {
			folder = compiled(`^\w[\w/-]*$`).FindString(path.Join(folder, to))
		}
		if st, j := stepFor(command); st.name != "" {
			st.starts, st.folder = append(st.starts, s.offered(st.starts[0], j)...), folder
			steps = append(steps, st)
		}
	}
	return steps
}

func commandsOf(line string) []string { return compiled(`\s*(&&|;)\s*`).Split(line, -1) }

// offered returns expressions for the commands that the file offers in place of one.
func (s statement) offered(start string, j job) (starts []string) {
	for _, offer := range s.place.Offers {
		if offer.Does != "" && (j.task == "" || !has(strings.Join(s.sentences(offer.Does), " "), j.words)) {
			continue
		}
		var more []string
		for _, command := range commandsOf(offer.Command) {
			if st, other := stepFor(command); st.name != "" && (st.starts[0] == start || other != j || j.task == "") {
				more = append(more, st.starts[0])
			} else if command == "git commit" {
				more = append(more, command)
			}
		}
		// A line that holds the command itself meets the rule as it is.
		if !slices.Contains(more, start) {
			starts = append(starts, slices.DeleteFunc(more, func(other string) bool { return slices.Contains(starts, other) })...)
		}
	}
	return starts
}

// stepFor returns the step for one command, and its job if it has a plain one. It
// has no name if the command checks nothing, as `cd`, or never ends.
func stepFor(command string) (step, job) {
	command = strings.TrimSpace(compiled(`^nix .* (-c|--command) | *(\||\d?>|<|\[|\{|\$|…).*`).ReplaceAllString(command, ""))
	bare := compiled(`^(([A-Z_]+=\S+|`+environments+`|uv tool run|npx|bunx|\S*python3? -m|time|docker[ -]compose (exec|run)( -\S+)* \S+)( -\S+)* )*`).ReplaceAllString(command, "")
	words := strings.Fields(bare)
	if len(words) > 2 && !isCommand(words[0]) && isCommand(words[1]) || len(words) > 1 && is(words[0], `bash|sh|\S*python3?|node|tsx|php`) && words[1][0] != '-' {
		words = words[1:] // a wrapper, or what runs a script
	}
	if len(words) == 0 || !is(words[0], `[\w./-]+`) || is(words[0], `cd|git|gh|echo|export|source|cat|ls|cp|mv|rm|mkdir|open|grep|rg|curl|docker|docker-compose|sleep|pip3?|brew`) {
		return step{}, job{}
	}
	program := path.Base(words[0])
	task := taskOf(program, words[1:])
	if is(task, `(.*[:-])?(dev|watch|start|restart|serve|preview|install|sync|setup|add|ui|clean|deploy)`) || program == "npm" && bare == "npm ci" {
		return step{}, job{}
	}
	outer, _, _ := strings.Cut(command, " ")
	st := step{name: "`" + command + "`", example: command}
	st.extensions = findLanguage(func(l language) bool { return among(program, l.programs) || among(outer, l.programs) }).extensions
	// `lint:fix` and `format:check` do the job of `lint` and `format`.
	plain := compiled(`[:_-](fix|check|write|run|unit)$`).ReplaceAllString(task, "")
	var j job
	if i := slices.IndexFunc(jobs, func(j job) bool {
		return is(program, taskRunners) && (is(plain, j.tasks) || is(task, j.tasks)) || is(strings.TrimSpace(program+" "+task), `(`+j.tools+`)( \w+)?`)
	}); i >= 0 {
		j = jobs[i]
	}
	runner := regexp.QuoteMeta(program)
	if is(program, scriptRunners) {
		runner = `(` + scriptRunners + `)`
	}
	if task != "" {
		runner += `( \S+)* ` + task + `(:fix|:all)?`
	}
	if st.starts = []string{runner}; j.task != "" {
		st.starts = append(st.starts, j.ways()...)
	}
	return st, j
}

// taskOf returns the subcommand or the task among a program's arguments.
func taskOf(program string, args []string) string {
	for i, arg := range args {
		switch {
		case arg == "run" && is(program, taskRunners), arg[0] == '-', i > 0 && is(args[i-1], `--filter|-F|-C|--prefix|--dir|--cwd|--workspace`):
		case is(arg, `[a-zA-Z][\w:-]*`) && (is(program, taskRunners) || !is(arg, `(?i)src|lib|app|tests|sources`) && i == 0):
			return arg
		default:
			return ""
		}
	}
	return ""
}
