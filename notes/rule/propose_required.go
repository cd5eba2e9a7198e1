package rule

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
	side    bool // it is about the front or back end, which only a tool's language can tell apart
	files   files
}

func (m moment) known() bool { return m.events != "" || m.finish || m.changes }

// momentPhrase finds a phrase that says when. It ends where the instruction goes on.
const momentPhrase = `(?:^| )(before|after|when|whenever|once|if|upon|at end of|(?:for|with|in) every) (.+?)` +
	`(?: (?:[;=,]|(?:you )?(?:run|always|also|must|should|need|ensure|verify|update|add|do|follow|then|before|after|by|and (?:fix|address|resolve|ensure|make|check))\b|` +
	`to (?:verify|check|catch|confirm|validate|make|format|fix|see|maintain|regenerate|update|generate)\b)|$)`

// read takes in the phrases of a sentence that say when, and returns the rest of it.
// It reports false for a time or a condition that no check can tell.
func (m *moment) read(w *wording, sentence string) (rest string, ok bool) {
	const (
		filler = `you|you're|you've|i|we|is|are|it|them|as|every|single|final|new|git|and|or|,|make|create|do|have|has|been|of|that|` +
			`work|task|tasks|feature|features|implementation|implementing|session|turn|response|job|anything|something|series|set|batch|` +
			`mark|marking|consider|considering|considered|declare|declaring|report|reporting|claim|claiming|say|saying|call|requesting|sending|` +
			`stage|staging|suggesting|proposing|telling|bug|bugfix|fix|refactor|up|off|back|user|checklist|checks|steps|required|mandatory|remote|github|for|update`
		finishing = `finish|ending|end|stop|stopping|wrapping|returning|responding|yielding|presenting|delivering|success`
	)
	for {
		at := compiled(momentPhrase).FindStringSubmatchIndex(sentence)
		if at == nil {
			return sentence, true
		}
		trigger, words := sentence[at[2]:at[3]], sentence[at[4]:at[5]]
		sentence = strings.TrimSpace(sentence[:at[0]] + " ;" + sentence[at[5]:])
		if is(words, `.*\b(fail|fails|errors?|issues?|failures?)\b.*`) && trigger == "if" && has(sentence[:min(at[0], len(sentence))], "fix") {
			continue
		}
		ahead := trigger == "before" || strings.HasSuffix(trigger, "every")
		var found []string
		for _, e := range events {
			if has(words, e.pattern) {
				found, words = append(found, strings.Split(e.pattern, "|")[0]), rewrite(words, e.pattern, "")
			}
		}
		finish := has(words, finishing) || trigger == "at end of"
		changes := has(words, `edit|writing|implementing|implementation`) && (trigger != "before" || finish || len(found) > 0)
		if len(found) > 0 && !ahead && trigger != "when" || len(found) == 0 && !finish && !changes {
			return "", false
		}
		m.events, m.finish, m.changes = strings.TrimSpace(m.events+" "+strings.Join(found, " ")), m.finish || finish, m.changes || changes
		m.either = m.either || finish && len(found) > 0 && has(words, "or")
		m.side = m.side || has(words, `front-?end|back-?end`)
		if !m.files.read(w, rewrite(words, filler+"|"+finishing+`|front-?end|back-?end`, "")) {
			return "", false
		}
	}
}

