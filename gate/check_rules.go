package gate

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// Rule is an active rule, as far as the gate needs it.
type Rule struct {
	ID        string `json:"id"`
	Directive string `json:"directive"`
	Cost      string `json:"cost,omitempty"`
	Blocks    bool   `json:"blocks,omitempty"` // otherwise a hit only warns
	Check     Check  `json:"check,omitzero"`

	Asks    bool     `json:"asks,omitempty"`    // a hit that would block is put to the person
	Written bool     `json:"written,omitempty"` // an instruction file gives the agent its directive
	Runs    []string `json:"runs,omitempty"`    // commands that satisfy it, for a refusal to name
}

// InGit reports whether git hooks and `wtguard check` run the rule on a commit that
// has values for these keys.
func (r Rule) InGit(offered Keys) bool {
	return slices.ContainsFunc(r.Check.Alternatives(), func(c Check) bool { return r.uses(&c)&onCommit != 0 && offered.Has(c.Keys()) })
}

// InRange reports whether the rule is run on the files of a range of commits as a whole.
func (r Rule) InRange() bool {
	return slices.ContainsFunc(r.Check.Alternatives(), func(c Check) bool { return r.uses(&c)&onRange != 0 })
}

// Hit is a match of a rule's check.
type Hit struct {
	Rule *Rule
	Match
	Outcome Outcome
}

// Outcome is what has become of something that a rule's [check] matched.
type Outcome uint8

// The outcomes.
const (
	Broken  Outcome = iota
	Kept            // [unless] matched too
	Excused         // by a comment on the line, or a trailer of the commit
)

// Rules is a set of active rules that costs next to nothing until one may match.
//
// It is a table of text, which a cache can hand over without decoding; see [row].
// Only a rule that gets past the prefilters of one of its rows is decoded, and only
// the expressions that are then needed are compiled.
//
// An empty line comes first, so a set without an active rule still differs from
// nil, which is the set of a repository without rule files. It is not safe for concurrent use.
type Rules struct {
	table    string
	split    []row
	loaded   map[int32]*loadedRule // by the number of its first row
	compiled map[string]*regexp.Regexp
	covered  map[[2]string]bool // by glob and path
	long     []*textAnswers
}

type loadedRule struct {
	Rule
	alternatives []Check
}

// NewRules returns the set of the given rules.
func NewRules(rules ...Rule) *Rules {
	var table strings.Builder
	table.WriteByte('\n')
	for _, rule := range rules {
		writeRows(&table, rule)
	}
	return RulesFromTable(table.String())
}

// RulesFromTable returns the set that has this [Rules.Table].
func RulesFromTable(table string) *Rules { return &Rules{table: table} }

// Table returns the set as text, in a format that may change with any release.
func (r *Rules) Table() string {
	if r == nil {
		return ""
	}
	return r.table
}

// With returns the set that has the rules of both.
func (r *Rules) With(more *Rules) *Rules { return RulesFromTable(r.Table() + more.Table()) }

// Unused reports whether the repository has no rule file at any stage.
func (r *Rules) Unused() bool { return r.Table() == "" }

func (r *Rules) load(at *row) *loadedRule {
	rule := r.loaded[at.first]
	if rule == nil {
		rule = new(loadedRule)
		// A damaged line leaves a rule without a check, which matches nothing.
		_ = json.Unmarshal([]byte(at.json), &rule.Rule)
		rule.alternatives = rule.Check.Alternatives()
		if r.loaded == nil {
			r.loaded = map[int32]*loadedRule{}
		}
		r.loaded[at.first] = rule
	}
	return rule
}

// check returns the alternative that a row stands for, or nil.
func (r *Rules) check(at *row) (*Rule, *Check) {
	rule := r.load(at)
	if int(at.index) >= len(rule.alternatives) {
		return nil, nil
	}
	return &rule.Rule, &rule.alternatives[at.index]
}

// All returns every rule, those without a check too.
func (r *Rules) All() (rules []Rule) {
	for row := range r.rows(namesRule) {
		rules = append(rules, r.load(row).Rule)
	}
	return rules
}

// Any reports whether some rule has a check whose keys are wanted.
func (r *Rules) Any(wanted func(Keys) bool) bool { return r.anyRow(^use(0), wanted) }

// AnyInGit is [Rules.Any] for the checks that run on commits.
func (r *Rules) AnyInGit(wanted func(Keys) bool) bool { return r.anyRow(onCommit, wanted) }

// NeedHistory reports whether some rule asks what a session has done before.
func (r *Rules) NeedHistory() bool { return r.anyRow(readsHistory, nil) }

func (r *Rules) anyRow(uses use, wanted func(Keys) bool) bool {
	for row := range r.rows(uses) {
		if row.keys != 0 && (wanted == nil || wanted(row.keys)) {
			return true
		}
	}
	return false
}

// Match returns the hits on a subject that break a rule, of the checks that have the
// keys in need. applied reports whether the subject had all the keys of any such check.
func (r *Rules) Match(s *Subject, need Keys) (hits []Hit, applied bool) {
	hits, applied = r.Find(s, need)
	return slices.DeleteFunc(hits, func(hit Hit) bool { return hit.Outcome != Broken }), applied
}

// Find is [Rules.Match] with the hits of every outcome.
func (r *Rules) Find(s *Subject, need Keys) (hits []Hit, applied bool) {
	m, offered := matcher{Subject: s, rules: r}, s.Keys()
	texts := [...]filtered{r.filtered(strings.Join(s.toolNames(), "\n")), r.filtered(s.Command), r.filtered(s.Path)}
	if s.Origin == FromRange {
		offered = ^Keys(0) // when an agent would be stopped says nothing about a range
	}
	for row := range r.rows(s.use()) {
		if !offered.Has(row.keys) || !row.keys.Has(need) {
			continue
		}
		if applied = true; s.Origin != FromRange && !m.mayMatch(row, &texts) {
			continue
		}
		// One alternative is enough.
		if rule, c := r.check(row); c != nil && (len(hits) == 0 || hits[len(hits)-1].Rule != rule || hits[len(hits)-1].Outcome == Kept) {
			hits = append(hits, m.hits(rule, c)...)
		}
	}
	return hits, applied
}

// ranDigests returns the digests of the `ran` expressions that a command matches.
func (r *Rules) ranDigests(command string) (digests []string) {
	if command == "" {
		return nil
	}
	text := r.filtered(command)
	for row := range r.rows(recordsRuns) {
		var expr string
		filter, quoted, _ := strings.Cut(row.filters, "\t")
		if text.passes(prefilter(filter)) && unquote(quoted, &expr) && r.matches(expr, command) && !slices.Contains(digests, digest(expr)) {
			digests = append(digests, digest(expr))
		}
	}
	return digests
}

// ReadsLines reports whether a check that runs on commits, and has the keys in
// need, looks at the lines of the file at path.
func (r *Rules) ReadsLines(path string, need Keys) bool {
	for row := range r.rows(onCommit) {
		if !row.keys.Has(need | KeyAdded) {
			continue
		}
		if _, c := r.check(row); c != nil && pathsCover(c.Paths, path) {
			return !IsPolicyPath(path)
		}
	}
	return false
}
