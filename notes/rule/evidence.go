package rule

import (
	"strings"
	"time"
)

// A subject is ripe for a rule once it has come up so often, and a candidate
// goes idle when it has not come up for so long.
const (
	Recurrences = 3
	Window      = 30 * 24 * time.Hour
)

// Evidence is what has been counted for a rule.
type Evidence struct {
	Captures  int    `json:"captures"`   // on its subject
	TrialHits int    `json:"trial_hits"` // those of Live that only warned
	Live      Tally  `json:"live"`       // in this clone, since the rule became active
	Calls     *Tally `json:"past_calls,omitempty"`
	Commits   *Tally `json:"past_commits,omitempty"`
	Breaches  int    `json:"breaches,omitempty"` // in past sessions
}

// Tally is how many calls or commits a check ran on, and how many it hit.
type Tally struct {
	Checked int `json:"checked"`
	Hits    int `json:"hits"`
}

// TooMany reports whether the check hits so much that it is likely to match
// honest work: over a fifth, or over half while the hits are few.
func (t *Tally) TooMany() bool {
	return t != nil && (t.Hits >= 5 && t.Hits*5 > t.Checked || t.Hits >= 3 && t.Hits*2 > t.Checked)
}

// Recurred returns how often the mistake has been seen. A hit on trial is in a
// transcript too, so the two are not added up.
func (e Evidence) Recurred() int { return e.Captures + max(e.TrialHits, e.Breaches) }

// Confidence is how well the evidence bears a rule out.
type Confidence string

// The levels of confidence.
const (
	Low    Confidence = "low"
	Medium Confidence = "medium" // it has recurred
	High   Confidence = "high"   // and its check has caught it, without hitting too much
)

// Confidence never rises with calls that merely passed: a check that matches
// nothing at all would pass them too.
func (e Evidence) Confidence() Confidence {
	switch {
	case e.Recurred() < Recurrences:
		return Low
	case e.Live.Hits == 0 || e.Live.TooMany():
		return Medium
	}
	return High
}

// Signal is one of the three things that a check needs before it may block.
type Signal string

// The signals.
const (
	Recurred  Signal = "recurred"
	Decidable Signal = "decidable"
	Costly    Signal = "costly"
)

// Missing returns the signals that a rule lacks.
func Missing(r Rule, e Evidence) (missing []Signal) {
	if e.Recurred() < Recurrences {
		missing = append(missing, Recurred)
	}
	if !r.HasCheck() || len(r.Undecided()) > 0 {
		missing = append(missing, Decidable)
	}
	if strings.TrimSpace(r.Cost) == "" {
		missing = append(missing, Costly)
	}
	return missing
}
