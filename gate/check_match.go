package gate

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Match is what a check found.
type Match struct {
	Path string // empty unless the check is about files
	Line int    // 0 if unknown
	Text string // the line, the command, the message or the tool call
	// Lacks says what would have satisfied the rule, if that can be put in words.
	Lacks string
}

// answer is whether a table matches. Under [check] only yes does, and under
// [unless] only no does not: what cannot be resolved passes.
type answer uint8

const (
	no answer = iota
	unsure
	yes
)

func answerOf(matches, known bool) answer {
	switch {
	case !known:
		return unsure
	case matches:
		return yes
	}
	return no
}

// matcher holds the tables of rules against one subject.
type matcher struct {
	*Subject
	rules   *Rules
	earlier *past // once it is needed
}

func (m *matcher) past() *past {
	if m.earlier == nil {
		m.earlier = m.rules.pastOf(m.Subject)
	}
	return m.earlier
}

// mostHits bounds the hits of one outcome that a rule has in one file.
const mostHits = 10_000

// hits returns what one alternative of a rule finds in a subject that has all its
// keys, each with its outcome.
func (m *matcher) hits(rule *Rule, c *Check) (hits []Hit) {
	if m.Origin != FromRange && m.action(c, false) != yes || m.place(c) != yes {
		return nil
	}
	change, verdict := m.session(c, mark{}, false)
	if verdict != yes || m.At == AtStop && m.past().heldSince(rule.ID, c.Changed) {
		return nil
	}
	var counts [Excused + 1]int
	for found := range m.found(c, change) {
		hit := Hit{Rule: rule, Match: found}
		switch {
		case slices.ContainsFunc(rule.Check.Unless, func(u Check) bool { return m.excepts(&u, c, found, change) }):
			hit.Outcome = Kept
		case slices.Contains(m.Excuses, rule.ID) || c.Added != "" && slices.Contains(lineExcuses(found.Text), rule.ID):
			hit.Outcome = Excused
		default:
			hit.Lacks = m.lacks(rule, change)
		}
		if counts[hit.Outcome]++; counts[hit.Outcome] <= mostHits {
			hits = append(hits, hit)
		} else if hit.Outcome == Broken {
			break
		}
	}
	return hits
}

// excepts reports whether a table of [unless] applies to what c has found.
func (m *matcher) excepts(u, c *Check, found Match, change mark) bool {
	if m.action(u, true) == no || m.place(u) == no {
		return false
	}
	if u.Added != "" && m.adds(m.rules.regexp(u.Added), c, found) == no {
		return false
	}
	_, verdict := m.session(u, change, true)
	return verdict != no
}

// adds matches the added of an exception: against the line that c has found, or else
// against all that the file gains.
func (m *matcher) adds(re *regexp.Regexp, c *Check, found Match) answer {
	switch {
	case c.Added != "":
		return answerOf(re.MatchString(found.Text), true)
	case m.Change == nil:
		return answerOf(false, m.Path == "")
	}
	for range m.Change.matches(re.MatchString, m.Path) {
		return yes
	}
	// A rule on new files has had its say when this one was made.
	return answerOf(false, !m.Change.existed || !slices.Equal(c.Op, []Op{OpCreate}))
}

// action matches the keys that say what is done. An exception also sees the
// commands around this one, as `uv run` is around `pytest`.
func (m *matcher) action(c *Check, exception bool) answer {
	if c.At != "" && c.At != m.At || c.Tool != "" && !slices.ContainsFunc(m.toolNames(), m.rules.wholly(c.Tool)) ||
		len(c.Paths) > 0 && (m.Path == "" || !pathsCover(c.Paths, m.Path)) {
		return no
	}
	for field, expr := range c.Input {
		if m.Input == nil {
			return no
		}
		if value, ok := m.Input(field); !ok || !m.rules.matches(expr, value) {
			return no
		}
	}
	commands := []string{m.Command}
	if exception {
		commands = append(commands, m.spellings...)
	}
	if verdict := min(m.text(c.Command, KeyCommand, commands...), m.text(c.Message, KeyMessage, m.Message)); verdict == no || len(c.Op) == 0 {
		return verdict
	} else if m.Path != "" {
		return min(verdict, m.op(c.Op))
	}
	return no
}

func (m *matcher) text(expr string, key Keys, texts ...string) answer {
	if expr == "" || slices.ContainsFunc(texts, func(text string) bool { return text != "" && m.rules.matches(expr, text) }) {
		return yes
	}
	return answerOf(false, !m.Unknown.Has(key) && (key != KeyMessage || !isProvisional(m.Message)))
}

