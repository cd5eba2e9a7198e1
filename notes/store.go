// Package notes keeps records in git notes and exchanges them with remotes.
//
// A record is an immutable JSON blob, named by its object id. It lives in
// four places, each made from the one before:
//
//   - the journal, a file in the git dir: a record is stored once it is there;
//   - [RecordsRef], where each record is a note on itself, so that no rebase or
//     gc loses it and two clones merge by union;
//   - refs/notes/wtguard, a line per capture for `git log --notes=wtguard`;
//   - the index, which answers look-ups without reading the journal.
//
// Only a failure of the journal fails a write. Trouble further down is a
// warning, and the next write or [Store.Refresh] makes up for it.
//
// There are two locks. The journal's is held for an append and little more, so
// that a capture is stored at once whatever else is going on. All that is slow,
// or does more than append, holds the refs' lock, and takes that one first. A hook
// that finds the journal's lock stuck leaves its capture in the inbox (inbox.go).
//
// docs/dev/storage.md states the formats.
package notes

import (
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// The refs that the store writes.
const (
	RecordsRef = "refs/notes/wtguard-records"
	viewRef    = "refs/notes/wtguard"
)

// Store is the records of one clone. It holds no file open between calls, and
// any number of processes and goroutines may use it at once.
type Store struct {
	commonDir string
	dir       state.Dir
	git       git.Runner
	warn      func(error)

	journalWait time.Duration // for the journal's lock
}

// Open returns the store of the clone with the given common git dir. It
// touches nothing. Trouble that does not fail a call goes to warn, if not nil.
func Open(commonDir string, warn func(error)) *Store {
	if warn == nil {
		warn = func(error) {}
	}
	return &Store{
		commonDir: commonDir,
		dir:       state.Dir(state.Of(commonDir).Path("notes")),
		git:       git.At(commonDir).WithEnv("GIT_DIR="+commonDir).WithConfig("core.hooksPath", os.DevNull),
		warn:      warn,

		journalWait: longLockWait / 3,
	}
}

func (s *Store) journalPath() string { return s.dir.Path("journal.jsonl") }
func (s *Store) indexPath() string   { return s.dir.Path("index") }
func (s *Store) lockPath() string    { return s.dir.Path("write") }

func (s *Store) journalSize() int64 {
	info, err := os.Stat(s.journalPath())
	if err != nil {
		return 0
	}
	return info.Size()
}

// add calls change, which only appends, as the journal's only writer, and then
// brings the refs up to date. One commit serves all who were waiting for it.
func (s *Store) add(change func(*snapshot) error) error {
	if s.journalSize() == 0 {
		s.Refresh() // the journal may be lost, and the ref know this record
	}
	sn := &snapshot{Store: s}
	err := sn.exclusively(func() error { return change(sn) })
	if sn.close(); err == nil {
		s.mirrorUpTo(sn.indexed)
		s.emptyInbox()
	}
	return err
}

// write calls a change that may rewrite the journal or read the refs, and then
// brings the refs up to date. Others may append in the meantime.
func (s *Store) write(change func(*snapshot) error) error {
	unlock, err := s.lockRefs(longLockWait)
	if err != nil {
		return err
	}
	defer unlock()
	return s.read(func(sn *snapshot) error {
		if err := change(sn); err != nil {
			return err
		}
		s.warnOfLag(sn.mirror())
		return nil
	})
}

// How long a lock is waited for: by who can leave the work to its holder, and by
// who cannot. A hook may meet three short waits in a row.
const (
	shortLockWait = 250 * time.Millisecond
	longLockWait  = time.Minute
)

// lockRefs takes the refs' lock. If it is held so long that a writer may have
// given up on it, unlock makes up for that writer.
func (s *Store) lockRefs(wait time.Duration) (unlock func(), err error) {
	release, err := state.LockWithin(s.mirrorPath(), wait)
	if err != nil {
		return nil, err
	}
	since, size := time.Now(), s.journalSize()
	return func() {
		release()
		if now := s.journalSize(); now != size && time.Since(since) > shortLockWait/2 {
			s.mirrorUpTo(now)
		}
	}, nil
}

// mirrorUpTo makes the refs hold the journal at least up to an offset, or
// leaves that to a process which is busy with them.
func (s *Store) mirrorUpTo(offset int64) {
	unlock, err := s.lockRefs(shortLockWait)
	if err == nil {
		defer unlock()
		err = s.read(func(sn *snapshot) error {
			if was, _ := state.Read[mirrored](s.mirrorPath()); was.Journal.Offset >= max(offset, sn.indexed) && sn.journal.Holds(was.Journal) {
				return nil
			}
			return sn.mirror()
		})
	}
	if !errors.Is(err, state.ErrBusy) {
		s.warnOfLag(err)
	}
}

func (s *Store) warnOfLag(err error) {
	if err != nil {
		s.warn(fmt.Errorf("the records are safe in the journal, but git notes lag behind: %w\n  %s", err, repairHint))
	}
}

const repairHint = "to mend it: wtguard notes verify --repair"

// Refresh takes in records that reached [RecordsRef] by another way, such as a
// fetch by hand, and those in the inbox. It writes those that the ref lacks. Commands call it before
// they read. When all is well it costs two runs of git.
func (s *Store) Refresh() {
	s.dropBrokenRefs(false)
	s.emptyInbox()
	stale := false
	_ = s.read(func(sn *snapshot) error { // the caller's own read will meet the error
		was, tips, err := sn.mirrorState()
		stale = err != nil || was != mirrored{was.V, sn.journal.Mark(sn.indexed), tips}
		return nil
	})
	if stale {
		s.mirrorUpTo(math.MaxInt64)
	}
}
