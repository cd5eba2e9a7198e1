package correction

import "slices"

// isLasting is, like the score, a sum: of points for the cues, the signs and the shape.
func (r *Result) isLasting(t *text, prompt string) bool {
	points := r.shapePoints(t, prompt)
	for _, w := range slices.Concat(english, englishTone) {
		if p := lastingPoints(w.cue); p != 0 && r.index(w.cue) >= 0 {
			points += p
		}
	}
	for _, sign := range lastingSigns {
		if len(t.find(sign.phrases)) > 0 {
			points += sign.points
		}
	}
	return points >= lastingFrom
}

// statesRule reports whether a cue lays down a rule, whatever the rest of the text is.
func (r *Result) statesRule() bool {
	return slices.ContainsFunc(english, func(w wording) bool { return lastingPoints(w.cue) == standing && r.index(w.cue) >= 0 })
}

// mayLastAt reports whether a mark shares its sentence with wording on all cases or
// on how work is done.
func (t *text) mayLastAt(marks []Span) bool {
	return slices.ContainsFunc(append(t.find(allCases), t.find(practice)...), func(sign Span) bool {
		return slices.ContainsFunc(marks, func(mark Span) bool { return t.inOneSentence(sign.Start, mark.Start) })
	})
}

const (
	lastingFrom = 3
	standing    = 3 // the points of a cue that states a rule outright
)

// lastingPoints returns what a cue says for a lasting lesson, or against one.
func lastingPoints(c *cue) int {
	switch c {
	case &standingRule, &neverAgain, &writeItDown, &houseRule, &stopDoing:
		return standing
	case &toldYou, &onceMore, &reminder, &youForgot, &notAsked:
		return 2
	case &openingDont, &doNot, &shouldNot, &mustNot, &thisNotThat, &useInstead, &weDont, &already, &prefer, &dontWant, &dislike, &overdone, &whyDidYou:
		return 1
	case &iThought, &notThat, &doubt, &shouldntIt, &inquiry, &bugReport, &wrong, &onPurpose:
		return -1
	case &iMeant, &undo, &stillBroken, &specification, &relayed, &holdOff:
		return -2
	}
	return 0
}

// lastingSigns are wording that makes no correction, but tells the two kinds apart.
var lastingSigns = []struct {
	points  int
	phrases []string
}{
	{2, allCases},
	{2, practice},
	// It is an instruction, and names what it is about.
	{1, []string{
		"^ @act !@it|them|back|ahead|on|again _", "^ do not @act !@it|them _", "we|you should|must [@very] [not] [be] @act|using !@it|them",
	}},
	// It limits itself to this occasion.
	{-3, []string{"for|right now", "this time|once", "in|for this|that [specific|particular] case|one|instance|scenario", "not ~6 yet $", "just now|merged", "today|yesterday"}},
	// It is about what the product shows or does.
	{-2, []string{
		"button*|page|pages|screen|modal|dialog|popup|sidebar|navbar|header|footer|icon*|dropdown|tooltip|banner|menu|chart|image|logo|animation*|padding|margin|colour*|color*|font",
		"display*|show|shows|shown|showing|appear*|render*|click*|scroll*|hover*|visible|screenshot",
	}},
}

// allCases is wording that speaks of every occasion.
var allCases = []string{
	"<is|was|are|it|they|will|would|has|have|i|there|must|should always|never", "ever|everywhere|wherever|anywhere|consistently|immer|nie|niemals",
	"in general", "as a rule", "every|each time", "all instances|cases|places", "as much|far as possible", "convention*|idiomatic|policy",
	"best|bad|good practice*", "in this|our repo|repository|project|codebase|team", "we [only] use _",
}

// practice is wording about how work is done, which is the same for the next task.
var practice = []string{
	"<the|a|an|each|that|this|last|first|of|in|per|every|which|new|one commit|push|merge|rebase|stash|amend|squash|deploy|publish|force-push",
	"committing|pushing|merging|rebasing|stashing|amending|squashing|deploying", "commit message*|subject*", "not|to|you|we [_] commit|push|merge|rebase|stash|amend", "check it|this|that|them in",
	"branch name*", "own|separate|new|feature branch|worktree|pr", "on|to|from|off [origin] main|master|origin/main",
	"run|ran|running|write|writing|skip*|add ~3 test|tests|ci|lint*|typecheck|build|formatter", "test|tests first", "tdd|lint*|changelog|changeset*|lockfile",
	"ask|asking|confirm|check [with] me|first|before", "without asking|permission|approval|confirm*|checking|testing", "before you|committing|pushing",
	"duplicat*|reuse|reusing|re-use|reinvent*|reimplement*|hardcod*|hard-cod*|mock*|stub*|hack*|workaround*|over-engineer*|overengineer*|helper*",
	"readab*|maintainab*|naming|indent*|emoji*|verbose|concise|backward*|guess|guessing|assumptions", "hard|easy|easier|harder to read|follow|understand|maintain",
	"add|adding|write|writing|no|leave|leaving [_] comments|docstrings|todos", "type-safe|typesafe|untyped|typed", "strong|strict|proper|explicit types|typing",
	"secret|secrets|credentials|pii", "generated file*|code", "by hand", "package manager", "subagent*|sub-agent*|claude.md|agents.md",
}

// shapePoints counts against a text that is long, asks, or is full of particulars.
func (r *Result) shapePoints(t *text, prompt string) (points int) {
	const terse, brief, wordy = 7, 12, 40
	switch words := t.words(); {
	case words <= terse:
		points += 2
	case words <= brief:
		points++
	case words > 2*wordy:
		points -= 2
	case words > wordy:
		points--
	}
	if slices.ContainsFunc(t.tokens, func(tok token) bool { return tok.word == question }) {
		points--
	}
	if slices.ContainsFunc(r.Ignored, func(i Ignored) bool { return i.Reason == reasonPasted }) {
		points--
	}
	return points - min(t.particulars(prompt)/2, 2)
}
