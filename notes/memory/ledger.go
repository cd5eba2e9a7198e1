package memory

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"wtguard/worktree/state"
)

const ledgerVersion = 1

// What the ledger keeps.
const (
	maxChanges   = 500
	maxLogSize   = 512 << 10 // about what the changes take as JSON
	maxSnapshots = 32 << 20
	maxCursors   = 256
	maxIntents   = 64
	idleLifetime = 30 * 24 * time.Hour // of a root that nobody watches
	// claimWindow is how long a hook may lag behind the write that it is about.
	claimWindow = 15 * time.Minute
)

// A hook gives up on a lock after lockWait, unless it is passing from one writer to the
// next. Then it stays in the queue for up to queueWait.
const (
	lockWait  = 700 * time.Millisecond
	queueWait = 10 * time.Second
)

// Kind is what happened to a file.
type Kind string

// The kinds of [Change].
const (
	Created Kind = "created"
	Edited  Kind = "edited"
	Deleted Kind = "deleted"
	Renamed Kind = "renamed"
)

// Op is what a [Line] is.
type Op string

// The kinds of [Line].
const (
	Added   Op = "+"
	Removed Op = "-"
	Remark  Op = "!" // stands for a change that has no lines to show
)

// Change is the difference between two looks at one file. Several authors may
// have a part in it.
type Change struct {
	Seq     int       `json:"seq"`
	Time    time.Time `json:"time"`
	Kind    Kind      `json:"kind"`
	Path    string    `json:"path"`
	Name    string    `json:"name"`
	From    string    `json:"from,omitempty"`   // the path before a rename
	Origin  string    `json:"origin,omitempty"` // the session that a new note names as its maker
	Added   int       `json:"added"`
	Removed int       `json:"removed"`
	Lines   []*Line   `json:"lines"` // fewer than counted, if the change is large

	Reported bool `json:"reported,omitempty"` // to an agent, as what its call may have done
}

// Line is a line that was added or removed.
type Line struct {
	Op    Op     `json:"op"`
	Text  string `json:"text"`
	Hunk  int    `json:"hunk,omitempty"`
	By    Author `json:"by,omitzero"`
	Proof proof  `json:"proof,omitempty"`
	Git   bool   `json:"git,omitempty"`   // it agrees with the commit that is checked out
	Front bool   `json:"front,omitempty"` // it is front matter, which a review leaves out
}

// ledger is all that is known about a clone's memory. One lock guards it.
type ledger struct {
	V       int                  `json:"v"`
	Seq     int                  `json:"seq"`
	Roots   map[string]rootEntry `json:"roots"`
	Files   map[string]*file     `json:"files"`
	Changes []*Change            `json:"changes"`
	Cursors []*cursor            `json:"cursors"` // the least recently used first
	Intents []*intent            `json:"intents"`
}

type rootEntry struct {
	Seen time.Time `json:"seen"`
	Tree string    `json:"tree,omitempty"`
}

// file is a watched file as it was last seen.
type file struct {
	Root     string `json:"root"`
	Name     string `json:"name"`
	Stamp    uint64 `json:"stamp,string"` // 0 if it was fresh
	Snapshot string `json:"snapshot,omitempty"`
	Size     int    `json:"size"` // of the snapshot
	Skipped  string `json:"skipped,omitempty"`
	// Writers are the last few sessions that added to the file.
	Writers []string `json:"writers,omitempty"`
}

// cursor is how far one agent has come through the changes.
type cursor struct {
	Author
	First   int `json:"first"`   // the last change before its time
	Checked int `json:"checked"` // for lines of its own
	Shown   int `json:"shown"`
}

// intent is a call that is about to write to memory.
type intent struct {
	By     Author    `json:"by"`
	Call   string    `json:"call,omitempty"`
	Time   time.Time `json:"time"`
	Seq    int       `json:"seq"` // the last change before it
	Writes []Write   `json:"writes"`

	scripts []script // of Writes, once needed
}

func (w *Watch) path(elem ...string) string { return w.State.Private().Path(elem...) }

