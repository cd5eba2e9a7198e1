package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/worktree"
)

// reviewFiles returns the files that make every session offer /rules-review.
func reviewFiles(repo *worktree.Repo) []string {
	files := pathsOf(repo, ReviewCommandFile, hasCommands)
	wanted := spareReviewFile(repo)
	for _, file := range []string{ReviewSkillFile, WorktreeInclude} {
		// One that an earlier install has written stays hidden and current.
		path := filepath.Join(LinkedProject(repo), filepath.FromSlash(file))
		if path == wanted || worktree.Exists(path) && !isSomebodysOwn(path) {
			files = append(files, path)
		}
	}
	return files
}

func hasCommands(tree *worktree.Tree) bool {
	info, err := os.Stat(tree.Path(CommandsFolder))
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
	if tree == nil || !hasOthers(CommandsFolder) || isSomebodysOwn(tree.Path(ReviewCommandFile)) ||
		(Agent{}).TeamHooksRun(tree) { // then the command is committed too
		return ""
	}
	file := ReviewSkillFile
	if hasOthers(SkillsFolder) {
		file = WorktreeInclude
	}
	return filepath.Join(LinkedProject(repo), filepath.FromSlash(file))
}

// reviewText returns what one of [reviewFiles] should hold. program is quoted.
func reviewText(path, program string) string {
	if filepath.Base(path) == WorktreeInclude {
		return "# written by wtguard install and hidden from git status; edit it to make it your own\n/" + ReviewCommandFile + "\n"
	}
	return ReviewCommand(program)
}

// isSomebodysOwn reports whether the file is there, and is neither marked as
// install's nor the beginning of such a file.
func isSomebodysOwn(path string) bool {
	text, found, err := hookfile.ReadOptional(path)
	if found && filepath.Base(path) == WorktreeInclude {
		return text != reviewText(path, "")
	}
	cut := strings.HasPrefix(ReviewCommand("wtguard"), text)
	return err != nil || found && !cut && !strings.Contains(text, ReviewCommandMark)
}

// reviewOutdated reports whether the file is missing, or is install's with another text.
func reviewOutdated(path string, program agent.Program) bool {
	text, _, _ := hookfile.ReadOptional(path)
	if text = strings.ReplaceAll(text, "\r\n", "\n"); text == reviewText(path, gate.Quote(program.Path)) || isSomebodysOwn(path) {
		return false
	}
	return text != reviewText(path, "wtguard") || program.OnPath == ""
}

// PlanCommands adds /rules-review, or brings it up to date.
func (Agent) PlanCommands(repo *worktree.Repo, program agent.Program) []githooks.Change {
	name := gate.Quote(program.Path)
	if program.OnPath == program.Path {
		name = "wtguard"
	}
	var changes []githooks.Change
	for _, path := range reviewFiles(repo) {
		if !reviewOutdated(path, program) || isTracked(path) {
			continue
		}
		what := "add /rules-review as " + path
		if filepath.Base(path) == WorktreeInclude {
			what = "have Claude Code copy /rules-review to new worktrees, in " + path
		}
		changes = append(changes, githooks.Change{What: what, Apply: func() error { return hookfile.Rewrite(path, reviewText(path, name)) }})
	}
	return changes
}

func planRemoveReviewFiles(repo *worktree.Repo) []githooks.Change {
	var changes []githooks.Change
	for _, file := range []string{ReviewSkillFile, WorktreeInclude, ReviewCommandFile} {
		for _, path := range pathsOf(repo, file, everyTree) {
			if worktree.Exists(path) && !isSomebodysOwn(path) && !isTracked(path) {
				changes = append(changes, githooks.Change{What: "remove " + path, Apply: func() error {
					return hookfile.RemoveWithFolders(path, strings.Count(file, "/"))
				}})
			}
		}
	}
	return changes
}

// checkReviewFiles names the sessions that would lack /rules-review, or get an old one.
func checkReviewFiles(repo *worktree.Repo, trees []*worktree.Tree, program agent.Program) []agent.Problem {
	var problems []agent.Problem
	add := func(announce bool, problem, fix string) {
		if !slices.ContainsFunc(problems, func(p agent.Problem) bool { return p.Fix[0] == fix }) {
			problems = append(problems, agent.Problem{Advice: true, Announce: announce, Text: problem, Fix: []string{fix}})
		}
	}
	for _, tree := range trees {
		switch path := reviewFileOf(tree); {
		case !reviewOutdated(path, program):
		case !isTracked(path):
			add(false, path+" is missing or out of date, and with it /rules-review", agent.MendedSoon)
		case !tree.Linked() || repo.Primary() == nil: // other branches catch up by themselves
			if text, _, _ := hookfile.ReadOptional(path); text != reviewText(path, "wtguard") {
				add(true, "the committed /rules-review is from another version of wtguard", "run: wtguard install --shared")
			}
		}
	}
	if spare := spareReviewFile(repo); spare != "" {
		text, _, _ := hookfile.ReadOptional(spare)
		if reviewOutdated(spare, program) {
			add(false, "a new worktree would lack /rules-review", agent.MendedSoon)
		} else if filepath.Base(spare) == WorktreeInclude && !strings.Contains(text, ReviewCommandFile) {
			add(true, "the first session in a new worktree lacks /rules-review", "add this line to "+spare+": /"+ReviewCommandFile)
		}
	}
	return problems
}

// reviewFileOf returns the command file that a session in tree reads.
func reviewFileOf(tree *worktree.Tree) string {
	if hasCommands(tree) {
		return tree.Path(ReviewCommandFile)
	}
	return filepath.Join(ProjectOf(tree), filepath.FromSlash(ReviewCommandFile))
}
