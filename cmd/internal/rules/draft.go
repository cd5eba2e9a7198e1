package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/internal/propose"
	"wtguard/notes"
	"wtguard/notes/correction"
	"wtguard/notes/redact"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// maxCaptures is how many captures a draft names. Its pattern finds the others.
const maxCaptures = 10

func latest(captures []notes.Capture) []notes.Capture {
	return captures[max(0, len(captures)-maxCaptures):]
}

func textsOf(captures []notes.Capture) (texts []string) {
	for _, c := range captures {
		texts = append(texts, c.Text)
	}
	return texts
}

// Draft is a candidate that has not been saved yet.
type Draft struct {
	rule.Rule
	Notices []string
	text    string // of the file that it came as, if any
}

// DraftFrom proposes a rule for a written one, or for the pattern that a capture
// belongs to. The evidence must have been loaded.
func (s *Set) DraftFrom(prefix, id string) (Draft, error) {
	e, err := s.findWritten(prefix)
	switch {
	case e == nil:
		d, failure := s.draftFromCapture(prefix, id)
		if failure != nil && err != nil {
			failure = err
		}
		return d, failure
	case !e.Unsaved && id == "" && e.Personal() == s.DraftsPersonal:
		return Draft{}, draftedAlready(e, e.origin())
	}
	d := Draft{Rule: candidateFor(e.Written)}
	d.ID = cmp.Or(id, d.ID)
	return d, nil
}

func draftedAlready(e *Entry, from string) error {
	return refuse("the rule "+e.ID+" ("+e.Shown()+") was drafted from "+from+" already",
		"see it: wtguard rules show "+e.ID, "to draft another beside it, name that with --id")
}

func (s *Set) draftFromCapture(prefix, id string) (Draft, error) {
	capture, err := s.findCapture(prefix)
	if err != nil {
		return Draft{}, refuse(err.Error(), "see the captures: wtguard notes log", "see the written rules: wtguard audit --all", "to draft from your own words: wtguard rules draft --directive TEXT")
	}
	capture.Text = cmp.Or(correction.Typed(capture.Text), capture.Text)
	members := notes.Pattern{capture}
	samePrompt := func(c notes.Capture) bool { return c.Prompt() == capture.Prompt() }
	if i := slices.IndexFunc(s.patterns, func(p notes.Pattern) bool { return slices.ContainsFunc(p, samePrompt) }); i >= 0 {
		members = s.patterns[i]
		capture = members[slices.IndexFunc(members, samePrompt)]
	}
	if e := s.Covering(members); e != nil && id == "" && e.Personal() == s.DraftsPersonal && members.Has(e.Captures...) {
		return Draft{}, draftedAlready(e, "this pattern")
	}
	d := draftFor(members, capture)
	if d.ID = cmp.Or(id, s.freeID(d.ID)); !d.HasCheck() {
		d.Notices = append(d.Notices, "the directive is the capture's own wording, which sessions will read without its context"+
			"\n  to word it as a rule: wtguard rules draft "+notes.Short(capture.ID)+" --id "+d.ID+" --directive TEXT")
	}
	return d, nil
}

// draftFor takes the words of the named capture, unless only another member's
// allow a check. The draft's id may be taken.
func draftFor(members notes.Pattern, named notes.Capture) Draft {
	recent := latest(members)
	texts := []string{named.Text}
	for _, c := range slices.Backward(recent) {
		if c.ID != named.ID {
			texts = append(texts, c.Text)
		}
	}
	d := Draft{Rule: rule.Propose(texts...)}
	for _, c := range recent {
		d.Captures = append(d.Captures, c.ID[:12])
	}
	return d
}

// Reworded returns a draft with another directive. It keeps the draft's captures, and
// its check if the new words allow none.
func (s *Set) Reworded(d Draft, directive, id string) Draft {
	worded := s.DraftFromDirective(directive, id)
	if worded.Captures = d.Captures; !worded.HasCheck() {
		worded.Check, worded.Asks, worded.Deny, worded.Pass = d.Check, d.Asks, d.Deny, d.Pass
	}
	return worded
}

// DraftFromDirective proposes a rule that says text.
func (s *Set) DraftFromDirective(text, id string) Draft {
	text = gate.OneLine(s.clean(text), rule.MaxDirective)
	d := Draft{Rule: rule.Propose(text)}
	// Unlike a correction, it is meant to last, as a written rule is.
	if written := new(propose.Proposer).Propose(propose.Written{Text: text}); !d.HasCheck() && len(written) == 1 {
		d.Check, d.Asks, d.Deny, d.Pass = written[0].Check, written[0].Asks, written[0].Deny, written[0].Pass
	}
	if strings.Contains(text, "[redacted]") { // a check on what is left of a secret would never match
		d.Rule = rule.Rule{ID: rule.Slug(text), Stage: rule.Candidate}
	}
	d.ID, d.Directive = cmp.Or(id, s.idFor(text, d.ID)), text
	return d
}

