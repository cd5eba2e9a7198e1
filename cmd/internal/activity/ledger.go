package activity

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"wtguard/gate"
	"wtguard/worktree"
)

// mostWrites bounds the paths that one call puts on record.
const mostWrites = 500

// Ledger is the [gate.Ledger] of one tool call. It holds the gate's notes until
// [Ledger.Save].
type Ledger struct {
	actor Actor
	home  *worktree.Tree // the agent's own, not one that it only stands in
	call  string

	calls  *Calls
	visits map[string]visits // by root

	forCalls []entry
	forTrees map[string][]entry // by the path of the visit
	writes   int
}

// Ledger returns the ledger for one of the agent's tool calls.
func (a Actor) Ledger(home *worktree.Tree, call string) *Ledger {
	return &Ledger{actor: a, home: home, call: call}
}

func (l *Ledger) ownCalls() *Calls {
	if l.calls == nil {
		l.calls = l.actor.Calls(l.home.Repo)
	}
	return l.calls
}

func (l *Ledger) visitsIn(tree *worktree.Tree) visits {
	found, known := l.visits[tree.Root]
	if !known {
		if found = l.actor.visits(tree); l.visits == nil {
			l.visits = map[string]visits{}
		}
		l.visits[tree.Root] = found
	}
	return found
}

// Contested implements [gate.Ledger].
func (l *Ledger) Contested(tree *worktree.Tree) bool {
	found := l.visitsIn(tree)
	return len(found.others) > 0 || found.carries
}

// Owner implements [gate.Ledger]. A file is the work of the session that was seen to
// write it, else of the one whose call was under way when it changed, else of the one
// that lives there.
func (l *Ledger) Owner(tree *worktree.Tree, change gate.Uncommitted) gate.Owner {
	found := l.visitsIn(tree)
	modified := time.Now() // of a file that is gone, nothing says when
	info, err := os.Lstat(tree.Path(change.Path))
	if err == nil {
		modified = info.ModTime()
	}
	// A write that was recorded before it ran counts only if the file has changed since.
	written := func(v *visit) (at time.Time, ok bool) {
		if at, ok = v.read().wrote[change.Path]; !ok || !notBefore(modified, at) {
			at, ok = v.edited[change.Path]
		}
		return at, ok
	}
	isCarried := func(v *visit) bool {
		base, ok := v.carried[change.Path]
		return ok && base == change.Base
	}
	mineAt, mine := written(found.own)
	var residents []*visit
	for _, other := range found.others {
		if at, ok := written(other); ok && (!mine || mineAt.Before(at) || !committedSince(tree, at)) {
			return gate.OwnerSession
		}
		if other.livedAt(modified) {
			residents = append(residents, other)
		}
	}
	atHome := tree.Same(l.home)
	switch {
	case isCarried(found.own) || slices.ContainsFunc(found.others, isCarried):
		return gate.OwnerPerson
	case mine, (atHome || len(residents) == 0) && l.ownCalls().ranAt(modified):
		return gate.OwnerSelf
	case slices.ContainsFunc(residents, func(other *visit) bool {
		return !atHome || len(found.own.wrote) == 0 || other.callsIn(tree.Repo).ranAt(modified)
	}):
		return gate.OwnerResident
	}
	return gate.OwnerUnknown
}

// committedSince reports whether tree has had a commit that may hold a write made at t.
func committedSince(tree *worktree.Tree, t time.Time) bool {
	info, err := os.Stat(filepath.Join(tree.GitDir, "COMMIT_EDITMSG"))
	return err == nil && notBefore(info.ModTime(), t)
}

// Claimed implements [gate.Ledger].
func (l *Ledger) Claimed(ref string) (since time.Time, ok bool) {
	since, ok = l.ownCalls().claims[ref]
	return since, ok
}

// Unasked implements [gate.Ledger].
func (l *Ledger) Unasked(move gate.Move, at time.Time) bool {
	return l.ownCalls().unasked(move, at, true)
}

// NoteWrite implements [gate.Ledger].
func (l *Ledger) NoteWrite(tree *worktree.Tree, rel string) {
	if l.writes++; l.writes <= mostWrites {
		l.noteIn(l.actor.visitPath(tree), l.actor.now(wrote, "", rel))
	}
}

// NoteCarried implements [gate.Ledger].
func (l *Ledger) NoteCarried(tree *worktree.Tree, change gate.Uncommitted) {
	l.noteIn(l.actor.visitPath(tree)+carriedSuffix, l.actor.now(carried, change.Base, change.Path))
}

func (l *Ledger) noteIn(path string, e entry) {
	if l.forTrees == nil {
		l.forTrees = map[string][]entry{}
	}
	l.forTrees[path] = append(l.forTrees[path], e)
}

// NoteClaim implements [gate.Ledger].
func (l *Ledger) NoteClaim(ref string, since time.Time) {
	l.note(entry{kind: claimed, time: since, key: ref})
}

// NoteLanding implements [gate.Ledger].
func (l *Ledger) NoteLanding(move gate.Move) { l.note(l.actor.now(judged, l.call, landing(move))) }

func (l *Ledger) note(e entry) {
	if len(l.forCalls) < mostWrites {
		l.forCalls = append(l.forCalls, e)
	}
}

// Begin notes that the call can run programs, and so is under way once it is saved.
func (l *Ledger) Begin(transcript string) {
	l.forCalls = slices.Insert(l.forCalls, 0, l.actor.now(began, l.call, transcript))
}

// Save puts on record a call that was not refused. Where the person is still to answer,
// its writes are left out: after a no, the files must not have become the agent's own.
func (l *Ledger) Save(asked bool) {
	appendEntries(l.actor.callsPath(l.home.Repo), true, l.forCalls...)
	for path, entries := range l.forTrees {
		appendEntries(path, true, slices.DeleteFunc(entries, func(e entry) bool { return asked && e.kind == wrote })...)
	}
}
