package shell

import (
	"path/filepath"
	"strings"
)

// target is a write whose path has been resolved, and which is not yet reported.
type target struct {
	Write
	entry *entry
}

// aim resolves the path of a write. It fails for a path that is unknown or
// belongs to a device.
func (w *walker) aim(program string, op Op, name string) (target, bool) {
	named := w.abs(name)
	if named == "" || isDevice(named) {
		return target{}, false
	}
	// In Git Bash NUL is a file to the shell, and the device to a program such as curl.
	if program != "" && op == Create && w.onWindows() && strings.EqualFold(name, "nul") {
		return target{}, false
	}
	dir, base := filepath.Split(named)
	if !Known(dir) {
		return target{}, false
	}
	partial := !Known(base)
	named = dir + strings.ReplaceAll(base, hole, "*")
	path, e := w.disk.resolve(named, op.Follows())
	if path == "" || isDevice(path) {
		return target{}, false
	}
	if strings.Contains(named, "..") { // keep Named clean, and still true
		if named, _ = w.disk.resolve(named, false); named == "" {
			named = path
		}
	}
	return target{Write{
		Path: path, Named: filepath.Clean(named), Op: op, Program: program,
		Folder: e.kind == folder || op == Mkdir, Missing: e.kind == absent && !partial, Partial: partial,
	}, e}, true
}

func isDevice(path string) bool {
	return strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/dev/shm/")
}

// report hands a write to the visitor and records it on the disk.
func (w *walker) report(t target, text string) {
	if t.Op == Create || t.Op == Append || t.Op == Replace {
		t.Whole = Known(text)
		if text != hole {
			t.Text = Display(text)
		}
	}
	w.visit(t.Write)
	switch e := t.entry; {
	case t.Partial || e == &w.disk.root:
	case t.Op == Remove:
		*e = entry{written: true}
	case t.Folder:
		if e.kind == absent {
			w.makeFolders(t.Path)
		}
		w.opaque = w.opaque || t.Op != Mkdir
	case t.Op == Touch && e.kind != absent:
	case t.Op == Append && e.kind != absent:
		before := hole
		if e.written {
			before = w.budget.copied(e.text)
		}
		*e = entry{kind: file, written: true, text: before + text}
	default:
		*e = entry{kind: file, written: true, text: text}
	}
}

// write reports a change to one file.
func (c *call) write(op Op, name string) { c.writeText(op, name, hole) }

func (c *call) writeText(op Op, name, text string) {
	if t, ok := c.aim(c.name, op, name); ok && (op != Mkdir || t.Missing || t.Partial) {
		c.report(t, text)
	}
}

// writeTree reports a change to a path and, if it is a folder, to all inside it.
func (c *call) writeTree(op Op, name string) {
	if t, ok := c.aim(c.name, op, name); ok {
		t.Recursive = t.Folder
		c.report(t, hole)
	}
}

// writeInto reports that files of unknown names go into a folder.
func (c *call) writeInto(dir string) {
	if t, ok := c.aim(c.name, Create, dir); ok {
		t.Folder = true
		c.report(t, hole)
	}
}
