package hook

import (
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// findHome takes the agent's home from its record, and guesses only where there is
// none: the session may be older than the installation, or its state unwritable.
func (c *call) findHome() {
	tree := c.event.SubagentHome(c.treeAt)
	own := tree != nil
	if !own {
		tree = c.event.Home(c.treeAt)
	}
	if tree == nil {
		return
	}
	c.keeper = tree.Repo
	if recorded, isolated := c.recordedHome(); recorded != nil {
		c.moveTo(recorded, isolated)
	} else {
		c.moveTo(tree, own)
	}
}

func (c *call) recordedHome() (tree *worktree.Tree, isolated bool) {
	if c.event.Session == "" {
		return nil, false
	}
	home, ok := c.actor.Home(c.keeper)
	if !ok || c.event.Subagent == "" && home.Anchor != c.event.Anchor {
		return nil, false
	}
	if tree = c.treeAt(home.Root); tree == nil || tree.Root != home.Root { // it has been removed
		return nil, false
	}
	return tree, home.Isolated
}

// moveTo makes tree the agent's home for the rest of this hook.
func (c *call) moveTo(tree *worktree.Tree, isolated bool) {
	c.home, c.settled, c.isolated, c.gate.Origin = tree, tree, isolated, nil
	if c.gate.Protected(tree) {
		// A session on main that has gone into a worktree works there, unless it was
		// merely left standing in a subagent's.
		here := c.treeAt(c.event.Dir)
		if here != nil && here.Root != tree.Root && here.Repo.Same(tree.Repo) && !c.event.ForSubagent(here) && !c.actor.Lent(here) {
			c.home, c.gate.Origin = here, tree
		}
	}
	c.policy = c.policyAt(worktree.Place{Repo: tree.Repo, Tree: c.home})
	c.ledger = c.actor.Ledger(tree, c.event.Call.ID)
	c.gate.Home, c.gate.Ledger = c.home, c.ledger
}

// settle records tree, if it has wtguard, as the agent's home.
func (c *call) settle(tree *worktree.Tree, isolated bool) {
	if tree == nil || c.event.Session == "" || probing() || c.policyAt(worktree.Place{Repo: tree.Repo, Tree: tree}) == nil {
		return
	}
	if tree.Root != c.settled.Root {
		c.actor.Leave(c.settled)
	}
	c.actor.Settle(c.keeper, tree, isolated, c.event.Anchor)
	c.moveTo(tree, isolated)
}

// settleSession trusts the working directory only where it cannot have drifted.
func settleSession(c *call) error {
	tree := c.settled
	if c.event.Start == agent.Fresh || c.event.Start == agent.Resumed {
		if here := c.treeAt(c.event.Dir); here.Same(c.settled) || here != nil && !c.gate.Protected(here) {
			tree = here
		}
	}
	if c.event.Start == agent.Cleared {
		c.actor.EndCleared(tree)
	}
	if c.event.Start != agent.Compacted {
		c.actor.Restart(c.home.Repo)
	}
	c.settle(tree, false)
	return nil
}

// settleSubagent gives a subagent the worktree that was made for it, or else the home
// that its parent has now. The parent may enter that worktree, to finish the work there.
func settleSubagent(c *call) error {
	if c.event.Subagent == "" {
		return nil
	}
	tree, isolated := c.recordedHome() // one that is resumed has a home already
	if tree == nil {
		tree = c.startedIn()
		isolated = tree != nil
	}
	if tree == nil {
		parent := *c
		event := *c.event
		event.Subagent, parent.actor.Agent, parent.event = "", "", &event
		if tree, _ = parent.recordedHome(); tree == nil {
			tree = event.Home(c.treeAt)
		}
	}
	if c.settle(tree, isolated); isolated {
		return c.claim(tree.Root)
	}
	return nil
}

// startedIn returns the worktree that a starting subagent has to itself, or nil. One
// without isolation starts where its parent stands, which may be anybody's.
func (c *call) startedIn() *worktree.Tree {
	here := c.treeAt(c.event.Dir)
	if named := c.event.SubagentHome(c.treeAt); named != nil && !named.Same(here) {
		return named
	}
	if here == nil || !here.Linked() || here.Same(c.settled) && !c.isolated || c.gate.Protected(here) || c.actor.Inhabited(here) ||
		slices.ContainsFunc(c.actor.Calls(c.home.Repo).Folders(), func(dir string) bool { return here.Same(c.treeAt(dir)) }) {
		return nil
	}
	return here
}

// followMove records the home of an agent that has entered or left a worktree.
func followMove(c *call) error {
	if root := c.event.Call.Entered; root != "" {
		root = worktree.Resolve(root)
		c.settle(c.treeAt(root), c.event.Subagent != "")
		return c.claim(root)
	}
	if c.event.Call.Left && c.event.Subagent == "" {
		if home, ok := c.actor.Home(c.keeper); ok {
			if old := c.treeAt(home.Root); old != nil {
				c.actor.Leave(old)
			}
		}
		c.settle(c.event.Home(c.treeAt), false)
	}
	return nil
}
