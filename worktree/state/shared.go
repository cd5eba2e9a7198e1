package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// sharing is what core.sharedRepository asks of the files in a git dir. The zero
// value leaves them to the umask.
type sharing struct {
	root  string // the state folder
	bits  fs.FileMode
	exact bool // the bits replace a file's own, and are not added to them
}

// sharingAt returns the sharing of the state folder that path is in, if any.
func sharingAt(path string) sharing {
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if filepath.Base(dir) != Name {
			continue
		}
		config, err := ReadFile(filepath.Join(filepath.Dir(dir), "config"))
		if err != nil {
			continue
		}
		s := sharing{root: dir}
		// No other section has a key of this name.
		for line := range strings.Lines(strings.ToLower(string(config))) {
			if value, found := strings.CutPrefix(strings.TrimSpace(strings.Replace(line, "[core]", "", 1)), "sharedrepository"); found {
				s.bits, s.exact = parseSharing(value)
			}
		}
		return s
	}
	return sharing{}
}

// parseSharing reads what follows the key on its line.
func parseSharing(value string) (bits fs.FileMode, exact bool) {
	if comment := strings.IndexAny(value, "#;"); comment >= 0 {
		value = value[:comment]
	}
	switch value = strings.Trim(value, "= \t\""); value {
	case "group", "true", "yes", "on", "1", "":
		return 0o660, false
	case "all", "world", "everybody", "2":
		return 0o664, false
	}
	if octal, err := strconv.ParseUint(value, 8, 12); err == nil && octal&0o600 == 0o600 {
		return fs.FileMode(octal) & 0o666, true
	}
	return 0, false
}

// mode returns the mode that git would give a file or folder of this mode.
func (s sharing) mode(own fs.FileMode) fs.FileMode {
	if s.bits == 0 {
		return own
	}
	bits := s.bits
	if own&0o100 != 0 {
		bits |= bits & 0o444 >> 2
	}
	if s.exact {
		own &^= fs.ModePerm
	}
	if own.IsDir() && bits&0o060 != 0 {
		own |= fs.ModeSetgid
	}
	return own | bits
}

// apply reports whether it changed the mode. Only a file's owner can.
func (s sharing) apply(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && (info.IsDir() || info.Mode().IsRegular()) &&
		s.mode(info.Mode()) != info.Mode() && os.Chmod(path, s.mode(info.Mode())) == nil
}

// applyToAll shares what was made before the repository was, but for private folders.
func (s sharing) applyToAll() {
	_ = filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && filepath.Dir(path) == s.root && strings.HasPrefix(entry.Name(), privateFolder) {
			return fs.SkipDir
		}
		s.apply(path)
		return nil
	})
}

// MkdirAll makes a folder and those above it. In the state folder of a shared
// repository they are open to the other users, as git's own are.
func MkdirAll(dir string) error {
	s := sharingAt(dir)
	if s.bits == 0 {
		return os.MkdirAll(dir, 0o777)
	}
	if _, err := os.Stat(dir); err != nil {
		if dir != s.root {
			if err := MkdirAll(filepath.Dir(dir)); err != nil {
				return err
			}
		}
		if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		s.apply(dir)
	}
	if s.apply(s.root) {
		s.applyToAll()
	}
	return nil
}

// OpenFile opens a file. One that is missing is created, with its folder, and
// shared as by [MkdirAll].
func OpenFile(path string, flag int, perm fs.FileMode) (*os.File, error) {
	f, err := os.OpenFile(path, flag, 0)
	if !errors.Is(err, fs.ErrNotExist) {
		return f, err
	}
	if err := MkdirAll(filepath.Dir(path)); err != nil {
		return nil, err
	}
	if f, err = os.OpenFile(path, flag|os.O_CREATE, perm); err == nil {
		sharingAt(path).apply(path)
	}
	return f, err
}

// Restrict closes a file to all but its owner and those who share the repository.
func Restrict(path string) error {
	f, err := OpenFile(path, os.O_RDONLY, 0o600)
	if err != nil {
		return err
	}
	_ = f.Chmod(sharingAt(path).mode(0o600)) // it may be another user's
	return f.Close()
}

// privateFolder holds copies of files that are not the repository's to share.
const privateFolder = "memory"

// Private returns the folder that only the user can open. In a shared repository
// each user but the first has one with their id in its name.
func (d Dir) Private() Dir {
	dir := d.Path(privateFolder)
	if info, err := os.Stat(dir); err == nil && !isOwn(info) && sharingAt(dir).bits != 0 {
		dir += "-" + strconv.Itoa(os.Geteuid())
	}
	return Dir(dir)
}
