package rule

import "wtguard/internal/propose"

// Propose returns a candidate for texts that say the same thing. It has the check
// that most of them suggest, if any does and the check holds on the examples that
// come with it. Otherwise it is the first text as prose.
//
// A wrong check costs more than none, and a correction may be about the task at
// hand only. So less of its wording gets a check than of a written rule's.
func Propose(texts ...string) Rule {
	p := propose.FromCorrections(texts...)
	return Rule{ID: Slug(p.ID), Stage: Candidate, Directive: p.Directive, Check: p.Check, Asks: p.Asks, Deny: p.Deny, Pass: p.Pass}
}

// Plainest returns the index of the text that reads most like an instruction, and
// so makes the best directive. Of equals it is the last.
func Plainest(texts []string) (best int) { return propose.Plainest(texts) }
