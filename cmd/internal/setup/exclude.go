package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/worktree"
)

const excludeHeading = "# added by wtguard install, removed by wtguard uninstall"

// excluded returns the heading and the patterns. They also cover the folders in which
// agents make worktrees, and where a linked folder of settings leads.
func excluded(repo *worktree.Repo) []string {
	lines, written := []string{excludeHeading}, footprint(repo)
	for _, file := range written.Always {
		lines = append(lines, "/"+file)
	}
	for _, a := range all.Agents() {
		if folder := a.Profile().Worktrees; folder != "" {
			lines = append(lines, "/"+folder+"/")
		}
	}
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
	for _, file := range written.Files {
		place := worktree.LocateLink(file)
		if line := "/" + escape.Replace(place.Rel); place.Tree != nil && repo.Same(place.Repo) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// checkExcluded finds the files that a negated pattern in a .gitignore, which
// outranks the exclude file, has brought back into git status.
func checkExcluded(repo *worktree.Repo, written agent.Footprint) []agent.Problem {
	var problems []agent.Problem
	for _, file := range written.Files {
		place := worktree.LocateLink(file)
		text, _, _ := hookfile.ReadOptional(file)
		if place.Tree != nil && repo.Same(place.Repo) && strings.Contains(text, "wtguard") &&
			!place.Tree.Ignored(place.Rel) && !place.Tree.Tracked(place.Rel) {
			problems = append(problems, agent.Problem{
				Advice: true, Text: file + " shows in git status, and is not meant to be committed",
				Fix: []string{"add this line at the end of .gitignore: /" + place.Rel},
			})
		}
	}
	return problems
}

func excludeFile(repo *worktree.Repo) string { return filepath.Join(repo.CommonDir, "info", "exclude") }

// planExclude adds the lines at the top, where it does not matter whether the
// file ends in a newline.
func planExclude(repo *worktree.Repo) []change {
	path := excludeFile(repo)
	text, _, err := hookfile.ReadOptional(path)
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
		return hookfile.Rewrite(path, rest[:len(rest)-len(body)]+block+body)
	}}}
}

func planUnexclude(repo *worktree.Repo) []change {
	path := excludeFile(repo)
	text, _, _ := hookfile.ReadOptional(path)
	rest := withoutExcluded(repo, text)
	if rest == text {
		return nil
	}
	return []change{{What: "remove wtguard's lines from " + path, Apply: func() error { return hookfile.Rewrite(path, rest) }}}
}

// withoutExcluded removes the heading and, once each, the lines that belong under it.
func withoutExcluded(repo *worktree.Repo, text string) string {
	start := strings.Index(text, excludeHeading)
	if start < 0 {
		return text
	}
	kept, rest := text[:start], text[start:]
	ours := map[string]bool{}
	for _, file := range footprint(repo).Sometimes {
		ours["/"+file] = true
	}
	for _, line := range excluded(repo) {
		ours[line] = true
	}
	for line := range strings.Lines(rest) {
		pattern := strings.TrimRight(line, "\r\n")
		// An earlier version wrote no line for these agents, so one further down is the user's.
		users := len(kept) > start && slices.ContainsFunc(all.Agents(), func(a agent.Agent) bool {
			return !inClones(a) && pattern == "/"+a.Profile().Worktrees+"/"
		})
		if ours[pattern] && !users {
			delete(ours, pattern)
		} else {
			kept += line
		}
	}
	return kept
}
