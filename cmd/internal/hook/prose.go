package hook

import (
	"os"
	"slices"
	"strings"

	"wtguard/cmd/internal/instructions"
	"wtguard/gate"
	"wtguard/gate/shell"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// adviseOnProse tells an agent that has added a rule to an instruction file that this
// enforces nothing, and how to propose a check. A session hears that once.
func adviseOnProse(c *call) error {
	if c.event.Call.Failed {
		return nil
	}
	told := c.session().Path("prose.told")
	for _, w := range c.markdownWrites() {
		if !instructions.IsFile(w.rel) || worktree.Exists(told) {
			continue
		}
		if r, found := w.addedRule(); found && state.WriteCache(told, nil) == nil { // unrecorded, it would be said each time
			c.reply.Tell(proseAdvice(r))
		}
	}
	return nil
}

func proseAdvice(r instructions.Rule) string {
	how := "If a program could decide it, offer the person a check for it. `wtguard rules show " + r.ID + " --toml` prints a rule file to fill in, " +
		"and `wtguard rules draft --id " + r.ID + " --from -` takes it."
	if r.HasCheck() {
		how = "wtguard can propose a check for it: offer the person to run `wtguard rules draft " + r.ID + "`."
	}
	return "wtguard: the rule that you added to " + gate.OneLine(r.Source, 200) + " is prose: sessions will read it, but nothing enforces it. " +
		how + " A draft has no effect until a person promotes it."
}

// textWrite is a change to a file of the session's repository.
type textWrite struct {
	path, rel string
	original  string // the file before, if the client has sent it
	edits     []gate.Replacement
}

// markdownWrites returns the writes of a call that has ended, if it may have changed
// a Markdown file.
func (c *call) markdownWrites() (writes []textWrite) {
	add := func(path string, w textWrite) {
		if !strings.Contains(strings.ToLower(path), ".md") {
			return
		}
		if place := c.home.Locate(path); place.Tree != nil && place.Repo.Same(c.home.Repo) {
			w.path, w.rel = place.Path, place.Rel
			writes = append(writes, w)
		}
	}
	for _, action := range c.event.Call.Actions {
		switch edit := action.Edit; {
		case edit != nil && edit.From == "" && !edit.Remove:
			w := textWrite{original: c.event.Call.Before, edits: edit.Replacements}
			if len(w.edits) == 0 {
				w.edits = []gate.Replacement{{New: edit.Text}}
			}
			add(edit.Path, w)
		case strings.Contains(action.Command, ".md") &&
			(action.Dialect == shell.PowerShell || strings.Contains(action.Command, ">") || strings.Contains(action.Command, "tee")):
			_ = shell.Walk(action.Command, shell.Start{Dir: c.dirOf(action), Dialect: action.Dialect}, func(effect shell.Effect) {
				if w, ok := effect.(shell.Write); ok && w.Whole {
					add(w.Path, textWrite{edits: []gate.Replacement{{New: w.Text}}})
				}
			})
		}
	}
	return writes
}

// addedRule returns a rule that the write has added, preferably one with a check. To
// reword a rule is not to add one.
func (w textWrite) addedRule() (r instructions.Rule, found bool) {
	if info, err := os.Stat(w.path); err != nil || !info.Mode().IsRegular() {
		return r, false
	}
	now, _ := os.ReadFile(w.path)
	before := w.original
	if before == "" {
		before = worktree.Text(now)
		for _, edit := range slices.Backward(w.edits) {
			before = strings.Replace(before, worktree.Text([]byte(edit.New)), edit.Old, 1)
		}
	}
	earlier, rules := instructions.Parse(w.rel, []byte(before)), instructions.Parse(w.rel, now)
	if len(rules) <= len(earlier) {
		return r, false
	}
	rules = slices.DeleteFunc(rules, func(r instructions.Rule) bool {
		return slices.ContainsFunc(earlier, func(old instructions.Rule) bool { return old.ID == r.ID })
	})
	return rules[max(0, slices.IndexFunc(rules, func(r instructions.Rule) bool { return r.HasCheck() }))], true
}
