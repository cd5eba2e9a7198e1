// Package propose turns the wording of a rule or of a correction into a check.
package propose

import (
	"cmp"
	"slices"
	"strings"

	"wtguard/gate"
)

// MaxDirective is the length of the longest directive, in characters.
const MaxDirective = 2000

// Rule is a proposed check, with its directive and examples.
type Rule struct {
	ID         string // words to make an id of
	Directive  string
	Check      gate.Check
	Asks       bool
	Deny, Pass []gate.Example
}

// holds reports whether it has a check, with examples on both sides that bear it out.
func (r Rule) holds() bool {
	misses := func(e gate.Example) bool { return !r.Check.Hits(e) }
	return r.Check.Keys() != 0 && len(r.Deny) > 0 && len(r.Pass) > 0 &&
		!slices.ContainsFunc(r.Deny, misses) && !slices.ContainsFunc(r.Pass, r.Check.Hits)
}

// shapes are the wordings that get a check. The pattern has to describe the whole
// of what a clause forbids, or of a sentence, and the function has to account for
// every word that it is given: one that is left over may be a condition.
var shapes = []struct {
	forbids, says string
	cue           string // without which the pattern is not tried, for speed
	propose       func(s statement, groups []string) []Rule
}{
	{forbids: `(?:use )?(` + models + `)(?: ,)?(?: for [\w-]+)?`, propose: forModel},
	{forbids: `(.+)`, propose: forMessage},
	{forbids: `(?:(edit|delete|commit|create)(?: ,)?(?: or| and)? ?)+(.*)`, propose: forPaths},
	{forbids: `.+`, propose: forChaining},
	{forbids: `(.+?)(?: (?:to|on|onto|into|against) (?:origin , )?((?:main|master|develop|trunk) ?(?:(?:main|master|develop|dev|staging|or|,|#\d+) ?)*)(?:branch|branches)?| (?:in|at|from) (?:project )?(root)(?: folder)?)?`, propose: forCommands},
	{forbids: `(?:(use|add|call|import|leave|write|commit)(?: from)? )?(.+?)(?: ((?:in|to|inside|under|for|outside|anywhere|here)\b.*))?`, propose: forCode},

	{says: `.*\b(?:conventional|semantic)[ -]commits?\b.*|.*\bcommit\b.* conventional\b.*|.*\bconventional prefixes.*`, propose: forConventionalCommits},
	{says: `.*\b(?:format|style|pattern|conventions?|form|prefix|prefixes|types)\b.*`, propose: forSubjectFormat},
	{says: `.*?\b(\d\d\d?)[ -]?(?:characters?|chars?)\b.*`, cue: "char", propose: forSubjectLength},
	{says: `(?:.*; )?(?:always |must |be |(?:python )?commands )*(?:prefix (.*?) ?commands? with|(?:use|run(?: .+)? (?:with|through|via))) (` + lit + `)(.*)`, cue: "#", propose: forWrapper},
	{says: `((?:[^#;]*; )?[^#;]*)(` + lit + `)([^;]*)(?:;.*)?`, cue: "#", propose: forPackageManager},
	{says: `.*\b(?:branch(?:es)? (?:.* prefix|(?:\w+ ){0,2}(?:naming|names?|named|prefix(?:es|ed)?|format|conventions?|pattern))|name branch(?:es)?)\b.*|branch(?:es)? [;=].*|branch(?:ing)?(?: strategy)?`, cue: "branch", propose: forBranchNames},
	{says: `.+`, propose: forRequired},
}

// Written is a list item or a sentence of an instruction file, in its place.
type Written struct {
	Text    string   // with code in backticks
	Listed  bool     // it is an item of a list, a table or a block of commands
	Earlier string   // the sentence before it in its paragraph
	Next    string   // and the one after it
	Later   []string // the further steps of its numbered list or block of commands
	Below   []string // the items or commands that it introduces
	Under   []string // its lead-ins and headings, the nearest first

	// Folder and Globs limit it to some of the worktree's files.
	Folder string
	Globs  []string

	// Offers are commands that the file says can stand in for others.
	Offers []Offer
}

// Offer is a command that does the work of others.
type Offer struct {
	Command string
	Does    string // in the file's words; empty if it is offered for whatever is asked here
}