// load reads the ledger. A damaged one gives way to a new baseline.
func (w *Watch) load() (*ledger, error) {
	data, err := os.ReadFile(w.path("ledger.json"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var l ledger
	err = json.Unmarshal(data, &l)
	if l.V > ledgerVersion {
		return nil, fmt.Errorf("%s was written by a later wtguard", w.path("ledger.json"))
	}
	if err != nil || !l.sound() {
		l = ledger{V: ledgerVersion, Roots: map[string]rootEntry{}, Files: map[string]*file{}}
	}
	return &l, nil
}

func (l *ledger) sound() bool {
	return l.Roots != nil && l.Files != nil && !slices.Contains(slices.Collect(maps.Values(l.Files)), nil) &&
		!slices.Contains(l.Cursors, nil) && !slices.Contains(l.Intents, nil) &&
		!slices.ContainsFunc(l.Changes, func(c *Change) bool { return c == nil || slices.Contains(c.Lines, nil) })
}

// lock waits for the ledger's lock. A holder that is stuck is waited for only once.
func (w *Watch) lock() (unlock func(), err error) {
	path := w.path("ledger.json")
	if w.stuck {
		return state.LockWithin(path, 0)
	}
	for began := time.Now(); ; {
		before, _ := stat(path)
		if unlock, err = state.LockWithin(path, lockWait); !errors.Is(err, state.ErrBusy) {
			return unlock, err
		}
		if after, _ := stat(path); after == before || time.Since(began) > queueWait {
			w.stuck = true
			return nil, err
		}
	}
}

// update changes the ledger under its lock. If that is not to be had, it fails with
// [state.ErrBusy] before it calls change.
func (w *Watch) update(change func(*ledger) error) error {
	// The snapshots are as private as the memory that they copy.
	if err := errors.Join(state.MkdirAll(string(w.State)), os.MkdirAll(w.path("snapshots"), 0o700)); err != nil {
		return err
	}
	unlock, err := w.lock()
	if err != nil {
		return err
	}
	defer unlock()
	l, err := w.load()
	if err != nil {
		return err
	}
	if err := change(l); err != nil {
		return err
	}
	l.prune(time.Now())
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if err := state.WriteCache(w.path("ledger.json"), append(data, '\n')); err != nil {
		return err
	}
	w.dropUnusedSnapshots(l)
	return nil
}

func (l *ledger) prune(now time.Time) {
	maps.DeleteFunc(l.Roots, func(_ string, r rootEntry) bool {
		_, err := os.Stat(r.Tree)
		return now.Sub(r.Seen) > idleLifetime || r.Tree != "" && errors.Is(err, fs.ErrNotExist)
	})
	maps.DeleteFunc(l.Files, func(_ string, f *file) bool { return l.Roots[f.Root].Seen.IsZero() })
	l.Intents = last(slices.DeleteFunc(l.Intents, func(i *intent) bool { return now.Sub(i.Time) > claimWindow }), maxIntents)
	l.Cursors = last(l.Cursors, maxCursors)
	l.Changes = last(l.Changes, maxChanges)
	size := 0
	for i, c := range slices.Backward(l.Changes) {
		if size > maxLogSize {
			l.Changes = l.Changes[i+1:]
			break
		}
		for _, line := range c.Lines {
			size += len(line.Text) + 100
		}
	}
}

func last[T any](all []T, n int) []T { return all[max(0, len(all)-n):] }

// cursor returns an agent's cursor, and whether it had one. A new subagent
// starts where its parent is, and a new session at the present.
func (l *ledger) cursor(who Author) (c *cursor, known bool) {
	c = &cursor{Author: who, First: l.Seq, Checked: l.Seq, Shown: l.Seq}
	for i, other := range l.Cursors {
		if other.Author == who {
			l.Cursors = append(slices.Delete(l.Cursors, i, i+1), other)
			return other, true
		}
		if other.Author == (Author{Session: who.Session}) {
			c.First, c.Shown = other.Shown, other.Shown
		}
	}
	l.Cursors = append(l.Cursors, c)
	return c, false
}

// after returns the changes that came after the one numbered seq.
func (l *ledger) after(seq int) []*Change {
	i, _ := slices.BinarySearchFunc(l.Changes, seq+1, func(c *Change, seq int) int { return c.Seq - seq })
	return l.Changes[i:]
}

func snapshotName(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// snapshot returns the text that a file last had, unless that is lost.
func (w *Watch) snapshot(f *file) (string, bool) {
	data, err := state.ReadFile(w.path("snapshots", f.Snapshot))
	return string(data), err == nil && snapshotName(string(data)) == f.Snapshot
}

func (w *Watch) dropUnusedSnapshots(l *ledger) {
	used := make(map[string]bool, len(l.Files))
	for _, f := range l.Files {
		used[f.Snapshot] = true
	}
	entries, _ := os.ReadDir(w.path("snapshots"))
	for _, entry := range entries {
		if !used[entry.Name()] {
			_ = os.Remove(w.path("snapshots", entry.Name())) // the next update tries again
		}
	}
}
