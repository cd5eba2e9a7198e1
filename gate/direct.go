package gate

import "wtguard/worktree"

// opens reports whether gate.direct lets the session work in a protected checkout. To
// a session with a worktree of its own, that is still another worktree.
func (g *Gate) opens(tree *worktree.Tree, policy *Policy) bool {
	return policy.Direct == DirectAnyone && (tree.Same(g.Origin) || g.mayWorkIn(tree) != "")
}

// beforeWrite keeps a change that is already in a file of a protected checkout known as
// a person's. The session's write would else make the whole file its own to discard.
func (g *Gate) beforeWrite(place worktree.Place) {
	if g.Ledger == nil || !worktree.Exists(place.Path) || g.wroteBefore(place.Tree, place.Rel) {
		return
	}
	r := everythingIn(place.Tree)
	r.dir, r.pathspecs = place.Tree.Root, []string{":(literal)" + place.Rel}
	g.newCommandJudge("").noteAsPersons(r, func(owner Owner) bool { return owner == OwnerUnknown })
}

func (g *Gate) wroteBefore(tree *worktree.Tree, rel string) bool {
	return g.ledger().Owner(tree, Uncommitted{Path: rel}) == OwnerSelf
}

// Orientation returns the line for a session that starts where it may not work, or "".
func (g *Gate) Orientation() string {
	policy := g.policyOf(g.Home)
	if policy == nil || !policy.ProtectsCheckout(g.Home) || policy.Direct == DirectAnyone || policy.Mode == ModeWarn || g.Home.Unborn() {
		return ""
	}
	hints, _ := g.makeWorktree(g.Home)
	return "wtguard: this checkout is on protected branch " + g.Home.Head().Branch() + ", where your edits and commits are refused; to change files, " +
		hints[0] + "; " + offerAllowance(g.mayAskToAllow(), "PATH...")
}
