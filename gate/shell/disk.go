package shell

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"wtguard/internal/winpath"
)

// maxPath is the length beyond which no system opens a path.
const maxPath = 4096

type kind uint8

const (
	absent kind = iota
	file
	folder
	link
)

// entry is what is at a path.
type entry struct {
	kind kind
	// text is a link's target, the content that the command gave to a file, or the
	// path of a file or folder that it has not written.
	text    string
	written bool // by the command: the real disk no longer counts, here or below
	// children holds the entries that were looked up or written, by name.
	children map[string]*entry
}

// disk is the file system as the command will find it: a tree that is filled in
// from the real one on demand, and changed by each write.
type disk struct {
	root entry
}

// volume returns the root of a volume. Only Windows has any but "".
func (d *disk) volume(name string) *entry {
	d.root.kind = folder
	if name == "" {
		return &d.root
	}
	if e := d.root.children[name]; e != nil {
		return e
	}
	return d.root.child(name, name+string(filepath.Separator))
}

// child adds the entry for path, whose folder is e.
func (e *entry) child(name, path string) *entry {
	c := &entry{written: e.written}
	if !e.written && e.kind == folder {
		c.read(path)
	}
	if e.children == nil {
		e.children = map[string]*entry{}
	}
	e.children[name] = c
	return c
}

// spelling returns a name in the folder e, which is at dir, as the disk has it.
func (e *entry) spelling(dir []byte, name string) string {
	if runtime.GOOS != "windows" || e.children[name] != nil || e.written || strings.ContainsAny(name, `*?<>"`) {
		return name
	}
	return filepath.Base(winpath.Stored(string(dir) + `\` + name))
}

func (e *entry) read(path string) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
	case info.IsDir():
		e.kind, e.text = folder, path
	default:
		e.kind, e.text = file, path
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a Windows junction is irregular
			if target, err := os.Readlink(path); err == nil {
				e.kind, e.text = link, target
			}
		}
	}
}

// resolve follows the links in an absolute path, the last one only if asked. It
// returns "" for a loop of links.
func (d *disk) resolve(path string, followLast bool) (string, *entry) {
	const separator = string(filepath.Separator)
	volume := filepath.VolumeName(path)
	rest := filepath.ToSlash(path[len(volume):])
	done, trail := append(make([]byte, 0, 256), volume...), append(make([]*entry, 0, 16), d.volume(volume))
	for links := 0; rest != ""; {
		name, after, more := strings.Cut(rest, "/")
		switch rest = after; name {
		case "", ".":
		case "..":
			if len(trail) > 1 {
				done, trail = done[:strings.LastIndex(string(done), separator)], trail[:len(trail)-1]
			}
		default:
			parent := trail[len(trail)-1]
			name = parent.spelling(done, name)
			e, next := parent.children[name], append(append(done, separator...), name...)
			if e == nil {
				e = parent.child(name, string(next))
			}
			if e.kind != link || !more && !followLast {
				done, trail = next, append(trail, e)
				continue
			}
			if links++; links > 40 || !Known(e.text) || len(e.text)+len(rest) > maxPath {
				return "", &entry{}
			}
			target := e.text
			if filepath.IsAbs(target) {
				volume = filepath.VolumeName(target)
				done, trail, target = append(done[:0], volume...), append(trail[:0], d.volume(volume)), target[len(volume):]
			}
			rest = filepath.ToSlash(target) + "/" + rest
		}
	}
	if len(trail) == 1 {
		return volume + separator, trail[0]
	}
	return string(done), trail[len(trail)-1]
}

// locate returns the real path of a word and what is there; "" if that is unknown.
func (w *walker) locate(name string, followLast bool) (string, *entry) {
	path := w.abs(name)
	if path == "" || !Known(path) {
		return "", &entry{}
	}
	return w.disk.resolve(path, followLast)
}

func (w *walker) realPath(name string) string {
	path, _ := w.locate(name, true)
	return path
}

func (w *walker) stat(name string) *entry {
	_, e := w.locate(name, true)
	return e
}

func (w *walker) lstat(name string) *entry {
	_, e := w.locate(name, false)
	return e
}

func (w *walker) isDir(name string) bool { return w.stat(name).kind == folder }

// isAbsent reports whether a name is known, and leads to no file.
func (w *walker) isAbsent(name string) bool { return Known(name) && w.stat(name).kind == absent }

func (w *walker) knownDir() string {
	if !Known(w.dir) {
		return ""
	}
	return w.dir
}

// list returns the sorted names in a folder, as many as the budget allows.
func (w *walker) list(dir string) []string {
	path, e := w.locate(dir, true)
	if e.kind != folder || !spend(&w.budget.entries, 1) {
		return nil
	}
	var names []string
	if !e.written {
		if f, err := os.Open(path); err == nil {
			names, _ = f.Readdirnames(w.budget.entries + 1)
			f.Close()
		}
	}
	w.budget.entries -= max(len(names), len(e.children))
	for name, c := range e.children {
		if c.written {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		c := e.children[name]
		return c != nil && c.kind == absent
	})
}

// written returns the text that the command put into a file, or a hole.
func (w *walker) written(name string) string {
	if name == pipeName {
		return w.budget.copied(w.piped)
	}
	if e := w.stat(name); e.kind == file && e.written {
		return w.budget.copied(e.text)
	}
	return hole
}

// content is like written, but also reads a regular file from the real disk.
func (w *walker) content(name string) string {
	path, e := w.locate(name, true)
	if e.kind != file || e.written {
		return w.written(name)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !spend(&w.budget.parsed, int(min(info.Size(), MaxSize))+64) {
		return hole
	}
	f, err := os.Open(path)
	if err != nil {
		return hole
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, MaxSize))
	return string(data)
}

// makeFolders records a folder and those above it.
func (w *walker) makeFolders(name string) {
	for path := w.realPath(name); path != ""; path = filepath.Dir(path) {
		_, e := w.disk.resolve(path, true)
		if e.kind != absent || !spend(&w.budget.matching, len(path)) {
			return
		}
		e.kind, e.written = folder, true
	}
}
