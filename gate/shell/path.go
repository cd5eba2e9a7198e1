package shell

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"wtguard/internal/winpath"
)

// onWindows reports whether names are read as Windows reads them. Every shell
// there but PowerShell is taken for Git Bash.
func (w *walker) onWindows() bool { return runtime.GOOS == "windows" || w.start.drives != "" }

// abs makes a path absolute without cleaning it, since .. after a link leads
// elsewhere than it seems to. It returns "" if the start of the path is unknown.
func (w *walker) abs(name string) string {
	switch {
	case name == "" || strings.HasPrefix(name, hole) || len(name) > maxPath || strings.Contains(name, "\x00"):
		return ""
	case !w.isAbs(name) && (!Known(w.dir) || len(w.dir)+len(name) > maxPath || strings.Count(w.dir, string(filepath.Separator)) > maxNesting):
		return ""
	case w.onWindows():
		return w.windowsAbs(name)
	case w.isAbs(name):
		return w.slashed(name)
	}
	return w.dir + "/" + w.slashed(name)
}

func (w *walker) windowsAbs(name string) string {
	drives := w.start.drives
	name, dir := strings.TrimPrefix(name, drives), strings.TrimPrefix(w.dir, drives)
	if w.dialect == PowerShell {
		name = winpath.Abs(name, dir)
	} else {
		name = winpath.GitBash(name, dir, os.TempDir())
	}
	if name == "" {
		return ""
	}
	return drives + name
}

// isAbs reports whether a name does not start at the current folder.
func (w *walker) isAbs(name string) bool {
	return strings.HasPrefix(w.slashed(name), "/") || w.onWindows() && winpath.IsAbs(name)
}

// slashed returns a name with a forward slash wherever the system or the shell sees a separator.
func (w *walker) slashed(name string) string {
	if w.onWindows() || w.dialect == PowerShell {
		return winpath.Slashed(name)
	}
	return name
}

// base returns the last element of a name.
func (w *walker) base(name string) string { return path.Base(w.slashed(name)) }

// under returns the path of name as seen from dir.
func (w *walker) under(dir, name string) string {
	if dir == "" || w.isAbs(name) || strings.HasPrefix(name, hole) {
		return name
	}
	return inside(dir, name)
}

// inside returns the path of an entry of dir.
func inside(dir, name string) string { return strings.TrimSuffix(dir, "/") + "/" + name }

// pathspecs returns names as git gets them from the shell.
func (w *walker) pathspecs(names []string) []string {
	if !w.onWindows() {
		return names
	}
	names = slices.Clone(names)
	for i, name := range names {
		if names[i] = w.slashed(name); w.isAbs(name) {
			names[i] = cmp.Or(w.abs(name), hole)
		}
	}
	return names
}

// programName returns the name under which the tables list the program at a path.
// Windows programs are run from WSL too, so their spellings count everywhere.
func (w *walker) programName(typed string) string {
	name := path.Base(winpath.Slashed(typed))
	if w.dialect == Zsh { // =rm is the path of rm, and zf_rm its builtin
		name = strings.TrimPrefix(strings.TrimPrefix(name, "="), "zf_")
	}
	switch ext := path.Ext(name); {
	case strings.EqualFold(ext, ".exe"):
		return strings.ToLower(strings.TrimSuffix(name, ext))
	case strings.EqualFold(ext, ".cmd"): // how npm installs a program; any other is a script
		shim := strings.ToLower(strings.TrimSuffix(name, ext))
		if found, _ := inTables(shim); found {
			return shim
		}
	case ext == "" && w.onWindows() && w.dialect != PowerShell:
		return strings.ToLower(name)
	}
	return name
}
