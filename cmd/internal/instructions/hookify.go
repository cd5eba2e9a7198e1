package instructions

import (
	"cmp"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/notes/rule"
)

// condition is a test of one field of a tool call, as the hookify plugin has it.
type condition struct{ field, operator, pattern string }

// hookifyRule reads one of hookify's rule files. One that only warns is often a
// reminder, not a ban, so it asks.
func hookifyRule(front frontMatter, body string) []Rule {
	directive := front.value("name")
	if passages := readMarkdown(body).passages; len(passages) > 0 {
		directive = strings.TrimPrefix(directive+": "+passages[0].text, ": ")
	}
	if directive == "" || strings.EqualFold(front.value("enabled"), "false") {
		return nil
	}
	// An expression that spans several commands of a line fits the tool's input only.
	for _, wholeLine := range []bool{false, true} {
		if r := hookifyCheck(front, wholeLine); r.HasCheck() && len(r.Undecided()) == 0 {
			r.Directive, r.Asks = directive, front.value("action") != "block"
			var words []string
			for _, c := range conditions(front) {
				words = append(words, letters(c.pattern))
			}
			return []Rule{{Rule: r, Line: 1, words: append(words, letters(front.value("name")))}}
		}
	}
	return []Rule{{Rule: rule.Rule{Directive: directive}, Line: 1}}
}

func conditions(front frontMatter) (list []condition) {
	for _, f := range front {
		if f.starts {
			list = append(list, condition{})
		}
		if len(list) == 0 {
			continue
		}
		switch last := &list[len(list)-1]; f.key {
		case "field":
			last.field = unquote(f.value)
		case "operator":
			last.operator = unquote(f.value)
		case "pattern":
			last.pattern = unquote(f.value)
		}
	}
	switch {
	case len(list) > 0:
		return list
	case front.value("event") == "bash":
		return []condition{{field: "command", pattern: front.value("pattern")}}
	}
	return []condition{{field: "new_text", pattern: front.value("pattern")}}
}

// expr returns the condition as an expression, or nothing for an unknown operator.
func (c condition) expr() string {
	literal := regexp.QuoteMeta(c.pattern)
	switch cmp.Or(c.operator, "regex_match") {
	case "regex_match":
		return "(?i)" + c.pattern
	case "contains", "not_contains":
		return literal
	case "equals":
		return "^" + literal + "$"
	case "starts_with":
		return "^" + literal
	case "ends_with":
		return literal + "$"
	}
	return ""
}

// hookifyCheck returns a rule without a check unless it can carry every condition.
func hookifyCheck(front frontMatter, wholeLine bool) (r rule.Rule) {
	if event := front.value("event"); event != "bash" && event != "file" {
		return rule.Rule{}
	}
	var deny, pass gate.Example
	var seen []string
	for _, c := range conditions(front) {
		parsed, err := syntax.Parse(c.expr(), syntax.Perl)
		check, negated := &r.Check, c.operator == "not_contains"
		if err != nil || c.pattern == "" || c.expr() == "" || !negated && slices.Contains(seen, c.field) {
			return rule.Rule{}
		}
		hit, miss := &deny, &pass
		if negated {
			r.Check.Unless = append(r.Check.Unless, gate.Check{})
			check, hit, miss = &r.Check.Unless[len(r.Check.Unless)-1], new(gate.Example), new(gate.Example)
		} else {
			seen = append(seen, c.field)
		}
		text := sample(parsed)
		switch c.field {
		case "command":
			if hit.Command, miss.Command = text, "true"; wholeLine {
				check.Tool, check.Input = "Bash", map[string]string{"command": c.expr()}
			} else {
				check.Command = c.expr()
			}
		case "file_path":
			check.Tool, check.Input = "Edit|Write|MultiEdit", map[string]string{"file_path": c.expr()}
			hit.Tool, hit.Input = "Write", map[string]string{"file_path": text}
			miss.Tool, miss.Input = "Write", map[string]string{"file_path": "notes"}
		case "new_text", "new_string", "content":
			check.Added = c.expr()
			hit.Path, hit.Added, miss.Path, miss.Added = "notes", text, "notes", "0"
		default:
			return rule.Rule{}
		}
	}
	r.Deny, r.Pass = []gate.Example{deny}, []gate.Example{pass}
	return r
}

// sample returns a short text that the expression is likely to match.
func sample(re *syntax.Regexp) (text string) {
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			return strings.ToLower(string(re.Rune))
		}
		return string(re.Rune)
	case syntax.OpCharClass:
		for _, r := range "x0 " {
			for pair := range slices.Chunk(re.Rune, 2) {
				if pair[0] <= r && r <= pair[1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[:min(1, len(re.Rune))])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return sample(re.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(sample(re.Sub[0]), re.Min)
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			text += sample(sub)
		}
	default:
	}
	return text
}
