package rules

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/instructions"
	"wtguard/gate"
	"wtguard/notes/redact"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// Instructions returns the instruction files of the set's worktree, and their rules.
func (s *Set) Instructions() *instructions.Found {
	if s.found != nil {
		return s.found
	}
	if s.found = new(instructions.Found); s.Tree != nil {
		personal := instructions.Personal{MemoryFolders: all.Default().MemoryFolders(s.Tree)}
		for _, a := range all.Agents() {
			personal.Files = append(personal.Files, filepath.Join(a.ConfigDir(), a.Profile().Instructions))
		}
		*s.found = instructions.Read(s.Tree, personal)
		s.link()
	}
	return s.found
}

// link tells each rule file which written rule it enforces: the one whose id or
// wording it has, or else one with the same check.
func (s *Set) link() {
	if s.found == nil {
		return
	}
	byID, byWording, byCheck := map[string]*instructions.Rule{}, map[string]*instructions.Rule{}, map[string]*instructions.Rule{}
	for i := range slices.Backward(s.found.Rules) {
		w := &s.found.Rules[i]
		if byID[w.ID], byWording[wording(w.Directive)] = w, w; w.HasCheck() {
			byCheck[w.Check.Digest()] = w
		}
	}
	for _, e := range s.Entries {
		e.Written = cmp.Or(byID[e.ID], byWording[wording(e.Directive)], byCheck[e.Check.Digest()])
	}
}

// wording returns the words of a text, without their case, punctuation and markup.
func wording(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// Written returns an entry for each rule of the instruction files: the rule that was
// drafted from it, or else a candidate that has not been saved.
func (s *Set) Written() (entries []*Entry) {
	found := s.Instructions()
	for i := range found.Rules {
		entries = append(entries, s.entryFor(&found.Rules[i]))
	}
	return entries
}

func (s *Set) entryFor(w *instructions.Rule) *Entry {
	if e := s.get(w.ID); e != nil {
		return e
	}
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.Written == w }); i >= 0 {
		return s.Entries[i]
	}
	e := unsaved(candidateFor(w))
	e.Written = w
	return e
}

// candidateFor names no source that teammates lack, so that they get the directive.
// It leaves out a secret, and a check that spells one out.
func candidateFor(w *instructions.Rule) rule.Rule {
	r := w.Rule
	if r.Stage = rule.Candidate; w.Personal {
		r.Source = ""
	}
	if r.Directive = redact.Text(r.Directive); r.Directive != w.Directive && slices.ContainsFunc(slices.Concat(r.Deny, r.Pass), holdsSecret) {
		r.Check, r.Asks, r.Deny, r.Pass = gate.Check{}, false, nil, nil
	}
	return r
}

func holdsSecret(e gate.Example) bool {
	text := strings.Join(append([]string{e.Command, e.Added, e.Message}, e.Ran...), "\n")
	return redact.Text(text) != text
}

// findWritten returns the entry of the one written rule whose id starts so, or nil.
func (s *Set) findWritten(prefix string) (*Entry, error) {
	if prefix == "" || strings.Trim(prefix, "0123456789abcdef") != "" {
		return nil, nil
	}
	var ids []string
	var last *instructions.Rule
	for i, w := range s.Instructions().Rules {
		if strings.HasPrefix(w.ID, prefix) {
			ids, last = append(ids, w.ID), &s.found.Rules[i]
		}
	}
	switch len(ids) {
	case 0:
		return nil, nil
	case 1:
		return s.entryFor(last), nil
	}
	return nil, ambiguous(prefix, ids)
}

// origin returns the file and line of the rule's sentence, or what its file says.
func (e *Entry) origin() string {
	if e.Written == nil {
		return e.Source
	}
	return e.Written.Source + ":" + strconv.Itoa(e.Written.Line)
}

func (e *Entry) draftFirst() error {
	return refuse(e.ID+" is only written in "+e.origin()+" so far", "make a candidate of it: wtguard rules draft "+e.ID)
}

// Outdated returns a notice for each rule whose source no longer says it.
func (s *Set) Outdated() (notices []string) {
	for _, e := range s.Entries {
		if e.Source == "" || e.Stage == rule.Archived || s.Tree == nil {
			continue
		}
		said := ""
		if slices.Contains(s.Instructions().Files, e.Source) {
			data, _ := os.ReadFile(s.Tree.Path(e.Source))
			said = wording(worktree.Text(data))
		}
		w, change := e.Written, "has changed or gone"
		switch {
		case w != nil && (w.ID == e.ID || wording(w.Directive) == wording(e.Directive)), strings.Contains(said, wording(e.Directive)):
			continue
		case w != nil:
			change = "has changed; " + e.origin() + " now says: " + redact.Text(w.Directive)
		}
		notices = append(notices, "the sentence in "+e.Source+" that the rule "+e.ID+" enforces "+change+
			"\n  the rule still says: "+e.Directive+
			"\n  bring it up to date: wtguard rules edit "+e.ID+"\n  or retire it: wtguard rules archive "+e.ID)
	}
	return notices
}
