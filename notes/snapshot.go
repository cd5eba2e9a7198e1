package notes

import (
	"errors"
	"fmt"
	"os"

	"wtguard/notes/index"
	"wtguard/notes/journal"
	"wtguard/worktree/state"
)

// snapshot is the journal at one moment, and an index of all of it. A write
// moves it on to the present.
type snapshot struct {
	*Store
	journal *journal.Journal
	index   *index.Index
	indexed int64 // how much of the journal the index covers
	locked  bool  // whether this process may write
	toInbox bool  // whether what it appends goes to the inbox
	digits  int   // the length of an object id, once known
}

// open opens the files as they are now.
func (sn *snapshot) open() error {
	sn.close()
	j, err := journal.Open(sn.journalPath())
	if err != nil {
		return fmt.Errorf("read the journal: %w", err)
	}
	sn.journal, sn.index = j, index.Open(sn.indexPath(), indexScheme(), j)
	sn.indexed = sn.index.Saved()
	return nil
}

func (sn *snapshot) close() {
	if sn.journal != nil {
		sn.index.Close()
		sn.journal.Close()
	}
}

// read calls use with a snapshot. It never waits for a writer and works where
// nothing can be written.
func (s *Store) read(use func(*snapshot) error) error {
	sn := &snapshot{Store: s}
	if err := sn.open(); err != nil {
		return err
	}
	defer sn.close()
	if err := sn.ifUnlocked(sn.indexed < sn.journal.Size(), sn.catchUp); err != nil {
		return err
	}
	return use(sn)
}

// ifUnlocked runs work, as a writer if that is wanted and possible without a
// wait. That is how a reader leaves a better index behind than it found.
func (sn *snapshot) ifUnlocked(wanted bool, work func() error) error {
	if wanted && !sn.locked {
		if unlock, err := state.LockWithin(sn.lockPath(), 0); err == nil {
			defer unlock()
			sn.locked = sn.journal.IsCurrent()
			defer func() { sn.locked = false }()
		}
	}
	return work()
}

// exclusively runs work as the journal's only writer.
func (sn *snapshot) exclusively(work func() error) error {
	if sn.locked {
		return work()
	}
	unlock, err := state.LockWithin(sn.lockPath(), sn.journalWait)
	if err != nil {
		return err
	}
	defer unlock()
	sn.locked = true
	defer func() { sn.locked = false }()
	if err := sn.open(); err != nil {
		return err
	}
	dropped, err := sn.journal.Mend()
	if err != nil {
		return fmt.Errorf("mend the journal: %w", err)
	}
	if dropped > 0 {
		sn.warn(fmt.Errorf("dropped a torn line at the end of the journal (%d bytes), left by an interrupted write", dropped))
	}
	if err := sn.catchUp(); err != nil {
		return err
	}
	if err := sn.takeInbox(); err != nil {
		return fmt.Errorf("empty the inbox: %w", err)
	}
	return work()
}

func (sn *snapshot) append(lines []journal.Line) error {
	if len(lines) == 0 {
		return nil
	}
	if sn.toInbox {
		return sn.putInInbox(lines)
	}
	return sn.exclusively(func() error {
		if err := sn.journal.Append(lines...); err != nil {
			return fmt.Errorf("write the journal: %w", err)
		}
		return sn.catchUp()
	})
}

// rewrite replaces the journal: with its sound lines less what forgotten
// covers, and then the added ones. It needs the refs' lock. The new journal and
// its index are made aside, so writers wait only for the exchange.
func (sn *snapshot) rewrite(forgotten forgetList, added []journal.Line) (err error) {
	aside := *sn.Store
	aside.dir = state.Dir(sn.dir.Path("next"))
	next := &snapshot{Store: &aside, locked: true}
	defer func() {
		next.close()
		_ = os.RemoveAll(string(aside.dir)) // or the next rewrite does
		if err != nil {
			err = fmt.Errorf("rewrite the journal: %w", err)
		}
	}()
	if err := errors.Join(os.RemoveAll(string(aside.dir)), state.MkdirAll(aside.indexPath()), next.open()); err != nil {
		return err
	}
	if err := sn.copyTo(next, 0, forgotten, nil); err != nil {
		return err
	}
	copied := sn.journal.Mark(sn.indexed)
	return sn.exclusively(func() error {
		if !sn.journal.Holds(copied) {
			return errors.New("it changed meanwhile; try again")
		}
		// An export's cursor may stand on the lines that came in between.
		if err := sn.copyTo(next, copied.Offset, forgotten, added); err != nil {
			return err
		}
		return sn.replaceWith(next)
	})
}

// copyTo appends the sound lines from offset on to next, and then the added ones.
func (sn *snapshot) copyTo(next *snapshot, offset int64, forgotten forgetList, added []journal.Line) error {
	const batchSize = 8 << 20 // bytes
	var lines []journal.Line
	_, err := sn.journal.Scan(offset, func(line journal.Line) (err error) {
		if line.Damage == nil {
			lines = append(lines, forgotten.blank(line))
		}
		if line.Offset-offset >= batchSize {
			err, lines, offset = next.append(lines), nil, line.Offset
		}
		return err
	})
	if err != nil {
		return err
	}
	return next.append(append(lines, added...))
}

// replaceWith moves the files of next into place. What was derived from the old
// journal goes first, so a crash leaves nothing that is stale.
func (sn *snapshot) replaceWith(next *snapshot) error {
	next.close()
	if err := errors.Join(sn.dropMirrorState(), sn.index.Discard()); err != nil {
		return err
	}
	if err := sn.journal.Replace(next.journalPath()); err != nil {
		return err
	}
	_ = os.Rename(next.indexPath(), sn.indexPath()) // or it is derived again
	if err := sn.open(); err != nil {
		return err
	}
	return sn.catchUp()
}
