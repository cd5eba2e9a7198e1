package rule

import (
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
}

// job is a kind of check that a project runs. It is known by the words for it, by the
// names of tasks that do it, and by the tools that such tasks call.
type job struct{ name, words, tasks, tools string }

var jobs = []job{
	{"the tests", `test|specs`, `tests?`, `(python3? -m )?(pytest|unittest)|vitest|jest|rspec|phpunit|(go|cargo|bun|deno|mix|dotnet|swift|flutter|dart) test|cargo nextest`},
	{"the linter", `lint|lints|linters?|linting|clippy`, `lint`, `golangci-lint|eslint|oxlint|biome (check|lint|ci)|ruff check|flake8|cargo clippy|rubocop|swiftlint`},
	{"the formatter", `format|formatters?|formatting|fmt`, `(fmt|format)`, `gofmt|gofumpt|(go|cargo|deno) fmt|prettier|biome (check|format)|ruff format|black`},
	{"the type check", `type-?check(s|ing|er)?|type check(s|ing|er)?`, `(type-?check|check-types|types)`, `tsc|vue-tsc|mypy|pyright`},
	{"the build", `build`, `build`, `(go|cargo|swift|dotnet|next|vite) build`},
}

const (
	scriptRunners = `npm|pnpm|yarn|bun|turbo`
	taskRunners   = scriptRunners + `|make|just|task|mise|rake|composer|nx|poe|gradlew?|mvnw?`
)

// steps returns what a sentence, without its words for when, requires to be run.
// One that had such words needs no verb.
func (s statement) steps(sentence string, timed bool) (steps []step) {
	// What a command is good for says nothing about whether to run it.
	sentence = rewrite(sentence, `(?:to (?:verify|check|catch|confirm|validate|make|format|fix|see|maintain|regenerate|update|generate)|and (?:fix|address|resolve)|because)\b[^;#]*`, ";")
	sentence = rewrite(sentence, `(?:with )?(?:no|zero|without|never) (?:new )?(?:\w+ )?(?:errors|warnings|failures|regressions|issues)`, "pass")
	sentence = rewrite(sentence, `(`+lit+`) and (?:relevant|related|affected) \w+`, "$1")
	all := clauses(sentence)
	first := slices.IndexFunc(all, func(clause string) bool { return slices.ContainsFunc(s.literalsIn(clause), s.isStep(clause)) })
	if first < 0 {
		return s.unnamedSteps(all)
	}
	// In "Format with Prettier: run `x`", the first is a label.
	if next := first + 1; next < len(all) && !has(all[first], "run|pass") && is(all[next], `run `+lit+`.*`) {
		first = next
	}
	head := strings.Join(all[:first+1], " ; ")
	asked := has(head, `run|must|always|ensure|verify|pass|required|mandatory`) ||
		(timed || s.place.Listed) && is(strings.TrimLeft(all[first], ", "), `([\w-]+ ){0,4}(= )?`+lits+`( (for|and|to|from|in|with) .*)?`) && !has(head, "is|are|see")
	if !asked || has(head, describing+"|"+optional) || is(head, `(or|alternatively|for|to) .*|\w+ (errors|issues) ;.*`) || has(strings.Join(all[first:], " ; "), `optional|optionally|only|unless|as needed|recommended`) {
		return nil
	}
	for i, clause := range all[first:] {
		if i > 0 && !is(clause, `(then |and |also |run |= |or )+`+lits+`.*|`+lits) || has(clause, describing+"|"+optional) || has(clause, `for (?:\w+ )+(?:edit|file|code)`) {
			break
		}
		words := strings.Fields(clause)
		for j, word := range words {
			l := s.literalsIn(word)
			if len(l) == 0 || !s.isStep(clause)(l[0]) {
				continue
			}
			more := s.stepsOf(l[0].text)
			if len(steps) > 0 && (slices.Contains(words[:j], "or") || j > 0 && words[j-1] == "=") || slices.Contains(words[j:], "or") && len(steps) > 0 && !slices.Contains(words, "and") {
				for _, other := range more { // an alternative
					steps[len(steps)-1].starts = append(steps[len(steps)-1].starts, other.starts[0])
				}
				continue
			}
			steps = append(steps, more...)
		}
	}
	return steps
}

// isStep returns a test for the literals of a clause that are commands.
func (s statement) isStep(clause string) func(literal) bool {
	return func(l literal) bool {
		return l.isCommand() || !l.prose && has(clause, "run") && is(l.text, `[a-z][a-z-]*`) && !is(l.text, `test|lint|build|check|format|typecheck`)
	}
}

