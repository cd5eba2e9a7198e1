package gate

import (
	"os"
	"slices"

	"wtguard/worktree"
)

// write is a change to one path.
type write struct {
	path string
	link bool // it acts on a symlink itself, not on its target
	dir  bool // it makes a folder

	// result returns the file's content afterwards. It is nil, or reports
	// false, if that cannot be known.
	result func() (content string, known bool)
}

// write is the verdict table: the first case that matches decides.
func (g *Gate) write(w write) Verdict {
	w.path = g.absolute(w.path)
	inner := g.locate(w.path, w.link)
	place, policy := g.Owner(inner)

	if v, decided := g.wiring(w, place, policy); decided {
		return v
	}
	var v Verdict
	switch {
	case policy == nil || place.Tree == nil:
		if policy = g.policyOf(g.Home); policy == nil {
			return pass(place.Path + " is in no repository that has wtguard")
		}
		v = g.outside(place, policy)
	case policy.IsWritable(place.Rel):
		v = pass(place.Rel + " is covered by gate.writable")
	case policy.ProtectsCheckout(place.Tree):
		v = g.inProtected(w, place, inner, policy)
	default:
		v = g.inWorktree(place)
	}
	if v.Decision != Pass && g.keptByAgent(place, policy) {
		return pass(place.Path + " is where the agent keeps its plans or its memory")
	}
	if v.Decision != Pass {
		v = policy.unlessAllowed(place.Path, v)
	}
	if v.Decision < Ask && place.Tree != nil && !w.link && !w.dir {
		if (v.Allowed || policy.Direct == DirectAnyone) && policy.ProtectsCheckout(place.Tree) {
			g.beforeWrite(place)
		}
		g.ledger().NoteWrite(place.Tree, place.Rel)
	}
	return v
}

// locate finds a path or, with link, the symlink that it ends in.
func (g *Gate) locate(path string, link bool) worktree.Place {
	if link {
		return g.Home.LocateLink(path)
	}
	return g.Home.Locate(path)
}

// keptByAgent reports whether a place is one that the agent's own program has it
// write: in the session's checkout, or in a worktree that is set aside for it.
func (g *Gate) keptByAgent(place worktree.Place, policy *Policy) bool {
	return g.AgentFile != nil && place.Tree != nil && g.AgentFile(place, policy.ProtectsCheckout(place.Tree))
}

func (g *Gate) outside(place worktree.Place, home *Policy) Verdict {
	if home.Outside != OutsideDeny || home.ProtectsCheckout(g.Home) {
		return pass(place.Path + " is in no worktree that has wtguard")
	}
	if g.Scratch != nil && slices.ContainsFunc(g.Scratch(), func(dir string) bool {
		return worktree.Within(worktree.Resolve(dir), place.Path)
	}) {
		return pass(place.Path + " is in a folder for plans, memory or temporary files")
	}
	return deny(CauseOutside, place.Path+` is outside your worktree, and gate.outside is "deny"`,
		g.whereYouAre(), "write inside it, or put a temporary file in "+os.TempDir())
}

// inProtected judges a write in a protected checkout. inner differs from place
// for a path in a submodule.
func (g *Gate) inProtected(w write, place, inner worktree.Place, policy *Policy) Verdict {
	tree := place.Tree
	if tree.Unborn() {
		return pass(tree.Head().String() + " has no commit yet")
	}
	if inner.Tree == nil {
		inner = place
	}
	home, nested := tree.Same(g.Home), g.layout().nestOf(place.Rel) != ""
	if !nested && g.opens(tree, policy) {
		return pass(place.Rel + " is in a protected checkout, which gate.direct opens")
	}
	if !nested && (home || linkedFromOutside(place)) {
		rel := inner.Rel
		if w.dir {
			rel += "/"
		}
		if inner.Tree.Ignored(rel) {
			return pass(place.Rel + " is ignored by git")
		}
	}
	if home && inner.Tree.Unmerged(inner.Rel) {
		return pass(place.Rel + " has a conflict to resolve")
	}
	return deny(CauseProtectedCheckout,
		place.Rel+" is in "+describe(tree)+", on protected branch "+tree.Head().Branch(), g.wayForward(place)...)
}

// linkedFromOutside reports whether the path entered its worktree through a
// symlink that lies elsewhere, which is how worktrees share ignored files.
func linkedFromOutside(place worktree.Place) bool {
	return slices.ContainsFunc(place.Links, func(link string) bool {
		return !worktree.LocateLink(link).Owner().Tree.Same(place.Tree) &&
			worktree.Locate(link).Owner().Tree.Same(place.Tree)
	})
}

func (g *Gate) inWorktree(place worktree.Place) Verdict {
	if reason := g.mayWorkIn(place.Tree); reason != "" {
		return pass(place.Rel + " is in " + reason)
	}
	return deny(CauseForeignWorktree,
		place.Rel+" is in another worktree, "+place.Tree.Root+" ("+place.Tree.Head().String()+")", g.wayForward(place)...)
}

// mayWorkIn says why an unprotected worktree is open to the session, as a
// description of that worktree. It returns "" for somebody else's.
func (g *Gate) mayWorkIn(tree *worktree.Tree) string {
	switch {
	case tree.Same(g.Home):
		return "the session's own worktree"
	case g.Home == nil || g.Protected(g.Home):
		return "an unprotected worktree, and the session has none of its own"
	case g.created(tree):
		return "a worktree that the session made"
	case !tree.Repo.Same(g.Home.Repo) && !g.confined():
		return "an unprotected worktree of another repository"
	}
	return ""
}

func (g *Gate) confined() bool {
	home := g.policyOf(g.Home)
	return home != nil && home.Outside == OutsideDeny
}

func (g *Gate) created(tree *worktree.Tree) bool {
	return g.Created != nil && slices.ContainsFunc(g.Created(), func(root string) bool {
		return tree.Same(&worktree.Tree{Root: root})
	})
}
