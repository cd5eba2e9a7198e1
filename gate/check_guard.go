package gate

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// RulesFolder holds each rule as <id>.toml, from the root of a repository.
const RulesFolder = ".wtguard/rules"

// DirectiveMark starts each file that wtguard writes in [DirectivesFolder].
const DirectiveMark = "<!-- Written by wtguard"

// IsPolicyPath reports whether rel is in one of the folders that hold policy.
func IsPolicyPath(rel string) bool {
	return strings.HasPrefix(rel, ".wtguard/") || strings.HasPrefix(rel, DirectivesFolder+"/")
}

// StageIn returns the stage that a rule file's text sets. A file that sets none,
// or is no TOML, can be no more than a candidate.
func StageIn(text string) string {
	var file struct{ Stage string }
	_, _ = toml.Decode(worktree.Text([]byte(text)), &file)
	return cmp.Or(file.Stage, "candidate")
}

// RuleEdit is an agent's change to a file in a working tree. Such a file is not
// in force, but the change would be once its branch is merged.
type RuleEdit struct {
	Path          string // from the worktree's root
	Before, After string // empty for no file
	Known         bool   // whether After is known
}

// JudgeRuleEdit refuses a change to an active rule, to the file made from one,
// and to the stage of any.
func (p *Policy) JudgeRuleEdit(e RuleEdit) Verdict {
	folder, name := path.Split(e.Path)
	id := strings.TrimSuffix(name, path.Ext(name))
	if e.Known && e.Before == e.After {
		return Verdict{}
	}
	switch folder, kind := strings.ToLower(path.Clean(folder)), strings.ToLower(path.Ext(name)); {
	case kind == ".md" && slices.Contains(p.Layout.DirectiveFolders(), folder):
		if (e.Before == "" || strings.Contains(e.Before, DirectiveMark)) && p.isActive(id) {
			return p.refuseRuleChange(e.Path+" is made from the active rule "+id, id)
		}
	case kind == ".toml" && folder == RulesFolder:
		if p.isActive(id) {
			return p.refuseRuleChange(e.Path+" is an active rule", id)
		}
		if e.Known && e.After != "" && StageIn(e.After) != StageIn(e.Before) {
			return p.enforce(deny(CauseRuleChange, "this would change the stage in "+e.Path+", which only a person may do",
				"hand the rule in as a candidate: wtguard rules draft --from FILE --id "+Quote(id),
				"then put it to the person: wtguard rules promote "+Quote(id)))
		}
	}
	return Verdict{}
}

func (p *Policy) isActive(id string) bool {
	return slices.ContainsFunc(p.Rules.All(), func(r Rule) bool { return strings.EqualFold(r.ID, id) })
}

func (p *Policy) refuseRuleChange(reason, id string) Verdict {
	return p.enforce(deny(CauseRuleChange, reason+", which only a person may change",
		"say what should change, and ask the person to run: wtguard rules edit "+id,
		"or put its retirement to them: wtguard rules demote "+id))
}

// guardFile judges a write to a resolved path, if that is a rule's file.
func (c *checker) guardFile(file string, result func() (string, bool)) {
	if ext := strings.ToLower(filepath.Ext(file)); ext != ".toml" && ext != ".md" || !strings.EqualFold(filepath.Base(filepath.Dir(file)), "rules") {
		return
	}
	at := c.locateFile(file)
	if at.personal || at.Tree == nil {
		return
	}
	edit := RuleEdit{Path: at.Rel, Before: readFile(at.Path)}
	edit.After, edit.Known = result()
	if v := at.policy.JudgeRuleEdit(edit); v.Decision != Pass && !at.Tree.Unmerged(at.Rel) {
		c.add(v)
	}
}

// guardEffect is guardFile for a shell command.
func (c *checker) guardEffect(effect shell.Effect) {
	switch e := effect.(type) {
	case shell.Command:
		if e.Name == "wtguard" {
			c.guardEditCommand(readOwn(e))
		}
	case shell.Write:
		switch {
		case e.Op == shell.Touch || e.Op == shell.Mkdir:
		case !e.Folder:
			c.guardFile(e.Path, func() (string, bool) { return ruleAfter(e) })
		case e.Op == shell.Remove && e.Recursive:
			c.guardFolder(e.Path)
		}
	}
}

// ruleAfter returns what a rule file would hold after a write. An edit in place
// that puts in the name of a stage is taken to set it.
func ruleAfter(w shell.Write) (content string, known bool) {
	if content, known = resultOf(w)(); known {
		return content, true
	}
	for _, stage := range []string{"trial", "stable", "archived"} {
		if w.Text == stage || strings.Contains(w.Text, `"`+stage+`"`) || strings.Contains(w.Text, "'"+stage+"'") {
			return `stage = "` + stage + `"`, true
		}
	}
	return "", false
}

// guardFolder judges the removal of a folder of rules, or of the one around it.
func (c *checker) guardFolder(dir string) {
	if name := strings.ToLower(filepath.Base(dir)); name == ".wtguard" || c.layout().holdsDirectives(name) {
		dir = filepath.Join(dir, "rules")
	} else if name != "rules" {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if c.verdict.Decision != Deny {
			c.guardFile(filepath.Join(dir, entry.Name()), func() (string, bool) { return "", true })
		}
	}
}

// guardEditCommand refuses `wtguard rules edit` on an active rule. The command
// does so too, but it knows an agent only by variables that a shell can unset.
func (c *checker) guardEditCommand(line ownLine) {
	if line.help || line.Command != "rules edit" || line.Operand == "" {
		return
	}
	policy := c.home
	if line.Folder != "" {
		policy = c.at(c.Owner(worktree.Locate(line.Folder))).policy
	}
	if policy == nil {
		return
	}
	for _, rule := range policy.Rules.All() {
		// A prefix that ends with a word may be the whole id of a candidate.
		if rest, ok := strings.CutPrefix(rule.ID, line.Operand); ok && !strings.HasPrefix(rest, "-") && IsPersonal(rule.ID) == IsPersonal(line.Operand) {
			c.add(policy.refuseRuleChange(rule.ID+" is an active rule", rule.ID))
		}
	}
}
