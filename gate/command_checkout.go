package gate

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// checkout is what a command has done to a worktree so far.
type checkout struct {
	tree *worktree.Tree

	switched              bool
	first, previous, head worktree.Head
	leftProtected         bool // first is a protected branch
	// refused marks a checkout of a protected branch that git will refuse. No file
	// is then written on that branch, but a commit or merge that depends on the
	// checkout is still judged by what it was meant for.
	refused bool
	merging bool
	fetched *shell.Fetch // the last one
	removed bool
	opened  bool // it is protected, and gate.direct or an allowance lets the command write in it
	mixes   bool // and it writes there in a file that may have a person's changes

	added   []reach // since the last commit
	made    kinds   // the changes that it is seen to make
	saved   kinds   // those that it has committed or stashed, and so made safe
	unwound Verdict // on losing the commits that a soft reset has turned into changes
}

// kinds is a set of the kinds of uncommitted change.
type kinds struct{ tracked, untracked bool }

func (s *commandJudge) checkout(tree *worktree.Tree) *checkout {
	c := s.checkouts[tree.Root]
	if c == nil {
		c = &checkout{tree: tree}
		s.checkouts[tree.Root] = c
	}
	return c
}

// assume gives a tree the branch that the command has switched it to.
func (s *commandJudge) assume(tree *worktree.Tree) {
	if tree == nil {
		return
	}
	if c := s.checkouts[tree.Root]; c != nil && c.switched && !c.refused {
		tree.Assume(c.head)
	}
}

// head returns what the command takes to be checked out at a site.
func (s *commandJudge) head(at *site) worktree.Head {
	if at.tree == nil {
		return worktree.Head{}
	}
	if c := s.checkouts[at.tree.Root]; c != nil && c.switched {
		return c.head
	}
	return at.tree.Head()
}

// freshAround returns the worktree or repository around path that the command makes.
func (s *commandJudge) freshAround(path string) *worktree.Tree {
	for _, tree := range slices.Backward(s.fresh) {
		if worktree.Within(tree.Root, path) {
			return tree
		}
	}
	return nil
}

func (s *commandJudge) addFresh(tree *worktree.Tree) bool {
	if entries, _ := os.ReadDir(tree.Root); len(s.fresh) >= 100 || tree.Repo != nil && len(entries) > 0 {
		return false // git refuses a folder that is in use
	}
	s.fresh = append(s.fresh, tree)
	clear(s.sites)
	return true
}

func (s *commandJudge) switchTo(at *site, e shell.Git, op shell.Switch) Verdict {
	if at.tree == nil {
		return Verdict{}
	}
	ref := worktree.BranchPrefix + op.Target
	if e.Sub == "checkout" && !op.Create && !op.Detach && shell.Known(op.Target) && !s.hasRef(at, ref) &&
		(op.OrPath || (s.onProtected(at) || !s.owns(at.tree)) && len(s.ask(at.dir, "ls-files", "--", op.Target)) > 0) {
		return s.change(at, e, shell.Change{Kind: shell.Discard, Paths: []string{op.Target}})
	}
	if head := s.head(at); head.Ref == ref && !head.Rebasing && !op.Create && !op.Detach && !op.Force {
		return Verdict{} // it is checked out already
	}
	v := s.mayChange(at, e)
	if op.Force && v.Decision == Pass {
		v = s.change(at, e, shell.Change{Kind: shell.Discard})
	}
	if v.Decision == Pass {
		v = s.disturb("git "+e.Sub+" would change the branch under", everythingIn(at.tree))
	}
	if v.Decision == Pass && (!op.Create || op.Start != "") {
		v = s.leaveDetached("git "+e.Sub, at.tree)
	}
	s.flush()
	c, head := s.checkout(at.tree), worktree.Head{Ref: ref}
	switch {
	case op.Detach || !shell.Known(op.Target):
		head.Ref = ""
	case op.Target != "-" && op.Target != "@{-1}":
	case c.switched:
		head = c.previous
	default:
		head.Ref = last(s.ask(at.tree.Root, "rev-parse", "--symbolic-full-name", "@{-1}"))
	}
	refused := false
	if toProtected := at.policy.Protects(at.repo, head.Ref); toProtected || s.onProtected(at) {
		if refused = s.switchFails(at, e, op, head); refused && !e.Checked {
			return v // and what follows runs on the old branch
		}
		refused = refused && toProtected
		clear(s.folders)
		clear(s.passed)
	}
	if op.OnlyNew {
		s.keep(at, cmp.Or(op.Start, "HEAD"))
		s.ledger().NoteClaim(ref, time.Now())
	}
	if !c.switched {
		s.leaveBranch(at)
	}
	c.previous = s.head(at)
	c.switched, c.head, c.refused, c.merging = true, head, refused, false
	s.assume(s.Home)
	return v
}

// leaveBranch notes whose work a worktree held before the command's first switch.
func (s *commandJudge) leaveBranch(at *site) {
	c := s.checkout(at.tree)
	c.first, c.leftProtected = s.head(at), s.onProtected(at) && !at.tree.Unborn()
	if !c.leftProtected && c.first.Ref != "" && s.owns(at.tree) {
		s.ledger().NoteClaim(c.first.Ref, time.Time{})
	}
}

// switchFails reports whether git is sure to refuse a switch.
func (s *commandJudge) switchFails(at *site, e shell.Git, op shell.Switch, to worktree.Head) bool {
	switch {
	case to.Ref == "" || e.Sub == "symbolic-ref":
		return false
	case !s.hasRef(at, to.Ref):
		mayBeNew := s.gitRuns > 1 || s.wrote // fetched or made earlier in the command
		return !op.Create && (!mayBeNew || at.policy.Protects(at.repo, to.Ref)) && !s.onSomeRemote(at, to.Branch()) &&
			len(s.ask(at.tree.Root, "rev-parse", "--quiet", "--verify", "--end-of-options", to.Branch())) == 0
	}
	return op.OnlyNew || !slices.Contains(e.Args, "--ignore-other-worktrees") && s.holder(at, to.Ref) != nil
}

func (s *commandJudge) addWorktree(at *site, op shell.AddWorktree) {
	if op.Path == "" {
		s.addedUnknown = true
		return
	}
	tree := &worktree.Tree{Root: op.Path, Repo: at.repo}
	head := worktree.Head{}
	if op.Branch != "" {
		head.Ref = worktree.BranchPrefix + op.Branch
	}
	tree.GitDir = filepath.Join(at.repo.CommonDir, "worktrees", filepath.Base(op.Path))
	if tree.Assume(head); s.addFresh(tree) {
		s.verdict.Creates = append(s.verdict.Creates, op.Path)
		s.ledger().NoteClaim(head.Ref, time.Now())
		s.checkout(tree).refused = !op.Force && at.policy.Protects(at.repo, head.Ref) && s.holder(&site{repo: at.repo}, head.Ref) != nil
	}
}
