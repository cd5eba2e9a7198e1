package rules

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/rule"
)

// Printer writes rules for a person to read.
type Printer struct {
	W     io.Writer
	style term.Style
	width int
}

// NewPrinter returns a printer that suits out. Only for a terminal does it cut
// and wrap lines.
func NewPrinter(out *os.File) Printer {
	p := Printer{W: out, style: term.StyleFor(out), width: 4 * rule.MaxDirective}
	if term.IsTerminal(out) {
		p.width = max(term.Width(out), 50)
	}
	return p
}

const (
	labelWidth = len("  Confidence  ")
	longestID  = len(gate.PersonalPrefix) + 64
)

// field prints lines beside a label.
func (p Printer) field(label string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(p.W, "  %s%s\n", p.style.Dim(fmt.Sprintf("%-*s", labelWidth-2, label)), line)
		label = ""
	}
}

// wrap makes text harmless, and breaks it to fit beside a label.
func (p Printer) wrap(text string, paint func(string) string) (lines []string) {
	for line := range strings.SplitSeq(term.Wrap(strings.Join(strings.Fields(term.Clean(text)), " "), p.width-labelWidth-1), "\n") {
		lines = append(lines, paint(line))
	}
	return lines
}

// fold breaks lines of code, every character of which matters, to fit beside a label.
func (p Printer) fold(lines []string) (folded []string) {
	for _, line := range lines {
		indent := ""
		for part := range slices.Chunk([]rune(line), p.width-labelWidth-2) {
			folded, indent = append(folded, indent+string(part)), "  "
		}
	}
	return folded
}

func plain(text string) string { return text }

func (p Printer) stage(shown string) func(string) string {
	switch rule.Stage(shown) {
	case rule.Stable:
		return p.style.Green
	case rule.Trial:
		return p.style.Yellow
	case rule.Candidate, stageWritten:
		return plain
	case rule.Archived:
		return p.style.Dim
	}
	return p.style.Red
}

// List prints a table of rules.
func (p Printer) List(entries []*Entry) {
	idWidth := len("RULE")
	for _, e := range entries {
		idWidth = max(idWidth, min(len(e.ID), longestID))
	}
	const columns = "%-10s %8s %7s %5s  "
	header := fmt.Sprintf("%-*s %-9s "+columns, idWidth, "RULE", "STAGE", "CONFIDENCE", "RECURRED", "CHECKED", "HITS")
	fmt.Fprintln(p.W, p.style.Dim(header+"DIRECTIVE"))
	for _, e := range entries {
		checked, hits := "-", "-"
		if e.HasCheck() {
			checked, hits = strconv.Itoa(e.Evidence.Live.Checked), strconv.Itoa(e.Evidence.Live.Hits)
		}
		fmt.Fprintf(p.W, "%s %s %-10s %8d %7s %5s  %s\n", p.style.Cyan(fmt.Sprintf("%-*s", idWidth, term.Line(e.ID, longestID))),
			p.stage(e.Shown())(fmt.Sprintf("%-9s", e.Shown())), e.Evidence.Confidence(), e.Evidence.Recurred(), checked, hits,
			term.Line(e.Directive, max(p.width-len(header), 12)))
	}
}

// Heading prints a rule's name and stage.
func (p Printer) Heading(e *Entry) {
	note := ""
	switch {
	case e.Idle:
		note = ": a candidate with no capture for 30 days, until another comes"
	case !e.ActiveSince.IsZero():
		note = ", active since " + day(e.ActiveSince)
	}
	fmt.Fprintf(p.W, "%s  %s%s\n", p.style.Bold("rule "+term.Line(e.ID, longestID)), p.stage(e.Shown())(e.Shown()), note)
}

// Rule prints what a rule says.
func (p Printer) Rule(r rule.Rule) {
	p.field("Directive", p.wrap(r.Directive, p.style.Bold)...)
	if r.Source != "" {
		p.field("Source", term.Line(r.Source, 200))
	}
	if r.Cost != "" {
		p.field("Cost", p.wrap(r.Cost, plain)...)
	}
	if !r.HasCheck() {
		p.field("Check", p.wrap("none: this rule has no check and stays prose, which sessions are told but nothing enforces", plain)...)
		return
	}
	p.field("Check", p.fold(rule.FormatCheck(r.Check))...)
	if r.Asks {
		p.field("Action", "ask the person")
	}
	if faults := r.Undecided(); len(faults) > 0 {
		for i := range faults {
			faults[i] = p.style.Red(faults[i])
		}
		p.field("Examples", faults...)
		return
	}
	p.field("Examples", p.style.Green("all "+strconv.Itoa(len(r.Deny)+len(r.Pass))+" hold"),
		"deny "+term.Line(rule.FormatExample(r.Deny[0]), p.width-labelWidth-5),
		"pass "+term.Line(rule.FormatExample(r.Pass[len(r.Pass)-1]), p.width-labelWidth-5))
}

// Captures prints the latest captures on a subject.
func (p Printer) Captures(captures []notes.Capture, most int) {
	var lines []string
	for _, c := range slices.Backward(captures[max(0, len(captures)-most):]) {
		when := notes.Short(c.ID) + " " + day(c.Time) + "  "
		lines = append(lines, p.style.Dim(when)+term.Line(c.Text, min(p.width-labelWidth-len(when), 200)))
	}
	if more := len(captures) - len(lines); more > 0 {
		lines = append(lines, p.style.Dim("and "+strconv.Itoa(more)+" more"))
	}
	p.field("Captures", lines...)
}

