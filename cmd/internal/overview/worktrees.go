// Package overview gathers what goes on in a clone: the state of each worktree, and
// what each active rule has caught.
package overview

import (
	"slices"
	"strings"
	"sync"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/config"
	"wtguard/worktree"
	"wtguard/worktree/stray"
)

// Worktree is the state of one worktree. Its JSON names are released.
type Worktree struct {
	Path      string `json:"path"`
	Branch    string `json:"branch,omitempty"` // empty if it is detached
	Current   bool   `json:"current"`
	Protected bool   `json:"protected"`

	Dirty     bool   `json:"dirty"`
	Changes   int    `json:"changes"`             // uncommitted files
	Operation string `json:"operation,omitempty"` // that git is in the middle of

	Ahead  int  `json:"ahead"`           // commits that the default branch lacks
	Merged bool `json:"merged"`          // it has them, or their changes; false for that branch itself
	Fresh  bool `json:"fresh,omitempty"` // merged only in that the branch has never moved

	Live     bool     `json:"live"`
	Sessions []string `json:"sessions,omitempty"`

	Problem string `json:"problem,omitempty"` // why it could not be read
}

// Worktrees returns every worktree of the clone, the primary checkout first.
func Worktrees(place worktree.Place, policy *config.Policy) []Worktree {
	trees, bases := place.Repo.Trees(), mergeTargets(place.Repo, policy.Default)
	rows := make([]Worktree, len(trees))
	var running sync.WaitGroup
	slots := make(chan struct{}, 4)
	for i, tree := range trees {
		row := &rows[i]
		*row = Worktree{
			Path: tree.Root, Branch: tree.Head().Branch(), Current: tree.Same(place.Tree),
			Protected: policy.Gate.ProtectsCheckout(tree), Sessions: activity.Residents(tree),
		}
		row.Live = len(row.Sessions) > 0
		slots <- struct{}{}
		running.Go(func() {
			if row.readChanges(tree); row.Branch != policy.Default.Name {
				row.compare(tree, bases)
			}
			<-slots
		})
	}
	running.Wait()
	return append(rows, missing(place.Repo)...)
}

func (w *Worktree) readChanges(tree *worktree.Tree) {
	status, err := stray.Read(tree)
	if err != nil {
		w.Problem = err.Error()
	}
	w.Changes, w.Operation = len(status.Changes), status.Operation
	w.Dirty = w.Changes > 0 || w.Operation != ""
}

// missing returns the worktrees that git lists, but whose folder is gone.
func missing(repo *worktree.Repo) (rows []Worktree) {
	fields, _ := repo.Git().Fields("worktree", "list", "--porcelain", "-z")
	for _, field := range fields {
		switch key, value, _ := strings.Cut(field, " "); key {
		case "worktree":
			rows = append(rows, Worktree{Path: value, Problem: "its folder is gone; see: git worktree prune --dry-run"})
		case "branch":
			rows[len(rows)-1].Branch = worktree.Head{Ref: value}.Branch()
		}
	}
	return slices.DeleteFunc(rows, func(w Worktree) bool { return worktree.Exists(w.Path) })
}
