package stray

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"wtguard/worktree"
)

// stamp sums up a file's type, executable bit and bytes. It is empty where
// there is no file, which includes a folder.
type stamp string

// errEdited means that a file is no longer what was saved of it.
var errEdited = errors.New("it was edited meanwhile")

func stampOf(file string) (stamp, error) {
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && info.IsDir() {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		var target string
		target, err = os.Readlink(file)
		_, _ = io.WriteString(sum, "link "+target)
	case info.Mode().IsRegular():
		fmt.Fprintf(sum, "file %t ", executable(info))
		err = copyContent(sum, file)
	default:
		err = fmt.Errorf("%s is neither a file nor a symlink", file)
	}
	if err != nil {
		return "", err
	}
	return stamp(fmt.Sprintf("%x", sum.Sum(nil)[:16])), nil
}

// stampIn is [stampOf] as git sees it: nothing lies beyond a symlink.
func stampIn(tree *worktree.Tree, rel string) (stamp, error) {
	if obstacle(tree, rel) != "" {
		return "", nil
	}
	return stampOf(tree.Path(rel))
}

// obstacle returns the ancestor of rel that is not a plain folder of this
// worktree: a file, a symlink or another repository. It is "" if there is none.
func obstacle(tree *worktree.Tree, rel string) string {
	found := ""
	for dir := path.Dir(rel); dir != "."; dir = path.Dir(dir) {
		info, err := os.Lstat(tree.Path(dir))
		if err == nil && (!info.IsDir() || isRepository(tree.Path(dir))) {
			found = dir
		}
	}
	return found
}

func isRepository(dir string) bool {
	if !worktree.Exists(filepath.Join(dir, ".git")) {
		return false
	}
	place := worktree.Locate(dir)
	return place.Rel == "." && place.Path == dir // not a symlink to one
}

func executable(info fs.FileInfo) bool { return info.Mode()&0o100 != 0 }

func copyContent(w io.Writer, file string) error {
	f, err := os.Open(file)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// copyFile copies a file or a symlink to a path where there is none.
func copyFile(from, to string) error {
	info, err := os.Lstat(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	f, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	return errors.Join(copyContent(f, from), f.Sync(), f.Close(), os.Chmod(to, info.Mode().Perm()))
}

// edit replaces or removes one file of a worktree.
type edit struct {
	path     string
	expected stamp  // what has to be there
	with     string // the file to move there, or "" to remove it
}

func (e edit) apply(tree *worktree.Tree) error {
	file := tree.Path(e.path)
	if e.with == "" {
		if err := e.check(tree); err != nil || e.expected == "" {
			return err
		}
		if err := os.Remove(file); err != nil {
			return err
		}
		pruneParents(tree, e.path)
		return nil
	}
	if dir := obstacle(tree, e.path); dir != "" {
		return fmt.Errorf("%s is in the way", dir)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	inherit(file, e.with)
	if err := e.check(tree); err != nil {
		return err
	}
	if os.Rename(e.with, file) == nil {
		return nil
	}
	// The git dir may be on another file system than the worktree.
	beside := filepath.Join(filepath.Dir(file), ".wtguard-rescue")
	_ = os.Remove(beside)
	defer os.Remove(beside)
	if err := errors.Join(copyFile(e.with, beside), e.check(tree)); err != nil {
		return err
	}
	return robustio.Rename(beside, file)
}

// check looks at the file's metadata again after reading it, so that a write
// behind the reader is seen too.
func (e edit) check(tree *worktree.Tree) error {
	before, _ := os.Lstat(tree.Path(e.path))
	now, err := stampIn(tree, e.path)
	if err != nil {
		return err
	}
	after, _ := os.Lstat(tree.Path(e.path))
	if now != e.expected || now != "" && (!os.SameFile(before, after) || !before.ModTime().Equal(after.ModTime())) {
		return errEdited
	}
	return nil
}

// inherit prepares the replacement of old: a file hands on its permissions, and
// a folder without files makes way.
func inherit(old, replacement string) {
	was, err := os.Lstat(old)
	if err != nil {
		return
	}
	if was.IsDir() {
		entries, _ := os.ReadDir(old)
		for _, entry := range entries {
			if entry.IsDir() {
				inherit(filepath.Join(old, entry.Name()), replacement)
			}
		}
		_ = syscall.Rmdir(old)
		return
	}
	is, err := os.Lstat(replacement)
	if err == nil && was.Mode().IsRegular() && is.Mode().IsRegular() && executable(was) == executable(is) {
		_ = os.Chmod(replacement, was.Mode().Perm())
	}
}

// pruneParents removes the folders that rel has left empty, but as git does,
// not the one that the user stands in.
func pruneParents(tree *worktree.Tree, rel string) {
	cwd := worktree.Resolve(".")
	for dir := path.Dir(rel); dir != "." && tree.Path(dir) != cwd; dir = path.Dir(dir) {
		if syscall.Rmdir(tree.Path(dir)) != nil {
			return
		}
	}
}
