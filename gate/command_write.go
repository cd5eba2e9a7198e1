package gate

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// folder is what holds for the ordinary files in one folder. It spares a command
// that writes thousands of them a walk to .git, or a run of git, for each.
type folder struct {
	open      bool           // they may all be written
	tree      *worktree.Tree // the worktree that they are in, unless that is closed for its branch
	protected *worktree.Tree // the closed, protected checkout that they are in, if any
	policy    *Policy
}

// queued is a write in a protected checkout, where it passes only if git says
// that the file is ignored. Git is asked about many at once.
type queued struct {
	shell.Write
	in *folder
}

func (s *commandJudge) shellWrite(w shell.Write) {
	s.wrote = true
	if tree := s.freshAround(w.Path); tree != nil {
		if tree.Repo != nil && !s.checkout(tree).refused && s.Protected(tree) && !s.opens(tree, s.policyOf(tree)) {
			s.add(s.policyOf(tree).enforce(deny(CauseProtectedCheckout,
				w.Path+" would be in a new worktree on protected branch "+tree.Head().Branch(),
				"give that worktree a branch of its own: git worktree add -b <branch> "+Quote(tree.Root))))
		}
		return
	}
	if s.ordinary(w) {
		switch in := s.folder(filepath.Dir(w.Path)); {
		case in.open:
			s.inOpen(in.tree, w)
			return
		case in.protected != nil:
			w.Text = w.Text[:min(len(w.Text), 1)] // all that matters is whether any is spelled out
			if s.queue = append(s.queue, queued{w, in}); len(s.queue) == 4096 {
				s.flush()
			}
			return
		}
	}
	if !s.passed[w] {
		v := s.oneWrite(w)
		s.after(v)
		if v.Decision == Pass && w.Text == "" {
			s.passed[w] = true
		}
		switch {
		case v.Decision != Pass:
		case v.Allowed:
			s.inAllowed(s.folder(filepath.Dir(w.Path)), w)
		case w.Op == shell.Remove:
			in := s.folder(filepath.Dir(w.Path))
			if in.open || in.tree != nil && !s.keptByAgent(s.Home.LocateLink(w.Path), s.policyOf(in.tree)) {
				s.inOpen(in.tree, w)
			}
		case w.SourceFolder != "":
			if in := s.folder(w.Path); in.open && in.tree != nil {
				s.overwriteFile(in.tree, w)
			}
		}
	}
}

// inOpen judges a write in a worktree that the session may work in, which is nil
// outside any, and notes it.
func (s *commandJudge) inOpen(tree *worktree.Tree, w shell.Write) {
	if tree == nil {
		return
	}
	c := s.checkout(tree)
	c.made.tracked, c.made.untracked = c.made.tracked || !w.Missing, c.made.untracked || w.Missing
	switch {
	case w.Op == shell.Remove:
		s.removeFiles(tree, w)
	case !w.Folder && !w.Partial && w.Op != shell.Touch:
		s.overwriteFile(tree, w)
		rel := relative(tree, w.Path)
		c.mixes = c.mixes || c.opened && !w.Missing && !s.wroteBefore(tree, rel)
		s.ledger().NoteWrite(tree, rel)
	}
}

// ordinary reports whether a write is judged by where it lands alone.
func (s *commandJudge) ordinary(w shell.Write) bool {
	name := filepath.Base(w.Path)
	return (!w.Folder || w.Missing || !worktree.Exists(w.Path+"/.git") && !w.Recursive) && !strings.EqualFold(name, ".git") && (w.Missing || !isHookName(name)) &&
		(s.Settings == nil || !s.Settings.Is(w.Path) && !s.Settings.Is(w.Named)) && !s.inUserLayer(w.Path, w.Named)
}

func (s *commandJudge) folder(dir string) *folder {
	if f := s.folders[dir]; f != nil {
		return f
	}
	f := &folder{}
	if parent := filepath.Dir(dir); parent != dir && !worktree.Exists(dir) {
		f = s.folder(parent)
	} else if inner := s.locateDir(dir); !inner.InGitDir && len(inner.Links) == 0 {
		place, policy := s.Owner(inner)
		switch {
		case policy == nil:
			f.open = !s.confined()
		case place.Tree == nil:
		case !policy.ProtectsCheckout(place.Tree):
			f.open, f.tree = s.mayWorkIn(place.Tree) != "", place.Tree
		case s.opens(place.Tree, policy):
			f.open, f.tree = true, place.Tree
			s.checkout(place.Tree).opened = true
		default:
			f.protected, f.policy = place.Tree, policy
		}
	}
	s.folders[dir] = f
	return f
}

