package setup

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// undoRecord remembers, for each settings file, what was empty before install.
// Paths start at the git dir, so that the clone may be moved.
type undoRecord struct {
	V      int                       `json:"v"`
	Blanks map[string][]claude.Blank `json:"blanks"`
}

func undoFile(repo *worktree.Repo) string { return repo.State().Path("uninstall.json") }

func undoKey(repo *worktree.Repo, file string) string {
	rel, _ := filepath.Rel(repo.CommonDir, file)
	return cmp.Or(filepath.ToSlash(rel), file)
}

func isTracked(path string) bool {
	place := worktree.Locate(path)
	return place.Tree != nil && place.Tree.Tracked(place.Rel)
}

func planClaudeInstall(repo *worktree.Repo, binary string) ([]change, error) {
	var changes []change
	for _, file := range settingsFiles(repo) {
		if place := worktree.Locate(file); repo.Same(place.Repo) && isTracked(file) {
			continue // a path of this machine must not end up in a commit; the check says so
		}
		text, found, err := readOptional(file)
		if err != nil {
			return nil, err
		}
		wired, blanks, err := claude.AddHooks(text, claude.LocalHandlers(binary))
		if err != nil {
			return nil, unusableSettings(file, err)
		}
		if !found {
			blanks = nil
		}
		if wired != text {
			changes = append(changes, change{What: "add the Claude Code hooks to " + file, Apply: func() error {
				if err := rememberBlanks(repo, file, blanks, text); err != nil {
					return err
				}
				return rewrite(file, wired)
			}})
		}
	}
	if len(changes) > 0 {
		changes[len(changes)-1].What += unsharedNote(repo)
	}
	return changes, nil
}

func unusableSettings(file string, err error) error {
	return fmt.Errorf("%s:%w\n  nothing was changed; mend the file and run this again", file, err)
}

func rememberBlanks(repo *worktree.Repo, file string, blanks []claude.Blank, before string) error {
	record, _ := state.Read[undoRecord](undoFile(repo))
	if _, wired := claude.GateHandler(before); wired { // an upgrade: the first install saw the original
		blanks = append(record.Blanks[undoKey(repo, file)], blanks...)
	}
	if slices.Equal(blanks, record.Blanks[undoKey(repo, file)]) {
		return nil
	}
	if record.Blanks == nil {
		record.Blanks = map[string][]claude.Blank{}
	}
	record.V, record.Blanks[undoKey(repo, file)] = 1, blanks
	return state.Write(undoFile(repo), record)
}

func planClaudeUninstall(repo *worktree.Repo) ([]change, error) {
	record, _ := state.Read[undoRecord](undoFile(repo))
	var changes []change
	for _, file := range pathsOf(repo, claude.LocalSettings, everyTree) {
		text, _, err := readOptional(file)
		if err != nil {
			return nil, err
		}
		rest, keep, err := claude.RemoveHooks(text, record.Blanks[undoKey(repo, file)])
		switch {
		case err != nil && strings.Contains(text, "wtguard"):
			return nil, unusableSettings(file, err)
		case err != nil || keep && rest == text:
			continue
		}
		changes = append(changes, change{What: "remove the Claude Code hooks from " + file, Apply: func() error {
			if keep {
				return rewrite(file, rest)
			}
			return removeWithFolders(worktree.Resolve(file), 1)
		}})
	}
	return changes, nil
}

// removeWithFolders removes a file, and up to depth folders that this leaves empty.
func removeWithFolders(path string, depth int) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	for range depth {
		path = filepath.Dir(path)
		if info, err := os.Lstat(path); err != nil || !info.IsDir() || os.Remove(path) != nil {
			break
		}
	}
	return nil
}