// unnamedSteps reads "run the tests and the linter", which any command for these meets.
func (s statement) unnamedSteps(clauses []string) (steps []step) {
	if !s.standing || has(strings.Join(clauses, " "), describing+"|"+optional) {
		return nil
	}
	for _, clause := range clauses {
		clause = rewrite(clause, `always|must|should|you|also|full|entire|whole|suite|locally|first|existing|unit|project|still|commands?|successfully|be`, "")
		groups := parts(clause, `(?:ensure )?run (.+?)(?: and ensure.*)?|(?:ensure |verify )?(.+) pass`)
		if groups == nil {
			continue
		}
		for _, item := range items(rewrite(groups[1]+groups[2], "plus", "and")) {
			i := slices.IndexFunc(jobs, func(j job) bool { return is(item, `(`+j.words+`)( checks?)?`) })
			if i < 0 {
				continue
			}
			// With no command named, one that may well do the job has to count too.
			task := strings.Split(strings.Trim(strings.TrimSuffix(jobs[i].tasks, "s?"), "()"), "|")[0]
			steps = append(steps, step{name: "run " + jobs[i].name, example: "make " + strings.Replace(task, "-?", "", 1), starts: append([]string{
				`(` + taskRunners + `|bash|sh|node|python3?|xcodebuild)( \S+)* \S*(` + jobs[i].tasks + `|check|verify|validate|\bci)\S*`,
				`\S*` + jobs[i].tasks + `\S*\.\w+|tox|nox|ctest|pre-commit run`, jobs[i].tools,
			}, s.offered("", jobs[i])...)})
		}
	}
	return steps
}

// stepsOf returns the steps in a line of shell.
func (s statement) stepsOf(line string) (steps []step) {
	for _, command := range commandsOf(line) {
		st, j := stepFor(command)
		if st.name != "" {
			st.starts = append(st.starts, s.offered(st.starts[0], j)...)
			steps = append(steps, st)
		}
	}
	return steps
}

func commandsOf(line string) []string { return compiled(`\s*(&&|;)\s*`).Split(line, -1) }

// offered returns expressions for the commands that the file offers in place of one.
func (s statement) offered(start string, j job) (starts []string) {
	for _, offer := range s.place.Offers {
		if offer.Does != "" && (j.name == "" || !has(strings.Join(s.sentences(offer.Does), " "), j.words)) {
			continue
		}
		var more []string
		for _, command := range commandsOf(offer.Command) {
			if st, other := stepFor(command); st.name != "" && (st.starts[0] == start || other != j || j.name == "") {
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
	command = strings.TrimSpace(compiled(` *(\||\d?>|<|\[|\{|\$|…).*`).ReplaceAllString(command, ""))
	bare := compiled(`^(([A-Z_]+=\S+|`+environments+`|npx|bunx|python3? -m|time)( -\S+)* )*`).ReplaceAllString(command, "")
	words := strings.Fields(bare)
	if len(words) > 2 && !isCommand(words[0]) && isCommand(words[1]) || len(words) > 1 && is(words[0], `bash|sh|python3?|node|tsx`) && words[1][0] != '-' {
		words = words[1:] // a wrapper, or what runs a script
	}
	if len(words) == 0 || !is(words[0], `[\w./-]+`) || is(words[0], `cd|git|gh|echo|export|source|cat|ls|cp|mv|rm|mkdir|open|grep|rg|curl|docker|docker-compose|sleep|pip3?|brew`) {
		return step{}, job{}
	}
	program := path.Base(words[0])
	task := taskOf(program, words[1:])
	if is(task, `(.*[:-])?(dev|watch|start|serve|preview|install|sync|setup|add|ui|clean|deploy)`) || program == "npm" && bare == "npm ci" {
		return step{}, job{}
	}
	outer, _, _ := strings.Cut(command, " ")
	st := step{name: "`" + command + "`", example: command}
	st.extensions = findLanguage(func(l language) bool { return among(program, l.programs) || among(outer, l.programs) }).extensions
	// `lint:fix` and `format:check` do the job of `lint` and `format`.
	plain := compiled(`[:_-](fix|check|write)$`).ReplaceAllString(task, "")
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
	switch {
	case j.name != "" && is(program, taskRunners):
		st.starts = []string{runner + `( \S+)* ` + j.tasks + `([:_-]\S+)?`, j.tools}
	case j.name != "":
		if st.extensions == "py" {
			runner = `(python3? -m )?` + runner
		}
		st.starts = []string{runner + prefixed(`( \S+)* `, task), `(` + taskRunners + `)( \S+)* ` + j.tasks + `([:_-]\S+)?`}
	case strings.Contains(program, "."):
		st.starts = []string{`((bash|sh|python3?|node|tsx|bun)( \S+)* (\S*/)?)?` + runner + prefixed(` `, task)}
	default:
		st.starts = []string{runner + prefixed(`( \S+)* `, task)}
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

func prefixed(expr, task string) string {
	if task == "" {
		return ""
	}
	return expr + task
}
