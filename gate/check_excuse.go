package gate

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate/shell"
)

// What excuses one line, and one commit, from a rule. Each is followed by its id,
// or by several with commas between them.
const (
	excuseComment = "wtguard:allow"
	excuseTrailer = "Wtguard-Allow"
)

func lineExcuses(line string) (ids []string) {
	for _, rest := range strings.Split(line, excuseComment+" ")[1:] {
		ids = append(ids, leadingIDs(rest)...)
	}
	return ids
}

// CommitExcuses returns the ids of the rules that a message's trailers excuse.
func CommitExcuses(message string) (ids []string) {
	for line := range strings.Lines(message) {
		if i := strings.IndexAny(line, ":="); i >= 0 && strings.EqualFold(strings.TrimSpace(line[:i]), excuseTrailer) { // --trailer takes either
			ids = append(ids, leadingIDs(line[i+1:])...)
		}
	}
	return ids
}

// argumentExcuses is [CommitExcuses] for the arguments of git commit.
func argumentExcuses(args []string) (ids []string) {
	for _, arg := range args {
		if strings.HasPrefix(arg, "--") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		ids = append(ids, CommitExcuses(strings.TrimPrefix(arg, "-m"))...)
	}
	return slices.Compact(ids)
}

// fileExcuses is [CommitExcuses] for the message that git commit -F finds on the disk.
func fileExcuses(commit shell.Git) []string {
	for i, arg := range commit.Args {
		name, attached := strings.CutPrefix(arg, "--file=")
		if option := arg == "--file" || strings.LastIndexByte(arg, '-') == 0 && strings.HasSuffix(arg, "F"); option && i+1 < len(commit.Args) {
			name = commit.Args[i+1]
		} else if !attached {
			continue
		}
		if !filepath.IsAbs(name) {
			name = filepath.Join(commit.Dir, name)
		}
		return CommitExcuses(readFile(name))
	}
	return nil
}

// leadingIDs reads the list that text starts with. A reason or the end of a comment
// may follow it.
func leadingIDs(text string) (ids []string) {
	const idBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	for more := true; more; {
		text = strings.TrimSpace(text)
		rest := strings.TrimLeft(text, idBytes)
		if after := strings.TrimLeft(strings.TrimPrefix(rest, ":"), idBytes); IsPersonal(text) && len(after) < len(rest)-1 {
			rest = after
		}
		ids = append(ids, strings.TrimRight(text[:len(text)-len(rest)], "-."))
		text, more = strings.CutPrefix(rest, ",")
	}
	return ids
}

// askAboutExcuses puts it to the person when an agent excuses a line or a commit from
// an active rule.
func (c *checker) askAboutExcuses(policy *Policy, s *Subject, hits []Hit) {
	ask := func(ids []string, what string, hints ...string) {
		for _, r := range policy.Rules.All() {
			if slices.Contains(ids, r.ID) && !slices.Contains(c.excused, r.ID) {
				c.excused = append(c.excused, r.ID)
				c.add(policy.enforce(Verdict{Decision: Ask, Cause: CauseRule, Reason: "this excuses " + what + " from " + r.describe(), Hints: hints}))
			}
		}
	}
	if len(s.Excuses) > 0 {
		ask(s.Excuses, "a commit")
	}
	// An edit in place may add only the comment, to a line that is not seen.
	if s.Keys().Has(KeyAdded) && (c.mayExcuse || slices.ContainsFunc(hits, func(hit Hit) bool { return hit.Outcome == Excused })) {
		for line := range s.Change.matches(func(line string) bool { return len(lineExcuses(line)) > 0 }, s.Path) {
			ask(lineExcuses(line.Text), "a line", Match{Path: s.Path, Text: line.Text}.String())
		}
	}
}

// mentionsExcuse spares other calls the search for the lines that they add.
func mentionsExcuse(action Action) bool {
	mentions := func(text string) bool { return strings.Contains(text, excuseComment) }
	return mentions(action.Command) || action.Edit != nil &&
		(mentions(action.Edit.Text) || slices.ContainsFunc(action.Edit.Replacements, func(r Replacement) bool { return mentions(r.New) }))
}
