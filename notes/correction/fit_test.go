package correction

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"wtguard/fixtures"
)

var (
	fitFlag  = flag.Bool("fit", false, "print the weights that fit the labelled prompts")
	omitFlag = flag.String("omit", "", "sources to leave out, separated by commas")
)

type labelled struct{ Text, Previous, Label, Source string }

func (l labelled) isCorrection() bool { return l.Label == "correction" }

func labelledPrompts(t *testing.T) []labelled {
	t.Helper()
	var prompts []labelled
	for line := range bytes.Lines(fixtures.PublicData(t, "corrections/prompts.jsonl")) {
		var l labelled
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		if l.Label != "unclear" && !slices.Contains(strings.Split(*omitFlag, ","), l.Source) {
			prompts = append(prompts, l)
		}
	}
	return prompts
}

// tally counts a detector's decisions.
type tally struct{ found, wrongly, missed float64 }

func (c *tally) add(captured, correction bool) {
	switch {
	case captured && correction:
		c.found++
	case captured:
		c.wrongly++
	case correction:
		c.missed++
	}
}

func (c tally) precision() float64 { return c.found / (c.found + c.wrongly) }
func (c tally) recall() float64    { return c.found / (c.found + c.missed) }

func (c tally) log(t *testing.T, name string) {
	t.Helper()
	t.Logf("%-40s precision %.2f  recall %.2f  F1 %.2f  (%v found, %v wrongly, %v missed)",
		name, c.precision(), c.recall(), 2*c.found/(2*c.found+c.wrongly+c.missed), c.found, c.wrongly, c.missed)
}

func TestQualityOnRealPrompts(t *testing.T) {
	var with, without tally
	for _, l := range labelledPrompts(t) {
		with.add(Detect(Prompt{Text: l.Text, Previous: l.Previous}).Captured(DefaultThreshold), l.isCorrection())
		without.add(Detect(Prompt{Text: l.Text}).Captured(DefaultThreshold), l.isCorrection())
	}
	with.log(t, "with the agent's message")
	without.log(t, "without it")
	if min(with.precision(), without.precision()) < 0.70 || min(with.recall(), without.recall()) < 0.50 {
		t.Error("want precision of 0.70 and recall of 0.50 at least")
	}
}

// allCues returns everything that has a fitted weight.
func allCues() []*cue {
	var cues []*cue
	for _, w := range slices.Concat(english, englishTone) {
		cues = append(cues, w.cue)
	}
	return append(cues, &upFront, &buried, &longMessage, &veryLong, &scattered, &lesson, &inPassing, &impersonal, &numbered, &answer, &echo)
}

// An example is the cues found in a prompt, as indexes into allCues.
type example struct {
	cues       []int
	correction bool
	source     string
	importance float64
}

func newExample(p Prompt, correction bool, source string, importance float64) example {
	e := example{correction: correction, source: source, importance: importance}
	r := Detect(p)
	for i, c := range allCues() {
		if r.index(c) >= 0 {
			e.cues = append(e.cues, i)
		}
	}
	return e
}

func (e example) sum(weights []float64) (sum float64) {
	for _, i := range e.cues {
		sum += weights[i]
	}
	return sum
}

// fit is logistic regression with even odds at the threshold, and a normal
// prior around each cue's prior weight. No weight changes its sign, and the
// textbook cases are constraints.
func fit(examples, textbook []example) []float64 {
	const (
		scale  = 18.0 // points that multiply the odds by e
		spread = 12.0 // the prior's standard deviation, in points
		favour = 1.5  // how much more a miss costs than a false capture
		margin = 2.0  // by which a textbook case must be on its side
	)
	cues := allCues()
	weights := make([]float64, len(cues))
	for i, c := range cues {
		weights[i] = float64(c.prior)
	}
	for range 3000 {
		slope := make([]float64, len(cues))
		push := func(e example, by float64) {
			for _, i := range e.cues {
				slope[i] += by
			}
		}
		for _, e := range examples {
			p := 1 / (1 + math.Exp((DefaultThreshold-e.sum(weights))/scale))
			if e.correction {
				push(e, e.importance*favour*(1-p)/scale)
			} else {
				push(e, -e.importance*p/scale)
			}
		}
		for _, e := range textbook {
			if over := e.sum(weights) - DefaultThreshold; e.correction {
				push(e, max(0, margin-over)/5)
			} else {
				push(e, -max(0, margin+1+over)/5)
			}
		}
		for i, c := range cues {
			sign := math.Copysign(1, float64(c.prior))
			weights[i] += slope[i] - (weights[i]-float64(c.prior))/(spread*spread)
			weights[i] = sign * max(sign*weights[i], 3)
		}
	}
	for i := range weights {
		weights[i] = math.Round(weights[i])
	}
	return weights
}

// TestFit prints the weights for cues.go, and how weights that were fitted
// without a source do on that source.
func TestFit(t *testing.T) {
	if !*fitFlag {
		t.Skip("run with -fit -v")
	}
	var examples, textbook []example
	var sources []string
	for _, l := range labelledPrompts(t) {
		examples = append(examples,
			newExample(Prompt{Text: l.Text}, l.isCorrection(), l.Source, 0.5),
			newExample(Prompt{Text: l.Text, Previous: l.Previous}, l.isCorrection(), l.Source, 0.5))
		sources = append(sources, l.Source)
	}
	for _, c := range textbookCases(t) {
		textbook = append(textbook, newExample(c.prompt, c.captured, "", 1))
	}
	slices.Sort(sources)
	var unseen tally
	for _, source := range slices.Compact(sources) {
		weights := fit(slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.source == source }), textbook)
		for _, e := range examples {
			if e.source == source {
				unseen.add(e.sum(weights) >= DefaultThreshold, e.correction)
			}
		}
	}
	unseen.log(t, "each source left out in turn")
	for i, weight := range fit(examples, textbook) {
		c := allCues()[i]
		t.Logf("%-20s prior %3d  weight %3d  fitted %3.0f", c.name, c.prior, c.weight, weight)
	}
}

func TestQualityOnRealCaptures(t *testing.T) {
	var lasting tally
	all, kept := map[string]int{}, map[string]int{}
	for line := range bytes.Lines(fixtures.PublicData(t, "corrections/captures.jsonl")) {
		var c struct{ Text, Label, Project string }
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(strings.Split(*omitFlag, ","), func(source string) bool { return path.Base(source) == c.Project }) {
			continue
		}
		r := Detect(Prompt{Text: c.Text})
		lasting.add(r.Lasting, c.Label == "lasting")
		if all[c.Label]++; r.Captured(DefaultThreshold) {
			kept[c.Label]++
		}
	}
	lasting.log(t, "lasting lessons")
	t.Logf("captured by their text alone: %v of %v", kept, all)
	if min(lasting.precision(), lasting.recall()) < 0.40 || 10*kept["lasting"] < 9*all["lasting"] {
		t.Error("want precision and recall of 0.40 at least, and nine lasting lessons in ten captured")
	}
	if *omitFlag == "" && 5*kept["noise"] > 3*all["noise"] {
		t.Error("want two in five of the captures that are no correction left out")
	}
}
