package setup

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// preInstall records how install found the folders and the exclude file that it
// writes to. Once they are empty again, nothing else tells whether they were
// there before. Paths start at the git dir, so that the clone may be moved.
type preInstall struct {
	V     int                       `json:"v"`
	Paths map[string]preInstallPath `json:"paths"`
}

type preInstallPath struct {
	Missing bool        `json:"missing,omitempty"`
	Empty   fs.FileMode `json:"empty_folder_mode,omitempty"`
}

func preInstallFile(repo *worktree.Repo) string { return repo.State().Path("before-install.json") }

// savePreInstall adds the paths that no earlier install has seen.
func savePreInstall(repo *worktree.Repo) error {
	paths := []string{filepath.Join(repo.CommonDir, "hooks"), excludeFile(repo), filepath.Dir(excludeFile(repo))}
	paths = append(paths, footprint(repo).Folders...)
	record, _ := state.Read[preInstall](preInstallFile(repo))
	found := map[string]preInstallPath{}
	for _, path := range paths {
		path = worktree.Resolve(path)
		rel, err := filepath.Rel(repo.CommonDir, path)
		if err != nil {
			continue // on another drive
		}
		info, err := os.Lstat(path)
		before := preInstallPath{Missing: errors.Is(err, fs.ErrNotExist)}
		if err == nil && info.IsDir() && isEmpty(path) {
			before.Empty = info.Mode().Perm()
		}
		found[filepath.ToSlash(rel)] = before
	}
	maps.Copy(found, record.Paths)
	return state.Write(preInstallFile(repo), preInstall{V: 1, Paths: found})
}

// restorePreInstall ends an uninstall. What was missing goes, if it is empty now, and
// an empty folder that went with the last of wtguard's files in it comes back.
func restorePreInstall(repo *worktree.Repo) error {
	record, _ := state.Read[preInstall](preInstallFile(repo))
	for _, file := range append(footprint(repo).Files, excludeFile(repo)) {
		state.RemoveLeftovers(worktree.Resolve(file)) // of an install that was killed
	}
	var errs []error
	for _, rel := range slices.Backward(slices.Sorted(maps.Keys(record.Paths))) { // a folder after what it holds
		path, before := filepath.Join(repo.CommonDir, filepath.FromSlash(rel)), record.Paths[rel]
		switch {
		case before.Missing && isEmpty(path):
			errs = append(errs, os.Remove(path))
		case before.Empty != 0 && !worktree.Exists(path) && repo.Same(worktree.Locate(path).Repo):
			errs = append(errs, os.MkdirAll(path, 0o755), os.Chmod(path, before.Empty))
		}
	}
	state.RemoveLeftovers(preInstallFile(repo))
	return errors.Join(append(errs, os.RemoveAll(preInstallFile(repo)))...)
}

// removeUnusedState removes wtguard's folder in the git dir if it holds nothing
// that anyone could miss.
func removeUnusedState(repo *worktree.Repo) {
	entries, _ := os.ReadDir(string(repo.State()))
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != "cache" && e.Name() != "install.lock" }) {
		_ = os.RemoveAll(string(repo.State())) // harmless if it stays
	}
}

// isEmpty reports whether path is a file or a folder with nothing in it.
func isEmpty(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.IsDir() {
		return err == nil && info.Mode().IsRegular() && info.Size() == 0
	}
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0
}
