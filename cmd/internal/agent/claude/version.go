package claude

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
)

const (
	// oldestSupported is the first version of the client in which the whole guard holds.
	oldestSupported = "2.1.295"
	// firstToShare is the first that loads a project's local settings all over it.
	firstToShare = "2.1.211"
)

// RunningVersion returns the version of the client that started this process, or "".
func RunningVersion() string {
	rest, ok := strings.CutPrefix(os.Getenv("AI_AGENT"), "claude-code_") // claude-code_2-1-358_harness
	if !ok {
		return ""
	}
	version, _, _ := strings.Cut(rest, "_")
	return strings.ReplaceAll(version, "-", ".")
}

func loadsProjectSettings(version string) bool { return !isBefore(version, firstToShare) }

// checkVersion judges the version, if any, in what a client has said of itself.
func checkVersion(said string) []agent.Problem {
	words := strings.Fields(said)
	i := slices.IndexFunc(words, func(word string) bool { return versionNumbers(word) != nil })
	if i < 0 || !isBefore(words[i], oldestSupported) {
		return nil
	}
	gap := "it lets a tool call through when wtguard is missing or fails"
	if !loadsProjectSettings(words[i]) {
		gap = "it loads wtguard's hooks neither in subfolders nor in worktrees made with git"
	}
	return []agent.Problem{{
		Text: "Claude Code " + words[i] + " is too old: " + gap,
		Fix:  []string{"upgrade to " + oldestSupported + " or later: claude update"},
	}}
}

// isBefore is false for a word that is no version.
func isBefore(word, version string) bool {
	numbers := versionNumbers(word)
	return numbers != nil && slices.Compare(numbers, versionNumbers(version)) < 0
}

func versionNumbers(word string) []int {
	n := make([]int, 3)
	if _, err := fmt.Sscanf(strings.TrimPrefix(word, "v"), "%d.%d.%d", &n[0], &n[1], &n[2]); err != nil {
		return nil
	}
	return n
}
