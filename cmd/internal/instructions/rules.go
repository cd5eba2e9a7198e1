package instructions

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"wtguard/internal/propose"
	"wtguard/notes/rule"
)

// lazily compiles an expression when it is first used.
func lazily(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// What tells an instruction from a description.
var (
	commanding = lazily(`(?i)(^\W*|[:;.,—–(] *| - )(` +
		`add|aim|always|apply|ask|avoid|be|break|call|check|choose|clean|commit|confirm|consider|create|declare|define|delete|describe|do|document|don.t|ensure|explain|extract|` +
		`favou?r|fix|focus|follow|format|give|group|handle|implement|import|include|keep|leave|let|limit|log|maintain|make|mark|match|mention|minimi[sz]e|move|name|never|only|` +
		`pass|pin|place|prefer|prefix|preserve|propose|provide|push|put|read|record|regenerate|remember|remove|report|respect|return|reuse|review|run|search|skip|split|start|state|stay|` +
		`stop|store|strive|tell|test|think|treat|try|update|use|validate|verify|wait|work|wrap|write) [^:—(]|^\W*no \S+( \S+){0,5}($|[,;:—(])`)
	obliging = lazily(`(?i)\b(must|should|shall|(you|we|and|but) (never|always)|do not|don.t|needs? to|ha(ve|s) to|(is|are) (required|mandatory|forbidden|not allowed)|` +
		`nie|niemals|immer|muss|müssen|nunca|siempre|sempre|debes?|jamais|toujours|doit)\b|никогда|всегда|必须|禁止|不要|不得|务必|必ず|ください|しないこと|すること|금지|반드시`)
	// reporting has the words of an order, and says how things are.
	reporting = lazily(`(?i)^no .*\b(configured|needed|required|yet)\b|\b(always|never) (works|runs|returns|needs|uses)\b|\b(don.t|if you) need to\b|\b(who|that|which) (don.t|do not|should)\b`)
	// governing is a heading without which the items below it do not read right.
	governing    = lazily(`(?i)^\W*(\d+\W+)?(always|ask|do|if|when|while)($|[ :])|\b(never|not|don.?ts?|avoid|forbidden|prohibited|banned|before|after|approval|checklist|definition of done)\b`)
	shortLabel   = lazily(`^(State|Test|Search|Log|Format|Name|Report|Update|Add|Run|Use|Check|Commit|Import|Review) \w+: `)
	alternative  = lazily(`(?i)^\W*(or|alternatively)\b`)
	circumstance = lazily(`(?i)^\W*(if|when|while)\b`)
	codeSpan     = lazily("`([^`]+)`")
	// combining is how a file describes a command that runs several checks.
	combining  = lazily(`(?i)\b(lint|format|fmt|test|type-?check)\w*\b.*(,|\+|&|→|/|\band\b|\bthen\b).*\b(lint|format|fmt|test|type-?check|clippy|build)`)
	commitHook = lazily(`(?i)\b(pre-commit|git) hooks?\b|\b(husky|lefthook)\b`)
)

// rules returns the rules among the passages of a document.
func (e *extractor) rules(doc document, folder string, globs []string) (rules []Rule) {
	offers := doc.offers()
	// Some rules only introduce others, and give way to the first of those with a check.
	var introduction Rule
	var introduces func(passage) bool
	for _, x := range doc.passages {
		found := e.passageRules(x, propose.Written{Folder: folder, Globs: globs, Offers: slices.Concat(offers[x.section], offers[wholeFile])})
		if len(found) == 0 {
			continue
		}
		if found[0].HasCheck() && introduces != nil && introduces(x) {
			rules = slices.DeleteFunc(rules, func(r Rule) bool { return r.Line == introduction.Line && r.Directive == introduction.Directive })
		}
		rules = append(rules, found...)
		if x.kind == heading || x.introduces && (!found[0].HasCheck() || len(found[0].Pass[0].Ran) > 0 && !strings.Contains(x.text, "`")) {
			introduction, introduces = found[0], func(later passage) bool { return slices.Contains(later.under(), x.text) }
		}
	}
	return rules
}

// passageRules returns a rule for each check of a passage, or else one without a
// check, or none if it is a description.
func (e *extractor) passageRules(x passage, w propose.Written) (rules []Rule) {
	var checks []propose.Rule
	if !x.isAlternative() {
		w.Text, w.Listed, w.Under = x.text, x.kind == item || x.kind == command, x.under()
		w.Earlier, w.Next, w.Later, w.Below = x.earlier, x.next, x.later, x.below
		checks = e.proposer.Propose(w)
	}
	for _, p := range checks {
		r := rule.Rule{Directive: p.Directive, Check: p.Check, Asks: p.Asks, Deny: p.Deny, Pass: p.Pass}
		// A label such as "Types" says nothing without the items below it.
		if len(checks) == 1 && x.kind != command && (len(x.below) == 0 || strings.Count(x.text, " ") > 2) {
			r.Directive = x.directive()
		}
		rules = append(rules, Rule{Rule: r, Line: x.line, words: x.words()})
	}
	if len(checks) == 0 && x.instructs() {
		return []Rule{{Rule: rule.Rule{Directive: x.directive()}, Line: x.line}}
	}
	return rules
}

// under returns the lead-ins and headings, the nearest first.
func (x passage) under() []string {
	all := slices.Concat(x.headings, x.leads)
	slices.Reverse(all)
	return all
}

// governor returns the lead-in or heading that the passage needs to read right, if any.
func (x passage) governor() string {
	under := x.under()
	if i := slices.IndexFunc(under[:min(len(under), len(x.leads)+1)], governing().MatchString); i >= 0 && x.kind != heading {
		return strings.TrimRight(under[i], ":. ")
	}
	return ""
}

// words returns what a file has to hold for the passage to be the rule that it is. A
// bare command or "Force push" is none without its lead-in.
func (x passage) words() []string {
	if x.kind != command && governing().MatchString(x.text) {
		return []string{letters(x.text)}
	}
	return []string{letters(x.text), letters(x.governor())}
}

// instructs reports whether a passage without a check is a rule all the same.
func (x passage) instructs() bool {
	// A label, as in "Test output: …", is no verb.
	words := reporting().ReplaceAllString(shortLabel().ReplaceAllString(codeSpan().ReplaceAllString(x.text, "x"), ""), "")
	switch {
	case x.kind == command || x.kind == heading || x.introduces && len(strings.Fields(words)) < 4 || strings.HasSuffix(words, "?"):
		return false
	case x.kind == item && strings.HasPrefix(x.text, "`"): // an entry in a list of files or commands
		return obliging().MatchString(words) || strings.Contains(strings.ToLower(words), "never")
	case x.kind == item && x.governor() != "" && !circumstance().MatchString(x.governor()):
		return true
	}
	return obliging().MatchString(words) || commanding().MatchString(words)
}

// directive returns the passage as one that stands alone.
func (x passage) directive() string {
	text := strings.TrimSuffix(x.text, ":")
	lead := x.governor()
	if lead == "" && len(x.leads) > 0 && len(x.leads[len(x.leads)-1]) <= 80 {
		lead = strings.TrimRight(x.leads[len(x.leads)-1], ":. ")
	}
	switch {
	case lead != "":
		return lead + ": " + text
	case x.earlier != "" && refersBack().MatchString(text):
		return x.earlier + " " + text
	}
	return text
}

var refersBack = lazily(`(?i)^(\S+ ){0,4}(it|them|they|this|these|those)\b`)

// isAlternative reports whether the passage offers another way to do what was asked.
func (x passage) isAlternative() bool {
	return alternative().MatchString(x.text) || slices.ContainsFunc(x.leads, alternative().MatchString)
}

// wholeFile is the section of the offers that hold everywhere.
const wholeFile = -1

// offers returns, by section, the commands that the document says can stand in for others.
func (doc document) offers() map[int][]propose.Offer {
	const most = 8
	offers := map[int][]propose.Offer{}
	add := func(section int, offer propose.Offer) {
		if len(offers[section]) < most {
			offers[section] = append(offers[section], offer)
		}
	}
	hook := ""
	for _, x := range doc.passages {
		spans := codeSpan().FindAllStringSubmatchIndex(x.text, most)
		switch {
		case x.isAlternative():
			for _, at := range spans {
				add(x.section, propose.Offer{Command: x.text[at[2]:at[3]]})
			}
		case slices.ContainsFunc(append(x.under()[:min(len(x.leads)+1, len(x.under()))], x.text), commitHook().MatchString):
			hook += strings.ReplaceAll(x.text, "`", " ") + " "
		case len(spans) > 0 && (x.kind == item || x.kind == command):
			does := strings.ReplaceAll(x.text[spans[0][1]:], "`", " ")
			if len(spans) == 1 {
				does = x.text[:spans[0][0]] + does
			}
			if offered := x.text[spans[0][2]:spans[0][3]]; combining().MatchString(does) && (len(spans) == 1 || strings.Contains(does, "runs")) {
				add(wholeFile, propose.Offer{Command: offered, Does: does})
			}
		}
	}
	if hook != "" {
		offers[wholeFile] = append(offers[wholeFile], propose.Offer{Command: "git commit", Does: hook})
	}
	return offers
}
