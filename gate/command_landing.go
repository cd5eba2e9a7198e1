package gate

import (
	"os"
	"path/filepath"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// merge judges a merge or a pull. Bringing a protected branch up to date passes
// from any worktree, and so may landing, since the branch is checked out in one.
func (s *commandJudge) merge(at *site, e shell.Git, fromUpstream, uncommitted bool) Verdict {
	switch {
	case !s.onProtected(at):
		return s.mayChange(at, e)
	case fromUpstream:
		// The git hooks take a pull from an address that is no remote's for a landing.
		if pull, ok := e.Op.(shell.Pull); ok && strings.ContainsAny(pull.Remote, "/:") {
			s.ledger().NoteLanding(Move{Kind: MoveMerge, Branch: s.head(at).Branch()})
		}
		return Verdict{}
	}
	s.checkout(at.tree).merging = uncommitted
	s.ledger().NoteLanding(Move{Kind: MoveMerge, Branch: s.head(at).Branch()})
	return s.moveHead(at, e, MoveMerge)
}

// finishMerge judges the commit that concludes a merge into a protected branch. The
// merge was the landing, and the person was asked then, unless a script began it.
func (s *commandJudge) finishMerge(at *site) Verdict {
	c, move := s.checkout(at.tree), Move{Kind: MoveMerge, Branch: s.head(at).Branch()}
	if c.merging {
		c.merging = false
		return Verdict{}
	}
	info, err := os.Stat(filepath.Join(at.tree.GitDir, "MERGE_HEAD"))
	if err != nil {
		info, err = os.Stat(filepath.Join(at.tree.GitDir, "SQUASH_MSG"))
	}
	if err != nil || !s.ledger().Unasked(move, info.ModTime()) ||
		len(s.ask(at.tree.Root, "for-each-ref", "--contains=MERGE_HEAD", remotesPrefix+"*/"+move.Branch)) > 0 { // a pull
		return Verdict{}
	}
	s.ledger().NoteLanding(move)
	return s.landing(at.move(MoveMerge, s.head(at).Ref), at, s.head(at).Ref, "MERGE_HEAD")
}

// leftByRefusal reports whether the last merge into a protected checkout came from a
// script of the session. A git hook has refused that, and named how to clear it up.
func (s *commandJudge) leftByRefusal(at *site) bool {
	if !s.onProtected(at) {
		return false
	}
	info, err := os.Stat(filepath.Join(at.tree.GitDir, "ORIG_HEAD"))
	return err == nil && s.ledger().Unasked(Move{Kind: MoveMerge, Branch: s.head(at).Branch()}, info.ModTime())
}

// resolving reports whether a merge or rebase waits to be finished.
func (s *commandJudge) resolving(tree *worktree.Tree) bool {
	return s.checkout(tree).merging || tree.Head().Rebasing || worktree.Exists(filepath.Join(tree.GitDir, "MERGE_HEAD")) ||
		worktree.Exists(filepath.Join(tree.GitDir, "SQUASH_MSG")) && len(s.ask(tree.Root, "diff-index", "--cached", "--name-only", "HEAD")) > 0
}
