package worktree

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"wtguard/internal/winpath"
)

// maxLinks is the number of symlinks after which Linux gives up on a path.
const maxLinks = 40

// Resolve returns the file that a write to path would reach: an absolute path
// with every symlink followed, dangling ones too. Nothing on it has to exist.
// As for the kernel, ".." leaves the folder that a link points to.
func Resolve(path string) string { return resolve(path, true, "").path }

// ResolveNear is [Resolve], but does not look again at the folders that path
// shares with near, which is resolved.
func ResolveNear(near, path string) string { return resolve(path, true, near).path }

type resolution struct {
	path  string
	dir   string   // the deepest folder of path that exists, which may be path
	links []string // the symlinks that were followed
}

// resolve does not look at the start of path that it shares with known, a
// resolved folder that exists, or "".
func resolve(path string, followLast bool, known string) resolution {
	if !filepath.IsAbs(path) {
		if cwd, err := os.Getwd(); err == nil {
			path = cwd + string(filepath.Separator) + path
		}
	}
	var r resolution
	var rest string
	r.path, rest = splitRoot(path)
	r.dir = r.path
	for rest != "" {
		name, tail, more := strings.Cut(rest, "/")
		rest = tail
		parent := r.path
		r.path = filepath.Join(parent, name)
		if parent != r.dir || r.path == parent {
			continue
		}
		if name == ".." || hasPathPrefix(known, r.path) {
			r.dir = r.path
			continue
		}
		info, err := os.Lstat(r.path)
		if err != nil {
			continue
		}
		if r.path = winpath.Stored(r.path); info.IsDir() {
			r.dir = r.path
			continue
		}
		// A Windows junction is reported as irregular.
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 || !more && !followLast || len(r.links) == maxLinks {
			continue
		}
		target, err := os.Readlink(r.path)
		if err != nil {
			continue
		}
		r.links = append(r.links, r.path)
		if filepath.IsAbs(target) {
			parent, target = splitRoot(target)
		}
		r.path, r.dir, rest = parent, parent, filepath.ToSlash(target)+"/"+rest
	}
	return r
}

func hasPathPrefix(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}

// splitRoot splits a path into the root of its volume and the rest, which has
// forward slashes.
func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	if len(volume) == len("c:") {
		volume = strings.ToUpper(volume)
	}
	return volume + string(filepath.Separator), filepath.ToSlash(path[len(volume):])
}

// Within reports whether path is dir or lies below it. Both must be resolved.
// Where they differ only in case, the file system decides.
func Within(dir, path string) bool {
	dir = strings.TrimSuffix(dir, string(filepath.Separator))
	if len(path) < len(dir) || len(path) > len(dir) && !os.IsPathSeparator(path[len(dir)]) {
		return false
	}
	head := path[:len(dir)]
	return head == dir || strings.EqualFold(head, dir) && sameFile(head, dir)
}

func sameFile(a, b string) bool {
	if a == b {
		return true
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Exists reports whether there is anything at path, be it a dangling symlink.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func has(dir, name string) bool { return Exists(filepath.Join(dir, name)) }
