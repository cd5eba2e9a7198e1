package rules

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// Known is the directives that an agent has in its context, as the text of each
// rule's Markdown file, by id.
type Known map[string]string

// Loaded returns the directives that the client loads by itself from a worktree:
// those that wtguard wrote, and active ones that the team's own file of that name
// spells out.
func Loaded(tree *worktree.Tree, active []gate.Rule) Known {
	known := Known{}
	entries, _ := os.ReadDir(tree.Path(gate.DirectivesFolder))
	for _, entry := range entries {
		id, ok := strings.CutSuffix(entry.Name(), ".md")
		if !ok || !entry.Type().IsRegular() || rule.CheckID(id) != nil {
			continue
		}
		data, _ := os.ReadFile(tree.Path(rule.DirectiveFile(id)))
		text := worktree.Text(data)
		i := slices.IndexFunc(active, func(r gate.Rule) bool { return r.ID == id })
		switch {
		case strings.Contains(text, gate.DirectiveMark):
			known[id] = text
		case i >= 0 && strings.Contains(text, active[i].Directive) && !strings.Contains(text, "\npaths:"): // with paths it loads late, or never
			known[id] = rule.Markdown(id, active[i].Directive)
		}
	}
	return known
}

// Briefing returns what to tell an agent so that it knows each active directive
// once and no other, and what it knows afterwards. The text is empty if there is
// nothing to tell. limit is how many characters the client hands to the model whole.
func Briefing(active []gate.Rule, known Known, limit int) (text string, after Known) {
	briefingRoom := limit - 1500 // which leaves some to the other steps of the hook
	after, known = Known{}, maps.Clone(known)
	for _, r := range active {
		if r.Written { // the agent has it from an instruction file
			delete(known, r.ID)
		} else {
			after[r.ID] = rule.Markdown(r.ID, r.Directive)
		}
	}
	var paragraphs []string
	if gone := slices.DeleteFunc(slices.Sorted(maps.Keys(known)), func(id string) bool { return after[id] != "" }); len(gone) > 0 {
		given := " (as in " + rule.DirectiveFile(gone[0]) + ")"
		if gate.IsPersonal(gone[0]) {
			given = ""
		}
		paragraphs = append(paragraphs, "wtguard: these rules have been withdrawn and no longer apply, though you may have been given them"+
			given+": "+gate.OneLine(strings.Join(gone, ", "), briefingRoom/8))
	}
	// If there is no room for all, those go first that no check will bring up.
	active = slices.DeleteFunc(slices.Clone(active), func(r gate.Rule) bool { return known[r.ID] == after[r.ID] })
	slices.SortStableFunc(active, func(x, y gate.Rule) int { return cmp.Compare(min(x.Check.Keys(), 1), min(y.Check.Keys(), 1)) })
	lines := []string{"wtguard: rules of this repository, each agreed to by a person. Follow them:"}
	if !slices.ContainsFunc(active, func(r gate.Rule) bool { return !gate.IsPersonal(r.ID) }) {
		lines[0] = "wtguard: rules that this person has set for all their work. Follow them:"
	}
	room := briefingRoom - len(strings.Join(paragraphs, ""))
	for i, r := range active {
		line := "- " + gate.OneLine(r.Directive, rule.MaxDirective) + " [" + r.ID
		if known[r.ID] != "" {
			line += "; this replaces its earlier wording"
		}
		if room -= utf8.RuneCountInString(line) + len("]\n"); room < 0 {
			lines = append(lines, "There are "+strconv.Itoa(len(active)-i)+" more; read them with: wtguard rules list --active")
			break
		}
		lines = append(lines, line+"]")
	}
	if len(active) > 0 {
		paragraphs = append(paragraphs, strings.Join(lines, "\n"))
	}
	return strings.Join(paragraphs, "\n\n"), after
}
