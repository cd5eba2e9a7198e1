package rules

import (
	"time"

	"wtguard/gate"
	"wtguard/notes/rule"
)

// Row is a rule as JSON. Its names are released.
type Row struct {
	ID          string          `json:"id"`
	Stage       string          `json:"stage"`          // as shown
	Idle        bool            `json:"idle,omitempty"` // a candidate, shown as archived
	Directive   string          `json:"directive"`
	Source      string          `json:"source,omitempty"`
	Action      string          `json:"action,omitempty"` // "ask", or left out
	Cost        string          `json:"cost,omitempty"`
	Check       gate.Check      `json:"check,omitzero"`
	Captures    []string        `json:"captures,omitempty"`
	Confidence  rule.Confidence `json:"confidence"`
	Recurrences int             `json:"recurrences"`
	rule.Tally
	ActiveSince time.Time `json:"active_since,omitzero"`
	CameBack    int       `json:"came_back"`
	Pending     bool      `json:"pending"` // not yet on the default branch
	Problems    []string  `json:"problems,omitempty"`
	History     []Step    `json:"history,omitempty"`
}

// Step is a record of a stage change, as JSON.
type Step struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	rule.StageChange
}

// Row returns the rule as JSON. The evidence must have been loaded.
func (e *Entry) Row() Row {
	row := Row{
		ID: e.ID, Stage: e.Shown(), Idle: e.Idle, Directive: e.Directive, Cost: e.Cost, Check: e.Check, Captures: e.Captures,
		Confidence: e.Evidence.Confidence(), Recurrences: e.Evidence.Recurred(), Tally: e.Evidence.Live,
		ActiveSince: e.ActiveSince.UTC(), CameBack: len(e.CameBack()), Pending: e.File.Pending,
	}
	row.Source, row.Action = e.Source, e.action()
	for _, problem := range e.File.Problems {
		row.Problems = append(row.Problems, problem.String())
	}
	return row
}

func (e *Entry) action() string {
	if e.Asks {
		return "ask"
	}
	return ""
}

// Steps returns the rule's history as JSON.
func (e *Entry) Steps() (steps []Step) {
	for _, change := range e.History {
		steps = append(steps, Step{change.ID, change.Time, change.Body})
	}
	return steps
}
