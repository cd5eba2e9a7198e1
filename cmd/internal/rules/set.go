// Package rules holds the workflows that take a rule from a draft to its
// retirement, and what a session is told about rules.
//
// A [Set] is the rule files in force together with what the notes and this
// clone's counts say about each. Every change goes through one place, which keeps
// it in force here, commits it to the policy branch and records it.
package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/instructions"
	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/pattern"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// Set is the rules of one clone, and the user's own.
type Set struct {
	Entries []*Entry // the team's and then the personal ones, each sorted by file

	// These are for the caller to set before it asks for anything that needs them.
	Shell       agent.Shell    // who is asking
	Tree        *worktree.Tree // whose instruction files are read; nil for none
	Transcripts []string       // files and folders, in place of the repository's own
	Since       time.Time      // from when on a review looks, in place of the last 30 days
	// DraftsPersonal makes each new draft a personal rule.
	DraftsPersonal bool

	repo   *worktree.Repo // nil, as are the next two, outside a repository
	store  *notes.Store
	policy *config.Policy
	now    time.Time

	byCapture map[string][]*Entry // by the first digits of a capture's id
	byWord    map[string][]*Entry // by the keys of the directive's subject
	patterns  []notes.Pattern     // once weighed
	found     *instructions.Found // once read
	tests     map[testKey]*BackTest
}

// Entry is one rule. The Rule of a file that has no good version holds only its
// ID.
type Entry struct {
	rule.Rule
	File        config.RuleFile
	History     []notes.Entry[rule.StageChange] // oldest first
	ActiveSince time.Time                       // zero unless it is active
	Written     *instructions.Rule              // the sentence that it enforces, once that has been looked for
	Unsaved     bool                            // it has no file yet

	// Set by [Set.LoadEvidence]:
	Seen     []notes.Capture // the captures on its subject, oldest first
	Evidence rule.Evidence
	Idle     bool // a candidate that has not come up for a long time

	drafted time.Time
	subject []string
}

// Open reads the rules in force and their records. It first finishes a change
// that was interrupted. With a nil repo and store, it reads only the personal ones.
func Open(repo *worktree.Repo, store *notes.Store) (*Set, error) {
	s := &Set{repo: repo, store: store}
	if repo != nil {
		_ = s.finishInterrupted() // tried again next time; it must not keep a rule from being demoted
	}
	return s, s.load()
}

// shortestID is the least length of a capture's id in a rule file.
const shortestID = 4

func (s *Set) load() error {
	if err := s.loadFiles(); err != nil || len(s.Entries) == 0 {
		return err
	}
	if s.loadPersonalHistory(); s.repo == nil {
		return nil
	}
	return s.loadHistory()
}

func (s *Set) loadFiles() (err error) {
	var files []config.RuleFile
	if s.now = time.Now(); s.repo != nil {
		s.policy = config.Resolve(s.repo)
		if files, err = config.Rules(s.repo, s.policy); err != nil {
			return fmt.Errorf("read the rules: %w", err)
		}
	}
	s.Entries, s.byCapture, s.byWord = nil, map[string][]*Entry{}, map[string][]*Entry{}
	for _, file := range append(files, config.PersonalRules()...) {
		e := &Entry{Rule: rule.Rule{ID: file.ID}, File: file}
		if file.Rule != nil {
			e.Rule, e.subject = *file.Rule, pattern.Terms(file.Rule.Directive)
		}
		for _, id := range e.Captures {
			s.byCapture[id[:shortestID]] = append(s.byCapture[id[:shortestID]], e)
		}
		for _, word := range pattern.Keys(e.subject) {
			s.byWord[word] = append(s.byWord[word], e)
		}
		s.Entries = append(s.Entries, e)
	}
	s.link()
	return nil
}

func (s *Set) get(id string) *Entry {
	if i := slices.IndexFunc(s.Entries, func(e *Entry) bool { return e.ID == id }); i >= 0 {
		return s.Entries[i]
	}
	return nil
}

// Find returns the rule with this id, or the only one whose id starts so. Failing
// that it looks among the rules of the instruction files.
func (s *Set) Find(prefix string) (*Entry, error) {
	if e := s.get(prefix); e != nil {
		return e, nil
	}
	var ids []string
	for _, e := range s.Entries {
		if prefix != "" && strings.HasPrefix(e.ID, prefix) && e.Personal() == gate.IsPersonal(prefix) {
			ids = append(ids, e.ID)
		}
	}
	switch len(ids) {
	case 0:
		if e, err := s.findWritten(prefix); e != nil || err != nil {
			return e, err
		}
		if e := s.get(gate.PersonalPrefix + prefix); e != nil {
			return nil, refuse(fmt.Sprintf("no rule is named %q; did you mean %s?", prefix, e.ID))
		}
		return nil, refuse(fmt.Sprintf("no rule is named %q", prefix), "to list the rules: wtguard rules list, and wtguard audit --all",
			"a file in a working tree is no rule yet; to add it: wtguard rules draft --from FILE")
	case 1:
		return s.get(ids[0]), nil
	}
	return nil, ambiguous(prefix, ids)
}

func ambiguous(prefix string, ids []string) error {
	return refuse(fmt.Sprintf("%q is ambiguous", prefix), "it could be: "+strings.Join(ids, ", "))
}

// Covering returns the rule on a pattern's subject that has come furthest, or nil.
func (s *Set) Covering(p notes.Pattern) *Entry {
	entries := s.about(p)
	if len(entries) == 0 {
		return nil
	}
	rank := func(e *Entry) int {
		return slices.Index([]rule.Stage{rule.Archived, rule.Candidate, rule.Trial, rule.Stable}, e.Stage)
	}
	return slices.MaxFunc(entries, func(x, y *Entry) int { return rank(x) - rank(y) })
}

// about returns the rules that name one of a pattern's captures, or whose
// directive says the same as its first or its last.
func (s *Set) about(p notes.Pattern) (entries []*Entry) {
	for _, c := range p {
		for _, e := range s.byCapture[c.ID[:shortestID]] {
			if !slices.Contains(entries, e) && (notes.Pattern{c}).Has(e.Captures...) {
				entries = append(entries, e)
			}
		}
	}
	if len(s.byWord) == 0 {
		return entries
	}
	for _, text := range slices.Compact([]string{p[0].Text, p.Last().Text}) {
		subject := pattern.Terms(text)
		for _, word := range pattern.Keys(subject) {
			for _, e := range s.byWord[word] {
				if !slices.Contains(entries, e) && e.saysTheSame(text, subject) {
					entries = append(entries, e)
				}
			}
		}
	}
	return entries
}

// saysTheSame is stricter than the grouping of captures, as its answer is evidence:
// "no wip commit messages" says nothing for "commit messages explain why".
func (e *Entry) saysTheSame(text string, subject []string) bool {
	const alike = 0.7
	if !pattern.Same(subject, e.subject) {
		return false
	}
	if said := rule.Propose(text); said.HasCheck() {
		return e.Check.Hits(said.Deny[0]) || rule.Propose(e.Directive).Check.Hits(said.Deny[0])
	}
	return pattern.Similarity(subject, e.subject) >= alike
}

// refuse returns an error of one line, and lines that name the way forward.
func refuse(cause string, hints ...string) error {
	return errors.New(strings.Join(append([]string{cause}, hints...), "\n  "))
}
