package notes

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wtguard/notes/journal"
	"wtguard/worktree/state"
)

// The inbox keeps the captures that could not wait for the journal's lock, each in
// a journal of one line. Whoever has that lock next moves them into the real one.

const inboxSuffix = ".jsonl"

func (s *Store) inboxPath() string { return s.dir.Path("inbox") }

// AddPromptly is [Store.Add] for a hook, which must not hold a prompt back. If
// another process keeps the journal's lock, the capture is put on disk beside the
// journal, and is listed once that process has let go.
func (s *Store) AddPromptly(d Draft) (Added, error) {
	hurried := *s
	hurried.journalWait = shortLockWait
	added, err := hurried.addDrafts([]Draft{d}, func(change func(*snapshot) error) error {
		if err := hurried.add(change); !errors.Is(err, state.ErrBusy) {
			return err
		}
		err := s.read(func(sn *snapshot) error {
			sn.toInbox = true
			return change(sn)
		})
		s.emptyInbox() // the holder may have looked just before
		return err
	})
	if err != nil {
		return Added{}, err
	}
	return added[0], nil
}

func (s *Store) putInInbox(lines []journal.Line) error {
	path := filepath.Join(s.inboxPath(), lines[0].ID)
	j, err := journal.Open(path + inboxSuffix)
	if err != nil {
		return err
	}
	defer j.Close()
	draft, err := journal.Open(path)
	if err == nil {
		err = draft.Append(lines...)
		draft.Close()
	}
	if err == nil {
		err = j.Replace(path)
	}
	if err != nil {
		_ = os.Remove(path)
		return fmt.Errorf("write to the inbox: %w", err)
	}
	return nil
}

func (s *Store) inbox() (paths []string) {
	entries, _ := os.ReadDir(s.inboxPath()) // most clones never have one
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), inboxSuffix) {
			paths = append(paths, filepath.Join(s.inboxPath(), entry.Name()))
		}
	}
	return paths
}

// emptyInbox stores what waits in the inbox, unless the journal is still locked.
func (s *Store) emptyInbox() {
	if len(s.inbox()) == 0 {
		return
	}
	hurried := *s
	hurried.journalWait = 0
	sn := &snapshot{Store: &hurried}
	err := sn.exclusively(func() error { return nil })
	if sn.close(); err == nil {
		s.mirrorUpTo(sn.indexed)
	}
}

// takeInbox needs the journal's lock. A prompt that has been stored or forgotten
// meanwhile is dropped, so a crash before a file is removed does no harm.
func (sn *snapshot) takeInbox() error {
	for _, path := range sn.inbox() {
		j, err := journal.Open(path)
		if err != nil {
			return err
		}
		line := j.At(0)
		j.Close()
		c, err := recordOf(line).Capture()
		if err != nil {
			sn.warn(fmt.Errorf("dropped the damaged capture %s", path))
		} else if known, err := sn.recognise(&c, line.Tag); err != nil {
			return err
		} else if !known {
			if err := sn.append([]journal.Line{line}); err != nil {
				return err
			}
		}
		_ = os.Remove(path) // or the next writer knows it
	}
	return nil
}
