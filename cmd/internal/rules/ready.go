package rules

import (
	"cmp"
	"slices"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/notes"
	"wtguard/notes/rule"
)

// ReviewKind is why something is up for review. The names are printed.
type ReviewKind string

// The matters.
const (
	NewPattern    ReviewKind = "pattern"     // a lasting lesson of several sessions, which no rule covers
	BrokenCheck   ReviewKind = "broken"      // a check that is no rule yet was broken in several sessions
	NewCandidate  ReviewKind = "candidate"   // it waits for a trial
	ProvenTrial   ReviewKind = "trial"       // it has recurred, so its check may block
	BrokenInProse ReviewKind = "needs-check" // a rule without a check keeps being broken
)

// brokenSessions is in how many sessions a check has to be broken to be offered.
const brokenSessions = 2

// mostDrafts is for how many patterns a review tries a check: the largest, and then the latest.
const mostDrafts = 1000

// mostPatterns is how many patterns one review offers. Each costs a back-test, and a person's minute.
const mostPatterns = 50

// Item is one thing to review: a pattern with a draft for it, or a rule.
type Item struct {
	Kind    ReviewKind
	Pattern notes.Pattern
	Entry   *Entry

	breaches int
}

// Offers returns what is up for review, the most broken first, and how many further
// patterns wait for a later one. It replays past sessions on every check that could
// come to block. The evidence must have been loaded.
func (s *Set) Offers() (items []Item, later int) {
	possible, entries := s.possibleChecks()
	if len(entries) > 0 {
		s.replay(entries, replayLimits{})
	}
	items = s.Ready()
	for i, item := range possible {
		e := entries[i]
		if !s.keptBeingBroken(e) {
			continue
		}
		if at := slices.IndexFunc(items, item.same); at >= 0 {
			items[at].breaches = e.Evidence.Breaches
		} else if item.breaches = e.Evidence.Breaches; e.Stage == rule.Candidate {
			items = append(items, item)
		}
	}
	slices.SortStableFunc(items, func(x, y Item) int { return y.breaches - x.breaches })
	patterns := 0
	items = slices.DeleteFunc(items, func(item Item) bool {
		if item.Pattern == nil {
			return false
		}
		patterns++
		return patterns > mostPatterns
	})
	return items, max(patterns-mostPatterns, 0)
}

// possibleChecks returns the rules that do not block yet, and the checks that written
// rules and captures allow and no rule has, each with the item that would offer it.
func (s *Set) possibleChecks() (items []Item, entries []*Entry) {
	known := map[string]bool{}
	consider := func(item Item, e *Entry) {
		if digest := e.Check.Digest(); e.HasCheck() && (!e.Unsaved || !known[digest]) {
			if known[digest] = true; e.Stage == rule.Candidate || e.Stage == rule.Trial {
				items, entries = append(items, item), append(entries, e)
			}
		}
	}
	for _, e := range s.Entries {
		consider(Item{Kind: NewCandidate, Entry: e}, e)
	}
	for _, e := range s.Written() {
		if e.Unsaved {
			consider(Item{Kind: BrokenCheck, Entry: e}, e)
		}
	}
	for _, p := range s.patterns[:min(len(s.patterns), mostDrafts)] {
		item := Item{Kind: BrokenCheck, Pattern: p}
		if d := draftFor(p, item.plainest()); d.HasCheck() && s.Covering(p) == nil {
			consider(item, unsaved(d.Rule))
		}
	}
	return items, entries
}

func (item Item) same(other Item) bool {
	if item.Entry != nil || other.Entry != nil {
		return item.Entry == other.Entry
	}
	return item.Pattern.ID() == other.Pattern.ID()
}

// keptBeingBroken reports whether a replay has found a check broken in several recent
// sessions. What a rule would have asked about may have had a person's consent.
func (s *Set) keptBeingBroken(e *Entry) bool {
	t := s.tests[testKeyOf(e)]
	return t != nil && !e.Asks && t.count.Sessions(s.windowStart()) >= brokenSessions
}

// Ready returns what is up for review by what has been counted so far.
func (s *Set) Ready() (items []Item) {
	for _, p := range s.patterns {
		if s.isRipe(p) && s.Covering(p) == nil {
			items = append(items, Item{Kind: NewPattern, Pattern: p})
		}
	}
	for _, e := range s.Entries {
		switch {
		case e.Stage == rule.Candidate && !e.Idle:
			items = append(items, Item{Kind: NewCandidate, Entry: e})
		case e.Stage == rule.Trial && e.HasCheck() && e.Evidence.Recurred() >= rule.Recurrences:
			items = append(items, Item{Kind: ProvenTrial, Entry: e})
		case e.KeepsBeingBroken():
			items = append(items, Item{Kind: BrokenInProse, Entry: e})
		}
	}
	return items
}

// isRipe reports whether a pattern has come up in enough recent sessions, and teaches
// something for later ones. Remarks about single tasks group too, by the words of their project.
func (s *Set) isRipe(p notes.Pattern) bool {
	return len(p) >= rule.Recurrences && notes.Pattern(p.After(s.windowStart())).Occasions() >= rule.Recurrences && p.IsLasting()
}

// Current returns an item's rule as it is now. For a pattern it is a draft that has
// not been saved. Without a check that has no directive either, as a chat message is none.
func (s *Set) Current(item Item) *Entry {
	if item.Entry != nil {
		return cmp.Or(s.get(item.Entry.ID), item.Entry)
	}
	d := draftFor(item.Pattern, item.plainest())
	if !d.HasCheck() {
		d.ID, d.Directive = rule.Slug(strings.Join(item.Pattern.Topic(), " ")), ""
	}
	d.ID = s.freeID(d.ID)
	e := unsaved(d.Rule)
	e.Seen, e.Evidence.Captures = item.Pattern, item.Pattern.Count()
	s.addBreaches(e)
	return e
}

func unsaved(r rule.Rule) *Entry {
	return &Entry{Rule: r, Unsaved: true, File: config.RuleFile{Rule: &r, PolicyFile: config.PolicyFile{Content: []byte(r.TOML())}}}
}

// plainest returns the recent capture that a pattern's rule takes its words from.
func (item Item) plainest() notes.Capture {
	recent := latest(item.Pattern)
	return recent[rule.Plainest(textsOf(recent))]
}

// SuggestCheck returns the rule with a check that its directive or one of its
// captures allows, if any does.
func (e *Entry) SuggestCheck() (rule.Rule, bool) {
	texts := append([]string{e.Directive}, textsOf(latest(e.Seen))...)
	r, proposed := e.Rule, rule.Propose(texts...)
	r.Check, r.Asks, r.Deny, r.Pass = proposed.Check, proposed.Asks, proposed.Deny, proposed.Pass
	return r, r.HasCheck()
}
