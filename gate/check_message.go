package gate

import (
	"slices"
	"strconv"
	"strings"
)

// Verdicts returns one verdict for each rule that was hit.
func (p *Policy) Verdicts(hits []Hit) (verdicts []Verdict) {
	const shown = 3
	for _, hit := range hits {
		i := slices.IndexFunc(verdicts, func(v Verdict) bool { return v.Hits[0].Rule == hit.Rule })
		if i < 0 {
			i, verdicts = len(verdicts), append(verdicts, Verdict{})
		}
		verdicts[i].Hits = append(verdicts[i].Hits, hit)
	}
	for i, v := range verdicts {
		rule := v.Hits[0].Rule
		v.Decision, v.Cause, v.Reason = Deny, CauseRule, rule.describe()
		for _, hit := range v.Hits[:min(shown, len(v.Hits))] {
			v.Hints = append(v.Hints, "matched: "+hit.String())
		}
		if len(v.Hits) >= mostHits {
			v.Hints = append(v.Hints, "and thousands more")
		} else if more := len(v.Hits) - shown; more > 0 {
			v.Hints = append(v.Hints, "and "+strconv.Itoa(more)+" more")
		}
		if lacks := v.Hits[0].Lacks; lacks != "" {
			v.Hints = append(v.Hints, lacks)
		}
		if rule.Cost != "" {
			v.Hints = append(v.Hints, "why: "+OneLine(rule.Cost, 500))
		}
		switch {
		case rule.Blocks && rule.Asks:
			v.Decision = Ask
		case rule.Blocks:
			v.Hints = append(v.Hints, "do as the rule says; if it is wrong here, a person can lift it: wtguard rules demote "+rule.ID)
			if hit := v.Hits[0]; rule.Check.Added != "" && hit.Path != "" {
				v.Hints = append(v.Hints, "or, if a person agrees, excuse that one line with a comment on it: "+excuseComment+" "+rule.ID)
			}
		default:
			v.Decision = Warn
			v.Hints = append(v.Hints, "the rule is on trial, so this goes through; put it right, or say why the rule is wrong here")
		}
		verdicts[i] = p.enforce(v)
	}
	return verdicts
}

func (r *Rule) describe() string { return "rule " + r.ID + ": " + OneLine(r.Directive, 2000) }

// lacks says what would have satisfied a rule that is broken. change is the last
// one that its check is about.
func (m *matcher) lacks(rule *Rule, change mark) string {
	var ways []string
	for _, u := range rule.Check.Unless {
		file := OneLine(change.Name, 200)
		run, notPassed := m.satisfying(rule, u.Ran)
		switch {
		case u.Ran != "" && m.past().ranInLine(u.Ran):
			ways = append(ways, "in one line, the "+run+" counts only if && joins the two")
		case u.Ran != "" && change.at == 0:
			ways = append(ways, notPassed+" in this session")
		case u.Ran != "" && m.past().lastRun(u.Ran, change) > 0:
			ways = append(ways, file+" changed after the last "+run)
		case u.Ran != "":
			ways = append(ways, file+" changed, and "+notPassed+" since")
		case len(u.Changed) > 0 && change.at > 0:
			ways = append(ways, file+" changed, and nothing in "+OneLine(strings.Join(u.Changed, ", "), 200)+" did")
		case len(u.Changed) > 0:
			ways = append(ways, "nothing in "+OneLine(strings.Join(u.Changed, ", "), 200)+" has changed")
		}
	}
	if len(ways) > 1 {
		return strings.Join(ways, "; also ") + "; it is enough to mend one of these"
	}
	return strings.Join(ways, "")
}

// satisfying names a command that matches expr: one from the rule's examples, or
// else the expression, if that is no more than plain words. It also says that none
// has passed.
func (m *matcher) satisfying(rule *Rule, expr string) (run, notPassed string) {
	words := strings.TrimSuffix(strings.TrimSuffix(strings.Trim(expr, "^$"), `\b`), "( |$)")
	words = strings.ReplaceAll(words, `\.`, ".")
	for _, command := range append(slices.Clip(rule.Runs), words) {
		plain := command != words || !strings.ContainsAny(words, `\|()[]{}*+?`)
		if plain && m.rules.regexp(expr).MatchString(command) {
			run = "`" + OneLine(command, 200) + "`"
			return run, run + " has not passed"
		}
	}
	run = "command that matches `" + OneLine(expr, 200) + "`"
	return run, "no " + run + " has passed"
}

// String returns the match as one short line that is safe to print.
func (m Match) String() string {
	where, text := OneLine(m.Path, 500), OneLine(m.Text, 160)
	if m.Line > 0 {
		where += ":" + strconv.Itoa(m.Line)
	}
	if where == "" || text == "" {
		return where + text
	}
	return where + ": " + text
}
