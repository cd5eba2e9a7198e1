package gate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// stash is a run of git stash earlier in the command.
type stash struct {
	took         reach
	before       kinds // what was saved in its checkout
	afterProgram bool  // one that may have changed files
	afterWrite   bool  // the command has given it something to save
}

func (s *commandJudge) noteStash(at *site, op shell.Change) {
	if len(s.stashed) == 100 {
		return
	}
	c, took := s.checkout(at.files), s.reachOf(at, op)
	s.stashed = append(s.stashed, stash{took: took, before: c.saved, afterProgram: s.wrote, afterWrite: c.made.tracked || c.made.untracked && took.untracked})
	if took.whole() {
		c.saved = kinds{tracked: true, untracked: c.saved.untracked || took.untracked}
	}
}

// unstash keeps a session from taking somebody else's entry off the stash, which all
// worktrees of a clone share.
func (s *commandJudge) unstash(at *site, e shell.Git, op shell.Unstash) Verdict {
	var v Verdict
	if op.Apply {
		if v = s.mayChange(at, e); at.files != nil {
			c := s.checkout(at.files)
			defer func() { c.saved, c.made.tracked, s.applied = kinds{}, true, true }()
		}
	}
	destroys := !op.Apply && !s.applied
	if op.Entry < 0 && destroys {
		op.All = true // any of them may be meant
	}
	if v.Decision != Pass || op.Entry < 0 && !op.All || !destroys && !s.hasRef(at, "refs/stash") {
		return v
	}
	// Entries that the command itself made lie on top. With nothing to save,
	// git stash makes none, and the pop after it takes a stranger's.
	made, unsure := len(s.stashed), len(s.stashed) > 0 && s.stashed[len(s.stashed)-1].afterProgram
	s.stashed = slices.DeleteFunc(s.stashed, func(made stash) bool { return !made.afterWrite && len(s.changes(made.took)) == 0 })
	blind := len(s.stashed) < made
	if n := len(s.stashed); n > 0 && (op.Entry < n || op.All) {
		if v = s.takeOwn(e, op, destroys); !op.All || v.Decision != Pass {
			return v
		}
	}
	if v = s.takeOlder(at, op, destroys, blind); blind && unsure && v.Decision == Deny {
		v.Decision = Ask // a program may have left something to save
	}
	return v
}

// takeOwn judges taking the entry that the command has just made. To drop it unapplied
// is to discard what went into it.
func (s *commandJudge) takeOwn(e shell.Git, op shell.Unstash, destroys bool) Verdict {
	top := s.stashed[len(s.stashed)-1]
	if op.Drop {
		s.stashed = s.stashed[:len(s.stashed)-1]
	}
	if !destroys {
		return Verdict{}
	}
	c := s.checkout(top.took.tree)
	defer func(now kinds) { c.saved = now }(c.saved)
	c.saved = top.before
	return s.discard("git stash "+e.Args[0], top.took)
}

func (s *commandJudge) takeOlder(at *site, op shell.Unstash, destroys, blind bool) Verdict {
	position := len(s.stashed)
	for i, line := range s.ask(at.repo.CommonDir, "log", "--walk-reflogs", "--format=%h %P %gs", "--abbrev=12", "refs/stash", "--") {
		if slices.Contains(s.popped, i) {
			continue
		}
		if position++; position-1 != op.Entry && !op.All {
			continue
		}
		entry := parseStash(position-1, line)
		if v := s.takeEntry(at, entry, destroys, blind); v.Decision != Pass {
			return v
		}
		if op.Apply {
			s.noteApplied(at, entry)
		}
		if op.Drop {
			s.popped = append(s.popped, i)
		}
	}
	return Verdict{}
}

// stashEntry is an entry that was there before the command.
type stashEntry struct {
	name, id string
	base     string // the commit that it was made on
	head     worktree.Head
}

