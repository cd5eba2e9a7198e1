package propose

import (
	"cmp"
	"slices"
	"strings"

	"wtguard/gate"
)

// events are what a step can be required before, besides the end of the turn.
var events = []struct{ pattern, name, expr, example string }{
	{`commit|pre-?commit`, "every commit", `git commit`, "git commit -m x"},
	{`push|pre-push`, "every push", `git push`, "git push"},
	{`pr|pre-pr|submit|pre-submit|pre-submission|review`, "every pull request", `gh pr create`, "gh pr create"},
	{`merge|merging|pre-merge`, "every merge", `gh pr merge`, "gh pr merge"},
}

// moment is when a step has to have been taken, and after changes to which files.
type moment struct {
	events  string // words for rows of events
	finish  bool
	either  bool // the events or finishing, whichever comes first
	changes bool
	implied bool // by no more than a topic or the order of steps, which holds for checks alone
	side    bool // it is about the front or back end, which only a tool's language can tell apart
	files   files
}

func (m moment) known() bool { return m.events != "" || m.finish || m.changes }

// momentPhrase finds a phrase that says when. It ends where the instruction goes on.
const momentPhrase = `(?:^| )(before|after|when|whenever|once|if|upon|at end of|(?:for|with|in) every) ((?:` + lits + `|.)+?)` +
	`(?: (?:[;=,]|(?:you )?(?:run|always|also|must|should|need|ensure|verify|update|add|do|follow|then|before|after|by|and (?:fix|address|resolve|ensure|make|check))\b|` +
	`(?:with|use) #|to (?:verify|check|catch|confirm|validate|make|format|fix|see|maintain|regenerate|update|generate)\b)|$)`

// read takes in the phrases of a sentence that say when, and returns the rest of it.
// It reports false for a time or a condition that no check can tell.
func (m *moment) read(w *wording, sentence string) (rest string, ok bool) {
	const (
		filler = `you|you're|you've|i|we|is|are|it|them|as|every|single|final|new|git|make|create|do|have|has|been|of|that|` +
			`work|task|tasks|feature|features|implementation|implementing|session|turn|response|job|anything|something|series|set|batch|` +
			`mark|marking|consider|considering|considered|declare|declaring|report|reporting|claim|claiming|say|saying|call|requesting|sending|` +
			`stage|staging|suggesting|proposing|telling|bug|bugfix|fix|refactor|up|off|back|user|checklist|checks|steps|required|mandatory|remote|github|for|update|` +
			`coding|generation|preparing|asking|always|successfully|local|locally|subtask|story|issue|ticket|step|unit|round|piece|submit|being|with|made|fixing`
		finishing = `finish|ending|end|stop|stopping|wrapping|returning|responding|yielding|presenting|shipping|delivering|success`
	)
	for told, untold := false, false; ; {
		at := compiled(momentPhrase).FindStringSubmatchIndex(sentence)
		if at == nil {
			return sentence, told || !untold
		}
		trigger, words := sentence[at[2]:at[3]], sentence[at[4]:at[5]]
		sentence = strings.TrimSpace(sentence[:at[0]] + " ;" + sentence[at[5]:])
		ahead := trigger == "before" || strings.HasSuffix(trigger, "every")
		var found []string
		for _, e := range events {
			if has(words, e.pattern) {
				found, words = append(found, strings.Split(e.pattern, "|")[0]), rewrite(words, e.pattern, "")
			}
		}
		finish := has(words, finishing) || trigger == "at end of"
		changes := has(words, `edit|writing|write|implementing|implementation`)
		if trigger == "before" && len(found) == 0 && !finish { // a further time, which limits no other
			untold = true
			continue
		}
		if told = true; len(found) > 0 && !ahead && trigger != "when" || len(found) == 0 && !finish && !changes {
			return "", false
		}
		m.events, m.finish, m.changes = strings.TrimSpace(m.events+" "+strings.Join(found, " ")), m.finish || finish, m.changes || changes
		m.either = m.either || finish && len(found) > 0 && has(words, "or")
		m.side = m.side || has(words, `front-?end|back-?end`)
		if !m.files.read(w, rewrite(words, filler+"|"+finishing+`|front-?end|back-?end`, ",")) {
			return "", false
		}
	}
}

