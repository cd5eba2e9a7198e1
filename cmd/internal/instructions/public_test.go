package instructions_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"slices"
	"testing"

	"wtguard/cmd/internal/instructions"
	"wtguard/fixtures"
	"wtguard/gate"
)

// label is what a model made of one line of a public instruction file.
type label struct {
	File, Label, Text string
	Line              int
	Deny, Pass        *gate.Example
}

// score counts labelled lines.
type score struct {
	breakable, right int // by one action; with a check that tells the two actions apart
	proposed, wrong  int
	rules, found     int
	others, mistaken int // no rules; taken for one
}

func (s *score) add(t *testing.T, l label, rules []instructions.Rule) {
	checked := slices.ContainsFunc(rules, instructions.Rule.HasCheck)
	hits := func(e *gate.Example) bool {
		return slices.ContainsFunc(rules, func(r instructions.Rule) bool { return r.Check.Hits(*e) })
	}
	count := func(n *int, is bool) {
		if is {
			*n++
		}
	}
	right := l.Deny != nil && hits(l.Deny) && !hits(l.Pass)
	wrong := checked && (l.Deny != nil && !right || l.Label == "prose" || l.Label == "none")
	count(&s.breakable, l.Deny != nil)
	count(&s.right, right)
	// A check for a line without actions, such as "X before Y", cannot be judged here.
	count(&s.proposed, right || wrong)
	count(&s.wrong, wrong)
	count(&s.rules, l.Label != "none")
	count(&s.found, l.Label != "none" && len(rules) > 0)
	count(&s.others, l.Label == "none")
	count(&s.mistaken, l.Label == "none" && len(rules) > 0)
	if l.Label == "none" && len(rules) > 0 {
		t.Logf("no rule: %s:%d %s", l.File, l.Line, l.Text)
	}
	if wrong {
		t.Logf("wrong: %s:%d %s", l.File, l.Line, l.Text)
	} else if !checked && (l.Deny != nil || l.Label == "before") {
		t.Logf("missed: %s:%d %s", l.File, l.Line, l.Text)
	}
}

func TestPublicInstructionFiles(t *testing.T) {
	labels := fixtures.PublicData(t, "instructions/rules.jsonl")
	for _, aside := range []bool{false, true} {
		t.Run(map[bool]string{false: "worked on", true: "kept aside"}[aside], func(t *testing.T) {
			var s score
			parsed := map[string][]instructions.Rule{}
			for line := range bytes.Lines(labels) {
				var l label
				if err := json.Unmarshal(line, &l); err != nil {
					t.Fatal(err)
				}
				if sum := sha256.Sum256([]byte(l.File)); (binary.BigEndian.Uint32(sum[:])%3 == 0) != aside {
					continue
				}
				if parsed[l.File] == nil {
					parsed[l.File] = instructions.Parse("CLAUDE.md", fixtures.PublicData(t, "instructions/files/"+l.File))
				}
				s.add(t, l, slices.DeleteFunc(slices.Clone(parsed[l.File]), func(r instructions.Rule) bool { return r.Line != l.Line }))
			}
			t.Logf("%+v", s)
			if s.right*100 < s.breakable*45 || s.wrong*5 > s.proposed || s.found*100 < s.rules*75 || s.mistaken*100 > s.others*35 {
				t.Errorf("below the floor: %+v", s)
			}
		})
	}
}
