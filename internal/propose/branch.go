package propose

import (
	"slices"
	"strings"

	"wtguard/gate"
)

const newBranch = `git (checkout -b|switch -c|worktree add( \S+)* -b)`

// onBranches forbids committing on some branches, or pushing to them.
func onBranches(found []deed, branches []string) []Rule {
	name := strings.Join(branches, "|")
	if len(branches) > 1 {
		name = "(" + name + ")"
	}
	var checks []gate.Check
	var verbs []string
	r := Rule{Pass: []gate.Example{{Command: "git commit -m x && git push origin " + branches[0] + "-fix", Branch: "cart"}}}
	for _, d := range found {
		target := `(\S+:|\+)?(refs/heads/)?` + name
		switch d.name {
		case "git commit":
			checks = append(checks, gate.Check{Command: commandExpr(d.expr), Branch: "^" + name + "$"})
			r.Deny = append(r.Deny, gate.Example{Command: d.deny, Branch: branches[0]})
		case "git push":
			checks = append(checks, gate.Check{Command: commandExpr(`git push( .*)? ` + target)}, gate.Check{Command: `^git push( -\S+)*( origin( HEAD)?)?$`, Branch: "^" + name + "$"})
			r.Deny = append(r.Deny, gate.Example{Command: "git push origin " + branches[0]})
		case "git push --force":
			const force = ` (--force\S*|-f)`
			checks = append(checks, gate.Check{Command: commandExpr(`git push( .*)?`+force+`( .*)? `+target, `git push( .*)? `+target+force)})
			r.Deny = append(r.Deny, gate.Example{Command: "git push --force origin " + branches[0]})
		default:
			continue
		}
		verbs = append(verbs, strings.TrimPrefix(d.name, "git "))
	}
	if len(checks) == 0 {
		return nil
	}
	r.Check = checks[0]
	r.Check.Or = append(r.Check.Or, checks[1:]...)
	r.ID = "never " + strings.Join(verbs, " or ") + " to " + strings.Join(branches, " or ")
	r.Directive = "N" + r.ID[1:] + "."
	return []Rule{r}
}

// forBranchNames requires a new branch to start with one of the prefixes that are named.
func forBranchNames(s statement, _ []string) []Rule {
	var prefixes []string
	for _, l := range s.shown() {
		if groups := parts(l.text, `([a-z]+|[<{\[][\w|-]+[>}\]])/[^.]*`); groups != nil && groups[1] != "origin" && !slices.Contains(prefixes, groups[1]) {
			prefixes = append(prefixes, groups[1])
		}
	}
	if len(prefixes) == 0 || !s.standing || s.place.Folder != "" || has(s.sentence, hedges+"|never|not|without") || !s.readContext() {
		return nil
	}
	// A list of types is seldom meant to be complete, and examples never are.
	allowed, good := strings.Join(prefixes, "|"), prefixes[0]
	if strings.ContainsAny(allowed, "<{[") || is(s.place.Text, "[^`]*(e\\.g|such as|like|xample).*") || prefixes[0] == "type" {
		allowed, good = `[\w.-]+`, "fix"
	} else if is(allowed, `.*(feat|fix).*`) {
		allowed += "|(hot|bug)?fix|chore|docs|refactor|test|ci|perf|release"
	}
	return []Rule{{
		ID: "branch names", Directive: "Start a branch's name with `" + strings.Join(prefixes, "/` or `") + "/`.",
		Check: gate.Check{Command: commandExpr(newBranch), Unless: []gate.Check{{Command: "^" + newBranch + " ((" + allowed + `)/|[^\w]|$)`}}},
		Deny:  []gate.Example{{Command: "git switch -c cart"}}, Pass: []gate.Example{{Command: "git switch -c " + good + "/cart"}},
	}}
}