// Proposer proposes checks for written rules. It remembers what it has read, which
// makes it quick on a file's many items and versions. The zero value is ready for use.
type Proposer struct{ wording wording }

// Propose returns the checks that a written rule plainly asks for, each in a
// rule with a directive for that check alone. There are several if it requires
// several commands.
func (p *Proposer) Propose(w Written) []Rule { return p.wording.propose(w, true) }

// FromCorrections returns the check that most of the texts suggest, or else the first
// text as prose.
func FromCorrections(texts ...string) Rule {
	var proposals []Rule
	for _, text := range texts {
		if found := new(wording).propose(Written{Text: asDirective(text)}, false); len(found) > 0 {
			proposals = append(proposals, found[0])
		}
	}
	best := Rule{Directive: asDirective(texts[0])}
	best.ID = best.Directive
	if len(proposals) > 0 {
		votes := func(r Rule) (n int) {
			for _, other := range proposals {
				if other.Check.Digest() == r.Check.Digest() {
					n++
				}
			}
			return n
		}
		// Of equals, that which also says what to do instead.
		best = slices.MaxFunc(proposals, func(a, b Rule) int {
			return cmp.Or(votes(a)-votes(b), strings.Count(a.Directive, ", not ")-strings.Count(b.Directive, ", not "))
		})
	}
	return best
}

func (w *wording) propose(place Written, standing bool) (found []Rule) {
	for _, s := range w.statements(place, standing) {
		for _, r := range s.checks() {
			same := func(other Rule) bool { return other.Check.Digest() == r.Check.Digest() }
			// What one rule forbids in several clauses is one check.
			joins := func(other Rule) bool {
				return standing && other.Asks == r.Asks && len(other.Check.Unless)+len(r.Check.Unless)+len(r.Check.Or) == 0
			}
			switch i := slices.IndexFunc(found, joins); {
			case slices.ContainsFunc(found, same):
			case i >= 0 && !slices.ContainsFunc(r.Pass, found[i].Check.Hits) && !slices.ContainsFunc(found[i].Pass, r.Check.Hits):
				if !found[i].Check.Hits(r.Deny[0]) {
					found[i].Check.Or, found[i].Deny = append(found[i].Check.Or, r.Check), append(found[i].Deny, r.Deny...)
					found[i].Directive += " " + r.Directive
				}
			default:
				found = append(found, r)
			}
		}
	}
	return found
}

// checks returns those of the first shape that fits, if their examples hold.
func (s statement) checks() []Rule {
	for _, shape := range shapes {
		pattern, text := shape.says, s.sentence
		if s.forbidden != "" {
			pattern, text = shape.forbids, s.forbidden
		}
		if pattern == "" || !strings.Contains(text, shape.cue) {
			continue
		}
		groups := parts(text, pattern)
		if groups == nil {
			continue
		}
		found := slices.DeleteFunc(shape.propose(s, groups), func(r Rule) bool { return !r.holds() })
		for i := range found {
			if found[i].Asks = found[i].Asks || s.asks; found[i].Asks {
				found[i].Directive = strings.TrimSuffix(found[i].Directive, ".") + " without asking."
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// models are the words by which people name a subagent's model.
const models = "haiku|sonnet|opus"

// forModel needs no agent's own name for the tool: each adapter maps its own to Agent.
func forModel(s statement, groups []string) []Rule {
	if !has(s.sentence, `sub-?agent(s|en)?|agents?|tasks?`) {
		return nil
	}
	title := func(model string) string { return strings.ToUpper(model[:1]) + model[1:] }
	model := groups[1]
	others := slices.DeleteFunc(strings.Split(models, "|"), func(other string) bool { return other == model })
	good := others[0]
	r := Rule{ID: "no " + model + " subagents", Directive: "Do not use " + title(model) + " for subagents."}
	if i := slices.IndexFunc(others, func(other string) bool { return among(other, s.wanted) }); i >= 0 {
		good = others[i]
		r.Directive = "Use " + title(good) + ", not " + title(model) + ", for subagents."
	}
	r.Check = gate.Check{Tool: "Agent", Input: map[string]string{"model": "(?i)" + model}}
	r.Deny = []gate.Example{{Tool: "Agent", Input: map[string]string{"model": model}}}
	r.Pass = []gate.Example{{Tool: "Agent", Input: map[string]string{"model": good}}}
	return []Rule{r}
}
