package propose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"wtguard/gate"
)

// messageFaults are what commit messages are told not to hold.
var messageFaults = []struct{ pattern, name, expr, deny, pass string }{
	{`wip|work-in-progress`, `"wip"`, `(?i)^\W*wip\b`, "WIP: cart", "Wipe the cart after checkout"},
	{`fixup!?|squash!`, "fixup!", `^(fixup|squash|amend)! `, "fixup! Add the cart", "Fix up the cart"},
	{
		`(ai|claude|claude code|anthropic|llm|tool|agent)[ -](attributions?|signatures?|footers?|branding|references?)|attributions?|generated (with|by).*|` +
			`(credit|mention|mentions of|references? to) (ai|claude|anthropic)|(claude|ai) as co-?author`, "AI attribution",
		`(?im)^co-authored-by:.*\b(claude|anthropic|copilot|codex|cursor|gemini)\b|\bgenerated (with|by) \W?(claude|ai)\b`,
		"Add the cart\n\nCo-Authored-By: Claude <noreply@anthropic.com>", "Add the cart to CLAUDE.md",
	},
	{`co-?author(s|ed|ed-by|ship)?:?`, "Co-Authored-By", `(?im)^co-authored-by:`, "Add the cart\n\nCo-Authored-By: A <a@example.com>", "Add the cart"},
	{`emojis?`, "emoji", emoji, "Add the cart \U0001F680", "Add the cart"},
	{`period|full stop`, "final period", `^[^\n]*\.(\n|$)`, "Add the cart.", "Add the cart\n\nIt was missing."},
}

// gitsOwn matches the subjects that git writes, which follow no project's format.
const gitsOwn = `^(Merge|Revert|Reapply|fixup!|squash!|amend!) `

// aboutCommits reports whether the statement, or failing that its heading, is about
// commit messages. A rule for a part of the worktree cannot be.
func (s statement) aboutCommits() bool {
	if s.place.Folder != "" || len(s.place.Globs) > 0 {
		return false
	}
	return has(s.sentence, "commit|commit-messages?|commit-nachricht(en)?") ||
		!has(s.sentence, "pr|code|branch|comments?") && slices.ContainsFunc(s.under[:min(3, len(s.under))], func(lead string) bool { return has(lead, "commit") })
}

func forMessage(s statement, groups []string) []Rule {
	said := strings.ToLower(s.spelled(groups[1]))
	trailer := s.standing && has(said, `co-?author(ed-by:?)?`) && s.place.Folder == ""
	if !s.aboutCommits() && !trailer || has(groups[1], `if|when|until|without|yet|now|this|that|delete|skip|forget|omit`) {
		return nil
	}
	propose := func(name, expr, deny, pass string) []Rule {
		return []Rule{{
			ID: "no " + name + " commits", Directive: "No " + name + " in commit messages.", Check: gate.Check{Message: expr},
			Deny: []gate.Example{{Message: deny}}, Pass: []gate.Example{{Message: pass}},
		}}
	}
	var found []Rule
	for _, fault := range messageFaults {
		if has(said, fault.pattern) {
			found = append(found, propose(fault.name, fault.expr, fault.deny, fault.pass)...)
		}
	}
	quoted := s.literalsIn(groups[1])
	if len(found) > 0 || len(quoted) != 1 || !has(groups[1], "message|subject") || s.contrast || isCommand(quoted[0].text) || quoted[0].text[0] == '-' {
		return found
	}
	text := quoted[0].text
	switch {
	case has(groups[1], "start|starts|starting|begin|begins|prefix"):
		return propose(`leading "`+text+`"`, "(?i)^"+wholeWords(text), text+" the cart", "Rework the cart")
	case has(groups[1], "mention|contain|containing|add|say|in") && !has(groups[1], "="):
		return propose(`"`+text+`"`, "(?i)"+wholeWords(text), "Rework the cart, "+text, "Rework the cart")
	}
	// No "fix" messages means those that say no more than that.
	if has(groups[1], "for") {
		return nil
	}
	found = propose(`bare "`+text+`"`, `(?i)^`+regexp.QuoteMeta(text)+`\W*$`, text, text+" the total of an empty cart")
	found[0].Directive = `No commit message that says only "` + text + `".`
	return found
}

