package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// PolicyBranch carries this clone's pending changes to the team.
const PolicyBranch = gate.PolicyBranch

const policyRef = worktree.BranchPrefix + PolicyBranch

// ErrBranchBehind wraps the failure to commit changes that are in force already.
// The next call of [CommitPending] or [CatchUp] commits them.
var ErrBranchBehind = errors.New("in force in this clone, but not yet on " + PolicyBranch)

// CommitPending puts changes in force in this clone and commits them to the policy
// branch, where they replace the commit of an earlier change to the same rule. No
// working tree is touched. Without changes it only brings the branch up to date.
// It returns things that the user should be told.
func CommitPending(repo *worktree.Repo, message string, changes ...Change) (notices []string, err error) {
	unlock, err := state.Lock(pendingPath(repo))
	if err != nil {
		return nil, err
	}
	defer unlock()
	return propose(repo, message, changes)
}

// CatchUp finishes what a [CommitPending] that failed or was killed has left undone, and
// writes a damaged record of pending changes anew. If there is neither, it runs
// no git. It may have to sign a commit, so it is not for hooks.
func CatchUp(repo *worktree.Repo) (notices []string, err error) {
	if !unfinished(repo) {
		return nil, nil
	}
	unlock, err := state.LockWithin(pendingPath(repo), 0)
	if err != nil {
		return nil, nil // its own process is still at it, or the git dir is read-only
	}
	defer unlock()
	return propose(repo, "", nil)
}

func unfinished(repo *worktree.Repo) bool {
	p, err := storedPending(repo)
	if err != nil || p.Behind || p.Commits != nil || len(p.Changes) == 0 {
		return p.Behind || errors.Is(err, state.ErrDamaged)
	}
	// The first release did not write down that it had failed.
	held, err := blobsAt(repo, policyRef, topFolders(p.Changes)...)
	return err == nil && slices.ContainsFunc(p.Changes, func(c pendingChange) bool { return held[c.Path] != c.ID })
}

// propose needs the lock of the pending file.
func propose(repo *worktree.Repo, message string, changes []Change) (notices []string, err error) {
	branch, _, err := findDefault(repo)
	if err != nil {
		return nil, err
	}
	p, err := readPending(repo, branch.Commit)
	if err != nil {
		return nil, err
	}
	p.V, p.Base, p.Behind = 1, branch.Commit, true
	if err := p.add(repo, message, changes); err != nil {
		return nil, err
	}
	state.RemoveLeftovers(pendingPath(repo))
	if err := state.Write(pendingPath(repo), p); err != nil {
		return nil, err
	}
	if p.restored {
		notices = append(notices, pendingPath(repo)+" was damaged; the pending changes were restored from the branch "+PolicyBranch+
			"\n  see what is in force: wtguard rules list")
	}
	more, err := p.commit(repo)
	if notices = append(notices, more...); err != nil {
		return notices, fmt.Errorf("%w: %w", ErrBranchBehind, err)
	}
	p.Behind = false
	for i := range p.Changes {
		p.Changes[i].New = false
	}
	_ = state.Write(pendingPath(repo), p) // or the next command finds that nothing is left to do
	return notices, nil
}

func (p *pending) add(repo *worktree.Repo, message string, changes []Change) error {
	for _, change := range changes {
		if !filepath.IsLocal(change.Path) || strings.ContainsAny(change.Path, "\x00\n\\") {
			return fmt.Errorf("%q is not a path in the repository", change.Path)
		}
		base, err := blobsAt(repo, p.Base, change.Path)
		if err != nil {
			return err
		}
		next := pendingChange{Change: change, Message: message, New: true, Earlier: []string{base[change.Path]}}
		if next.ID, err = storeBlob(repo, change); err != nil {
			return err
		}
		if p.supersede(&next); next.ID != base[change.Path] {
			p.Changes = append(p.Changes, next)
		}
	}
	return nil
}

// supersede removes the change to next's file, whose versions become next's earlier ones.
func (p *pending) supersede(next *pendingChange) {
	if i := slices.IndexFunc(p.Changes, func(c pendingChange) bool { return c.Path == next.Path }); i >= 0 {
		earlier := append(slices.Clone(p.Changes[i].Earlier), p.Changes[i].ID)
		next.Earlier = slices.DeleteFunc(earlier, func(id string) bool { return id == next.ID })
		p.Changes = slices.Delete(p.Changes, i, i+1)
	}
}

func storeBlob(repo *worktree.Repo, change Change) (id string, err error) {
	if change.Delete {
		return "", nil
	}
	return repo.Git().WithStdin(strings.NewReader(change.Content)).Line("hash-object", "-w", "--stdin")
}