// Evidence prints a rule's confidence with its inputs, and the three signals.
func (p Printer) Evidence(e *Entry) {
	p.field("Confidence", p.wrap(string(e.Evidence.Confidence())+": "+describe(e.Evidence, e.HasCheck()), plain)...)
	if back := len(e.CameBack()); e.KeepsBeingBroken() {
		p.field("Advice", p.wrap("it keeps being broken ("+times(back)+" since it became active); give it a check", p.style.Yellow)...)
	}
	if !e.HasCheck() {
		return
	}
	var signals []string
	missing := rule.Missing(e.Rule, e.Evidence)
	for _, signal := range []rule.Signal{rule.Recurred, rule.Decidable, rule.Costly} {
		mark := p.style.Green("yes")
		if slices.Contains(missing, signal) {
			mark = p.style.Yellow("not yet")
		}
		signals = append(signals, string(signal)+": "+mark)
	}
	p.field("Signals", strings.Join(signals, "   "))
}

func describe(e rule.Evidence, hasCheck bool) string {
	text := "recurred " + times(e.Recurred())
	switch {
	case e.Breaches > e.TrialHits && e.Captures == 0:
		text += " in past sessions"
	case e.Breaches > e.TrialHits:
		text += " (" + term.Quantity(e.Captures, "capture") + ", " + strconv.Itoa(e.Breaches) + " in past sessions)"
	case e.TrialHits > 0:
		text += " (" + term.Quantity(e.Captures, "capture") + ", " + term.Quantity(e.TrialHits, "trial hit") + ")"
	}
	if hasCheck {
		text += ", " + term.Quantity(e.Live.Checked, "call") + " checked, " + term.Quantity(e.Live.Hits, "hit")
	}
	return text
}

// BackTest prints what a check would have hit. t may be nil.
func (p Printer) BackTest(t *BackTest) {
	if t == nil {
		return
	}
	var parts []string
	for i, tally := range []*rule.Tally{t.Calls, t.Commits} {
		if tally != nil && tally.Checked > 0 {
			parts = append(parts, strconv.Itoa(tally.Hits)+" of "+term.Quantity(tally.Checked, []string{t.unit, "recent commit"}[i]))
		}
	}
	lines := []string{"nothing in past sessions or commits to try it on"}
	if len(parts) > 0 {
		lines = []string{"would have hit " + strings.Join(parts, " and ")}
	}
	if t.Calls.Hits > 1 {
		lines[0] += ", in " + term.Quantity(t.Sessions, "session")
	}
	if !t.Since.IsZero() {
		lines = append(lines, "counting from "+day(t.Since)+", when it was written")
	}
	for _, s := range t.Samples {
		when := day(s.Time)
		if s.Commit != "" {
			when = notes.Short(s.Commit)
		}
		lines = append(lines, p.style.Dim(fmt.Sprintf("%-10s  ", when))+term.Line(s.Text, p.width-labelWidth-12))
		if s.Lacks != "" {
			lines = append(lines, p.style.Dim(fmt.Sprintf("%-10s  %s", "", term.Line(s.Lacks, p.width-labelWidth-12))))
		}
	}
	p.field("Back-test", lines...)
	for _, warning := range t.Warnings {
		p.field("Warning", p.wrap(warning, p.style.Red)...)
	}
}

// Show prints all that is known of a rule. t may be nil.
func (p Printer) Show(e *Entry, t *BackTest) {
	p.Heading(e)
	for _, problem := range e.File.Problems {
		p.field("Problem", p.wrap(problem.String(), p.style.Red)...)
	}
	if e.File.Rule == nil {
		return
	}
	p.Rule(e.Rule)
	p.Captures(e.Seen, 5)
	p.BackTest(t)
	if p.Evidence(e); e.Unsaved {
		p.field("File", "none yet; it is written in "+term.Line(e.origin(), 200))
		return
	}
	var steps []string
	for _, change := range e.History {
		c := change.Body
		what := string(c.From) + " to " + string(c.To)
		if c.From == c.To {
			what = "edited"
		}
		steps = append(steps, p.wrap(day(change.Time)+" "+what+" by "+cmp.Or(c.Author, "somebody")+"; "+describe(c.Evidence, e.HasCheck()), plain)...)
		if len(c.Forced) > 0 {
			steps = append(steps, p.wrap(fmt.Sprintf("forced past %v: %s", c.Forced, c.Reason), p.style.Yellow)...)
		} else if c.Reason != "" {
			steps = append(steps, p.wrap("reason: "+c.Reason, plain)...)
		}
	}
	p.field("History", steps...)
	p.field("File", term.Clean(e.File.Path)+", "+e.whereKept())
}

func (e *Entry) whereKept() string {
	switch {
	case e.Personal():
		return "in your own folder"
	case e.File.Pending:
		return "on " + config.PolicyBranch + ", not merged yet"
	}
	return "on the default branch"
}

// Moved prints the outcome of a change of stage.
func (p Printer) Moved(e *Entry) {
	stage := string(e.Stage)
	now := map[rule.Stage]string{rule.Candidate: "a candidate", rule.Trial: "on trial"}[e.Stage]
	effect, gap := Effect(e.Rule, e.Stage), " "
	if len(e.ID+" is a candidate: "+effect) > p.width {
		gap = "\n  "
	}
	fmt.Fprintf(p.W, "%s is %s:%s%s\n", p.style.Cyan(e.ID), p.stage(stage)(cmp.Or(now, stage)), gap, effect)
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }

func times(n int) string { return notes.Recurrence{Count: n}.String() }
