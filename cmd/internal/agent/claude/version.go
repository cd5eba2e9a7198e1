package claude

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// OldestSupported is the first version of the client in which the whole guard holds.
const OldestSupported = "2.1.295"

// RunningVersion returns the version of the client that started this process, or "".
func RunningVersion() string {
	rest, ok := strings.CutPrefix(os.Getenv("AI_AGENT"), "claude-code_") // claude-code_2-1-358_harness
	if !ok {
		return ""
	}
	version, _, _ := strings.Cut(rest, "_")
	return strings.ReplaceAll(version, "-", ".")
}

// Shortfall finds the version in what a client has said of itself, and says what
// does not hold with it. gap is "" if all does, or if there is no version.
func Shortfall(said string) (version, gap string) {
	words := strings.Fields(said)
	i := slices.IndexFunc(words, func(word string) bool { return versionNumbers(word) != nil })
	if i < 0 {
		return "", ""
	}
	for _, limit := range []struct{ before, gap string }{
		{"2.1.211", "it loads wtguard's hooks neither in subfolders nor in worktrees made with git"},
		{OldestSupported, "it lets a tool call through when wtguard is missing or fails"},
	} {
		if slices.Compare(versionNumbers(words[i]), versionNumbers(limit.before)) < 0 {
			return words[i], limit.gap
		}
	}
	return words[i], ""
}

func versionNumbers(word string) []int {
	n := make([]int, 3)
	if _, err := fmt.Sscanf(strings.TrimPrefix(word, "v"), "%d.%d.%d", &n[0], &n[1], &n[2]); err != nil {
		return nil
	}
	return n
}
