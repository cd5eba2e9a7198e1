// Package stray finds uncommitted changes in a checkout that should have none,
// and moves them to another worktree.
//
// A [Watch] tells which changes are new since it last looked. [Rescue] moves
// them in an order that lets it be killed anywhere: it works out the whole
// result in git's object store, saves a backup ref, writes the target, and only
// then cleans the source. Each file is replaced by one rename, after a last
// check that it is still the file that was saved.
package stray

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Kind is what has happened to a path.
type Kind string

// The values of Kind.
const (
	Modified Kind = "modified"
	Added    Kind = "new"
	Deleted  Kind = "deleted"
)

// Change is one path that differs from the commit checked out.
type Change struct {
	Path string // with slashes, from the worktree's root
	Kind Kind

	committed, staged entry
}

// String gives the change as one line of a listing.
func (c Change) String() string { return fmt.Sprintf("%-9s %s", c.Kind+":", Printable(c.Path)) }

// Printable quotes a path that would not show as it is, or not on one line.
func Printable(path string) string {
	if quoted := strconv.Quote(path); quoted[1:len(quoted)-1] != path {
		return quoted
	}
	return path
}

// entry is a file in a tree or an index. The zero entry is no file.
type entry struct {
	Mode string `json:"mode,omitempty"`
	ID   string `json:"id,omitempty"`
}

const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeSubmodule  = "160000"
)

func newEntry(mode, id string) entry {
	if git.IsZero(mode) {
		return entry{}
	}
	return entry{mode, id}
}

// Status is the uncommitted state of a worktree. Ignored files, submodules, nested
// worktrees and repositories, and a sandbox's placeholders are no part of it.
type Status struct {
	Tree    *worktree.Tree
	Changes []Change // sorted by path

	// Operation names what git is in the middle of, such as "merge", or is
	// empty. The changes are then git's own work, and not strays.
	Operation string
}

// Read runs one git status, which takes no lock. Only what looks like a squash
// costs a second command.
func Read(tree *worktree.Tree) (Status, error) { return read(tree, tree.Git()) }

func read(tree *worktree.Tree, g git.Runner) (Status, error) {
	r := Reading{tree: tree}
	r.run(g)
	return r.status()
}

// Reading is a [Read] that is under way.
type Reading struct {
	tree    *worktree.Tree
	running sync.WaitGroup
	records []string
	err     error
}

// Start sets git going in each worktree, so that the caller can do other work meanwhile.
func Start(trees []*worktree.Tree) []*Reading {
	slots := make(chan struct{}, 4) // a glob can protect hundreds of worktrees
	readings := make([]*Reading, len(trees))
	for i, tree := range trees {
		r, g := &Reading{tree: tree}, tree.Git()
		r.running.Go(func() {
			slots <- struct{}{}
			r.run(g)
			<-slots
		})
		readings[i] = r
	}
	return readings
}

// Wait returns what git found.
func (r *Reading) Wait() (Status, error) {
	r.running.Wait()
	return r.status()
}

func (r *Reading) run(g git.Runner) {
	r.records, r.err = g.Fields("--no-optional-locks", "status", "--porcelain=v2", "-z",
		"--untracked-files=all", "--ignore-submodules=all", "--no-renames")
}

func (r *Reading) status() (Status, error) {
	if r.err != nil {
		return Status{}, fmt.Errorf("look for changes in %s: %w", r.tree.Root, r.err)
	}
	status := Status{Tree: r.tree}
	unmerged := false
	for _, record := range r.records {
		switch kind, rest, _ := strings.Cut(record, " "); kind {
		case "1":
			if change, ok := parseTracked(rest); ok {
				status.Changes = append(status.Changes, change)
			}
		case "?":
			if !strings.HasSuffix(rest, "/") && !isPlaceholder(r.tree.Path(rest)) { // only a repository is listed as a folder
				status.Changes = append(status.Changes, Change{Path: rest, Kind: Added})
			}
		case "u":
			unmerged = true
		}
	}
	// After git rm --cached a path is listed twice, as tracked first.
	slices.SortStableFunc(status.Changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	status.Changes = slices.CompactFunc(status.Changes, func(a, b Change) bool { return a.Path == b.Path })
	status.Changes = slices.DeleteFunc(status.Changes, inNestedRepository(r.tree))
	status.Operation = status.operation(unmerged)
	return status, nil
}

// isPlaceholder recognises what a sandbox puts at each path that it protects, while
// a command runs: an empty read-only file, which from inside is a device.
func isPlaceholder(file string) bool {
	info, err := os.Lstat(file)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist) // that command has just ended
	}
	return info.Mode()&fs.ModeDevice != 0 || info.Mode().IsRegular() && info.Size() == 0 && info.Mode()&0o222 == 0
}

// parseTracked reads "XY sub mH mI mW hH hI path".
func parseTracked(record string) (Change, bool) {
	f := strings.SplitN(record, " ", 8)
	if len(f) < 8 || slices.Contains(f[2:5], modeSubmodule) {
		return Change{}, false
	}
	change := Change{Path: f[7], Kind: Modified, committed: newEntry(f[2], f[5]), staged: newEntry(f[3], f[6])}
	switch {
	case change.committed == entry{}:
		change.Kind = Added
	case git.IsZero(f[4]):
		change.Kind = Deleted
	}
	return change, true
}

// inNestedRepository returns a test for changes below a folder that has tracked
// files and has since become a repository, which git lists all the same.
func inNestedRepository(tree *worktree.Tree) func(Change) bool {
	known := map[string]bool{".": false}
	var nested func(dir string) bool
	nested = func(dir string) bool {
		is, ok := known[dir]
		if !ok {
			is = nested(path.Dir(dir)) || isRepository(tree.Path(dir))
			known[dir] = is
		}
		return is
	}
	return func(c Change) bool { return nested(path.Dir(c.Path)) }
}

func (c Change) isStaged() bool { return c.staged != c.committed }

// find returns the change at path, or the zero Change.
func (s Status) find(path string) Change {
	i, found := slices.BinarySearchFunc(s.Changes, path, func(c Change, path string) int { return strings.Compare(c.Path, path) })
	if !found {
		return Change{}
	}
	return s.Changes[i]
}

func pathsOf(changes []Change) []string {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	return paths
}
