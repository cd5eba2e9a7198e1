package githooks

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// makeKeptFolder knows that the folder may be in a worktree, beside one that
// ignores itself.
func (s slot) makeKeptFolder() error {
	return state.WriteFile(filepath.Join(s.dir+keptSuffix, ".gitignore"), []byte("*\n"), 0o644)
}

// keepForeign copies the hook in the slot to where the shim will run it from. Until
// the shim replaces it, it runs where it is.
func (s slot) keepForeign() error {
	if err := s.makeKeptFolder(); err != nil {
		return err
	}
	if err := s.retireKept(); err != nil {
		return err
	}
	if err := s.keepParts(); err != nil {
		return err
	}
	if target, err := os.Readlink(s.path); err == nil {
		return os.Symlink(target, s.kept())
	}
	info, errStat := os.Stat(s.path)
	data, errRead := os.ReadFile(s.path)
	if errStat != nil || errRead != nil {
		return os.Rename(s.path, s.kept()) // nothing that git could run
	}
	return state.WriteFile(s.kept(), data, info.Mode().Perm())
}

// sameHook reports whether two files have the same text, or are the same link.
func sameHook(a, b string) bool {
	targetA, _ := os.Readlink(a)
	targetB, _ := os.Readlink(b)
	return targetA != "" && targetA == targetB || readText(a) == readText(b)
}

// keepParts serves a hook that lists the folder HOOK.d beside it with find, which
// does not enter a link. The folder moves with the hook, and the link stays behind.
func (s slot) keepParts() error {
	parts, text := filepath.Join(s.dir, string(s.hook)+".d"), readText(s.path)
	info, err := os.Lstat(parts)
	if err != nil || !info.IsDir() || !findsBeside(text) {
		return nil //nolint:nilerr // nothing to move
	}
	moved := s.kept() + ".d"
	if isLinkBeside(moved, s.dir) {
		if err := os.Remove(moved); err != nil {
			return err
		}
	}
	if err := os.Rename(parts, moved); err != nil {
		return err
	}
	if os.Symlink(filepath.Join("..", filepath.Base(s.dir)+keptSuffix, filepath.Base(parts)), parts) != nil {
		return os.Rename(moved, parts) // a file system without links
	}
	return nil
}

// findsBeside reports whether a script runs find, and knows its own folder.
func findsBeside(script string) bool {
	return strings.Contains(script, "find ") &&
		(strings.Contains(script, "$0") || strings.Contains(script, "${0") || strings.Contains(script, "BASH_SOURCE"))
}

// isLinkBeside reports whether path is a link to its namesake in the sibling folder dir.
func isLinkBeside(path, dir string) bool {
	target, _ := os.Readlink(path)
	return filepath.ToSlash(target) == "../"+filepath.Base(dir)+"/"+filepath.Base(path)
}

// retireKept deals with a kept hook whose shim has been overwritten by another
// hook. That would have overwritten the kept one, so it no longer runs, but it is
// not wtguard's to delete.
func (s slot) retireKept() error {
	switch {
	case !worktree.Exists(s.kept()):
		return nil
	case sameHook(s.kept(), s.path):
		return os.Remove(s.kept())
	}
	for n := 1; ; n++ {
		if name := filepath.Join(s.dir, string(s.hook)+".replaced-"+strconv.Itoa(n)); !worktree.Exists(name) {
			return os.Rename(s.kept(), name)
		}
	}
}

// keptIsSpent reports whether the folder of kept hooks is there, and holds none.
func keptIsSpent(dir string) bool {
	return worktree.Exists(dir+keptSuffix) &&
		!slices.ContainsFunc(Names, func(hook Name) bool { return worktree.Exists(slotFor(dir, hook).kept()) })
}

// dissolveKept removes the folder of kept hooks once it holds none. Files that a
// hook made there move to where it would have made them.
func dissolveKept(dir string) error {
	if !keptIsSpent(dir) {
		return nil
	}
	kept := dir + keptSuffix
	for _, name := range append([]Name{".gitignore"}, Names...) {
		state.RemoveLeftovers(filepath.Join(kept, string(name)))
	}
	entries, err := os.ReadDir(kept)
	for _, entry := range entries {
		path := filepath.Join(kept, entry.Name())
		home := filepath.Join(dir, entry.Name())
		switch {
		case entry.Name() == ".gitignore" || isLinkBeside(path, dir):
			err = errors.Join(err, os.Remove(path))
		case isLinkBeside(home, kept):
			err = errors.Join(err, os.Remove(home), os.Rename(path, home))
		case !worktree.Exists(home):
			err = errors.Join(err, os.Rename(path, home))
		}
	}
	_ = os.Remove(kept) // stays if something could not be moved
	return err
}