// requirements bring the ways to say when into those of [momentPhrase].
var requirements = []phrasing{
	{"never", `never (?:skip|forget(?: to)?)(?: run)?`, "run"},
	{"never", `never ((?:commit|push|submit|create pr|finish|mark|consider)[^;]*?) (?:without|until|unless)(?: first)?`, "before $1 ; ensure"},
	{"fail passed", `never (commit|push)(?: code)? (?:with failing|that fails|that hasn't passed) ([^;]+)`, "before $1 ; run $2"},
	{"only", `(?:only (commit|push)|(commit|push) (?:; )?only) (?:when|if|after|once)`, "before $1$2 ; ensure"},
	{"until unless", `(?:(?:task|work|edit) is|you are|you're) not finish (?:until|unless)`, "before finish ; ensure"},
	{"must should needs", `(every (?:commit|pr|push|edit)|pr|commit) (?:must|should|needs to) (pass|add|have|update)`, "for every $1 ; must $2"},
	{"always must", `((?:always|must) (?:run ` + lits + ` to )?(?:verify|validate|check|test)) (?:edit|work)`, "after edit ; $1"},
	{"then", `(?:, |and )?then (commit|push)`, "before $1"},
	{"time", `(?:every )?time you`, "whenever you"},
	{"update", `create or update pr`, "create pr"},
	{",", `(commit|push) , (?:or |and )?(commit|push|create|submit)`, "$1 or $2"},
	{"before after", `((?:before|after) [a-z ]+?) (` + lits + `) run`, "$1 ; run $2"},
	{"unasked", `(run [^;]+) unasked`, "$1"},
	{"not", `; not (?:doc\w*(?: edit)? ;?|(?:only|just) [^;]*)|not optional`, ";"},
	{"fail", `(?:\w+ )?will fail (?:if|without)[^;]*|; if (?:\w+ ){0,2}fails? .*`, ""},
	{"fix", `(fix [^;]*) if [^;]*(?:fail|errors|issues)[^;]*`, "$1"},
	{"same", `same (?:\w+ ){1,2}ci \w+`, ""},
	{"pre-", `pre-(commit|push|pr) ([;=] (?:run|` + lits + ` must))`, "before $1 $2"},

	// In headings.
	{"finish", `definition of finish|finish (?:criteria|checklist|requirements)|(?:task|work|feature|edit) is (?:only )?(?:considered )?finish (?:only )?when|(?:task finish|pre-completion) (?:requirements|checklist|checks)`, "before finish ;"},
	{"post", `post-(?:edit|change|implementation|task)`, "after edit ;"},
	{"pr commit", `(pre-(?:commit|push|pr|submit|submission|merge)|pr|commit) (?:\w+ )?(?:checklist|checks|gates?|requirements|steps|verification|validation|routine)`, "before $1 ;"},
}

// Words by which a sentence shows that it does not require its commands.
const (
	describing = `runs|enforces|hooks?|automatically|husky|lefthook|will|does|includes|uses|examples?|troubleshooting|setup|install|installation|failures|mistakes|problems|why`
	optional   = `optional|optionally|consider|may|can|could|might|recommended|ideally|try|prefer|relevant|corresponding|affected|related|appropriate|applicable|` +
		`needed|necessary|unless|except|only|where|never|then-never|not|no|unasked|available|options|useful|major|significant|large`
	// occasions are headings under which steps are for one kind of task.
	occasions = `releas(e|es|ing)|deploy(ing|ment)?|publishing|upgrading|bumping|add (new )?\w+|create new|how to|troubleshooting`
)

// moment returns when the statement's steps are required, and its words without those.
func (s statement) moment() (m moment, rest string, ok bool) {
	sentence := s.sentence
	if s.standing {
		sentence = rephrase(sentence, requirements)
	}
	if rest, ok = m.read(s.wording, sentence); !ok {
		return m, "", false
	}
	own, leads := m.known(), s.under
	if is(s.earlier, `(before|after) [^;]*|[^#]*\bbefore( \w+){1,2}`) { // a label that ends in a full stop
		leads = slices.Concat([]string{s.earlier}, leads)
	}
	for _, lead := range leads {
		if has(lead, occasions) {
			return m, "", false
		}
		if own && !is(lead, `(if|when|for) .*`) || !own && m.known() && !is(lead, `(if|when) .*`) {
			continue
		}
		left, ok := m.read(s.wording, rephrase(lead, requirements))
		// Once it has given an order, a lead-in may go on to describe.
		order := rewrite(left, `((?:always |must )*run [^;]*|run) ; .*`, "$1")
		if !ok || !own && (has(order, describing+"|"+optional) || has(left, `optional|only|needed|applicable`) || is(left, `(to|for|or|alternatively) .*`)) {
			return m, "", false
		}
	}
	m.implied = !own && !has(strings.Join(s.under, " ; ")+" ; "+sentence, `before|after|must|always|pre-\w+`)
	// A list that goes on to commit says when better than "at the end" does.
	if later := s.laterMoment(); m.events == "" && later.known() && (m.finish && !later.finish || !m.finish && slices.ContainsFunc(leads, isWorkflow)) {
		m.events, m.finish, m.implied = later.events, later.finish, true
	} else if !m.known() && s.place.Listed && has(strings.Join(leads, " ; "), `quality gates?|(required|mandatory) (checks|verification|validation)`) {
		m.events, m.implied = "commit", true
	}
	return m, rest, m.known()
}