func parseStash(position int, line string) stashEntry {
	f := append(strings.SplitN(line, " ", 3), "", "")
	entry := stashEntry{name: "stash@{" + strconv.Itoa(position) + "}", id: f[0], base: f[1]}
	_, subject, _ := strings.Cut(strings.Replace(line, " WIP on ", " On ", 1), " On ")
	if branch, _, _ := strings.Cut(subject, ":"); branch != "(no branch)" {
		entry.head.Ref = worktree.BranchPrefix + branch
	}
	return entry
}

// takeEntry judges applying or dropping an entry. It destroys one that was not applied,
// and it is blind where the command takes the entry for one that it has just made.
func (s *commandJudge) takeEntry(at *site, entry stashEntry, destroys, blind bool) Verdict {
	const findOwn = "all worktrees share one stash: find your own entry with git stash list, and name it"
	hints := []string{findOwn, "if you do want these changes, copy them and leave the entry: git stash apply " + entry.id}
	made := entry.name + " was made on " + entry.head.String()
	if entry.head.Ref == "" {
		made = entry.name + " was made on a detached HEAD"
	}
	tree := s.stashedIn(at, entry)
	if tree != nil && !tree.Same(at.tree) && !s.owns(tree) {
		return at.policy.unlessLossAllowed(tree.Root, deny(CauseStash, made+", which is checked out in "+describe(tree), hints...))
	}
	_, own := s.ledger().Claimed(entry.head.Ref)
	own = !at.policy.Protects(at.repo, entry.head.Ref) && (own || tree != nil && s.owns(tree))
	_, applied := s.ledger().Claimed(entry.id)
	switch {
	case own && (!blind || entry.head.Ref != ""): // several detached worktrees may share its commit
	case applied && destroys: // as after a pop that met a conflict
	case blind:
		return at.policy.enforce(deny(CauseStash, "git stash has nothing to save here as things stand, so the entry on top is not the command's own: "+made, hints...))
	case destroys:
		return s.atStake(at.policy.unlessLossAllowed(cmp.Or(tree, at.tree, &worktree.Tree{}).Root, Verdict{
			Decision: Ask, Cause: CauseStash, Reason: "this would drop changes that may not be this session's: " + made, Hints: []string{findOwn},
		}), func() []string {
			return s.ask(at.repo.CommonDir, "-c", "core.quotePath=false", "show", "--no-show-signature", "--format=", "--name-only", "--first-parent", "--ignore-missing", entry.id, entry.id+"^3", "--")
		})
	}
	return Verdict{}
}

// noteApplied puts on record that an entry's changes are in the files again. Those from
// a protected branch stay a person's.
func (s *commandJudge) noteApplied(at *site, entry stashEntry) {
	s.ledger().NoteClaim(entry.id, time.Now())
	if at.files == nil || s.onProtected(at) || !at.policy.Protects(at.repo, entry.head.Ref) {
		return
	}
	for _, line := range s.ask(at.repo.CommonDir, "-c", "core.quotePath=false", "diff-tree", "-r", entry.base, entry.id) {
		modes, path, _ := strings.Cut(line, "\t")
		if f := strings.Fields(modes); len(f) == 5 {
			s.ledger().NoteCarried(at.files, Uncommitted{Path: path, Base: f[2]})
		}
	}
}

// stashedIn returns the worktree that an entry is from, as far as can be told: the one
// that has its branch checked out or, for a detached one, that has been at its commit.
func (s *commandJudge) stashedIn(at *site, entry stashEntry) *worktree.Tree {
	var found *worktree.Tree
	for _, tree := range s.trees(at.repo) {
		head := tree.Head()
		if c := s.checkouts[tree.Root]; c != nil && c.switched && head != entry.head {
			head = c.first
		}
		if head.Ref != entry.head.Ref || head.Ref == "" && !slices.Contains(s.ask(tree.Root, "rev-list", "--walk-reflogs", "--max-count=100", "HEAD", "--"), entry.base) {
			continue
		}
		if found == nil || tree.Same(at.tree) {
			found = tree
		}
	}
	return found
}
