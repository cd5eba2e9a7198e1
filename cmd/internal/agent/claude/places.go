package claude

import (
	"path/filepath"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// projects returns the folders that the client takes for the clone's project,
// that of linked worktrees first. With a separate git dir or a .bare folder there
// is a second.
func projects(repo *worktree.Repo) []string {
	dirs := []string{LinkedProject(repo)}
	if primary := repo.Primary(); primary != nil {
		dirs = append(dirs, primary.Root)
	} else if around := worktree.Locate(filepath.Dir(repo.CommonDir)); around.Rel == "." && repo.Same(around.Repo) {
		dirs = append(dirs, around.Path)
	}
	return slices.Compact(dirs)
}

// pathsOf returns a file's path in each project, and in the wanted worktrees.
func pathsOf(repo *worktree.Repo, file string, wanted func(*worktree.Tree) bool) []string {
	dirs := projects(repo)
	for _, tree := range repo.Trees() {
		if !slices.Contains(dirs, tree.Root) && wanted(tree) {
			dirs = append(dirs, tree.Root)
		}
	}
	for i, dir := range dirs {
		dirs[i] = filepath.Join(dir, filepath.FromSlash(file))
	}
	return dirs
}

func everyTree(*worktree.Tree) bool { return true }

// settingsFiles returns the local settings files that the clone's sessions load.
func settingsFiles(repo *worktree.Repo) []string {
	shared := SharesSettings(LinkedProject(repo))
	files := pathsOf(repo, LocalSettings, func(*worktree.Tree) bool { return !shared })
	// The client copies those of a bare git dir to each worktree that it makes.
	// Those of any other git dir it never reads.
	if LinkedProject(repo) == repo.CommonDir && !repo.Bare() {
		files = files[1:]
	}
	return files
}

// unsharedNote warns of a layout in which no one file serves every worktree.
func unsharedNote(repo *worktree.Repo) string {
	if SharesSettings(LinkedProject(repo)) {
		return ""
	}
	return "\n  in this layout Claude Code loads a linked worktree's hooks only from the folder that it starts in" +
		"\n  so start it at a worktree's root; git worktree add puts them there from now on"
}

// PerWorktree reports whether each worktree needs local settings of its own.
func (Agent) PerWorktree(repo *worktree.Repo) bool { return !SharesSettings(LinkedProject(repo)) }

// Footprint lists the local settings and the files of /rules-review.
func (Agent) Footprint(repo *worktree.Repo) agent.Footprint {
	settings, review := settingsFiles(repo), reviewFiles(repo)
	f := agent.Footprint{
		Always:    []string{LocalSettings, ReviewCommandFile},
		Sometimes: []string{ReviewSkillFile, WorktreeInclude},
	}
	for _, file := range slices.Concat(settings, review) {
		f.Folders = append(f.Folders, filepath.Dir(file))
		if filepath.Base(file) == filepath.Base(ReviewSkillFile) {
			f.Folders = append(f.Folders, filepath.Dir(filepath.Dir(file)))
		}
	}
	f.Files = slices.Concat(settings, slices.DeleteFunc(review, isSomebodysOwn))
	return f
}
