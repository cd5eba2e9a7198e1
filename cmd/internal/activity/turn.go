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

// Spans are stretches of time.
type Spans []span

type span struct{ from, to time.Time }

func (s *Spans) add(from, to time.Time) {
	if !from.IsZero() {
		*s = append(*s, span{from, to})
	}
}

// Cover reports whether a file's time lies in one of the spans.
func (s Spans) Cover(t time.Time) bool {
	return slices.ContainsFunc(s, func(in span) bool { return notBefore(t, in.from) && !t.After(in.to) })
}

// Writing returns when the session may have changed a protected checkout: while a call
// ran that could, and since that may leave a process behind, for the rest of its turn.
func (a Actor) Writing(repo *worktree.Repo) (spans Spans) {
	var first time.Time                  // of such calls in the turn
	running := map[[2]string]time.Time{} // by agent and call
	for e := range readEntries(a.callsPath(repo)) {
		switch id := [2]string{e.agent, e.key}; {
		case e.kind == mayWrite:
			if running[id] = e.time; first.IsZero() {
				first = e.time
			}
		case e.kind == returned:
			spans.add(running[id], e.time)
			delete(running, id)
		case e.kind == turnEnded && e.agent == "":
			spans.add(first, e.time)
			first = time.Time{}
		case e.kind == prompted, e.kind == restarted: // nothing says when an interrupted turn ended
			first = time.Time{}
		}
	}
	return spans
}