// isWorkflow reports whether a lead-in is that of the steps for any task.
func isWorkflow(lead string) bool {
	const general = `development|dev|standard|typical|git|general|core|daily|mandatory|required|task|feature|code|coding|commit|pr|tdd|agent|claude|` +
		`follow|this|these|steps|for|every|edit|to|project|and|rules|guidelines|;`
	return is(rewrite(lead, general, ""), `(contribution )?(workflow|loop|process|cycle|flow)|make`)
}

// laterMoment returns the first moment that one of the further steps is, unless the
// changes are yet to be made.
func (s statement) laterMoment() moment {
	for _, later := range s.place.Later {
		said := s.spelled(strings.Join(s.sentences(later), " ; "))
		if is(said, `(implement|make edit|write code)\b.*`) {
			break
		}
		if groups := parts(said, `(?:.*?[;=] )??(?:only |then |create |submit |stage and |git |gh )*(?:(commit|push|pr)|mark [\w ]*finish)(?: .*)?`); groups != nil {
			return moment{events: groups[1], finish: groups[1] == ""}
		}
	}
	return moment{}
}

// forRequired proposes a check for each command that has to be run, or else for the
// files that have to be changed, by some moment.
func forRequired(s statement, _ []string) (found []Rule) {
	if !has(s.sentence, lit+`|run|pass|test|lint|format|type-?check|changelog|changesets?`) {
		return nil
	}
	m, rest, ok := s.moment()
	if !ok || !s.standing && (m.events == "" || !is(s.sentence, `(always |you must )?run `+lits+` before .*`)) {
		return nil
	}
	if groups := parts(strings.Trim(rest, " ;,"), `(?:[\w -]+ ; )?(?:, |you |always |also |must |ensure )*(?:update|add|create|have)(?: entry (?:to|in))? (.+?)(?: file| entry| too| accordingly| as well)?(?: ;.*)?`); groups != nil {
		if name, globs := s.filesNamed(groups[1]); len(globs) > 0 && name != "tests" && s.standing && !m.implied && !has(rest, optional) {
			r := m.rule(s.place, "", "update "+name)
			globs = files{globs: globs}.in(s.place, "")
			r.Check.Unless = []gate.Check{{Changed: globs}}
			r.Pass[0].Changed = append(slices.Clone(r.Pass[0].Changed), examplePath(globs[0]))
			return []Rule{r}
		}
	}
	for _, st := range s.steps(rest, rest != s.sentence) {
		if m.side && st.extensions == "" || m.implied && !is(st.name, `.*(test|spec|lint|check|fmt|format|verify|validate|build|gates|clippy|vet|analyze|\bci\b|tsc|mypy|pyright|ruff|rubocop).*`) {
			continue
		}
		place := s.place
		if st.folder != "" && len(m.files.globs) == 0 {
			place.Folder = below(place.Folder, st.folder)
		}
		r := m.rule(place, st.extensions, st.name)
		r.Check.Unless, r.Pass[0].Ran = []gate.Check{{Ran: st.ran()}}, []string{st.example}
		found = append(found, r)
	}
	return found
}

// rule returns a rule that hits at the moment. What satisfies it is still to be added.
func (m moment) rule(place Written, extensions, step string) Rule {
	if extensions = cmp.Or(extensions, sourceExtensions); len(m.files.globs) > 0 {
		extensions = ""
	}
	check := gate.Check{Changed: m.files.in(place, extensions)}
	example := gate.Example{Changed: []string{examplePath(check.Changed[0])}}
	var names, exprs []string
	for _, e := range events {
		if has(m.events, e.pattern) {
			names, exprs, example.Command = append(names, e.name), append(exprs, e.expr), e.example
		}
	}
	if len(exprs) > 0 {
		check.Command = commandExpr(exprs...)
	} else {
		check.At, example.At, names = gate.AtStop, gate.AtStop, []string{"finishing"}
	}
	if m.either {
		check.Or, names = []gate.Check{{At: gate.AtStop, Changed: check.Changed}}, append(names, "finishing")
	}
	when := "Before " + strings.Join(names, " and ")
	if changed := cmp.Or(strings.Join(m.files.names, " or "), m.files.language.name); changed != "" {
		when += ", after changes to " + changed
	}
	return Rule{ID: step + " " + when, Directive: when + ": " + step, Check: check, Deny: []gate.Example{example}, Pass: []gate.Example{example}}
}