// hedges make a format a wish, or say that it is not used.
const hedges = `if|when possible|where possible|appropriate|optional|optionally|ideally|loosely|mostly|may|can|unless|except|not required`

// requiresFormat returns a rule that every commit message has to match expr.
func requiresFormat(id, directive, expr, good string) []Rule {
	return []Rule{{
		ID: id, Directive: directive, Check: gate.Check{Message: ".", Unless: []gate.Check{{Message: expr + "|" + gitsOwn}}},
		Deny: []gate.Example{{Message: "Added the cart"}}, Pass: []gate.Example{{Message: good}, {Message: "fixup! " + good}},
	}}
}

// Projects add types of their own, so any word counts as one.
func conventionalCommits() []Rule {
	return requiresFormat("conventional commits", "Use Conventional Commits.", `^[a-z]+(\([^)\n]+\))?!?: \S`, "feat(cart): add the total")
}

func forConventionalCommits(s statement, _ []string) []Rule {
	i := slices.IndexFunc(clauses(s.sentence), func(clause string) bool { return has(clause, `conventional(-commits?)?|semantic[ -]commits?`) })
	if i < 0 || s.place.Folder != "" {
		return nil
	}
	clause := clauses(s.sentence)[i]
	asked := has(clause, `use|follow|following|must|should|required|write|always`) || is(s.sentence, `commit( \w+)? ; conventional\b.*`) ||
		s.standing && is(clause, `((commit|commit-messages|message|we|this|project|follows|uses|git with) |.*, )*(conventional|semantic)[ -]commits?( \w+){0,2}( =.*)?`)
	titles := has(s.sentence+" "+s.lead(), `titles?`) && !has(clause, `commit (message|and|,)`)
	if !asked || titles || has(clause, hedges+"|never|not|because|name branch(es)?") || has(s.sentence, `gitmoji|emoji prefix`) {
		return nil
	}
	return conventionalCommits()
}

func forSubjectFormat(s statement, _ []string) []Rule {
	if !s.standing || !s.aboutCommits() || has(s.sentence, hedges+"|never|titles?|branch") || len(s.shown()) == 0 {
		return nil
	}
	first := s.shown()[0].text
	switch template := compiled(`[<>\[\]{}]`).ReplaceAllString(first, ""); {
	case is(template, `type ?(\(.*\)|optional scope)?!?: .+|feat(\(.*\))?:.*`):
		return conventionalCommits()
	case is(template, `(scope|area|package|component|module|subsystem): .+`):
		return requiresFormat("commit subject format", "Write commit subjects as `"+first+"`.", `^[^\s:][^:\n]*: \S`, "cart: add the total")
	}
	return nil
}

func forSubjectLength(s statement, groups []string) []Rule {
	before, _, _ := strings.Cut(s.sentence, groups[1])
	clause := before[strings.LastIndexByte(before, ';')+1:]
	if !s.aboutCommits() || has(s.sentence, hedges+"|about|around|aim|least|minimum") || has(clause, "body|wrap|lines") ||
		!has(s.sentence, "subject|subjects|first line|summary|header|title|message|description") || has(s.sentence, "body") && !has(s.sentence, "subject|first line") {
		return nil
	}
	limit, _ := strconv.Atoi(groups[1])
	if limit < 30 {
		return nil
	}
	return []Rule{{
		ID: "short commit subjects", Directive: "Keep a commit's subject to " + groups[1] + " characters.",
		Check: gate.Check{Message: `^[^\n]{` + strconv.Itoa(limit+1) + `}`, Unless: []gate.Check{{Message: gitsOwn}}},
		Deny:  []gate.Example{{Message: "Add" + strings.Repeat(" more", limit/5+1)}}, Pass: []gate.Example{{Message: "Add the cart"}},
	}}
}
