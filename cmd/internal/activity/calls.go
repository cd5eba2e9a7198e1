package activity

import (
	"os"
	"slices"
	"time"

	"wtguard/gate"
	"wtguard/worktree"
)

// callsFile, in a session's folder, lists its tool calls that can run programs.
const callsFile = "calls.v1"

// The kinds of entry in callsFile.
const (
	began      kind = "began"     // key is the call's id, and text the transcript that it is in
	judged     kind = "judged"    // text is a landing that the gate saw in that call
	returned   kind = "returned"  // text is the folder that the call left the agent in
	detached   kind = "detached"  // the call goes on in the background
	batchEnded kind = "batch"     // the call in key has ended unless it is detached; without a key, all of the agent's
	turnEnded  kind = "turn"      // so has every call of the agent
	restarted  kind = "restarted" // every call of the session has ended
	stood      kind = "stood"     // text is the folder from which the agent starts another
	claimed    kind = "claimed"   // the branch or stash entry in key is the session's from then on
)

func (a Actor) callsPath(repo *worktree.Repo) string { return a.folder(repo).Path(callsFile) }

func (a Actor) now(k kind, key, text string) entry { return entry{k, time.Now(), a.Agent, key, text} }

// EndCall records that a call has returned, and left the agent in dir. One that goes
// on in the background counts as under way until the turn ends, which is when the
// person can type a command again.
func (a Actor) EndCall(repo *worktree.Repo, id, dir string, background bool) {
	if background {
		appendEntries(a.callsPath(repo), false, a.now(detached, id, ""))
	} else {
		appendEntries(a.callsPath(repo), true, a.now(returned, id, dir))
	}
}

// EndBatch ends those of the calls that never ran, such as the ones that the person rejected.
func (a Actor) EndBatch(repo *worktree.Repo, ids []string) {
	var entries []entry
	for _, id := range ids {
		entries = append(entries, a.now(batchEnded, id, ""))
	}
	appendEntries(a.callsPath(repo), false, entries...)
}

// EndTurn ends all calls of the agent.
func (a Actor) EndTurn(repo *worktree.Repo) {
	appendEntries(a.callsPath(repo), false, a.now(turnEnded, "", ""))
}

// Restart ends the calls that an earlier run of the session has left.
func (a Actor) Restart(repo *worktree.Repo) {
	appendEntries(a.callsPath(repo), false, a.now(restarted, "", ""))
}

// Delegate records the folder from which the agent starts a subagent.
func (a Actor) Delegate(repo *worktree.Repo, dir string) {
	appendEntries(a.callsPath(repo), true, a.now(stood, "", dir))
}

// call is one tool call.
type call struct {
	agent, id    string
	transcript   string
	began, ended time.Time // ended is zero while it is under way
	returned     bool      // it ran, and ended is exact
	detached     bool
	landings     []string
}

func (c *call) spans(t time.Time) bool {
	return notBefore(t, c.began) && (c.ended.IsZero() || !t.After(c.ended))
}

// Calls is what a session's tool calls have put on record.
type Calls struct {
	list    []*call
	folders []string             // where its main agent has stood
	claims  map[string]time.Time // by ref
}

// Calls reads the record of the actor's whole session.
func (a Actor) Calls(repo *worktree.Repo) *Calls {
	calls := &Calls{claims: map[string]time.Time{}}
	var open []*call
	for e := range readEntries(a.callsPath(repo)) {
		open = slices.DeleteFunc(open, func(c *call) bool { return c.follow(e) })
		switch e.kind {
		case began:
			c := &call{agent: e.agent, id: e.key, transcript: e.text, began: e.time}
			open, calls.list = append(open, c), append(calls.list, c)
		case returned, stood:
			if e.agent == "" && !slices.Contains(calls.folders, e.text) {
				calls.folders = append(calls.folders, e.text)
			}
		case claimed:
			if since, known := calls.claims[e.key]; !known || e.time.Before(since) {
				calls.claims[e.key] = e.time
			}
		default:
		}
	}
	return calls
}

// AllCalls reads the calls of every session, for a command that does not say whose it is.
func AllCalls(repo *worktree.Repo) *Calls {
	all := &Calls{}
	sessions, _ := os.ReadDir(repo.State().Path("sessions"))
	for _, session := range sessions {
		actor := Actor{Session: session.Name()}
		if info, err := os.Stat(actor.callsPath(repo)); err == nil && time.Since(info.ModTime()) < idleWithout {
			all.list = append(all.list, actor.Calls(repo).list...)
		}
	}
	slices.SortFunc(all.list, func(a, b *call) int { return a.began.Compare(b.began) })
	return all
}

// follow applies a later entry to a call that is under way, and reports whether
// that ends it.
func (c *call) follow(e entry) (ended bool) {
	own := e.agent == c.agent
	switch named := own && e.key == c.id; {
	case e.kind == judged && named:
		c.landings = append(c.landings, e.text)
	case e.kind == detached && named:
		c.detached = true
	case e.kind == returned && named:
		c.returned, ended = true, true
	case e.kind == batchEnded:
		ended = !c.detached && (named || own && e.key == "")
	default:
		ended = e.kind == restarted || e.kind == turnEnded && own || e.kind == began && named
	}
	if ended {
		c.ended = e.time
	}
	return ended
}

// EndAnswered ends the calls that were cut short without an event to say so.
func (c *Calls) EndAnswered(answered func(transcript, id string) bool) {
	for _, call := range c.list {
		if call.ended.IsZero() && !call.detached && answered(call.transcript, call.id) {
			call.ended = call.began
		}
	}
}

// Folders returns those in which the session's main agent has stood.
func (c *Calls) Folders() []string { return c.folders }

// ranAt reports whether a file of this time may have been written by a call.
func (c *Calls) ranAt(t time.Time) bool {
	return slices.ContainsFunc(c.list, func(call *call) bool { return call.returned && call.spans(t) })
}

// Unasked reports whether some call was under way at a time, and the gate had seen
// the move in none. A question that an agent has gone on from was answered with no.
func (c *Calls) Unasked(move gate.Move, at time.Time) bool { return c.unasked(move, at, false) }

func (c *Calls) unasked(move gate.Move, at time.Time, endedOnly bool) (underWay bool) {
	var movedOn []string
	for _, call := range slices.Backward(c.list) {
		if !call.spans(at) {
			continue
		}
		if slices.Contains(call.landings, landing(move)) && (call.detached || !slices.Contains(movedOn, call.agent)) {
			return false
		}
		movedOn = append(movedOn, call.agent)
		underWay = underWay || !endedOnly || !call.ended.IsZero()
	}
	return underWay
}

// landing names a move in the record.
func landing(move gate.Move) string {
	verb := "move"
	switch move.Kind {
	case gate.MoveMerge:
		verb = "merge"
	case gate.PushOwn:
		verb = "push"
	default:
	}
	return verb + " " + move.Branch
}
