package gate

import (
	"time"

	"wtguard/worktree"
)

// Ledger is what is on record about the work of a session and of those beside it.
// What cannot be read counts as not on record.
type Ledger interface {
	// Contested reports whether Owner can name somebody else for anything
	// in tree. It is cheap.
	Contested(tree *worktree.Tree) bool
	// Owner says whose an uncommitted change is.
	Owner(tree *worktree.Tree, change Uncommitted) Owner
	// Claimed returns since when the commits of a branch are the session's own. A stash
	// entry that the session has applied is claimed by its id.
	Claimed(ref string) (since time.Time, ok bool)
	// Unasked reports whether the move, made at that time, came from a finished tool
	// call of the session in which the person was not asked about it.
	Unasked(move Move, at time.Time) bool

	// The Note methods say what the action will have done. That goes on record only
	// if it runs.

	NoteWrite(tree *worktree.Tree, rel string)
	// NoteCarried is for a change that a switch takes along from a protected branch,
	// or that the session finds there and may add to.
	NoteCarried(tree *worktree.Tree, change Uncommitted)
	NoteClaim(ref string, since time.Time)
	// NoteLanding is for a merge or a push that the gate has judged.
	NoteLanding(move Move)
}

// Uncommitted is a file that differs from HEAD.
type Uncommitted struct {
	Path   string // from the worktree's root
	Base   string // its blob in HEAD; "" for an untracked file
	Staged bool
}

// Owner is whose a piece of work is.
type Owner int

// The owners.
const (
	OwnerUnknown Owner = iota
	OwnerSelf
	OwnerSession  // another session, which is live
	OwnerResident // probably the live session that is at home there; no write was seen
	OwnerPerson   // it was there on a protected branch, where agents do not write
)

func (o Owner) live() bool { return o == OwnerSession || o == OwnerResident }

// noLedger stands in where nothing is on record.
type noLedger struct{}

func (noLedger) Contested(*worktree.Tree) bool           { return false }
func (noLedger) Owner(*worktree.Tree, Uncommitted) Owner { return OwnerUnknown }
func (noLedger) Claimed(string) (time.Time, bool)        { return time.Time{}, false }
func (noLedger) Unasked(Move, time.Time) bool            { return false }
func (noLedger) NoteWrite(*worktree.Tree, string)        {}
func (noLedger) NoteCarried(*worktree.Tree, Uncommitted) {}
func (noLedger) NoteClaim(string, time.Time)             {}
func (noLedger) NoteLanding(Move)                        {}

func (g *Gate) ledger() Ledger {
	if g.Ledger == nil {
		return noLedger{}
	}
	return g.Ledger
}

// owns reports whether a worktree is the session's own: what nobody is on record
// for there is its work. Standing in one does not make it so.
func (g *Gate) owns(tree *worktree.Tree) bool {
	if g.Origin != nil {
		return tree.Same(g.Origin) || g.created(tree)
	}
	return tree.Same(g.Home) || g.created(tree)
}
