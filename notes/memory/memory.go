// Package memory reviews what agents save to the memory that they share.
//
// It never writes to that memory and never stands in the way of a save. It
// compares the files with snapshots, and enters each difference in a ledger,
// line by line. Who notices a change says nothing about who made it, because
// sessions run side by side. So a line starts out with no author, and a session
// claims it after a tool call that is known to write that text or that file.
//
// A [Session] is told of its calls by [Session.Before] and [Session.After]. The
// latter returns a [Review] if the call saved something, and [Session.Remind]
// says whether that review is still waiting for its answer.
package memory

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// Watch is the memory that is seen from one worktree.
type Watch struct {
	State  state.Dir // the clone's
	Roots  []Root
	Format Format

	stuck bool // the holder of the ledger's lock has been given up on
}

// Root is a folder that holds memory.
type Root struct {
	Dir    string         // resolved; it need not exist
	Glob   string         // which files below Dir; "" for all
	Tree   *worktree.Tree // the worktree that Dir is in, if any
	Loaded bool           // the agent loads this folder's index into each session
	// MovedTo is the folder that the agent reads in place of this one, if there is
	// one. Saves here are reviewed, but its files are no part of the memory.
	MovedTo string
}

// Format is how an agent's client keeps its memory.
type Format struct {
	Index              string // the name of the file that is loaded
	MaxLines, MaxBytes int    // how much of it is; MaxBytes counts characters
	// Clean removes the client's own book-keeping from a note. It also returns
	// the session that made the note, if the note says so.
	Clean func(text string) (clean, session string)
}

// Author is one agent: a session's main conversation or one of its subagents.
type Author struct {
	Session string `json:"session"`
	Agent   string `json:"agent,omitempty"`
}

// TreeRoots returns the roots for globs that start at the top of a worktree.
// One that leads out of the worktree is left out.
func TreeRoots(tree *worktree.Tree, globs []string) []Root {
	var roots []Root
	for _, glob := range globs {
		base, rest := doublestar.SplitPattern(strings.TrimSuffix(glob, "/"))
		if dir := worktree.Resolve(tree.Path(base)); rest != "" && inside(tree.Root, dir) {
			roots = append(roots, Root{Dir: dir, Glob: rest, Tree: tree})
		}
	}
	return roots
}

func (r Root) key() string { return filepath.Join(r.Dir, r.Glob) }

// matches reports whether the root has the file rel, which has slashes. A glob
// that names a folder stands for the files in it.
func (r Root) matches(rel string) bool {
	return r.Glob == "" || doublestar.MatchUnvalidated(r.Glob, rel) ||
		strings.HasPrefix(rel, r.Glob) && strings.HasPrefix(rel[len(r.Glob):], "/")
}

// reaches reports whether the root may have files in the folder rel.
func (r Root) reaches(rel string) bool {
	if r.Glob == "" || strings.ContainsRune(r.Glob, '{') || r.matches(rel) {
		return true
	}
	parts := strings.Split(r.Glob, "/")
	for i, name := range strings.Split(rel, "/") {
		if i < len(parts) && parts[i] == "**" {
			return true
		}
		if i >= len(parts)-1 || !doublestar.MatchUnvalidated(parts[i], name) {
			return false
		}
	}
	return true
}

func (r Root) holds(path string) bool {
	return path != r.Dir && inside(r.Dir, path) && r.matches(relative(r.Dir, path))
}

// name returns what a file is called in messages.
func (r Root) name(path string) string {
	if r.Tree != nil {
		return relative(r.Tree.Root, path)
	}
	return relative(r.Dir, path)
}

func (w *Watch) holds(path string) bool {
	return slices.ContainsFunc(w.Roots, func(r Root) bool { return r.holds(path) })
}

// movedTo returns where a file should be, if the agent does not read it at path.
func (w *Watch) movedTo(path string) string {
	if i := slices.IndexFunc(w.Roots, func(r Root) bool { return r.holds(path) }); i >= 0 {
		return w.Roots[i].MovedTo
	}
	return ""
}

// touchedBy reports whether a write may change a watched file.
func (w *Watch) touchedBy(write Write) bool {
	return slices.ContainsFunc(w.Roots, func(r Root) bool {
		if write.Folder {
			return inside(write.Path, r.Dir) || inside(r.Dir, write.Path) && r.reaches(relative(r.Dir, write.Path))
		}
		return r.holds(write.Path) || strings.Contains(write.Path, "*") && inside(r.Dir, write.Path)
	})
}

// inside reports whether path is dir or below it. Both are resolved.
func inside(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

func relative(dir, path string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, dir)), "/")
}
