// Package instructions finds the files in which people tell their agent how to work,
// such as CLAUDE.md, and the rules in them. Package propose makes the checks.
package instructions

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"time"

	"wtguard/gate"
	"wtguard/internal/propose"
	"wtguard/notes/rule"
	"wtguard/worktree"
)

// Rule is one rule as a person wrote it. Its ID is six hex digits that stay the same
// while the wording does, and its Directive reads right without its heading. Source
// is a path from the worktree's root, or starts with "~/" for a file of the user's.
type Rule struct {
	rule.Rule
	Line     int
	Personal bool      // from a file that teammates do not have
	Since    time.Time // set by Date; zero if git does not know

	words []string // by which Date knows it in an earlier version
}

// maxSize is the size of the largest file that is read. No agent loads as much.
const maxSize = 512 << 10

// Parse returns the rules in the content of one file. It follows no imports.
func Parse(source string, content []byte) []Rule {
	rules, _ := new(extractor).parse(source, folderOf(source), content)
	return rules
}

// extractor finds the rules in files.
type extractor struct{ proposer propose.Proposer }

// parse returns the rules of a file that holds for a folder, and the paths that it imports.
func (e *extractor) parse(source, folder string, content []byte) (rules []Rule, imports []string) {
	text := worktree.Text(content[:min(len(content), maxSize)])
	if strings.Contains(text, "\x00") || strings.HasPrefix(text, gate.DirectiveMark) {
		return nil, nil
	}
	front, body := cutFrontMatter(strings.NewReplacer("\r", "\n", "\u00a0", " ").Replace(text))
	switch {
	case isHookify(source):
		rules = hookifyRule(front, body)
	case front.value("type") == "feedback":
		rules = e.feedbackRules(front, body)
	default:
		doc := readMarkdown(body)
		rules, imports = e.rules(doc, folder, front.globs(folder)), doc.imports
	}
	for i := range rules {
		r := &rules[i]
		if folder != "" {
			r.Directive = "In " + folder + "/: " + r.Directive
		}
		r.Directive = gate.OneLine(strings.ToValidUTF8(r.Directive, "\uFFFD"), rule.MaxDirective)
		sum := sha256.Sum256([]byte(strings.ToLower(strings.TrimRight(r.Directive, "."))))
		r.ID, r.Source = hex.EncodeToString(sum[:3]), source
		r.Personal = strings.HasPrefix(source, "~/") || strings.HasSuffix(strings.ToLower(path.Base(source)), ".local.md")
	}
	return withoutRepeats(rules), imports
}

// withoutRepeats keeps the first of the rules that have the same wording.
func withoutRepeats(rules []Rule) []Rule {
	seen := map[string]bool{}
	return slices.DeleteFunc(rules, func(r Rule) bool {
		repeated := seen[r.ID]
		seen[r.ID] = true
		return repeated
	})
}

// feedbackRules reads a memory note. It holds one lesson, which comes first; the
// reasons follow.
func (e *extractor) feedbackRules(front frontMatter, body string) []Rule {
	doc := readMarkdown(body)
	if why := slices.IndexFunc(doc.passages, func(x passage) bool { return strings.HasPrefix(x.text, "Why:") }); why >= 0 {
		doc.passages = doc.passages[:why]
	}
	rules := e.rules(doc, "", nil)
	if checked := slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return !r.HasCheck() }); len(checked) > 0 {
		return checked
	}
	if len(rules) == 0 && len(doc.passages) > 0 {
		rules = []Rule{{Rule: rule.Rule{Directive: doc.passages[0].text}, Line: doc.passages[0].line}}
	}
	if len(rules) == 0 && front.value("description") != "" {
		rules = []Rule{{Rule: rule.Rule{Directive: front.value("description")}, Line: 1}}
	}
	return rules[:min(1, len(rules))]
}
