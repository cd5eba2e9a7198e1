package gate

import (
	"slices"
	"strings"
)

// What excuses one line, and one commit, from a rule. Each is followed by its id,
// or by several with commas between them.
const (
	LineExcuse   = "wtguard:allow"
	CommitExcuse = "Wtguard-Allow"
)

func lineExcuses(line string) (ids []string) {
	for _, rest := range strings.Split(line, LineExcuse+" ")[1:] {
		ids = append(ids, leadingIDs(rest)...)
	}
	return ids
}

// CommitExcuses returns the ids of the rules that a message's trailers excuse.
func CommitExcuses(message string) (ids []string) {
	for line := range strings.Lines(message) {
		if i := strings.IndexAny(line, ":="); i >= 0 && strings.EqualFold(strings.TrimSpace(line[:i]), CommitExcuse) { // --trailer takes either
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

// leadingIDs reads the list that text starts with. A reason or the end of a comment
// may follow it.
func leadingIDs(text string) (ids []string) {
	const idBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	for more := true; more; {
		text = strings.TrimSpace(text)
		rest := strings.TrimLeft(text, idBytes)
		ids = append(ids, strings.TrimRight(text[:len(text)-len(rest)], "-."))
		text, more = strings.CutPrefix(rest, ",")
	}
	return ids
}
