package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/worktree"
)

const excludeHeading = "# added by wtguard install, removed by wtguard uninstall"

// excluded returns the heading and the patterns. They also cover the folder in
// which refusals suggest making a worktree, and where a linked .claude leads.
func excluded(repo *worktree.Repo) []string {
	lines := []string{excludeHeading, "/" + claude.LocalSettings, "/" + claude.ReviewCommandFile, "/.claude/worktrees/"}
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
	for _, file := range claudeFiles(repo) {
		place := worktree.LocateLink(file)
		if line := "/" + escape.Replace(place.Rel); place.Tree != nil && repo.Same(place.Repo) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func claudeFiles(repo *worktree.Repo) []string {
	return append(settingsFiles(repo), slices.DeleteFunc(reviewFiles(repo), isSomebodysOwn)...)
}

// checkExcluded finds the files that a negated pattern in a .gitignore, which
// outranks the exclude file, has brought back into git status.
func checkExcluded(repo *worktree.Repo) []Finding {
	var findings []Finding
	for _, file := range claudeFiles(repo) {
		place := worktree.LocateLink(file)
		text, _, _ := readOptional(file)
		if place.Tree != nil && repo.Same(place.Repo) && strings.Contains(text, "wtguard") &&
			!place.Tree.Ignored(place.Rel) && !place.Tree.Tracked(place.Rel) {
			findings = append(findings, Finding{
				Side: SideClaude, Advice: true, Problem: file + " shows in git status, and is not meant to be committed",
				Fix: []string{"add this line at the end of .gitignore: /" + place.Rel},
			})
		}
	}
	return findings
}

func excludeFile(repo *worktree.Repo) string { return filepath.Join(repo.CommonDir, "info", "exclude") }

// planExclude adds the lines at the top, where it does not matter whether the
// file ends in a newline.
func planExclude(repo *worktree.Repo) []change {
	path := excludeFile(repo)
	text, _, err := readOptional(path)
	block := strings.Join(excluded(repo), "\n") + "\n"
	if strings.Contains(text, block) {
		return nil
	}
	return []change{{What: "hide wtguard's files from git status in " + path, Apply: func() error {
		if err != nil {
			return err
		}
		rest := withoutExcluded(repo, text)
		body := strings.TrimPrefix(rest, "\xef\xbb\xbf")
		return rewrite(path, rest[:len(rest)-len(body)]+block+body)
	}}}
}

func planUnexclude(repo *worktree.Repo) []change {
	path := excludeFile(repo)
	text, _, _ := readOptional(path)
	rest := withoutExcluded(repo, text)
	if rest == text {
		return nil
	}
	return []change{{What: "remove wtguard's lines from " + path, Apply: func() error { return rewrite(path, rest) }}}
}

// withoutExcluded removes the heading and, once each, the lines that belong under it.
func withoutExcluded(repo *worktree.Repo, text string) string {
	start := strings.Index(text, excludeHeading)
	if start < 0 {
		return text
	}
	kept, rest := text[:start], text[start:]
	ours := map[string]bool{"/" + claude.ReviewSkillFile: true, "/" + claude.WorktreeInclude: true}
	for _, line := range excluded(repo) {
		ours[line] = true
	}
	for line := range strings.Lines(rest) {
		if pattern := strings.TrimRight(line, "\r\n"); ours[pattern] {
			delete(ours, pattern)
		} else {
			kept += line
		}
	}
	return kept
}
