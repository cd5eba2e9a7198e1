package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/term"
	"wtguard/notes"
	"wtguard/notes/rule"
)

// Review takes a person through what is ready.
type Review struct {
	Set     *Set
	Printer Printer
	Ask     func(question string) (string, error) // io.EOF ends the review
	Warn    func(message string)

	changed bool
}

// Walk puts each item to the person.
func (r *Review) Walk(items []Item) {
	for i, item := range items {
		err := r.item(item, fmt.Sprintf("%d/%d", i+1, len(items)))
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.Warn(err.Error())
		}
		fmt.Fprintln(r.Printer.W)
	}
	if r.changed {
		fmt.Fprintln(r.Printer.W, "The changes hold in every worktree of this clone now.\nTo share them, merge the branch "+config.PolicyBranch+".")
	}
}

// List prints each item with the command that takes it further. It is for an
// agent, or a pipe, and changes nothing.
func (r *Review) List(items []Item) {
	for i, item := range items {
		e := r.Set.Current(item)
		r.card(item.Kind, e, fmt.Sprintf("%d/%d", i+1, len(items)))
		r.Printer.field("Next", item.Next(e))
		fmt.Fprintln(r.Printer.W)
	}
}

// Next returns the command that takes an item further. e is its current rule.
func (item Item) Next(e *Entry) string {
	switch {
	case item.Pattern != nil && e.Directive == "":
		return "wtguard rules draft " + notes.Short(item.plainest().ID) + " --directive TEXT"
	case item.Pattern != nil:
		return "wtguard rules draft " + notes.Short(item.plainest().ID)
	case e.Unsaved:
		return "wtguard rules draft " + e.ID
	case item.Kind == BrokenInProse || len(e.Undecided()) > 0 || len(e.File.Problems) > 0:
		return "wtguard rules edit " + e.ID
	}
	next := "wtguard rules promote " + e.ID
	if e.mayBlockAtOnce() {
		next += " --to stable"
	}
	if e.Cost == "" && (item.Kind == ProvenTrial || e.mayBlockAtOnce()) {
		next += " --cost TEXT"
	}
	return next
}

// mayBlockAtOnce reports whether a candidate needs no trial: it has all three signals,
// or past sessions have shown what a trial would and only its cost is missing.
func (e *Entry) mayBlockAtOnce() bool {
	missing := rule.Missing(e.Rule, e.Evidence)
	return e.Stage == rule.Candidate &&
		(len(missing) == 0 || e.Evidence.Breaches >= rule.Recurrences && slices.Equal(missing, []rule.Signal{rule.Costly}))
}

func (r *Review) card(kind ReviewKind, e *Entry, position string) *BackTest {
	p := r.Printer
	title := map[ReviewKind]string{
		NewPattern:    "A correction has come up " + recurrence(e.Seen) + ". Proposed rule: " + e.ID,
		BrokenCheck:   "A correction has not stuck. Proposed rule: " + e.ID,
		NewCandidate:  "The candidate " + e.ID + " waits for a trial",
		ProvenTrial:   e.ID + " is on trial, and its check could block",
		BrokenInProse: e.ID + " keeps being broken, and has no check",
	}[kind]
	switch {
	case e.Unsaved && e.Written != nil:
		title = "The agent keeps breaking " + term.Line(e.origin(), 200) + ". Proposed rule: " + e.ID
	case kind == NewCandidate && e.mayBlockAtOnce():
		title = "The candidate " + e.ID + " could block"
	case e.isUnworded():
		title = "A correction has come up " + recurrence(e.Seen) + ", and no rule says it"
	}
	fmt.Fprintf(p.W, "%s %s\n", p.style.Yellow("["+position+"]"), p.style.Bold(title))
	if e.isUnworded() {
		if topic := notes.Pattern(e.Seen).Topic(); len(topic) > 0 {
			p.field("About", term.Line(strings.Join(topic, ", "), 200))
		}
		p.Captures(notes.Pattern(e.Seen).Distinct(), 5)
		return nil
	}
	p.Captures(notes.Pattern(e.Seen).Distinct(), 3)
	p.Rule(e.Rule)
	test := r.Set.BackTest(e)
	p.BackTest(test)
	p.Evidence(e)
	return test
}

// isUnworded reports whether e stands for a pattern that nobody has put into a rule's words.
func (e *Entry) isUnworded() bool { return e.Unsaved && e.Directive == "" }

func recurrence(p notes.Pattern) string {
	if p.Sessions() < 2 {
		return times(p.Count())
	}
	return times(p.Count()) + " in " + term.Quantity(p.Sessions(), "session")
}

// word has the person word a pattern's rule, and saves that as a candidate. It returns
// nil if the pattern is skipped or archived.
func (r *Review) word(e *Entry) (*Entry, error) {
	choice, err := r.choose("Make a rule of it?", "yanq")
	if err != nil || choice == 'n' {
		return nil, err
	}
	d := Draft{Rule: e.Rule}
	if choice == 'a' { // the archived rule is what keeps the pattern from being offered again
		d.Directive = "No rule is wanted on: " + cmp.Or(strings.Join(notes.Pattern(e.Seen).Topic(), ", "), e.ID) + "."
		if e, err = r.keep(r.Set.SaveDraft(d)); err == nil {
			_, err = r.apply(Move{Verb: Archive, Entry: e})
		}
		return nil, err
	}
	text, err := r.Ask("What should the agent be told, in one line? (Enter skips it)\n>")
	if err != nil || text == "" {
		return nil, err
	}
	fmt.Fprintln(r.Printer.W)
	return r.keep(r.Set.SaveDraft(r.Set.Reworded(d, text, "")))
}

