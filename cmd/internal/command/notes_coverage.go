package command

import (
	"time"

	"wtguard/cmd/internal/rules"
	"wtguard/cmd/internal/term"
	"wtguard/notes"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// coverage is what a row says of the rule that covers a pattern.
type coverage struct {
	Rule  string     `json:"rule,omitempty"`
	Stage rule.Stage `json:"rule_stage,omitempty"`
	Since time.Time  `json:"rule_since,omitzero"`
	After *int       `json:"after_rule,omitempty"` // captures since then
}

// ruleCoverage returns the look-up of a pattern's rule. Trouble with the rules
// is a warning, for the patterns are of use without them.
func ruleCoverage(repo *worktree.Repo, store *notes.Store) func(notes.Pattern) coverage {
	set, err := rules.Open(repo, store)
	if err != nil {
		warn(err.Error())
	}
	return func(p notes.Pattern) coverage {
		e := set.Covering(p)
		if e == nil {
			return coverage{}
		}
		c := coverage{Rule: e.ID, Stage: e.Stage, Since: e.ActiveSince.UTC()}
		if !c.Since.IsZero() {
			c.After = new(len(p.Distinct().After(c.Since)))
		}
		return c
	}
}

func (c coverage) describe(style term.Style) string {
	if c.Rule == "" {
		return ""
	}
	text, since := style.Cyan(c.Rule)+" ("+string(c.Stage)+")", " since "+c.Since.Local().Format(time.DateOnly)
	switch {
	case c.After == nil:
		return text
	case *c.After == 0:
		return text + "; has not come back" + since
	}
	return text + "; " + style.Red("came back "+notes.Recurrence{Count: *c.After}.String()) + since
}