// isProvisional reports whether git rebase --autosquash is going to replace a message,
// which therefore need not have a required form.
func isProvisional(message string) bool {
	first, _, _ := strings.Cut(message, " ")
	return first == "fixup!" || first == "squash!" || first == "amend!"
}

func (m *matcher) op(ops []Op) answer {
	create, modify := slices.Contains(ops, OpCreate), slices.Contains(ops, OpModify)
	switch {
	case m.Op == OpCommit || m.Op == OpDelete:
		// A rule that spares new files lets them be taken away again.
		if listed := slices.Contains(ops, m.Op); !listed || m.Op == OpCommit || create || !modify {
			return answerOf(listed, true)
		}
	case create == modify:
		return answerOf(create, true)
	}
	isNew, known := m.isNew()
	return answerOf(isNew == create, known)
}

// place matches the keys that say where it is done.
func (m *matcher) place(c *Check) answer {
	verdict := yes
	if len(c.Dir) > 0 {
		_, rel := m.Scene.locate(m.dir)
		verdict = answerOf(rel != "" && pathsCover(c.Dir, rel), m.dir != "" || m.Command == "" && !m.Unknown.Has(KeyCommand))
	}
	if c.Branch != "" && verdict != no {
		name, known := m.branch()
		verdict = min(verdict, answerOf(name != "" && m.rules.regexp(c.Branch).MatchString(name), known))
	}
	return verdict
}

// session matches the keys that say what came before, and returns the last change
// that the table is about. since is that of [check], for an exception.
func (m *matcher) session(c *Check, since mark, exception bool) (mark, answer) {
	if len(c.Changed) == 0 && c.Ran == "" {
		return since, yes
	}
	p, verdict := m.past(), yes
	if !p.known || m.Elsewhere() { // a commit in a scratch repository holds none of the session's changes
		return since, unsure
	}
	if len(c.Changed) > 0 {
		switch change := p.lastChange(c.Changed, exception); {
		case change.at > since.at:
			since = change
		case change.at > 0:
		case exception:
			verdict = m.differs(c.Changed, since)
		default:
			verdict = no
		}
	}
	if c.Ran != "" && verdict != no && p.lastRun(c.Ran, since) <= since.at {
		verdict = answerOf(false, !exception || m.Scene.Forgetful == nil || !m.Scene.Forgetful())
	}
	return since, verdict
}

// differs reports whether the branch had such a change before this session.
func (m *matcher) differs(globs []string, change mark) answer {
	if m.Scene.Differing == nil {
		return unsure
	}
	root := change.Root
	if root == "" {
		root = m.root()
	}
	paths, known := m.Scene.Differing(root)
	return answerOf(slices.ContainsFunc(paths, func(path string) bool { return pathsCover(globs, path) }), known)
}

// found returns what to show of a subject that c matches: for added, each line.
func (m *matcher) found(c *Check, change mark) iter.Seq[Match] {
	var found Match
	if len(c.Paths) > 0 || len(c.Op) > 0 {
		found.Path = m.Path
	}
	switch {
	case m.Origin == FromRange:
		found.Path = change.Name
	case m.At == AtStop:
		found.Text = "the end of the turn"
	case c.Added != "":
		return m.Change.matches(m.rules.regexp(c.Added).MatchString, m.Path)
	case c.Message != "":
		found.Text = m.Message
	case c.Command != "" || len(c.Dir) > 0 || m.Op == OpDelete:
		found.Text = m.Command
	case len(c.Input) > 0 || found.Path == "":
		found.Text = m.Tool
		for _, field := range slices.Sorted(maps.Keys(c.Input)) {
			value, _ := m.Input(field)
			found.Text += " " + field + "=" + value
		}
	}
	return slices.Values([]Match{found})
}

// regexp compiles each expression once. A file with one that is invalid is not let
// into the set; should it come all the same, it matches nothing.
func (r *Rules) regexp(expr string) *regexp.Regexp {
	re := r.compiled[expr]
	if re == nil {
		var err error
		if re, err = regexp.Compile(expr); err != nil {
			re = regexp.MustCompile(`[^\x00-\x{10FFFF}]`)
		}
		if r.compiled == nil {
			r.compiled = map[string]*regexp.Regexp{}
		}
		r.compiled[expr] = re
	}
	return re
}

func (r *Rules) wholly(expr string) func(string) bool {
	re := r.regexp(expr)
	re.Longest() // which makes no difference to whether it matches
	return func(text string) bool { return text != "" && re.FindString(text) == text }
}
