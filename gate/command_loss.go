package gate

import (
	"slices"
	"strconv"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// CauseForeignWork is for destroying, or taking over, work that is not the session's.
const CauseForeignWork Cause = "foreign-work"

// mostStatuses bounds the runs of git status for one command.
const mostStatuses = 64

// reach is the uncommitted changes of one worktree that a step acts on.
type reach struct {
	tree               *worktree.Tree
	tracked, untracked bool
	staged             bool     // only those in the index
	dir                string   // where the pathspecs start
	pathspecs          []string // none for the whole worktree
	below              string   // only this file or folder, from the root; "" for all
}

func everythingIn(tree *worktree.Tree) reach {
	return reach{tree: tree, tracked: true, untracked: true}
}

// whole reports whether it leaves out no part of the worktree.
func (r reach) whole() bool {
	return !r.staged && (len(r.pathspecs) == 0 || r.dir == r.tree.Root && slices.Contains(r.pathspecs, "."))
}

// reachOf returns what an operation of git acts on.
func (s *commandJudge) reachOf(at *site, op shell.Change) reach {
	r := reach{tree: at.files, dir: at.dir, pathspecs: op.Paths, tracked: op.Kind != shell.Clean, untracked: op.Kind == shell.Clean || op.Untracked}
	if op.Kind == shell.Clean && len(op.Paths) == 0 {
		r.pathspecs = []string{"."}
	}
	return r
}

// changes returns the uncommitted changes in reach, as they are before the command.
func (s *commandJudge) changes(r reach) (list []Uncommitted) {
	status := s.status(r)
	if r.below != "" { // the path itself, and what lies between "path/" and "path0"
		from := func(path string) int {
			i, _ := slices.BinarySearchFunc(status, path, func(c Uncommitted, path string) int { return strings.Compare(c.Path, path) })
			return i
		}
		status = slices.Concat(status[from(r.below):from(r.below+"\x00")], status[from(r.below+"/"):from(r.below+"0")])
	}
	for _, change := range status {
		if change.Base == "" && r.untracked || change.Base != "" && r.tracked && (change.Staged || !r.staged) {
			list = append(list, change)
		}
	}
	return list
}

// status asks git once for the changes that fit the pathspecs, and sorts them by path.
func (s *commandJudge) status(r reach) []Uncommitted {
	args := []string{"--no-optional-locks", "status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=all", "--"}
	dir := r.tree.Root
	if len(r.pathspecs) > 0 && worktree.Within(dir, r.dir) {
		dir = r.dir
	}
	for _, pathspec := range r.pathspecs {
		args = append(args, shell.Pattern(pathspec))
	}
	key := dir + "\x00" + strings.Join(args, "\x00")
	status, known := s.statuses[key]
	if !known && len(s.statuses) < mostStatuses {
		entries, _ := git.At(dir).Fields(args...)
		for _, entry := range entries {
			status = append(status, parseStatus(entry))
		}
		slices.SortFunc(status, func(a, b Uncommitted) int { return strings.Compare(a.Path, b.Path) })
		s.statuses[key] = status
	}
	if !known && len(s.statuses) == mostStatuses {
		s.add(s.policyOf(r.tree).enforce(Verdict{
			Decision: Ask, Cause: CauseLimit, Reason: "this discards in more places than can be checked for other people's work",
			Hints: []string{"split it into several simpler commands"},
		}))
	}
	return status
}

// parseStatus reads an entry of git status --porcelain=v2.
func parseStatus(entry string) Uncommitted {
	if f := strings.SplitN(entry, " ", 11); f[0] == "u" && len(f) == 11 {
		return Uncommitted{Path: f[10], Base: f[8]}
	}
	if f := strings.SplitN(entry, " ", 9); f[0] == "1" && len(f) == 9 {
		return Uncommitted{Path: f[8], Base: f[6], Staged: f[1][0] != '.'}
	}
	return Uncommitted{Path: strings.TrimSuffix(strings.TrimPrefix(entry, "? "), "/")}
}

// work is uncommitted changes that are not the session's.
type work struct {
	tree  *worktree.Tree
	owner Owner // of the first
	paths []string
}

// foreignWork is the one place that says which uncommitted changes are not the
// session's. With liveOnly, only those of another live session count.
//
// In a worktree of its own, and with nobody else on record there, it runs no git.
func (s *commandJudge) foreignWork(r reach, liveOnly bool) work {
	found := work{tree: r.tree}
	if r.tree == nil || s.freshAround(r.tree.Root) != nil {
		return found
	}
	c, policy := s.checkout(r.tree), s.policyOf(r.tree)
	if policy == nil {
		return found
	}
	protected := c.leftProtected || !c.switched && policy.ProtectsCheckout(r.tree)
	own := !protected && s.owns(r.tree)
	if (own || liveOnly) && !s.ledger().Contested(r.tree) {
		return found
	}
	r.tracked, r.untracked = r.tracked && !c.saved.tracked, r.untracked && !c.saved.untracked
	if !r.tracked && !r.untracked {
		return found
	}
	for _, change := range s.changes(r) {
		owner := s.ledger().Owner(r.tree, change)
		switch {
		case owner == OwnerSession:
		case protected && (policy.IsWritable(change.Path) || owner == OwnerSelf && (c.switched || s.opens(r.tree, policy) || policy.Allows(r.tree.Path(change.Path)))):
			owner = OwnerSelf
		case protected:
			owner = OwnerPerson
		case owner == OwnerUnknown && own:
			owner = OwnerSelf
		}
		if owner.live() || owner != OwnerSelf && !liveOnly {
			found.add(owner, change.Path)
		}
	}
	return found
}

func (w *work) add(owner Owner, paths ...string) {
	if len(w.paths) == 0 {
		w.owner = owner
	}
	w.paths = append(w.paths, paths...)
}

// String describes the work for a message.
func (w work) String() string {
	names := shorten(w.paths[0])
	if len(w.paths) > 1 {
		names += " and " + strconv.Itoa(len(w.paths)-1) + " more"
	}
	whose := "which this session did not make"
	switch w.owner {
	case OwnerSession:
		whose = "which another live session made"
	case OwnerResident:
		whose = "where another live session works"
	case OwnerPerson:
		whose = "which may be a person's"
	case OwnerUnknown, OwnerSelf:
	}
	return "uncommitted changes in " + describe(w.tree) + " (" + names + "), " + whose
}

// askAbout puts it to the person that a step would do something to work, if there is any.
func (s *commandJudge) askAbout(step string, w work, hints ...string) Verdict {
	if len(w.paths) == 0 {
		return Verdict{}
	}
	v := s.policyOf(w.tree).unlessLossAllowed(w.tree.Root, Verdict{Decision: Ask, Cause: CauseForeignWork, Reason: step + " " + w.String(), Hints: hints})
	if len(w.paths) == 1 { // which the reason names
		return v
	}
	return s.atStake(v, func() []string { return w.paths })
}

const leaveToOwner = "leave them to their owner, and name only the files that this session changed"

// discard judges throwing away the changes in reach.
func (s *commandJudge) discard(step string, r reach) Verdict {
	if r.tree == nil {
		return Verdict{}
	}
	step += " would throw away"
	c := s.checkout(r.tree)
	w := s.foreignWork(r, false)
	for _, added := range c.added { // a new file that is added goes with the tracked ones
		if added.tracked = false; len(w.paths) == 0 && r.tracked && r.whole() {
			w = s.foreignWork(added, false)
		}
	}
	if len(w.paths) == 0 {
		if r.tracked {
			return c.unwound
		}
		return Verdict{}
	}
	if !c.leftProtected && !s.Protected(r.tree) || !shell.Known(strings.Join(r.pathspecs, "")) {
		return s.askAbout(step, w, leaveToOwner)
	}
	return s.policyOf(r.tree).unlessLossAllowed(r.tree.Root, deny(CauseProtectedCheckout, step+" "+w.String(),
		"move them to a worktree: wtguard rescue", "or set them aside: git stash --include-untracked"))
}

// disturb judges a step that would take another live session's changes along.
func (s *commandJudge) disturb(step string, r reach) Verdict {
	w := s.foreignWork(r, true)
	if len(w.paths) == 0 {
		return Verdict{}
	}
	hints, _ := s.makeWorktree(r.tree)
	hints[0] = "leave that checkout to it, and " + hints[0]
	return s.askAbout(step, w, hints...)
}

// noteCarried puts on record the changes that the command takes off a protected branch,
// or may add to there, so that they are still known as a person's in the commands that follow.
func (s *commandJudge) noteCarried() {
	for _, c := range s.checkouts {
		if (c.leftProtected || c.mixes) && s.freshAround(c.tree.Root) == nil {
			s.noteAsPersons(reach{tree: c.tree, tracked: !c.saved.tracked, untracked: !c.saved.untracked}, func(owner Owner) bool {
				return owner == OwnerUnknown || c.leftProtected && owner != OwnerSelf
			})
		}
	}
}

func (s *commandJudge) noteAsPersons(r reach, fits func(Owner) bool) {
	const most = 1000
	changes := s.changes(r)
	for _, change := range changes[:min(len(changes), most)] {
		if fits(s.ledger().Owner(r.tree, change)) {
			s.ledger().NoteCarried(r.tree, change)
		}
	}
}
