package propose

import (
	"slices"
	"strings"
)

// statement is a sentence, or one thing that a sentence forbids, with all that
// bears on it.
type statement struct {
	*wording
	place    Written
	standing bool     // it is written down for every session
	under    []string // the last sentence of each lead-in and heading, the nearest first
	sentence string

	forbidden string // the words after "never"
	earlier   string // what was said before them, in which "it" has to be found
	wanted    string // the clauses that forbid nothing
	asks      bool   // it is forbidden only without consent
	contrast  bool   // it is merely set against something else
	noun      bool   // it follows "no", as in "no commits", which may be a description
	narrow    bool   // and that for a purpose, which may not be the only one
	files     files  // where it is forbidden
}

const (
	// longestSentence is in words. One that is longer says nothing plainly.
	longestSentence = 120
	// conditions start a clause that limits the rest of its sentence.
	conditions = `if|when|whenever|while|unless|until|except|exception|exceptions|only|during|once|before|after|for|in|inside|on|within|outside|otherwise`
	// purposes follow "for" or "to" without limiting anything.
	purposes = `(?:for|to|as) (?:everything|this project|consistency|safety|performance|clarity|logging|output|debugging|(?:\w+ )?search(?:ing)?|speed|` +
		`(?:\w+ ){0,2}(?:package|packages|dependency|dependencies|scripts|commands|operations)(?: manager| management| installation| operations)?(?: and [\w ]+)?|` +
		`run test|(?:stage|verify|validate|test|check) (?:edit|file|work)|(?:skip|bypass) (?:\S+ )?(?:hooks|checks))|when commit|in (?:bash|shell)(?: tool)?(?: commands?| calls?)?`
)

// statements returns what a text says: each thing that it forbids, and each sentence.
func (w *wording) statements(place Written, standing bool) (list []statement) {
	base := statement{wording: w, place: place, standing: standing}
	for _, lead := range place.Under {
		if said := base.sentences(lead); len(said) > 0 {
			base.under = append(base.under, said[len(said)-1])
		}
	}
	earlier := base.sentences(place.Earlier)
	sentences := base.sentences(place.Text)
	for _, clause := range clauses(strings.Join(sentences, " ; ")) {
		if !has(clause, "never|not") {
			base.wanted += clause + " ; "
		}
	}
	for i, sentence := range sentences {
		if strings.Count(sentence, " ") > longestSentence {
			continue
		}
		next := sentences[i+1:]
		if len(next) == 0 && place.Next != "" {
			next = w.sentences(place.Next)
		}
		if len(next) > 0 && is(next[0], `(only |sole |one )?(exceptions?|except|unless)\b.*`) {
			continue
		}
		s := base
		s.sentence, s.earlier = sentence, strings.Join(slices.Concat(earlier, sentences[:i]), " ; ")
		list = append(append(list, s.refusals(i == 0)...), s)
	}
	return list
}

// refusals returns a statement for each clause that forbids something outright.
func (s statement) refusals(first bool) (list []statement) {
	all := clauses(s.sentence)
	verb, asks, led := "", false, false
	if first && s.place.Listed && len(s.under) > 0 {
		verb, asks, led = forbidsWhatFollows(s.under[0])
		if !led && len(s.under) > 1 && is(s.under[0], `(these|following) .*`) && !has(s.under[0], "instead|safe|allowed|fine") {
			verb, asks, led = forbidsWhatFollows(s.under[1])
		}
	}
	if !led && !has(s.sentence, "never|not|❌|ask") {
		return nil
	}
	for i, clause := range all {
		r := s
		r.asks = has(clause, "unasked")
		clause = rewrite(clause, "unasked", "")
		groups := parts(clause, `(never|not|❌)(?: ,)? (?:never )?(no )?(.+)`)
		if nextVerb, nextAsks, leads := forbidsWhatFollows(all[i]); leads && i+1 < len(all) && (nextVerb == "" || i == 0) {
			verb, asks, led = nextVerb, nextAsks, true
			continue
		}
		switch {
		case groups != nil:
			r.forbidden, r.contrast, r.noun, r.asks = groups[3], groups[1] != "never", groups[2] != "", r.asks || led && asks
		case led && !has(clause, "instead|always"):
			r.forbidden, r.asks = strings.TrimSpace(verb+" "+clause), r.asks || asks
		}
		if groups == nil && r.forbidden != "" {
			r.wanted = strings.Replace(r.wanted, all[i], "", 1)
		}
		led = false
		r.forbidden = rewrite(r.forbidden, purposes+`|(?:in|for) this project|here|anymore|again|instead|in general|either`, "")
		if r.forbidden != "" && r.readContext() && r.readClauses(all[:i], all[i+1:]) && (s.standing || !r.asks) {
			list = append(list, r)
		}
	}
	return list
}

