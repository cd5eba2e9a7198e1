package githooks

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wtguard/gate"
	"wtguard/worktree/git"
)

// checkTransaction is the backstop. It reads git's lines "OLD NEW REF" while the
// refs are locked and can still be left as they are.
func (c *Call) checkTransaction() ([]gate.Verdict, error) {
	if len(c.Args) == 0 || c.Args[0] != "prepared" {
		return nil, nil
	}
	var verdicts []gate.Verdict
	lines := bufio.NewScanner(c.Stdin)
	for lines.Scan() {
		f := strings.Fields(lines.Text())
		if len(f) != 3 || !c.Policy.Protects(c.Repo, f[2]) {
			continue
		}
		ref := f[2]
		verdicts = append(verdicts, c.reportLostHooks(ref, f[1])...)
		// Where even an arbitrary move passes, telling the kinds apart is wasted time.
		if c.judge(gate.Move{Kind: gate.MoveOther}, nil) == nil {
			continue
		}
		undo := func() string { return c.undoUpdate(ref) }
		if kind, judged := c.classifyUpdate(f[0], f[1], ref); judged {
			verdicts = append(verdicts, c.judge(gate.Move{Kind: kind, Branch: shortName(ref)}, undo)...)
		} else if c.Agent && !git.IsZero(f[1]) {
			verdicts = append(verdicts, refusal(c.judgeCatchUp(f[1], ref), undo)...)
		}
	}
	if err := lines.Err(); err != nil {
		return verdicts, fmt.Errorf("read the ref updates: %w", err)
	}
	return verdicts, nil
}

// classifyUpdate does not trust claimed, the old value that git reports: it is
// zeros whenever the command did not state one.
func (c *Call) classifyUpdate(claimed, next, ref string) (kind gate.MoveKind, judged bool) {
	current := c.git().Commit(ref)
	switch {
	case current == "" || next == current: // a first commit, or pack-refs writing the ref down
		return 0, false
	case git.IsZero(next):
		return gate.MoveDelete, !c.isPacked(claimed, ref)
	}
	remote := c.remoteOf(ref)
	if remote.gave(next) {
		return 0, false
	}
	if c.inUnrecordedRebase() {
		return gate.MoveOther, !remote.rebasedTo(next)
	}
	if c.Tree == nil || c.Tree.Head().Ref != ref {
		return gate.MoveOther, true
	}
	if onto := c.Tree.RebaseFile("onto"); onto != "" {
		return gate.MoveOther, !remote.gave(onto)
	}
	if c.git().IsAncestor(current, next) {
		if heads := c.mergeHeads(); len(heads) > 0 {
			return gate.MoveMerge, !remote.gave(heads...)
		}
		if c.isSquash(next) {
			return gate.MoveMerge, true
		}
	}
	return gate.MoveOther, !c.mayCommit(current, next)
}

// mayCommit reports whether next is a new commit on top of current or in its place, and
// one that may be made there. A commit that another ref holds would be a landing.
func (c *Call) mayCommit(current, next string) bool {
	if c.judgeCommit("diff-tree", "-r", current, next).Decision != gate.Pass {
		return false
	}
	if c.git().Commit("CHERRY_PICK_HEAD") == next { // picked within the second, onto its own parent
		return true
	}
	fresh, _ := c.git().Lines("rev-list", "--parents", "--max-count=2", next, "--not", "--all")
	if len(fresh) != 1 {
		return false
	}
	parents := strings.Fields(fresh[0])[1:]
	if slices.Equal(parents, []string{current}) {
		return true
	}
	amended, err := c.git().Lines("rev-parse", current+"^@")
	return err == nil && slices.Equal(parents, amended)
}

// judgeCatchUp judges an agent's move of a protected branch to what a remote has.
func (c *Call) judgeCatchUp(next, ref string) gate.Verdict {
	if current := c.git().Commit(ref); current == "" || current == next || c.Tree != nil && (c.Tree.Head().Rebasing || c.inUnrecordedRebase()) {
		return gate.Verdict{}
	}
	branch := shortName(ref)
	if c.Tree == nil || c.Tree.Head().Ref != ref {
		if trees := c.Repo.Checkouts(func(head string) bool { return head == ref }); len(trees) > 0 {
			return c.Policy.UnderCheckout(branch, trees[0])
		}
	}
	// Where nothing may land locally, the branch is the remote's copy, and a person
	// who puts it back from the agent's shell is left alone.
	if c.Policy.Land == gate.LandRemote && (c.Unasked == nil || !c.Unasked(gate.Move{Kind: gate.MoveOther, Branch: branch}, time.Now())) {
		return gate.Verdict{}
	}
	if lost := c.Repo.Stranded(ref, []string{next}, nil); len(lost) > 0 {
		return c.Policy.Stranding(branch, len(lost))
	}
	return gate.Verdict{}
}

// inUnrecordedRebase recognises the apply backend, which writes down the branch
// and its new base only if it has to stop.
func (c *Call) inUnrecordedRebase() bool {
	return c.Tree != nil && c.inGitDir("rebase-apply/rebasing") && c.Tree.RebaseFile("onto") == ""
}

// isPacked tells pack-refs, which deletes the loose copy of a ref that it has
// packed, from a real deletion, which also reports the packed copy, as zeros.
func (c *Call) isPacked(commit, ref string) bool {
	packed, _ := os.ReadFile(filepath.Join(c.Repo.CommonDir, "packed-refs"))
	return slices.Contains(strings.Split(string(packed), "\n"), commit+" "+ref)
}

// undoUpdate knows that git changes the files first and moves the branch last.
func (c *Call) undoUpdate(ref string) string {
	if c.inUnrecordedRebase() { // too little is known for --abort
		return "to undo what git has done so far: git rebase --quit; git switch " + gate.Quote(shortName(ref))
	}
	if c.Tree == nil || c.Tree.Head().Ref != ref {
		return ""
	}
	if hint := c.undoInProgress(); hint != "" {
		return hint
	}
	if clean, err := c.git().Test("diff-index", "--cached", "--quiet", "HEAD"); err == nil && !clean {
		return undoStaged
	}
	return ""
}
