package notes

import (
	"fmt"
	"os"
	"time"

	"wtguard/gate"
	"wtguard/notes/journal"
	"wtguard/worktree/state"
)

// Report is the outcome of [Store.Verify].
type Report struct {
	Records  int      // in the journal
	Problems []string // each one line
}

// Verify compares the journal, the refs and git's objects in full. It changes
// no record and no ref.
func (s *Store) Verify() (report Report, err error) {
	// A write that is under way would look like a fault. Where the lock cannot
	// be made, nobody can write.
	due := s.awaitWriters()
	if unlock, err := s.lockRefs(longLockWait); err == nil {
		defer unlock()
	}
	sn := &snapshot{Store: s}
	unlock, busy := state.Lock(s.lockPath())
	if err = sn.open(); busy == nil {
		unlock()
	}
	if err != nil {
		return report, err
	}
	defer sn.close()
	problem := func(format string, args ...any) {
		report.Problems = append(report.Problems, gate.OneLine(fmt.Sprintf(format, args...), 300))
	}

	ids, late, number, viewed := map[string]bool{}, []string{}, 0, false
	end, err := sn.journal.Scan(0, func(line journal.Line) error {
		if number++; line.Damage != nil {
			problem("journal line %d is damaged: %v", number, line.Damage)
			return nil
		}
		if line.Offset >= due {
			late = append(late, line.ID)
		}
		if ids[line.ID] = line.Data != nil; line.Data != nil {
			report.Records++
			viewed = viewed || commitOf(line) != ""
		}
		return nil
	})
	if err != nil {
		return report, fmt.Errorf("read the journal: %w", err)
	}
	if end < sn.journal.Size() {
		problem("journal line %d is torn: a write was interrupted", number+1)
	}
	for _, ref := range []string{RecordsRef, viewRef} {
		if _, err := os.Stat(s.refPath(ref) + ".lock"); err == nil {
			problem("%s has a stale lock: %s.lock", ref, s.refPath(ref))
		}
	}
	// This one guards every ref of the repository, so it is not wtguard's to remove.
	tableLock := s.refPath("reftable/tables.list.lock")
	if info, err := os.Stat(tableLock); err == nil && time.Since(info.ModTime()) > time.Second {
		problem("all refs are locked; if no git is running, remove %s", tableLock)
	}
	was, now, err := s.mirrorState()
	if err != nil {
		return report, err
	}
	for _, ref := range [][2]string{{RecordsRef, now.Records}, {viewRef, now.View}} {
		if ref[1] == "" {
			continue
		}
		if err := s.git.Run("rev-list", "--objects", "--quiet", ref[1]); err != nil {
			problem("%s is broken: %v", ref[0], err)
		}
	}
	for _, ref := range s.brokenRefs(true) {
		problem("%s is broken: git does not have all that it names", ref)
	}
	if viewed && now.View == "" && was.View != "" {
		problem("%s, the view for git log, is missing", viewRef)
	}
	return report, s.verifyRecords(now.Records, ids, late, problem)
}

// awaitWriters gives those who have appended a moment to commit. It returns how
// much of the journal the refs ought to hold then.
func (s *Store) awaitWriters() (due int64) {
	due = s.journalSize()
	for deadline := time.Now().Add(time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if was, _ := state.Read[mirrored](s.mirrorPath()); was.Journal.Offset >= due {
			break
		}
	}
	return due
}

// verifyRecords compares the ref with the journal, whose late ids it may lack.
func (s *Store) verifyRecords(tip string, ids map[string]bool, late []string, problem func(string, ...any)) error {
	notes, _ := s.listNotes(tip) // a broken ref has been reported
	missing, forgotten := difference(ids, notes)
	for _, id := range late {
		delete(missing, id)
	}
	strangers := 0
	err := s.readRecords(notes, func(n note, _ journal.Line, malformed error) {
		if _, known := ids[n.blob]; malformed != nil {
			problem("record %s in %s: %v", n.name(), RecordsRef, malformed)
		} else if !known {
			strangers++
		}
	})
	if len(missing) > 0 {
		problem("records in the journal that are missing from %s: %d", RecordsRef, len(missing))
	}
	if strangers > 0 {
		problem("records in %s that are missing from the journal: %d", RecordsRef, strangers)
	}
	if len(forgotten) > 0 {
		problem("forgotten records that are still in %s: %d", RecordsRef, len(forgotten))
	}
	return err
}

// Repair keeps every sound record of the journal and of [RecordsRef], and
// makes the journal, the index and both refs anew from them. It deletes those of
// wtguard's other refs that are broken.
func (s *Store) Repair() error {
	unlock, err := s.lockRefs(longLockWait)
	if err != nil {
		return err
	}
	defer unlock()
	quiet := *s
	quiet.warn = func(error) {} // Verify has named all that
	quiet.dropBrokenRefs(true)
	return quiet.read(func(sn *snapshot) error {
		if err := sn.rewrite(nil, nil); err != nil {
			return err
		}
		for _, ref := range []string{RecordsRef, viewRef} {
			if _, err := os.Stat(s.refPath(ref) + ".lock"); err == nil {
				time.Sleep(time.Second) // a git that is alive lets go
				sn.dropStaleLocks(0, ref)
			}
		}
		refs, err := sn.refs(RecordsRef, viewRef)
		if err != nil {
			return err
		}
		for _, ref := range []string{RecordsRef, viewRef} {
			if refs[ref] == "" { // git neither lists nor replaces a ref file that is garbled
				_ = os.Remove(s.refPath(ref))
			}
		}
		return sn.reconcile(tips{refs[RecordsRef], refs[viewRef]}, true)
	})
}
