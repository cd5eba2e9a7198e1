package rules

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"wtguard/cmd/internal/term"
	"wtguard/worktree"
)

// ErrUnchanged means that the editor left a rule as it was.
var ErrUnchanged = errors.New("nothing was changed")

// EditInEditor opens a copy of a rule in the user's editor and saves the result.
// On a terminal, text that is refused can be edited again; otherwise it is kept.
func (s *Set) EditInEditor(e *Entry) (saved *Entry, notices []string, err error) {
	if err := s.MayEdit(e); err != nil {
		return nil, nil, err
	}
	dir, err := os.MkdirTemp("", "wtguard-rule-")
	if err != nil {
		return nil, nil, err
	}
	path := filepath.Join(dir, nameOf(e.ID)+".toml")
	if err := os.WriteFile(path, []byte(e.Text()), 0o600); err != nil {
		return nil, nil, err
	}
	for {
		content, err := editFile(path, e.Text())
		if err != nil {
			return nil, nil, errors.Join(err, os.RemoveAll(dir))
		}
		if saved, notices, err = s.Edit(e, nameOf(e.ID)+".toml", content); err == nil {
			return saved, notices, os.RemoveAll(dir)
		}
		if term.IsTerminal(os.Stdin) {
			fmt.Fprintln(os.Stderr, "wtguard: "+term.Clean(err.Error()))
			if again, _ := term.Confirm("Edit it again?"); again {
				continue
			}
			err = errors.New(e.ID + " stays as it was")
		}
		return nil, notices, fmt.Errorf("%w\n  your text is kept in %s", err, path)
	}
}

func editFile(path, original string) ([]byte, error) {
	if err := term.Edit(path); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	if err == nil && worktree.Text(content) == original {
		err = ErrUnchanged
	}
	return content, err
}
