package rules_test

import (
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"wtguard/cmd/internal/rules"
	"wtguard/fixtures"
	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

func TestMain(m *testing.M) { os.Exit(fixtures.Isolate(m.Run)) } //nolint:forbidigo // this is the test's main

type clone struct {
	*testing.T
	repo  *worktree.Repo
	store *notes.Store
}

func newClone(t *testing.T) clone {
	t.Parallel()
	place, err := worktree.Open(fixtures.NewSandbox(t).Init("shop"))
	c := clone{T: t, repo: place.Repo}
	c.must(err)
	c.store = notes.Open(place.Repo.CommonDir, nil)
	return c
}

func (c clone) must(err error) {
	if c.Helper(); err != nil {
		c.Fatal(err)
	}
}

func (c clone) correct(texts ...string) {
	for i, text := range texts {
		_, err := c.store.Add(notes.Draft{Capture: notes.Capture{Text: text, Time: time.Now().Add(time.Millisecond), Session: strconv.Itoa(i)}})
		c.must(err)
	}
}

func (c clone) set() *rules.Set {
	set, err := rules.Open(c.repo, c.store)
	c.must(err)
	c.must(set.LoadEvidence(rules.Depth))
	return set
}

// review types the answers, all of which have to be asked for, and returns each
// rule's id and stage afterwards.
func (c clone) review(answers ...string) string {
	c.Helper()
	set, printer := c.set(), rules.NewPrinter(os.Stdout)
	printer.W = io.Discard
	review := rules.Review{Set: set, Printer: printer, Warn: func(string) {}, Ask: func(string) (answer string, err error) {
		if len(answers) == 0 {
			return "", io.EOF
		}
		answer, answers = answers[0], answers[1:]
		return answer, nil
	}}
	if review.Walk(set.Ready()); len(answers) > 0 {
		c.Fatalf("not asked for: %q", answers)
	}
	var stages []string
	for _, e := range c.set().Entries {
		stages = append(stages, e.ID+" "+string(e.Stage))
	}
	return strings.Join(stages, ", ")
}

var npmThrice = []string{"No, use pnpm, not npm.", "stop using npm, use pnpm", "pnpm instead of npm"}

func TestReviewDoesWhatThePersonSays(t *testing.T) {
	for answers, want := range map[string]string{
		"y,y,CI breaks":              "use-pnpm stable",
		"y,y,":                       "use-pnpm trial",
		"y,":                         "use-pnpm trial",
		"what,a":                     "use-pnpm archived",
		"w,Only pnpm.,q":             "use-pnpm candidate",
		"w,Only pnpm.,y,y,CI breaks": "use-pnpm stable",
		"":                           "",
		"q":                          "",
	} {
		t.Run(answers, func(t *testing.T) {
			c := newClone(t)
			c.correct(npmThrice...)
			if got := c.review(strings.Split(answers, ",")...); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if settled := strings.HasSuffix(want, "stable") || strings.HasSuffix(want, "archived"); settled != (len(c.set().Ready()) == 0) {
				t.Errorf("still ready: %v", c.set().Ready())
			}
		})
	}
}

func TestReviewOffersACheckToProseThatKeepsBeingBroken(t *testing.T) {
	c := newClone(t)
	_, _, err := c.set().SaveDraft(rules.Draft{Rule: rule.Rule{ID: "pnpm", Directive: "Use pnpm, not npm."}})
	c.must(err)
	c.review("y")
	c.correct(npmThrice[:2]...)
	if got := c.review("y"); got != "pnpm trial" || !c.set().Entries[0].Check.Hits(gate.Example{Command: "npm i"}) {
		t.Errorf("got %q, %+v", got, c.set().Entries[0].Rule)
	}
}

func TestAYesHoldsOnlyForWhatWasShown(t *testing.T) {
	c := newClone(t)
	_, _, err := c.set().SaveDraft(c.set().DraftFromDirective("use pnpm, not npm", "x"))
	c.must(err)
	shown := c.set()
	_, _, err = c.set().SaveDraft(c.set().DraftFromDirective("never run pnpm", "x"))
	c.must(err)
	if _, _, err := shown.Apply(rules.Move{Verb: rules.Promote, Entry: shown.Entries[0]}, rule.ByPrompt); err == nil || c.set().Entries[0].Stage.Active() {
		t.Errorf("a rule that was swapped meanwhile was promoted: %v", err)
	}
}

func TestCapturesOnANeighbouringSubjectAreNoEvidence(t *testing.T) {
	c := newClone(t)
	c.correct("no wip commit messages please", "don't write wip as the commit message", "no wip commit messages!")
	why := c.set().DraftFromDirective("Commit messages explain why", "")
	why.Captures = []string{"abcdef0", "1234567", "7654321"} // made up
	e, _, err := c.set().SaveDraft(why)
	if c.must(err); e.Evidence.Recurred() != 0 || c.set().Ready()[0].Kind != rules.NewPattern {
		t.Errorf("got %+v", e.Evidence)
	}
}

func TestNamedCapturesCountHoweverOld(t *testing.T) {
	c := newClone(t)
	c.correct(npmThrice...)
	c.review("y")
	time.Sleep(2 * time.Millisecond) // so that the next capture is the latest
	c.correct("keep the summary short")
	set, err := rules.Open(c.repo, c.store)
	c.must(err)
	if c.must(set.LoadEvidence(1)); set.Entries[0].Evidence.Captures != 3 {
		t.Errorf("got %+v", set.Entries[0].Evidence)
	}
}

func TestABriefingFitsAndPutsProseFirst(t *testing.T) {
	var active []gate.Rule
	for i := range 200 {
		active = append(active, gate.Rule{ID: "r" + strconv.Itoa(i), Directive: strings.Repeat("word ", 20), Check: gate.Check{Command: "x"}})
	}
	active = append(active, gate.Rule{ID: "prose", Directive: "Be brief."}, gate.Rule{ID: "loaded", Directive: "Be kind."})
	text, _ := rules.Briefing(active, rules.Known{"loaded": rule.Markdown("loaded", "Be kind."), "prose": rule.Markdown("prose", "Be long.")}, 10000)
	if len(text) > 9000 || !strings.Contains(text, "Be brief. [prose; this replaces") || strings.Contains(text, "Be kind") || !strings.Contains(text, "more; read them") {
		t.Errorf("got %d bytes: %s", len(text), text)
	}
}

func TestThePersonWordsAPatternWithoutACheck(t *testing.T) {
	for answers, want := range map[string]string{
		"y,Update the changelog.,y": "update-changelog trial",
		"y,Update the changelog.,q": "update-changelog candidate",
		"y,":                        "",
		"a":                         "changelog archived",
	} {
		t.Run(answers, func(t *testing.T) {
			c := newClone(t)
			c.correct("you forgot the changelog", "you forgot the changelog again", "why did you skip the changelog?")
			if got := c.review(strings.Split(answers, ",")...); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			if ready := c.set().Ready(); (len(ready) > 0 && ready[0].Kind == rules.NewPattern) != (want == "") {
				t.Errorf("ready: %v", ready)
			}
		})
	}
}
