package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/gate"
	"wtguard/worktree"
)

// reviewFiles returns the files that make every session offer /rules-review.
func reviewFiles(repo *worktree.Repo) []string {
	files := pathsOf(repo, claude.ReviewCommandFile, hasCommands)
	wanted := spareReviewFile(repo)
	for _, file := range []string{claude.ReviewSkillFile, claude.WorktreeInclude} {
		// One that an earlier install has written stays hidden and current.
		path := filepath.Join(claude.LinkedProject(repo), filepath.FromSlash(file))
		if path == wanted || worktree.Exists(path) && !isSomebodysOwn(path) {
			files = append(files, path)
		}
	}
	return files
}

func hasCommands(tree *worktree.Tree) bool {
	info, err := os.Stat(tree.Path(claude.CommandsFolder))
	return err == nil && info.IsDir()
}

// spareReviewFile serves worktrees yet to be made, in a repository with commands of
// its own, which hide the project's. The client makes them with git's hooks off
// and reads its commands before a session's hooks have run. So the command is also
// a skill, or, where skills are hidden too, a file that the client copies.
func spareReviewFile(repo *worktree.Repo) string {
	tree := repo.FindTree(func(string) bool { return true })
	hasOthers := func(folder string) bool {
		entries, _ := os.ReadDir(tree.Path(folder))
		return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !strings.HasPrefix(e.Name(), "rules-review") })
	}
	if tree == nil || !hasOthers(claude.CommandsFolder) || isSomebodysOwn(tree.Path(claude.ReviewCommandFile)) ||
		worktree.Exists(tree.Path(claude.SharedSettings)) && TeamHooksRun(tree) { // then the command is committed too
		return ""
	}
	file := claude.ReviewSkillFile
	if hasOthers(claude.SkillsFolder) {
		file = claude.WorktreeInclude
	}
	return filepath.Join(claude.LinkedProject(repo), filepath.FromSlash(file))
}

// reviewText returns what one of [reviewFiles] should hold. program is quoted.
func reviewText(path, program string) string {
	if filepath.Base(path) == claude.WorktreeInclude {
		return "# written by wtguard install and hidden from git status; edit it to make it your own\n/" + claude.ReviewCommandFile + "\n"
	}
	return claude.ReviewCommand(program)
}

// isSomebodysOwn reports whether the file is there, and is neither marked as
// install's nor the beginning of such a file.
func isSomebodysOwn(path string) bool {
	text, found, err := readOptional(path)
	if found && filepath.Base(path) == claude.WorktreeInclude {
		return text != reviewText(path, "")
	}
	cut := strings.HasPrefix(claude.ReviewCommand("wtguard"), text)
	return err != nil || found && !cut && !strings.Contains(text, claude.ReviewCommandMark)
}

// reviewOutdated reports whether the file is missing, or is install's with another text.
func reviewOutdated(path, binary string) bool {
	text, _, _ := readOptional(path)
	if text = strings.ReplaceAll(text, "\r\n", "\n"); text == reviewText(path, gate.Quote(binary)) || isSomebodysOwn(path) {
		return false
	}
	return text != reviewText(path, "wtguard") || onPath() == ""
}

func planReviewFiles(repo *worktree.Repo, binary string) []change {
	program := gate.Quote(binary)
	if onPath() == binary {
		program = "wtguard"
	}
	var changes []change
	for _, path := range reviewFiles(repo) {
		if !reviewOutdated(path, binary) || isTracked(path) {
			continue
		}
		what := "add /rules-review as " + path
		if filepath.Base(path) == claude.WorktreeInclude {
			what = "have Claude Code copy /rules-review to new worktrees, in " + path
		}
		changes = append(changes, change{What: what, Apply: func() error { return rewrite(path, reviewText(path, program)) }})
	}
	return changes
}

func planRemoveReviewFiles(repo *worktree.Repo) []change {
	var changes []change
	for _, file := range []string{claude.ReviewSkillFile, claude.WorktreeInclude, claude.ReviewCommandFile} {
		for _, path := range pathsOf(repo, file, everyTree) {
			if worktree.Exists(path) && !isSomebodysOwn(path) && !isTracked(path) {
				changes = append(changes, change{What: "remove " + path, Apply: func() error {
					return removeWithFolders(path, strings.Count(file, "/"))
				}})
			}
		}
	}
	return changes
}

// checkReviewFiles names the sessions that would lack /rules-review, or get an old one.
func checkReviewFiles(repo *worktree.Repo, trees []*worktree.Tree, binary string) []Finding {
	var findings []Finding
	add := func(announce bool, problem, fix string) {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Fix[0] == fix }) {
			findings = append(findings, Finding{Side: SideClaude, Advice: true, announce: announce, Problem: problem, Fix: []string{fix}})
		}
	}
	for _, tree := range trees {
		switch path := reviewFileOf(tree); {
		case !reviewOutdated(path, binary):
		case !isTracked(path):
			add(false, path+" is missing or out of date, and with it /rules-review", mendedSoon)
		case !tree.Linked() || repo.Primary() == nil: // other branches catch up by themselves
			if text, _, _ := readOptional(path); text != reviewText(path, "wtguard") {
				add(true, "the committed /rules-review is from another version of wtguard", "run: wtguard install --shared")
			}
		}
	}
	if spare := spareReviewFile(repo); spare != "" {
		text, _, _ := readOptional(spare)
		if reviewOutdated(spare, binary) {
			add(false, "a new worktree would lack /rules-review", mendedSoon)
		} else if filepath.Base(spare) == claude.WorktreeInclude && !strings.Contains(text, claude.ReviewCommandFile) {
			add(true, "the first session in a new worktree lacks /rules-review", "add this line to "+spare+": /"+claude.ReviewCommandFile)
		}
	}
	return findings
}

// reviewFileOf returns the command file that a session in tree reads.
func reviewFileOf(tree *worktree.Tree) string {
	if hasCommands(tree) {
		return tree.Path(claude.ReviewCommandFile)
	}
	return filepath.Join(claude.ProjectOf(tree), filepath.FromSlash(claude.ReviewCommandFile))
}
