package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/githooks"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// undoRecord remembers, for each settings file, what was empty before install.
// Paths start at the git dir, so that the clone may be moved.
type undoRecord struct {
	V      int                         `json:"v"`
	Blanks map[string][]hookfile.Blank `json:"blanks"`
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

// PlanInstall adds the hooks to each local settings file that a session loads.
func (Agent) PlanInstall(repo *worktree.Repo, program agent.Program) ([]githooks.Change, error) {
	var changes []githooks.Change
	for _, file := range settingsFiles(repo) {
		if place := worktree.Locate(file); repo.Same(place.Repo) && isTracked(file) {
			continue // a path of this machine must not end up in a commit; the check says so
		}
		text, found, err := hookfile.ReadOptional(file)
		if err != nil {
			return nil, err
		}
		wired, blanks, err := projectFormat().Add(text, localHandlers(program.Path))
		if err != nil {
			return nil, hookfile.Unusable(file, err)
		}
		if !found {
			blanks = nil
		}
		if wired != text {
			changes = append(changes, githooks.Change{What: "add the Claude Code hooks to " + file, Apply: func() error {
				if err := rememberBlanks(repo, file, blanks, text); err != nil {
					return err
				}
				return hookfile.Rewrite(file, wired)
			}})
		}
	}
	if len(changes) > 0 {
		changes[len(changes)-1].What += unsharedNote(repo)
	}
	return changes, nil
}

func rememberBlanks(repo *worktree.Repo, file string, blanks []hookfile.Blank, before string) error {
	record, _ := state.Read[undoRecord](undoFile(repo))
	if _, wired := projectFormat().GateEntry(before); wired { // an upgrade: the first install saw the original
		blanks = append(record.Blanks[undoKey(repo, file)], blanks...)
	}
	if slices.Equal(blanks, record.Blanks[undoKey(repo, file)]) {
		return nil
	}
	if record.Blanks == nil {
		record.Blanks = map[string][]hookfile.Blank{}
	}
	record.V, record.Blanks[undoKey(repo, file)] = 1, blanks
	return state.Write(undoFile(repo), record)
}

// PlanUninstall takes the hooks and /rules-review out of every worktree.
func (Agent) PlanUninstall(repo *worktree.Repo) ([]githooks.Change, error) {
	record, _ := state.Read[undoRecord](undoFile(repo))
	changes := planRemoveReviewFiles(repo)
	for _, file := range pathsOf(repo, LocalSettings, everyTree) {
		text, _, err := hookfile.ReadOptional(file)
		if err != nil {
			return nil, err
		}
		rest, keep, err := projectFormat().Remove(text, record.Blanks[undoKey(repo, file)])
		switch {
		case err != nil && strings.Contains(text, "wtguard"):
			return nil, hookfile.Unusable(file, err)
		case err != nil || keep && rest == text:
			continue
		}
		changes = append(changes, githooks.Change{What: "remove the Claude Code hooks from " + file, Apply: func() error {
			if keep {
				return hookfile.Rewrite(file, rest)
			}
			return hookfile.RemoveWithFolders(worktree.Resolve(file), 1)
		}})
	}
	if len(changes) > 0 || worktree.Exists(undoFile(repo)) {
		changes = append(changes, githooks.Change{Apply: func() error {
			state.RemoveLeftovers(undoFile(repo))
			return os.RemoveAll(undoFile(repo))
		}})
	}
	return changes, nil
}