// flush judges the queued writes. Of those that are ignored, one stands for all
// that reach the same checkout in the same way.
func (s *commandJudge) flush() {
	queue := s.queue
	if s.queue = nil; len(queue) == 0 {
		return
	}
	ignored := ignoredAmong(queue)
	type route struct{ root, link string }
	passed := map[route]bool{}
	for _, q := range queue {
		way := route{root: q.in.protected.Root}
		if q.Named != q.Path {
			way.link = filepath.Dir(q.Named)
		}
		switch {
		case s.verdict.Decision == Deny:
			return
		case ignored[q.Path] && passed[way] || q.in.policy.Mode == ModeWarn && s.verdict.Decision > Pass:
		case s.verdict.Allowed && q.in.policy.Allows(q.Path):
			s.inAllowed(q.in, q.Write)
		default:
			v := s.oneWrite(q.Write)
			passed[way] = passed[way] || ignored[q.Path] && v.Decision == Pass && !q.in.policy.IsWritable(relative(q.in.protected, q.Path)) && !s.harmless(q.Write)
			if s.add(v); v.Allowed {
				s.inAllowed(q.in, q.Write)
			}
		}
	}
}

// inAllowed judges a write that an allowance lets through for the work that it would destroy.
func (s *commandJudge) inAllowed(in *folder, w shell.Write) {
	if w.SourceFolder != "" { // which may be copied onto a worktree's root
		in = s.folder(w.Path)
	}
	tree := cmp.Or(in.protected, in.tree)
	if tree == nil || s.policyOf(tree).allowsLoss(w.Path) {
		return
	}
	if s.checkout(tree).opened = in.protected != nil; w.SourceFolder != "" {
		s.overwriteFile(tree, w)
	} else {
		s.inOpen(tree, w)
	}
}

func relative(tree *worktree.Tree, path string) string {
	rel, _ := filepath.Rel(tree.Root, path)
	return filepath.ToSlash(rel)
}

// ignoredAmong returns the paths of a queue that git ignores, with one run of git
// for each checkout. A short queue is not worth it.
func ignoredAmong(queue []queued) map[string]bool {
	if len(queue) < 4 {
		return nil
	}
	lists := map[string][]byte{}
	for _, q := range queue {
		tree := q.in.protected
		if rel := relative(tree, q.Path); q.in.policy.Layout.nestOf(rel) == "" {
			if q.Folder {
				rel += "/"
			}
			lists[tree.Root] = append(lists[tree.Root], "./"+rel+"\x00"...)
		}
	}
	ignored := map[string]bool{}
	for root, list := range lists {
		names, _ := git.At(root).WithStdin(bytes.NewReader(list)).Fields("check-ignore", "-z", "--stdin")
		for _, name := range names {
			ignored[filepath.Join(root, name)] = true
		}
	}
	return ignored
}

// oneWrite puts a write through the table that file tools use.
func (s *commandJudge) oneWrite(w shell.Write) Verdict {
	if s.harmless(w) {
		return Verdict{}
	}
	if w.Recursive && !w.Missing {
		if v := s.contents(w); v.Decision != Pass {
			return v
		}
		if v := s.removesSettings(w); v.Decision != Pass {
			return v
		}
	}
	target := write{path: w.Named, link: !w.Op.Follows(), dir: w.Folder, result: resultOf(w)}
	locate := s.Home.LocateLink
	if w.Op.Follows() {
		locate = s.Home.Locate
	}
	// The command may have made or removed links, which the disk does not show yet.
	if locate(w.Named).Path != w.Path {
		target.path, target.link = w.Path, true
		if gone := worktree.LocateLink(w.Path).Links; len(gone) > 0 {
			target.path = gone[0]
		}
	}
	v := s.write(target)
	if v.Decision == Pass && !v.Allowed {
		return s.unseenSettings(w)
	}
	if rest, whole := strings.CutPrefix(v.Reason, ". is in "); whole && v.Decision != Pass {
		v.Reason = w.Program + " would write in " + rest
		for i, hint := range v.Hints {
			v.Hints[i] = strings.Replace(hint, "write this instead: ", "use this folder instead: ", 1)
		}
	}
	return v
}
