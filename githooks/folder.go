package githooks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wtguard/worktree"
)

// folder is a hooks folder and the worktrees that use it.
type folder struct {
	path  string // resolved
	users []string
	kind  folderKind
}

type folderKind int

const (
	inGitDir folderKind = iota
	ignored             // generated inside a worktree, as husky's is
	tracked
	elsewhere // global, or shared with other repositories
)

func (f folder) writable() bool { return f.kind == inGitDir || f.kind == ignored }

func (f folder) slots(hooks []Name) []slot {
	slots := make([]slot, len(hooks))
	for i, hook := range hooks {
		slots[i] = slotFor(f.path, hook)
	}
	return slots
}

func ownFolder(repo *worktree.Repo) string {
	return worktree.Resolve(filepath.Join(repo.CommonDir, "hooks"))
}

// localFolder returns the hooks folder as the clone's own config has it. It runs
// no git. tree may be nil.
func localFolder(repo *worktree.Repo, tree *worktree.Tree) string {
	switch path := repo.LocalConfig(tree, "core", "hooksPath"); {
	case path == "":
		return ownFolder(repo)
	case filepath.IsAbs(path):
		return worktree.Resolve(path)
	case tree == nil:
		return worktree.Resolve(filepath.Join(repo.CommonDir, path))
	default:
		return worktree.Resolve(tree.Path(path))
	}
}

// foldersOf asks git where the hooks are, for each worktree: core.hooksPath may
// be relative, or set for one alone. Without worktrees it asks for the clone.
func foldersOf(repo *worktree.Repo, trees []*worktree.Tree) ([]folder, error) {
	if len(trees) == 0 {
		trees = []*worktree.Tree{{Root: repo.CommonDir}}
	}
	var folders []folder
	for _, tree := range trees {
		path, err := askFolder(tree)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(folders, func(f folder) bool { return f.path == path })
		if i < 0 {
			i, folders = len(folders), append(folders, classify(repo, path))
		}
		folders[i].users = append(folders[i].users, tree.Root)
	}
	return folders, nil
}

func askFolder(tree *worktree.Tree) (string, error) {
	path, err := tree.Git().WithEnv(withShims()...).Line("rev-parse", "--path-format=absolute", "--git-path", "hooks")
	if err != nil {
		return "", fmt.Errorf("find the hooks of %s: %w", tree.Root, err)
	}
	return worktree.Resolve(path), nil
}

func classify(repo *worktree.Repo, path string) folder {
	place := worktree.Locate(path)
	switch {
	case !repo.Same(place.Repo):
		return folder{path: path, kind: elsewhere}
	case place.InGitDir:
		return folder{path: path, kind: inGitDir}
	case place.Tree == nil:
		return folder{path: path, kind: elsewhere}
	case ignores(place.Tree, place.Rel), awaitsGenerator(repo, place):
		return folder{path: path, kind: ignored}
	}
	return folder{path: path, kind: tracked}
}

func ignores(tree *worktree.Tree, rel string) bool {
	return !tree.Tracked(rel) && tree.Ignored(rel+"/"+string(ReferenceTransaction))
}

// awaitsGenerator recognises a folder that ignores itself once a tool has made it.
// It is missing from a new worktree, where no hook runs then.
func awaitsGenerator(repo *worktree.Repo, place worktree.Place) bool {
	if entries, _ := os.ReadDir(place.Path); len(entries) > 0 || place.Tree.Tracked(place.Rel) {
		return false
	}
	return filepath.Base(place.Path) == huskyFolder || slices.ContainsFunc(repo.Trees(), func(other *worktree.Tree) bool {
		return worktree.Exists(other.Path(place.Rel)) && ignores(other, place.Rel)
	})
}

// removeIfBare removes a generated folder that holds nothing but its .gitignore.
func removeIfBare(dir string) {
	if entries, _ := os.ReadDir(dir); len(entries) == 1 && entries[0].Name() == ".gitignore" {
		_ = os.RemoveAll(dir)
		_ = os.Remove(filepath.Dir(dir)) // only if it is empty
	}
}
