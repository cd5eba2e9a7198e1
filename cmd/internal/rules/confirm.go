package rules

import (
	"errors"
	"io"
	"slices"

	"wtguard/cmd/internal/term"
	"wtguard/notes/rule"
)

// Confirm shows a move with its evidence, runs the back-test of a promotion, and
// asks for the person's yes. ask is nil if that has been given already. A cost
// that is missing is asked for too, and kept in the move.
func (s *Set) Confirm(m *Move, p Printer, ask func(question string) (string, error)) error {
	e := m.Entry
	if m.Verb == Promote && m.To().Active() && len(e.Undecided()) == 0 {
		m.Test = s.BackTest(e) // what it finds counts as recurrences
	}
	onlyCost := ask != nil && !m.Force && slices.Equal(m.Missing(), []rule.Signal{rule.Costly}) && len(e.File.Problems) == 0
	refusal := m.Check()
	if refusal != nil && !onlyCost {
		return refusal
	}
	p.Heading(e)
	shown := *e
	shown.Rule = m.result()
	p.Rule(shown.Rule)
	p.BackTest(m.Test)
	if p.Evidence(&shown); ask == nil {
		return nil
	}
	if onlyCost {
		if m.Cost, _ = ask("\nWhat does one miss cost?\n>"); m.Cost == "" {
			return refusal
		}
	}
	answer, err := ask("\nAs " + string(m.To()) + ", " + Effect(e.Rule, m.To()) + ".\n" + m.Verb.title() + " " + e.ID + "? [y/N]")
	if errors.Is(err, io.EOF) || err == nil && !term.IsYes(answer) {
		return errors.New(e.ID + " stays as it was")
	}
	return err
}
