package activity

import (
	"slices"
	"time"

	"wtguard/worktree"
)

// The kinds of entry in callsFile that say when the session may have written unseen.
const (
	mayWrite kind = "writes" // the call in key may change files where the gate does not see it, or only warns
	prompted kind = "prompt" // a turn begins, whether or not the one before has had its end
)

// MayWrite notes that the call could change a protected checkout.
func (l *Ledger) MayWrite() { l.forCalls = append(l.forCalls, l.actor.now(mayWrite, l.call, "")) }

// BeginTurn records a prompt, which also ends the calls that never ran.
func (a Actor) BeginTurn(repo *worktree.Repo) {
	appendEntries(a.callsPath(repo), false, a.now(batchEnded, "", ""), a.now(prompted, "", ""))
}

// Writing is when a session may have changed a protected checkout.
type Writing struct {
	spans      []span
	background time.Time // the start of the first such call that went on in the background
}

type span struct{ from, to time.Time }

func (w *Writing) add(from, to time.Time) {
	if !from.IsZero() {
		w.spans = append(w.spans, span{from, to})
	}
}

// InTurn reports whether a file's time lies in a call that could have changed it or,
// since that may leave a process behind, in the rest of that call's turn.
func (w Writing) InTurn(t time.Time) bool {
	return slices.ContainsFunc(w.spans, func(in span) bool { return notBefore(t, in.from) && !t.After(in.to) })
}

// InBackground reports whether such a call may still have been running in the background.
// No event tells of its end.
func (w Writing) InBackground(t time.Time) bool {
	return !w.background.IsZero() && notBefore(t, w.background)
}

// Writing reads that from the record of the actor's whole session.
func (a Actor) Writing(repo *worktree.Repo) (w Writing) {
	var first time.Time                  // of such calls in the turn
	running := map[[2]string]time.Time{} // by agent and call
	for e := range readEntries(a.callsPath(repo)) {
		switch id := [2]string{e.agent, e.key}; {
		case e.kind == mayWrite:
			if running[id] = e.time; first.IsZero() {
				first = e.time
			}
		case e.kind == returned:
			w.add(running[id], e.time)
			delete(running, id)
		case e.kind == detached && w.background.IsZero():
			w.background = running[id]
		case e.kind == turnEnded && e.agent == "":
			w.add(first, e.time)
			first = time.Time{}
		case e.kind == prompted: // nothing says when an interrupted turn ended
			first = time.Time{}
		case e.kind == restarted:
			first, w.background = time.Time{}, time.Time{}
		}
	}
	return w
}

// OtherMayHaveWritten reports whether another live session in tree was seen to write a
// file, or had a call under way at the file's time.
func (l *Ledger) OtherMayHaveWritten(tree *worktree.Tree, rel string, t time.Time) bool {
	return slices.ContainsFunc(l.visitsIn(tree).others, func(other *visit) bool {
		_, wrote := other.read().wrote[rel]
		_, edited := other.edited[rel]
		return wrote || edited || slices.ContainsFunc(other.callsIn(tree.Repo).list, func(c *call) bool { return c.spans(t) })
	})
}
