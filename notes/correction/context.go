package correction

import (
	"slices"
	"strings"
)

const (
	repeatWeight = 10 // for each earlier capture on the subject
	maxRepeats   = 2

	// Lengths of a message, in words. The longer it is, the likelier that it
	// holds a cue by chance.
	shortWords    = 6
	reviewWords   = 25 // from here on, a person says "I", "we" or "you"
	longWords     = 50 // from here on, weak cues are "scattered"
	veryLongWords = 120

	frontTokens  = 5                     // a cue that starts within these opens the message
	buriedTokens = 25                    // a first cue after these is an aside
	strongCue    = DefaultThreshold - 15 // a lighter one is weak
	plainCue     = DefaultThreshold - 10 // a lighter one also turns up in a plan or a report
)

func repeatBonus(repeats int) int { return repeatWeight * min(repeats, maxRepeats) }

// weighContext adds the terms that do not come from a phrase. Without a cue
// they would mean nothing, so a prompt without one gets only the rejection.
func (r *Result) weighContext(p Prompt, t *text) {
	words, cues := t.words(), slices.DeleteFunc(slices.Clone(r.Terms), func(t Term) bool { return !t.isCue() })
	r.Experience = len(cues) > 1 || len(cues) == 1 && cues[0].Weight >= strongCue || words > shortWords
	r.note(&rejectedCall, p.Rejected && words > 0)
	if len(cues) == 0 {
		return
	}
	marks := r.Marks()
	first := t.tokenAt(marks[0].Start)
	r.note(&upFront, first < r.opening(t)+frontTokens)
	r.note(&buried, first >= buriedTokens)
	r.note(&longMessage, words > longWords)
	r.note(&veryLong, words > veryLongWords)
	r.note(&scattered, words > longWords && len(cues) > 1 && !slices.ContainsFunc(cues, func(t Term) bool { return t.Weight >= strongCue }))
	r.Lasting = r.isLasting(t, p.Text)
	r.note(&lesson, r.Lasting)
	if !r.Lasting && words > reviewWords && !r.statesRule() {
		r.note(&impersonal, t.isImpersonal() && t.particulars(p.Text) > 0)
		if !t.mayLastAt(marks) {
			r.note(&numbered, t.match("1 .", 0) > 0 && len(t.find([]string{". 2 ."})) > 0)
			r.note(&inPassing, words > longWords && first >= frontTokens && !slices.ContainsFunc(cues, func(t Term) bool { return t.Weight >= plainCue }))
		}
	}

	// A rejection answers a permission prompt, not the agent's last message.
	declines := !p.Rejected && (r.index(&openingNo) >= 0 || r.index(&bareNo) >= 0)
	chooses := !p.Rejected && len(cues) == 1 && cues[0].Name == prefer.name
	if p.Previous == "" {
		r.gain = echo.weight
		if declines || chooses {
			r.loss = -answer.weight
		}
	} else {
		previous := p.Previous[max(0, len(p.Previous)-previousTail):]
		r.note(&answer, asks(previous) && (declines || chooses && offersChoice(previous)))
		r.note(&echo, t.echoes(marks, previous))
	}

	if p.Repeats > 0 {
		r.Terms = append(r.Terms, Term{Name: "repeat", Family: Context, Weight: repeatBonus(p.Repeats)})
	} else {
		r.repeatable = true
	}
}

// opening returns the token at which the message gets to its point: the first,
// or the one after a courtesy such as "looks good, but".
func (r *Result) opening(t *text) int {
	if i := r.index(&objection); i >= 0 {
		if s := r.Terms[i].Spans[0]; t.tokenAt(s.Start) < frontTokens {
			return t.tokenAt(s.End)
		}
	}
	return 0
}

// isImpersonal reports whether an English text has no speaker and no addressee, like
// the findings of a reviewer or a linter that a person passes on.
func (t *text) isImpersonal() bool {
	return len(t.find([]string{"the"})) > 1 && len(t.find([]string{"i|im|me|my|we|us|our|you|your|u", "^^ no|nope|wrong|again|wait|hmm|but", "^ do not", "?"})) == 0
}

func (r *Result) note(c *cue, applies bool) {
	if applies {
		r.Terms = append(r.Terms, Term{Name: c.name, Family: c.family, Weight: c.weight})
	}
}

// previousTail is how many bytes at the end of the agent's message are read.
const previousTail = 600

// asks reports whether a message ends in a question, perhaps with a short
// remark or a list of choices after it.
func asks(message string) bool {
	const remark = 120
	for _, mark := range []string{"? ", "?\n", "?*", "?)", "？"} {
		if n := strings.LastIndex(message+" ", mark); n >= 0 && len(message)-n <= remark {
			return true
		}
	}
	return false
}

func offersChoice(message string) bool {
	message = strings.ToLower(message)
	return slices.ContainsFunc([]string{" or ", "which", "prefer", " oder ", "welche"}, func(s string) bool { return strings.Contains(message, s) })
}

// echoes reports whether a cue is closely followed by a word of the agent's:
// "don't switch models" after "I will switch to …".
func (t *text) echoes(marks []Span, previous string) bool {
	const near, telling = 4, 5 // tokens after a cue; letters in a word
	previous = strings.ToLower(previous)
	for _, mark := range marks {
		i := t.tokenAt(mark.End)
		for _, tok := range t.tokens[i:min(i+near, len(t.tokens))] {
			if len(tok.word) >= telling && strings.Contains(previous, tok.word) {
				return true
			}
		}
	}
	return false
}
