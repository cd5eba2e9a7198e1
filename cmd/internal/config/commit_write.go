package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/internal/brokenref"
	"wtguard/worktree"
	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// trailer ends the message of each commit that wtguard makes on the policy
// branch. A restore tells them from other people's by it.
const trailer = "Proposed-with: wtguard"

// commit makes the policy branch hold the default branch plus the changes.
func (p *pending) commit(repo *worktree.Repo) (notices []string, err error) {
	if p.Base == "" {
		return nil, errors.New("the default branch has no commit yet")
	}
	plan, err := p.plan(repo)
	if err != nil {
		return nil, err
	}
	if len(plan.add) == 0 && (plan.parent == plan.old || plan.old == "" && len(p.Changes) == 0) {
		p.remember(plan.keep)
		return nil, nil
	}
	for _, tree := range repo.Trees() {
		if tree.Head().Ref == policyRef {
			return nil, fmt.Errorf("it is checked out in %s: switch that worktree to another branch", tree.Root)
		}
	}
	run := repo.Git().WithIdentity()
	made, err := writeCommits(repo, run, plan)
	if err != nil {
		return nil, err
	}
	tip := plan.parent
	for _, c := range made {
		tip, p.Commits = c.id, append(p.Commits, c.id)
	}
	// They are written down first, so that a kill cannot make them look like somebody else's.
	if err := state.Write(pendingPath(repo), p); err != nil {
		return nil, err
	}
	const restarted = PolicyBranch + " was restarted from the default branch; "
	if slices.ContainsFunc(plan.dropped, func(c commit) bool { return !c.ours }) {
		backup := "refs/wtguard/policy/" + plan.old[:12]
		brokenref.Clear(run, repo.CommonDir, backup)
		if err := run.Run("update-ref", backup, plan.old); err != nil {
			return nil, err
		}
		notices = append(notices, restarted+"its earlier commits are kept in "+backup)
	}
	brokenref.Clear(run, repo.CommonDir, policyRef)
	if err := run.Run("update-ref", "-m", "wtguard", policyRef, tip, plan.old); err != nil {
		return nil, err
	}
	if len(plan.dropped) > 0 && plan.dropped[0].pushed {
		notices = append(notices, restarted+"if the remote still has the old one, push with --force-with-lease")
	}
	p.remember(append(plan.keep, made...))
	return notices, nil
}

// remember notes which of the branch's commits were made here.
func (p *pending) remember(commits []commit) {
	p.Tip, p.Commits = "", []string{}
	for i, c := range commits {
		if !c.ours {
			continue
		}
		if p.Commits = append(p.Commits, c.id); len(p.Commits) == i+1 {
			p.Tip = c.id
		}
	}
}

// writeCommits makes the new commits of a plan, and moves no ref.
func writeCommits(repo *worktree.Repo, run git.Runner, plan branchPlan) (made []commit, err error) {
	if len(plan.add) == 0 {
		return nil, nil
	}
	scratch := repo.State().Path("policy-index")
	if err := errors.Join(os.RemoveAll(scratch), state.MkdirAll(scratch)); err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	run = run.WithEnv("GIT_INDEX_FILE="+filepath.Join(scratch, "index")).WithConfig("core.splitIndex", "false").
		WithConfig("core.sparseCheckout", "false").WithConfig("core.fsmonitor", "false").WithConfig("i18n.commitEncoding", "UTF-8")
	parent, sign := plan.parent, "--no-gpg-sign"
	if signsCommits(run) {
		sign = "--gpg-sign"
	}
	if err := run.Run("read-tree", parent); err != nil {
		return nil, err
	}
	for _, n := range plan.add {
		tree, err := writeTree(repo, run, n.changes, strings.Repeat("0", len(parent)))
		if err != nil {
			return nil, err
		}
		message := strings.NewReader(n.message + "\n\n" + trailer + "\n")
		if parent, err = run.WithStdin(message).Line("commit-tree", sign, "-p", parent, tree); err != nil {
			return nil, err
		}
		made = append(made, commit{id: parent, ours: true})
	}
	return made, nil
}

// writeTree applies changes to run's index and returns its tree.
func writeTree(repo *worktree.Repo, run git.Runner, changes []pendingChange, zeroID string) (string, error) {
	var entries strings.Builder
	for _, change := range changes {
		mode := "100644"
		if change.ID == "" {
			mode = "0"
		} else if run.Run("cat-file", "-e", change.ID) != nil { // gc took it while the branch was gone
			if _, err := storeBlob(repo, change.Change); err != nil {
				return "", err
			}
		}
		fmt.Fprintf(&entries, "%s %s\t%s\x00", mode, cmp.Or(change.ID, zeroID), change.Path)
	}
	if err := run.WithStdin(strings.NewReader(entries.String())).Run("update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	return run.Line("write-tree")
}
