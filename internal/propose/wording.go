package propose

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// expressions holds the patterns that have been compiled, none of them at start-up.
var expressions sync.Map

func compiled(pattern string) *regexp.Regexp {
	re, ok := expressions.Load(pattern)
	if !ok {
		re, _ = expressions.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return re.(*regexp.Regexp)
}

// is reports whether the pattern describes all of text, and parts returns its groups.
func is(text, pattern string) bool { return compiled(`^(?:` + pattern + `)$`).MatchString(text) }
func parts(text, pattern string) []string {
	return compiled(`^(?:` + pattern + `)$`).FindStringSubmatch(text)
}

// has reports whether the pattern describes some whole words of text.
func has(text, pattern string) bool {
	return compiled(`(?:^| )(?:` + pattern + `)(?: |$)`).MatchString(text)
}

// rewrite replaces the whole words that the pattern describes.
func rewrite(text, pattern, with string) string {
	re := compiled(` (?:` + pattern + `) `)
	if text = " " + text + " "; !re.MatchString(text) {
		return text[1 : len(text)-1]
	}
	// The second pass is for matches that shared a space with one of the first.
	text = re.ReplaceAllString(re.ReplaceAllString(text, " "+with+" "), " "+with+" ")
	return strings.Join(strings.Fields(text), " ")
}

// Parts of patterns. They describe text in the form that [wording.read] gives it.
const (
	lit      = `#\d+`
	lits     = lit + `(?: (?:, )?(?:or |and )?` + lit + `)*`
	inClause = `[^;.]`
	consent  = `ask|asks|asked|request|requests|requested|approval|approves|approved|permission|told|tell|tells|says|say|instructed|` +
		`instructs|instruction|instructions|directed|confirmation|confirms|confirming|consent|authorized|authorization|sign-off|go-ahead|ok|discussion|discussing|asking|flagging`
	// speaker is what may stand before the "never" of an instruction.
	speaker = `(?:(?:and|but|also|just|so|absolutely|strictly|important|critical|do|we|claude|agents?|ai|assistants?|from now on(?: ,)?|this project) )*`
)

// phrasing is a way to say something, and the words that it is read as. For speed, the
// pattern is tried only on a text that holds one of the cues.
type phrasing struct{ cues, pattern, with string }

func rephrase(text string, table []phrasing) string {
	for _, p := range table {
		for cue := range strings.FieldsSeq(p.cues) {
			if strings.Contains(text, cue) {
				text = rewrite(text, p.pattern, p.with)
				break
			}
		}
	}
	return text
}

// phrasings bring the ways to say a thing into one, in this order. After them a
// clause that forbids starts with "never", or with "not" where it sets one thing
// against another, and "unasked" stands for any way to say "without consent".
var phrasings = []phrasing{
	{"request", `pull requests?|merge requests?`, "pr"},
	{"force", `force push|push (?:with )?force`, "force-push"},
	{"hand circumstances reason matter yourself own exceptions", `by hand|under (?:no )?circumstances|for reason|no matter what|yourself|on own|no exceptions`, ""},
	{"not never n't", `(?:(?:must|should|shall|may) (?:not|never)|claude will never|shouldn't|can't|cannot|are not allowed to)`, "mustn't"},
	{"not n't refrain", `do not|don't|this project (?:doesn't|does not)|refrain from`, "never"},
	{"update make write", `never (?:update|make edit to|write to)`, "never edit"},
	{"sure remember", `make sure(?: to| that)?|be sure to|remember to|ensure that`, "ensure"},
	{"prior", `prior to`, "before"},
	{"after", `before and after`, "after"},
	{"branch", `(?:default|protected) branch(?:es)?`, "main or master"},
	{"rather place instead", `rather than|in place of|instead of`, "instead-of"},
	{"over", `((?:use|prefer) ` + inClause + `+?) over`, "$1 instead-of"},

	// Japanese, and German with its verbs, say these after what they are about.
	{"-before -after", `((?:[^\s;.#():,]+ )+?)then-(before|after)`, "; $2 $1 ;"},
	{"then-instead", `(` + lits + `) then-instead`, "; never use $1 ;"},
	{"then-never", `([;.(:]) ([^;.(:]+) then-never ([;.(),])`, "$1 never no $2 $3"},
	{"never", `never (?:no )?(` + lits + `) (edit|commit) ([;.])`, "never $2 $1 $3"},
	{"never", `never (?:no )?(?:to |on )?((?:main|master)(?: , master)?)(?: branch)? ((?:commit|push|force-push)(?: (?:,|or) push)?)`, "never $2 to $1"},

	// Examples of a thing follow an "=".
	{"such like including", `(?:\(|;|,)? ?(?:such as|like|including)(?: ,)? (` + lits + `)(?: ,)?(?: etc)?(?: \))?`, "= $1"},
	{"(", `\( (` + lits + `)(?: ,)?(?: etc)? \)`, "= $1"},
	{":", `: (` + lits + `) ([;.(])`, "= $1 $2"},
	{"never", `\) never`, ") that never"},
	{": ( )", `[:()]`, ";"},

	// Consent.
	{"only", `([;.]) ` + speaker + `(?:you )?only (` + inClause + `+?) (?:when|if|after|with|on|upon) (?:[\w']+ ){0,4}(?:` + consent + `)(?: [\w']+)*`, "$1 never $2 unasked"},
	{"only", `([;.]) (` + inClause + `+?) only (?:when|if|after|with|on|upon) (?:[\w']+ ){0,4}(?:` + consent + `)(?: [\w']+)*`, "$1 never $2 unasked"},
	{"unless until without except", `(?:[,;] )?(?:unless|until|without|except (?:when|if|with|on)) (?:[\w']+ ){0,5}(?:` + consent + `|necessary|justification|justified|unavoidable)(?: [\w']+)*`, "unasked"},
	{"possible", `(?:, )?(?:where|wherever|when|whenever|if) possible`, "unasked"},
	{"before", `([;.]) ` + speaker + `(?:always |you |must |should |stop and )*(?:ask|confirm|(?:double-)?check with|(?:get|obtain|require|wait for|request) (?:[\w']+ ){0,2}(?:` + consent + `))(?: [\w']+){0,4}? before(?: you)?`, "$1 unasked never"},
	{"approval permission confirmation consent", `([;.]) (` + inClause + `+?) (?:always )?(?:requires?|needs?) (?:[\w']+ ){0,2}(?:approval|permission|confirmation|consent)(?: first)?`, "$1 never $2 unasked"},

	// Complaints, the passive, and a German verb at the end.
	{"you", `([;.]) (?:why (?:do|are|did) you(?: keep| still)?|you keep) ((?:use|edit|run|add) ` + inClause + `+?)(?: instead-of (` + inClause + `+?))?(?: again)? ([;.])`, "$1 never $2 ; use $3 $4"},
	{"you", `([;.]) you ((?:use|edit|run|add) ` + inClause + `+?) (?:instead-of (` + inClause + `+?)(?: again)?|again) ([;.])`, "$1 never $2 ; use $3 $4"},
	{"mustn't", `([;.]) (` + inClause + `+?) (?:(?:is|are) ` + inClause + `+ and )?mustn't be (edit|commit|use|run|delete)`, "$1 never $3 $2"},
	{"forbidden banned prohibited allowed permitted", `([;.]) (` + inClause + `+?) (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|disallowed|(?:not|never) (?:allowed|permitted))`, "$1 never $2"},
	{"never", `([;.]) (` + inClause + `+?) (?:is|are) never (edit|commit)`, "$1 never $3 $2"},
	{"forbidden banned prohibited", `([;.]) (?:forbidden|banned|prohibited)(?: =| ;)? (` + lit + `)`, "$1 never $2"},
	{"mustn't", `(commit message) mustn't (?:contain|add|have) (` + inClause + `+)`, "never add $2 to $1"},
	{"off-limits read-only", `([;.]) (?:treat )?(` + inClause + `+?) (?:is|are|as) (?:off-limits|read-only) ([;.])`, "$1 never edit $2 $3"},
	{"never", `([;.]) ([^;.,]+?) never (edit|use) \.`, "$1 never $3 $2 ."},

	// What is asked for in order to keep work off the main branch.
	{"through via", `edit (?:must |should )?(?:go|be \w+) (?:through|via) pr`, "; never push to main or master ;"},
	{"branch", `([;.]) (?:always|work|(?:you|edit|commit|work) (?:must|should)) (?:(?:always|work|be|made|finish|go|create|use|on|in|through) )*(?:(?:new|short-lived|dedicated|separate|feature) )+branch(?:es)?` +
		`(?: (?:for|every|new|edit|task|work|features?|fix|or|from|main|master|first|when|before|starting|make|on))* ([;.,])`, "$1 never commit to main or master $2"},

	// Clauses.
	{"instead-of", `(?:, |and )?instead-of`, "; not"},
	{", and but", `(?:,|and|but) (never|not|no|avoid|use|prefer|always|instead|only|this|it|it's|its|they|they're|we|that's|even|especially|except|unless)`, "; $1"},
	{"not never use", `(` + lit + `|haiku|sonnet|opus) (not|never|use)`, "$1 ; $2"},
	{"because since but so which as to", `(?:, )?(?:because|since|but|so|which|as (?:it|they|this|these)|to (?:avoid|prevent|ensure|keep))`, "; because"},
	{"mustn't", `, (?:you|claude|agents?) mustn't`, "; never"},
	{"no", `with no|there (?:should|must) be no`, "; no"},
	{"no", `([;.]) no use`, "$1 use"},
	{"mustn't avoid stop never", `([;.]) (unasked )?` + speaker + `(?:(?:you )?mustn't|avoid|stop|(?:and|but|also|just|absolutely|do|we|from now on|from now on ,) never)`, "$1 $2 never"},
	{"no", `([;.]) ` + speaker + `no`, "$1 never no"},
}

// sentences returns text in the form that the shapes describe.
func (w *wording) sentences(text string) (sentences []string) {
	if known, ok := w.known[text]; ok {
		return known
	}
	words := rephrase(". "+w.read(text[:min(len(text), 2*MaxDirective)])+" .", phrasings)
	for sentence := range strings.SplitSeq(words, ".") {
		if sentence = strings.Trim(sentence, " ;,"); sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	if w.known == nil {
		w.known = map[string][]string{}
	}
	w.known[text] = sentences
	return sentences
}

func clauses(sentence string) (clauses []string) {
	for clause := range strings.SplitSeq(sentence, ";") {
		if clause = strings.Trim(clause, " ,"); clause != "" {
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

// items splits an enumeration.
func items(list string) []string {
	return slices.DeleteFunc(compiled(` (?:, or|, and|,|or|and|nor) `).Split(list, -1), func(item string) bool { return item == "" })
}

// asDirective drops what made a text an answer, and leaves the instruction.
func asDirective(text string) string {
	const openers = `(?i)^(?:(?:no[,.!]|no -|nope,|nein,|again[,:]|wait,|stop[,.!]|ugh,|please |i told you to |i told you[,:]|as i said,) ?)*(.)`
	runes := []rune(compiled(openers).ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1"))
	if first, _, _ := strings.Cut(string(runes), " "); among(first, "not never no don't dont stop avoid instead nicht nie niemals kein keine "+
		"use do always we you keep make run write") {
		runes[0] = unicode.ToUpper(runes[0])
	}
	return string(runes[:min(len(runes), MaxDirective)])
}

// Plainest returns the index of the text that reads most like an instruction, and
// so makes the best directive: "commit messages must explain why", not "again, it
// doesn't say why". Of equals it is the last.
func Plainest(texts []string) (best int) {
	highest := math.MinInt
	for i, text := range texts {
		text, score := strings.ToLower(strings.ReplaceAll(asDirective(text), "’", "'")), 0
		if compiled(`\b(must|should|always|never|muss|müssen|soll|sollen|immer|nie)\b|^(use|don't|do|keep|stop|prefer|avoid)\b`).MatchString(text) {
			score += 2
		}
		if compiled(`\b(again|that|this|told|wieder|(did|could|have|has|was|wo|does)n'?t|(did|you|you're|still|why) (not|never))\b`).MatchString(text) {
			score--
		}
		if score >= highest {
			best, highest = i, score
		}
	}
	return best
}

// among reports whether word is in a list that is separated by spaces.
func among(word, list string) bool {
	return word != "" && strings.Contains(" "+list+" ", " "+word+" ")
}
