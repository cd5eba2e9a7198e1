package hookfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// Read returns the text of a settings file, or "" if it cannot be read.
func Read(path string) string {
	data, _ := state.ReadFile(path)
	return string(data)
}

// ReadOptional returns a file's exact text, which is "" if it does not exist.
func ReadOptional(path string) (text string, found bool, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return "", false, nil
	}
	return string(data), err == nil, err
}

// Rewrite replaces a user's file, through a symlink and keeping its mode. The caller
// must be wtguard's only writer of it.
func Rewrite(path, text string) error {
	state.RemoveLeftovers(worktree.Resolve(path))
	return replace(path, text)
}

func replace(path, text string) error {
	path = worktree.Resolve(path)
	mode := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	return state.WriteFile(path, []byte(text), mode)
}

// RemoveWithFolders removes a file, and up to depth folders that this leaves empty.
func RemoveWithFolders(path string, depth int) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	for range depth {
		path = filepath.Dir(path)
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || os.Remove(path) != nil {
			break
		}
	}
	return nil
}

// Unusable adds a file's name and the way out to an error of [Format.Check].
func Unusable(file string, err error) error {
	return fmt.Errorf("%s:%w\n  nothing was changed; mend the file and run this again", file, err)
}

// SameFile reports whether path is file, or the file of that name which it is a link to.
// It looks at the disk only if the names agree.
func SameFile(path, file string) bool {
	return strings.EqualFold(filepath.Base(path), filepath.Base(file)) && strings.EqualFold(worktree.Resolve(path), worktree.Resolve(file))
}

// HasName reports whether path ends in one of these paths, which are written with slashes.
func HasName(path string, names ...string) bool {
	path = filepath.ToSlash(path)
	for _, name := range names {
		if start := len(path) - len(name); start > 0 && path[start-1] == '/' && strings.EqualFold(path[start:], name) {
			return true
		}
	}
	return false
}