// DraftFromFile takes a whole rule file, which has the given name in messages.
// Whatever stage it sets, the draft is a candidate.
func (s *Set) DraftFromFile(name string, content []byte, id string) (Draft, error) {
	r, problems := config.ParseRule(id, name, content)
	if r == nil {
		return Draft{}, problemsError(problems, "nothing was drafted")
	}
	d := Draft{Rule: *r, text: worktree.Text(content)}
	for _, problem := range problems {
		d.Notices = append(d.Notices, problem.String())
	}
	if d.Stage != rule.Candidate {
		d.Notices = append(d.Notices, name+" says "+string(d.Stage)+", but a draft is a candidate until a person promotes it")
	}
	unknown := slices.DeleteFunc(slices.Clone(d.Captures[:min(len(d.Captures), maxCaptures)]), func(id string) bool {
		_, err := s.findCapture(id)
		return err == nil
	})
	if len(unknown) > 0 {
		d.Notices = append(d.Notices, "no evidence here, as this clone has no such capture: "+strings.Join(unknown, ", "))
	}
	d.ID = cmp.Or(id, headingID(d.text), s.idFor(d.Directive, rule.Slug(d.Directive)))
	if e, _ := s.findWritten(d.ID); e != nil && e.Written.ID == d.ID && d.Source == "" {
		d.Source = candidateFor(e.Written).Source
	}
	return d, nil
}

// headingID returns the id in a first line such as "# .wtguard/rules/use-pnpm.toml".
func headingID(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if name, found := strings.CutPrefix(first, "# "+gate.RulesFolder+"/"); found {
		return rule.IDOfFile(strings.TrimSpace(name))
	}
	return ""
}

// idFor returns the id of the rule that has this directive, or else a free one.
func (s *Set) idFor(directive, wanted string) string {
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Directive == directive && e.Personal() == s.DraftsPersonal }); i >= 0 {
		return s.Entries[i].ID
	}
	return s.freeID(wanted)
}

func (s *Set) freeID(wanted string) string {
	wanted = s.draftID(wanted)
	id := wanted
	for n := 2; slices.ContainsFunc(s.Entries, func(e *Entry) bool { return strings.EqualFold(e.ID, id) }) ||
		!s.DraftsPersonal && s.foreignDirectiveFile(s.policy, id) == rule.DirectiveFile(id); n++ {
		id = wanted + "-" + strconv.Itoa(n)
	}
	return id
}

// SaveDraft stores a candidate. It replaces another candidate of that id, whose
// captures it keeps if it names none, and never a rule at another stage.
func (s *Set) SaveDraft(d Draft) (saved *Entry, notices []string, err error) {
	d.ID = s.draftID(d.ID)
	if err := CheckID(d.ID); err != nil {
		return nil, nil, err
	}
	personal := gate.IsPersonal(d.ID)
	if personal { // other repositories lack that file, so their sessions need the directive
		d.Source = ""
	}
	was := s.get(d.ID)
	if was != nil {
		if err := was.replaceable(); err != nil {
			return nil, nil, err
		}
		if len(d.Captures) == 0 {
			d.Captures = was.Captures
		}
	}
	d.Stage = rule.Candidate
	text := rewrite(d.text, d.Rule)
	if r, problems := config.ParseRule(d.ID, rule.File(d.ID), []byte(text)); r == nil {
		return nil, nil, problemsError(problems)
	}
	if said := d.Directive + " " + d.Cost; !personal && redact.Text(said) != said {
		d.Notices = append(d.Notices, "the directive or the cost of "+d.ID+" seems to hold a secret; take it out before you share "+config.PolicyBranch)
	}
	notices, err = s.save(revision{Rule: d.Rule, text: text, was: was, subject: "Draft the rule " + d.ID, drafted: &rule.Drafted{
		Rule: d.ID, Directive: s.clean(d.Directive), Captures: d.Captures[:min(len(d.Captures), 100)],
		Digest: d.Digest(), Author: s.author(), Session: s.Shell.Session,
	}})
	return s.get(d.ID), append(d.Notices, notices...), err
}

// replaceable fails unless the rule is a candidate.
func (e *Entry) replaceable() error {
	switch stage := e.claimedStage(); {
	case stage.Active():
		return refuse(e.ID+" is an active rule ("+string(stage)+"), which only a person may change",
			"a person can run: wtguard rules edit "+e.ID, "to draft another rule beside it, name that with --id")
	case stage == rule.Archived:
		return refuse(e.ID+" was archived by a person", "to bring it back as a candidate: wtguard rules promote "+e.ID,
			"to draft another rule beside it, name that with --id")
	}
	return nil
}
