package config

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// branchPlan says how the policy branch comes to hold one commit for each
// pending rule. A commit that was pushed, or that somebody else made, is never
// replaced: later changes go on top of it.
type branchPlan struct {
	old     string   // where the branch is; "" if there is none
	keep    []commit // those that stay
	dropped []commit // those left behind, if it starts over from the default branch
	parent  string   // of the first new commit
	add     []newCommit
}

// newCommit is the changes to one rule, or those that were proposed together.
type newCommit struct {
	topic, message string
	changes        []pendingChange
}

func (n newCommit) sameAs(c commit) bool {
	return len(n.changes) == len(c.wrote) && !slices.ContainsFunc(n.changes, func(change pendingChange) bool {
		id, wrote := c.wrote[change.Path]
		return !wrote || id != change.ID
	})
}

func (p *pending) plan(repo *worktree.Repo) (plan branchPlan, err error) {
	plan.old = repo.Git().Commit(policyRef)
	tip := plan.old
	if tip == "" && p.Tip != "" {
		tip = repo.Git().Commit(p.Tip) // a branch that was deleted here may live on at a remote
	}
	var commits []commit
	if tip != "" {
		if commits, err = p.branchCommits(repo, tip); err != nil {
			return plan, err
		}
	}
	p.recallMessages(commits)
	if len(commits) > 0 && p.startsOver(repo, commits) {
		plan.dropped, commits = commits, nil
	}
	fixed := len(commits)
	for fixed > 0 && commits[fixed-1].ours && !commits[fixed-1].pushed {
		fixed--
	}
	plan.keep, plan.parent = commits[:fixed], p.Base
	if fixed > 0 {
		plan.parent = commits[fixed-1].id
	}
	missing, err := p.missingFrom(repo, plan.parent, plan.keep)
	// An edit on the branch stands until the file is changed here again.
	plan.add = groupByRule(slices.DeleteFunc(missing, func(c pendingChange) bool { return !c.New && editedByHand(commits, c.Path) }))

	// The oldest commits stay for as long as they are still right.
	reusable := commits[fixed:]
	if len(reusable) > 0 && signsCommits(repo.Git()) && !allSigned(repo.Git(), plan.parent+".."+tip) {
		reusable = nil
	}
	for _, c := range reusable {
		i := slices.IndexFunc(plan.add, func(n newCommit) bool { return n.sameAs(c) })
		if i < 0 {
			break
		}
		plan.keep, plan.parent, plan.add = append(plan.keep, c), c.id, slices.Delete(plan.add, i, i+1)
	}
	return plan, err
}

func editedByHand(commits []commit, path string) bool {
	for _, c := range slices.Backward(commits) {
		if _, wrote := c.wrote[path]; wrote {
			return !c.ours
		}
	}
	return false
}

// recallMessages gives a change that the first release stored, without a
// message, that of its commit.
func (p *pending) recallMessages(commits []commit) {
	for _, c := range slices.Backward(commits) {
		for i, change := range p.Changes {
			if id, wrote := c.wrote[change.Path]; wrote && c.ours && id == change.ID {
				p.Changes[i].Message = cmp.Or(change.Message, c.message)
			}
		}
	}
}

// startsOver reports whether the branch has to follow a default branch that has
// moved on. One that was pushed stays where it is unless it could conflict.
func (p *pending) startsOver(repo *worktree.Repo, commits []commit) bool {
	fork := forkPoint(repo, p.Base, commits[len(commits)-1].id)
	if fork == p.Base {
		return false
	}
	if fork == "" || !commits[0].pushed {
		return true
	}
	changed, err := repo.Git().Fields("diff-tree", "-r", "-z", "--name-only", "--no-renames", fork, p.Base)
	touched := map[string]string{}
	for _, c := range commits {
		maps.Copy(touched, c.wrote)
	}
	for _, change := range p.Changes {
		touched[change.Path] = change.ID
	}
	return err != nil || slices.ContainsFunc(changed, func(path string) bool { _, both := touched[path]; return both })
}

// missingFrom returns the changes that parent, the last of the kept commits,
// lacks. They include the undoing of what it has and is no longer pending.
func (p *pending) missingFrom(repo *worktree.Repo, parent string, kept []commit) ([]pendingChange, error) {
	written := map[string]string{}
	for _, c := range kept {
		if c.ours {
			maps.Copy(written, c.wrote)
		}
	}
	var withdrawn []pendingChange
	for _, path := range slices.Sorted(maps.Keys(written)) {
		if !slices.ContainsFunc(p.Changes, func(c pendingChange) bool { return c.Path == path }) {
			withdrawn = append(withdrawn, pendingChange{Change: Change{Path: path}})
		}
	}
	held, err := blobsAt(repo, parent, topFolders(slices.Concat(p.Changes, withdrawn))...)
	if err != nil {
		return nil, err
	}
	base, err := blobsAt(repo, p.Base, topFolders(withdrawn)...)
	var missing []pendingChange
	for _, c := range withdrawn {
		if c.ID = base[c.Path]; held[c.Path] != c.ID {
			c.Message = "Withdraw the change to " + cmp.Or(ruleOf(c.Path), c.Path)
			missing = append(missing, c)
		}
	}
	for _, c := range p.Changes {
		if held[c.Path] != c.ID {
			missing = append(missing, c)
		}
	}
	return missing, err
}

// groupByRule gives each commit the message of its latest change.
func groupByRule(changes []pendingChange) (commits []newCommit) {
	for _, c := range changes {
		topic := cmp.Or(ruleOf(c.Path), c.Message)
		i := slices.IndexFunc(commits, func(n newCommit) bool { return n.topic == topic })
		if i < 0 {
			i, commits = len(commits), append(commits, newCommit{topic: topic})
		}
		commits[i].message = cmp.Or(c.Message, "Change "+cmp.Or(topic, "wtguard's policy"))
		commits[i].changes = append(commits[i].changes, c)
	}
	return commits
}

// ruleOf returns "the rule ID" for either of a rule's two files, and otherwise "".
func ruleOf(file string) string {
	if dir := path.Dir(file); dir != gate.RulesFolder && dir != gate.DirectivesFolder {
		return ""
	}
	return "the rule " + strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// signsCommits reports whether commit.gpgSign is set, which commit-tree ignores.
func signsCommits(run git.Runner) bool {
	value, _ := run.Line("config", "--type=bool", "commit.gpgSign")
	return value == "true"
}

// allSigned reports whether each commit of a range has a signature, good or not.
func allSigned(run git.Runner, revs string) bool {
	commits, err := run.Fields("rev-list", "--header", revs, "--")
	return err == nil && !slices.ContainsFunc(commits, func(raw string) bool { return !strings.Contains(raw, "\ngpgsig") })
}
