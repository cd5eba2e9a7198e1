package config

import (
	"errors"
	"slices"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

const pendingFile = "pending.json"

// Change is a new version of a file of the default branch.
type Change struct {
	Path    string `json:"path"` // from the root of the repository, with slashes
	Content string `json:"content,omitempty"`
	Delete  bool   `json:"delete,omitempty"`
}

// pending is what this clone has changed and the default branch may not hold yet.
type pending struct {
	V       int             `json:"v"`
	Base    string          `json:"base,omitempty"`   // the default branch's commit when all these were pending
	Tip     string          `json:"tip,omitempty"`    // a commit of the policy branch up to which all were made here
	Commits []string        `json:"commits,omitzero"` // those of the policy branch that were made here
	Behind  bool            `json:"behind,omitempty"` // the policy branch may lack a change
	Changes []pendingChange `json:"changes"`

	restored bool // the file is damaged, and this is what could be recovered
}

// In a pendingChange, "" is the id of a file that does not exist.
type pendingChange struct {
	Change
	ID      string   `json:"id,omitempty"`      // the blob of Content
	Earlier []string `json:"earlier"`           // the version that it started from, and those written here since
	Message string   `json:"message,omitempty"` // for its commit
	New     bool     `json:"new,omitempty"`     // not committed yet
}

func pendingPath(repo *worktree.Repo) string { return repo.State().Path(pendingFile) }

// Pending returns the changes that are in force here and wait to be merged.
func Pending(repo *worktree.Repo, policy *Policy) ([]Change, error) {
	live, err := livePending(repo, policy.Default.Commit)
	changes := make([]Change, len(live))
	for i, c := range live {
		changes[i] = c.Change
	}
	return changes, err
}

func livePending(repo *worktree.Repo, tip string) ([]pendingChange, error) {
	p, err := readPending(repo, tip)
	return p.Changes, err
}

// readPending returns what is pending when the default branch is at tip. It
// writes nothing.
func readPending(repo *worktree.Repo, tip string) (pending, error) {
	p, err := storedPending(repo)
	if errors.Is(err, state.ErrDamaged) {
		return restorePending(repo, tip)
	}
	if err == nil {
		p.Changes, err = p.live(repo, tip)
	}
	return p, err
}

func storedPending(repo *worktree.Repo) (pending, error) {
	p, err := state.Read[pending](pendingPath(repo))
	if err == nil && p.V == 0 && worktree.Exists(pendingPath(repo)) {
		err = state.ErrDamaged
	}
	return p, err
}

// live drops each change that the default branch has taken, or overtaken with a
// version that this clone did not write. History counts as well as the tip: a
// change that was merged and then reverted must not come back.
func (p pending) live(repo *worktree.Repo, tip string) ([]pendingChange, error) {
	if len(p.Changes) == 0 || tip == p.Base || tip == "" {
		return p.Changes, nil
	}
	folders := topFolders(p.Changes)
	now, err := blobsAt(repo, tip, folders...)
	if err != nil {
		return p.Changes, err
	}
	between := versionsBetween(repo, p.Base, tip, folders)
	return slices.DeleteFunc(slices.Clone(p.Changes), func(c pendingChange) bool {
		return now[c.Path] == c.ID || slices.ContainsFunc(append(between[c.Path], now[c.Path]), func(id string) bool {
			return !slices.Contains(c.Earlier, id)
		})
	}), nil
}

// versionsBetween returns the blob ids that each file had after base, up to tip.
func versionsBetween(repo *worktree.Repo, base, tip string, folders []string) map[string][]string {
	if base != "" {
		tip = base + ".." + tip
	}
	// A base that was rewritten and pruned fails, and leaves the tip to decide.
	commits, _ := readCommits(repo, tip, folders...)
	versions := map[string][]string{}
	for _, c := range commits {
		for path, id := range c.wrote {
			versions[path] = append(versions[path], id)
		}
	}
	return versions
}

func topFolders(changes []pendingChange) []string {
	var folders []string
	for _, c := range changes {
		if folder, _, _ := strings.Cut(c.Path, "/"); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}
