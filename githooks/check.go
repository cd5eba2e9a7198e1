// Package githooks is the git side of the guard: the shims that git runs, their
// installation beside other hooks, and the checks behind them.
//
// A check only works out what kind of move git is about to make. Whether that
// move is allowed is for the gate to say.
package githooks

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Name is the name of a git hook.
type Name string

// The hooks that wtguard uses.
const (
	PreCommit            Name = "pre-commit"
	PreMergeCommit       Name = "pre-merge-commit"
	PrepareCommitMsg     Name = "prepare-commit-msg"
	CommitMsg            Name = "commit-msg"
	PrePush              Name = "pre-push"
	ReferenceTransaction Name = "reference-transaction"

	// PostCheckout checks nothing. It reports a new worktree, where that needs
	// files of its own.
	PostCheckout Name = "post-checkout"
)

// Names lists every hook that install may place.
var Names = []Name{PreCommit, PreMergeCommit, PrepareCommitMsg, CommitMsg, PrePush, ReferenceTransaction, PostCheckout}

// Guards lists the hooks that every clone needs.
var Guards = Names[:len(Names)-1]

// Call is one run of a hook by git.
type Call struct {
	Hook   Name
	Args   []string
	Stdin  io.Reader
	Repo   *worktree.Repo
	Tree   *worktree.Tree // nil if git runs without a worktree
	Policy *gate.Policy
	Agent  bool // git runs in an agent's shell

	// Unasked reports whether a tool call of the agent was under way at a time, in
	// which the gate did not put the move to the person. It may be nil.
	Unasked func(move gate.Move, at time.Time) bool
	// Typed reports whether it is the person who runs git in the agent's shell. It may be nil.
	Typed func() bool
}

// Check returns the verdicts on what git is about to do, leaving out passes.
func (c *Call) Check() ([]gate.Verdict, error) {
	var verdicts []gate.Verdict
	var err error
	switch c.Hook {
	case PreCommit, PreMergeCommit, PrepareCommitMsg:
		verdicts = c.checkCommit()
	case PrePush:
		verdicts, err = c.checkPush()
	case ReferenceTransaction:
		verdicts, err = c.checkTransaction()
	case CommitMsg:
	default:
		return nil, fmt.Errorf("no check for the git hook %q", c.Hook)
	}
	if err != nil {
		return verdicts, err
	}
	broken, err := c.checkRules()
	return append(verdicts, broken...), err
}

// Repeats reports whether a later hook of the same git command will come to this
// verdict again, if the command goes on.
func (c *Call) Repeats(v gate.Verdict) bool {
	return (c.Hook == PreCommit || c.Hook == PreMergeCommit) &&
		(v.Cause == gate.CauseProtectedBranch || v.Cause == gate.CauseLanding)
}

// judge returns the verdict on a move, unless it passes. undo says how to clear
// up after a refusal; it may be nil, or return "".
func (c *Call) judge(move gate.Move, undo func() string) []gate.Verdict {
	move.Agent = c.Agent
	v := c.Policy.Judge(move)
	if v.Decision == gate.Ask && c.unasked(move) {
		v = c.Policy.Unasked(v)
	}
	return refusal(v, undo)
}

// unasked reports whether an agent lands work with nobody having been asked. With no
// tool call under way, it is the person who types in the agent's shell.
func (c *Call) unasked(move gate.Move) bool {
	if c.Unasked == nil || !c.Unasked(move, time.Now()) {
		return false
	}
	if move.Kind != gate.MoveMerge || c.Tree == nil {
		return true
	}
	// A merge that waited for its commit was agreed to, or not, when it began.
	begun := "MERGE_HEAD"
	if len(c.mergeHeads()) == 0 {
		begun = "SQUASH_MSG"
	}
	info, err := os.Stat(filepath.Join(c.Tree.GitDir, begun))
	return err != nil || c.Unasked(move, info.ModTime())
}

// refusal returns a verdict with the way to clear up after it, unless git may go on.
func refusal(v gate.Verdict, undo func() string) []gate.Verdict {
	if v.Decision == gate.Pass || v.Decision == gate.Ask {
		return nil
	}
	if v.Decision == gate.Deny && undo != nil {
		if hint := undo(); hint != "" {
			v.Hints = append(v.Hints, hint)
		}
	}
	return []gate.Verdict{v}
}

func (c *Call) git() git.Runner { return git.Inherited() }

func shortName(ref string) string { return strings.TrimPrefix(ref, worktree.BranchPrefix) }
