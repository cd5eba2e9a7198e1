package notes

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"wtguard/notes/journal"
	"wtguard/worktree/state"
)

// syncAttempts bounds the retries after another clone pushed first. Each
// round has a winner, so this many clones can sync at once.
const syncAttempts = 12

// SyncOptions says with whom to sync.
type SyncOptions struct {
	Remote string // a remote's name, or a URL
	Dir    string // where a relative URL starts; "" for the git dir

	// Confirm is asked before the first push to a URL. Its error ends the sync.
	Confirm func(Disclosure) error
	// Progress, if not nil, is told of each step.
	Progress func(step string)
}

// Disclosure is what a first push will make visible.
type Disclosure struct {
	URL              string
	Captures, Others int
}

// Synced counts what a sync changed.
type Synced struct {
	Received, Sent int
	Removed        int // forgotten records taken off the remote's tip
}

func (s *Store) syncLockPath() string { return s.dir.Path("sync") }

// Sync makes this clone and a remote hold the union of their records.
//
// What it pushes is one commit on the remote's tip, made from the journal, and
// never the local ref: so the remote learns nothing of a record that came and
// went in between. Captures do not wait for the network.
func (s *Store) Sync(o SyncOptions) (done Synced, err error) {
	if o.Progress == nil {
		o.Progress = func(string) {}
	}
	r, err := s.remote(o.Remote, o.Dir)
	if err != nil {
		return done, err
	}
	unlock, err := state.Lock(s.syncLockPath())
	if err != nil {
		return done, err
	}
	defer unlock()
	s.dropStaleLocks(0, r.ref) // only a sync writes it
	s.dropBrokenRefs(true)

	var refused error
	var refusedAt string
	for attempt := range syncAttempts {
		o.Progress("fetching from " + r.name)
		tip, err := r.fetch()
		if err != nil {
			return done, err
		}
		if refused != nil && tip == refusedAt && !isLocked(refused) {
			break
		}
		o.Progress("merging")
		out, err := s.merge(r, tip)
		if done.Received += out.received; err != nil || out.commit == "" {
			return done, err
		}
		if err := s.confirm(r, out.Disclosure, o.Confirm); err != nil {
			return done, err
		}
		o.Progress("pushing to " + r.name)
		if refused, refusedAt = r.push(out.commit, tip), tip; refused == nil {
			done.Sent, done.Removed = out.Captures+out.Others, out.removed
			return done, nil
		}
		time.Sleep(rand.N(time.Duration(attempt+1) * 40 * time.Millisecond))
	}
	return done, fmt.Errorf("push to %s: %w\n  the records are kept here; sync again when that is mended", r.name, refused)
}

// outgoing is a commit that is ready to push.
type outgoing struct {
	Disclosure
	commit            string // "" if the remote lacks nothing
	received, removed int
}

// merge takes in the records at the remote's tip and commits ours on top of it.
func (s *Store) merge(r remote, tip string) (out outgoing, err error) {
	theirs, err := s.listNotes(tip)
	if err != nil {
		return out, fmt.Errorf("read the records of %s: %w", r.name, err)
	}
	err = s.write(func(sn *snapshot) error {
		_ = sn.mirror() // the ref may know more than the journal; write reports a failure
		if out.received, err = sn.adopt(theirs, r.name); err != nil {
			return err
		}
		ids, err := sn.ids()
		if err != nil {
			return err
		}
		missing, forgotten := difference(ids, theirs)
		if out.removed = len(forgotten); len(missing)+len(forgotten) == 0 {
			return nil
		}
		c := commit{parent: tip, committer: s.identity("GIT_COMMITTER_IDENT"), message: "Sync wtguard records"}
		out.commit, err = s.commit(c, func(c changes) error {
			for _, n := range forgotten {
				c.remove(n)
			}
			return sn.eachRecord(0, func(line journal.Line) {
				if !missing[line.ID] {
					return
				}
				if c.put(line.ID, line.Data); recordOf(line).Kind == captureKind().Name {
					out.Captures++
				} else {
					out.Others++
				}
			})
		})
		return err
	})
	return out, err
}

// consents lists the remotes that a person has agreed to push to. It holds
// digests, for a URL may carry a password.
type consents struct {
	V    int      `json:"v"`
	URLs []string `json:"url_digests"`
}

func (s *Store) confirm(r remote, d Disclosure, ask func(Disclosure) error) error {
	path := s.dir.Path("consents.json")
	given, _ := state.Read[consents](path) // if it is unreadable, ask again
	if slices.Contains(given.URLs, digest(r.url)) {
		return nil
	}
	d.URL = withoutCredentials(r.url)
	if err := ask(d); err != nil {
		return err
	}
	return state.Write(path, consents{1, append(given.URLs, digest(r.url))})
}
