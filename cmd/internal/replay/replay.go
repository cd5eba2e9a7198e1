// Package replay runs rules on past sessions, through the gate's own matcher, and
// counts where they were broken.
//
// Sessions are played side by side, each with a history of its own, and counted in
// the order in which they began. So a call that a resumed session repeats is always
// counted for the session that made it.
package replay

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
	"wtguard/worktree"
)

// Rule is a rule to replay. Its ID has to differ from the others'.
type Rule struct {
	gate.Rule
	Since time.Time // what came before does not count
}

// Replay is one pass over a repository's past sessions.
type Replay struct {
	Repo     *worktree.Repo
	Default  string // the tip of the default branch, or ""
	Sessions []*agent.PastSession
	Rules    []Rule
	Since    time.Time         // what came before counts for no rule
	Progress func(percent int) // may be nil
}

// Result is what a replay has found.
type Result struct {
	Counts      []Count // one for each rule, in their order
	Sessions    int     // those in which the agent did anything
	First, Last time.Time
	Damaged     int   // lines that were skipped
	Unreadable  error // transcripts that were
}

// Run plays the sessions.
func (r Replay) Run() Result {
	var read atomic.Int64
	var total int64
	slots := make([]chan *played, len(r.Sessions))
	for i, s := range r.Sessions {
		slots[i], total = make(chan *played, 1), total+s.Size
	}
	// A session may be played only so far ahead of the counting, which bounds the memory.
	workers := min(runtime.GOMAXPROCS(0), 4)
	queue := make(chan int, len(r.Sessions))
	ahead := min(8*workers, len(r.Sessions))
	for i := range ahead {
		queue <- i
	}
	var running sync.WaitGroup
	table, disk := r.table(), newDisk(r.Repo, r.Default)
	for range workers {
		running.Go(func() {
			p := newPlayer(table, r.Rules, disk, func(more int64) { read.Add(more) })
			for i := range queue {
				slots[i] <- p.play(r.Sessions[i])
			}
		})
	}
	sum := newCounter(r.Rules, r.Since)
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for i := 0; i < len(slots); {
		select {
		case session := <-slots[i]:
			if ahead < len(slots) {
				queue <- ahead
				ahead++
			}
			sum.add(session)
			sum.Damaged, sum.Unreadable = sum.Damaged+session.damaged, errors.Join(sum.Unreadable, session.err)
			i++
		case <-tick.C:
			if r.Progress != nil {
				r.Progress(int(min(100, 100*read.Load()/max(total, 1))))
			}
		}
	}
	close(queue)
	running.Wait()
	return sum.finish(disk.roots)
}

func (r Replay) table() string {
	rules := make([]gate.Rule, len(r.Rules))
	for i, rule := range r.Rules {
		rules[i] = rule.Rule
	}
	return gate.NewRules(rules...).Table()
}

// Latest returns the sessions that were written to last, as many as fit in size and
// at least one, in their order.
func Latest(sessions []*agent.PastSession, size int64) []*agent.PastSession {
	newest := slices.SortedStableFunc(slices.Values(sessions), func(a, b *agent.PastSession) int { return b.Modified.Compare(a.Modified) })
	keep := map[*agent.PastSession]bool{}
	for i, s := range newest {
		if size -= s.Size; size < 0 && i > 0 {
			break
		}
		keep[s] = true
	}
	return slices.DeleteFunc(slices.Clone(sessions), func(s *agent.PastSession) bool { return !keep[s] })
}
