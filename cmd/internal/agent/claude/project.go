package claude

import (
	"os"
	"path/filepath"

	"wtguard/worktree"
)

// The folders of a project's slash commands. A linked worktree that lacks one is
// offered what its [ProjectOf] has there.
const (
	CommandsFolder = ".claude/commands"
	SkillsFolder   = ".claude/skills"
)

// ReviewSkillFile gives /rules-review as [ReviewCommandFile] does.
const ReviewSkillFile = SkillsFolder + "/rules-review/SKILL.md"

// WorktreeInclude lists the ignored files that the client copies into each
// worktree that it makes.
const WorktreeInclude = ".worktreeinclude"

// ProjectOf returns the folder that the client takes for the project of a
// session in tree. For a linked worktree it goes by the common git dir alone:
// the folder around it if it is named .git, and otherwise that git dir itself.
func ProjectOf(tree *worktree.Tree) string {
	if !tree.Linked() {
		return tree.Root
	}
	return LinkedProject(tree.Repo)
}

// LinkedProject is [ProjectOf] for any linked worktree of repo, present or future.
func LinkedProject(repo *worktree.Repo) string {
	if filepath.Base(repo.CommonDir) == ".git" {
		return filepath.Dir(repo.CommonDir)
	}
	return repo.CommonDir
}

// SharesSettings reports whether a project's local settings load in all its
// worktrees and subfolders. If not, a session loads only those of the folder that
// it was started in. The project has to have an entry .git, so a git dir will
// not do; it must not be the home folder; and it has to be the user's own, which
// the client cannot tell on Windows.
func SharesSettings(project string) bool {
	home, _ := os.UserHomeDir()
	if project == worktree.Resolve(home) {
		return false
	}
	for _, name := range []string{".", ".git", ".claude"} {
		info, err := os.Lstat(filepath.Join(project, name))
		if err == nil && !ownedByUser(info) || err != nil && name != ".claude" {
			return false
		}
	}
	return true
}

// LocalSettingsOf returns the local settings file that a session in tree loads.
// Where it loads two, this is the project's.
func LocalSettingsOf(tree *worktree.Tree) string {
	if project := ProjectOf(tree); SharesSettings(project) {
		return filepath.Join(project, filepath.FromSlash(LocalSettings))
	}
	return tree.Path(LocalSettings)
}