// item asks about one item until it is settled.
func (r *Review) item(item Item, position string) error {
	if e := r.Set.Current(item); e.isUnworded() {
		r.card(item.Kind, e, position)
		worded, err := r.word(e)
		if err != nil || worded == nil {
			return err
		}
		item = Item{Kind: NewCandidate, Entry: worded}
	}
	for {
		e := r.Set.Current(item)
		test := r.card(item.Kind, e, position)
		question, choices := "Put it on trial?", "yweanq"
		suggested, suggests := e.SuggestCheck()
		switch {
		case item.Kind == ProvenTrial:
			question = "Let it block?"
		case e.mayBlockAtOnce():
			question, choices = "Let it block?", "ytweanq"
		case item.Kind == BrokenInProse && suggests:
			r.Printer.field("Proposal", r.Printer.fold(rule.FormatCheck(suggested.Check))...)
			r.Printer.BackTest(r.Set.BackTest(unsaved(suggested)))
			question = "Add this check, on trial?"
		case item.Kind == BrokenInProse:
			question, choices = "No check fits its wording. Write one, or say it more plainly?", "weanq"
		}
		choice, err := r.choose(question, choices)
		if err != nil || choice == 'n' {
			return err
		}
		if e.Unsaved {
			if e, err = r.keep(r.Set.SaveDraft(Draft{Rule: e.Rule})); err != nil {
				return err
			}
			item = Item{Kind: NewCandidate, Entry: e}
		}
		switch {
		case choice == 'a':
			_, err = r.apply(Move{Verb: Archive, Entry: e})
			return err
		case choice == 't':
			_, err = r.apply(Move{Verb: Promote, Entry: e, Test: test})
			return err
		case choice == 'y' && item.Kind != BrokenInProse:
			return r.promote(e, test)
		}
		if e, err = r.revise(choice, e, suggested); errors.Is(err, io.EOF) {
			return err
		} else if err != nil {
			r.Warn(err.Error())
		} else if item.Kind == BrokenInProse && e.HasCheck() {
			r.Printer.Moved(e)
			return nil
		}
		fmt.Fprintln(r.Printer.W)
	}
}

// choose returns the first letter of one of the choices. Enter skips, and
// quitting is io.EOF.
func (r *Review) choose(question, choices string) (byte, error) {
	words := slices.DeleteFunc([]string{"yes", "trial first", "wording", "edit", "archive", "not now", "quit"}, func(word string) bool {
		return !strings.Contains(choices, word[:1])
	})
	menu := make([]string, len(words))
	for i, word := range words {
		menu[i] = "[" + r.Printer.style.Cyan(word[:1]) + "]" + word[1:]
	}
	for prompt := "\n" + r.Printer.style.Bold(question) + "\n"; ; prompt = "" {
		answer, err := r.Ask(prompt + strings.Join(menu, "  ") + " >")
		switch answer = strings.ToLower(answer); {
		case err != nil:
			return 0, err
		case answer == "" || answer == "no":
			return 'n', nil
		case answer == "q" || answer == "quit":
			return 0, io.EOF
		case slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, answer) }):
			return answer[0], nil
		}
	}
}

func (r *Review) revise(choice byte, e *Entry, suggested rule.Rule) (*Entry, error) {
	switch choice {
	case 'e':
		return r.keep(r.Set.EditInEditor(e))
	case 'y':
		return r.keep(r.Set.Revise(e, func(now *rule.Rule) { *now = suggested }))
	}
	text, err := r.Ask("The directive, in one line (Enter keeps it; an existing check does not change):\n>")
	if err != nil || text == "" {
		return e, err
	}
	d := r.Set.DraftFromDirective(text, e.ID)
	return r.keep(r.Set.Revise(e, func(now *rule.Rule) {
		if now.Directive = d.Directive; !now.HasCheck() && !now.Stage.Active() {
			now.Check, now.Asks, now.Deny, now.Pass = d.Check, d.Asks, d.Deny, d.Pass
		}
	}))
}

// promote goes as far as the person wants: a candidate that has recurred may go
// on to block at once.
func (r *Review) promote(e *Entry, test *BackTest) (err error) {
	if e.Stage == rule.Candidate && !e.mayBlockAtOnce() {
		if e, err = r.apply(Move{Verb: Promote, Entry: e, Test: test}); err != nil || !e.HasCheck() || e.Evidence.Recurred() < rule.Recurrences {
			return err
		}
		fmt.Fprintln(r.Printer.W)
		answer, err := r.Ask(r.Printer.style.Bold("It has recurred and its examples hold. Let it block now?") + " [y/N]")
		if err != nil || !term.IsYes(answer) {
			return err
		}
	}
	move := Move{Verb: Promote, Entry: e, Target: rule.Stable, Test: test}
	if e.Cost == "" {
		if move.Cost, err = r.Ask("What does one miss cost? (Enter leaves the rule on trial)\n>"); err != nil || move.Cost == "" && e.Stage == rule.Trial {
			return err
		} else if move.Cost == "" {
			move.Target = rule.Trial
		}
	}
	_, err = r.apply(move)
	return err
}

func (r *Review) apply(m Move) (*Entry, error) {
	e, err := r.keep(r.Set.Apply(m, rule.ByPrompt))
	if err == nil {
		r.Printer.Moved(e)
	}
	return e, err
}

// keep passes on the outcome of a change, and says its notices.
func (r *Review) keep(e *Entry, notices []string, err error) (*Entry, error) {
	for _, notice := range notices {
		r.Warn(notice)
	}
	r.changed = r.changed || err == nil && !e.Personal()
	return e, err
}