// requirements bring the ways to say when into those of [momentPhrase].
var requirements = []phrasing{
	{"never", `never (?:skip|forget(?: to)?)(?: run)?`, "run"},
	{"never", `never ((?:commit|push|submit|create pr|finish|mark|consider)[^;]*?) (?:without|until|unless)(?: first)?`, "before $1 ; ensure"},
	{"fail", `never (commit|push)(?: code)? (?:with failing|that fails) ([^;]+)`, "before $1 ; run $2"},
	{"only", `(?:only (commit|push)|(commit|push) (?:; )?only) (?:when|if|after|once)`, "before $1$2 ; ensure"},
	{"until", `(?:task|work|edit) is not finish until`, "before finish ; ensure"},
	{"must should needs", `(every (?:commit|pr|push|edit)|pr|commit) (?:must|should|needs to) (pass|add|have|update)`, "for every $1 ; must $2"},
	{"always must", `((?:always|must) (?:run ` + lits + ` to )?(?:verify|validate|check|test)) (?:edit|work)`, "after edit ; $1"},
	{"then", `(?:, |and )?then (commit|push)`, "before $1"},
	{",", `(commit|push) , (?:or |and )?(commit|push|create|submit)`, "$1 or $2"},
	{"doc", `; not doc\w*(?: edit)? ;?`, ";"},
	{"fail", `(?:\w+ )?will fail (?:if|without)[^;]*`, ""},

	// In headings.
	{"finish", `definition of finish|finish (?:criteria|checklist)|(?:task finish|pre-completion) (?:requirements|checklist|checks)`, "before finish ;"},
	{"post", `post-edit`, "after edit ;"},
	{"pr commit", `(pre-(?:commit|push|pr|submit|submission|merge)|pr|commit) (?:\w+ )?(?:checklist|checks|gates?|requirements|steps|verification|validation|routine)`, "before $1 ;"},
}

// Words by which a sentence shows that it does not require its commands.
const (
	describing = `runs|hooks?|automatically|husky|lefthook|will|does|includes|uses|examples?|troubleshooting|setup|install|installation|failures|mistakes|problems|why`
	optional   = `optional|optionally|consider|may|can|could|might|recommended|ideally|try|prefer|relevant|corresponding|affected|related|appropriate|applicable|` +
		`needed|necessary|unless|except|only|where|never|not|no|unasked|available|options|useful|major|significant|large`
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
	if is(s.earlier, `(before|after) [^;]*`) { // a label that ends in a full stop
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
		if !ok || !own && (has(left, describing+"|"+optional) || is(left, `(to|for|or|alternatively) .*`)) {
			return m, "", false
		}
	}
	if !m.known() && s.place.Listed && is(s.lead(), `((development|dev|standard|typical|git|general|contribution) )?(workflow|loop|process)`) {
		for _, later := range s.place.Later {
			if groups := parts(strings.Join(s.sentences(later), " ; "), `(?:create )?(commit|push|pr)\b.*`); groups != nil {
				m.events = groups[1]
				break
			}
		}
	}
	return m, rest, m.known()
}

// forRequired proposes a check for each command that has to be run, or else for the
// files that have to be changed, by some moment.
func forRequired(s statement, _ []string) (found []Rule) {
	if !has(s.sentence, lit+`|run|pass|test|changelog|changesets?`) {
		return nil
	}
	m, rest, ok := s.moment()
	if !ok || !s.standing && (m.events == "" || !is(s.sentence, `(always |you must )?run `+lits+` before .*`)) {
		return nil
	}
	if groups := parts(strings.Trim(rest, " ;,"), `(?:[\w -]+ ; )?(?:, |you |always |also |must |ensure )*(?:update|add|create|have)(?: entry (?:to|in))? (.+?)(?: file| entry| too| accordingly| as well)?(?: ;.*)?`); groups != nil {
		if name, globs := s.filesNamed(groups[1]); len(globs) > 0 && name != "tests" && s.standing && !has(rest, optional) {
			r := m.rule(s.place, "", "update "+name)
			globs = files{globs: globs}.in(s.place, "")
			r.Check.Unless = []gate.Check{{Changed: globs}}
			r.Pass[0].Changed = append(slices.Clone(r.Pass[0].Changed), examplePath(globs[0]))
			return []Rule{r}
		}
	}
	for _, st := range s.steps(rest, rest != s.sentence) {
		if m.side && st.extensions == "" {
			continue
		}
		r := m.rule(s.place, cmp.Or(st.extensions, sourceExtensions), st.name)
		r.Check.Unless, r.Pass[0].Ran = []gate.Check{{Ran: commandExpr(st.starts...)}}, []string{st.example}
		found = append(found, r)
	}
	return found
}

// rule returns a rule that hits at the moment. What satisfies it is still to be added.
func (m moment) rule(place Written, extensions, step string) Rule {
	if extensions == "" {
		extensions = sourceExtensions
	}
	if len(m.files.globs) > 0 {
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