// forbidsWhatFollows reads a lead-in such as "Never", "Ask first" or "Do not edit
// these files", and returns the verb that it has for the items below it.
func forbidsWhatFollows(lead string) (verb string, asks, ok bool) {
	if all := clauses(lead); len(all) > 1 {
		i := slices.IndexFunc(all, func(clause string) bool { _, _, ok := forbidsWhatFollows(clause); return ok })
		if i < 0 || has(lead, "do|always") {
			return "", false, false
		}
		lead = all[i]
	}
	asks = has(lead, `unasked|ask|confirm|approval|confirmation|permission`)
	const nouns = `❌|unasked|these|this|following|of|things|what|agents?|claude|actions?|operations?|commands?|patterns?|practices?|git|list|do|doing|to|you|that|strictly|across|project|hard|rules?`
	lead = rewrite(lead, nouns, "")
	if groups := parts(lead, `(file |paths |folder )?(?:never|not|mustn't|avoid|don'ts|anti-patterns|forbidden|prohibited|banned|disallowed|not allowed|`+
		`(?:always )?ask(?: user)?(?: first| before)?|(?:requires?|requiring|needs?) (?:\w+ )?(?:approval|confirmation|permission))`+
		`(?: (edit|use|run|commit|delete|import|add))?( file| paths| folder)?`); groups != nil {
		if groups[2] == "" && groups[1]+groups[3] != "" {
			return "edit", asks, true
		}
		return groups[2], asks, true
	}
	if is(lead, `(protected|off-limits|read-only) (file|paths|folder)|off-limits`) {
		return "edit", false, true
	}
	return "", false, false
}

// readContext takes in what the lead-ins and headings limit a refusal to, and
// reports false if one of them has a condition that no check can have.
func (s *statement) readContext() bool {
	for _, lead := range slices.Backward(s.under) {
		if groups := parts(lead, `(?:if|when|while|during|for|in|inside) ([^;]+).*`); groups != nil && !has(lead, `commit|pr|git|working with|run commands`) && !s.files.read(s.wording, groups[1]) {
			return false
		}
	}
	return true
}

// readClauses takes in the clauses around a refusal, likewise.
func (s *statement) readClauses(before, after []string) bool {
	s.earlier = strings.Trim(s.earlier+" ; "+strings.Join(before, " ; "), " ;")
	// In "A not B, C not D" only the first of a list is refused.
	if s.contrast && (is(s.earlier, `(if|when) .*`) || len(after) > 0 && is(after[0], `not .*`) && has(s.forbidden, ",") ||
		len(before) > 0 && is(before[len(before)-1], `not .* , .*`)) {
		return false
	}
	for _, clause := range before {
		if groups := parts(rewrite(clause, purposes, ""), `(?:`+conditions+`) ([^,]+).*`); groups != nil && !has(clause, `commit|only use`) && !s.files.read(s.wording, groups[1]) {
			return false
		}
	}
	for i, clause := range after {
		exception := parts(clause, `(?:except|exceptions?|other than)(?: for| in| =)? (.+)`)
		switch {
		case exception != nil:
			if !s.files.read(s.wording, "outside "+exception[1]) {
				return false
			}
		case i == 0 && is(clause, `(always )?ask( user)?( first)?`):
			s.asks = true
		case is(clause, `(unless|until|except|exception|only (if|when|in|for))\b.*`), i == 0 && is(clause, `(if|when|for|in) .*`),
			has(clause, `(is|are|it's) (fine|ok|okay|allowed|acceptable)`):
			return false
		}
	}
	if len(before) == 0 || has(s.forbidden, "use|run|edit|commit|push|call|add|import") {
		return true
	}
	// "X, not Y" forbids Y only where X is asked for.
	wanted := rewrite(before[len(before)-1], purposes+`|in this project`, "")
	s.narrow = has(wanted, conditions) && !is(wanted, `(only|for|in|never) .*`)
	return !s.contrast || !has(wanted, "if|when") && (!is(wanted, `(you|i|it|why|never) .*`) || has(wanted, `should|must`))
}

// shown returns the literals of the sentence, and the first of each item below it.
func (s statement) shown() []literal {
	found := s.literalsIn(s.sentence)
	for _, item := range s.place.Below {
		all := s.literalsIn(strings.Join(s.sentences(item), " "))
		found = append(found, all[:min(1, len(all))]...)
	}
	return found
}
