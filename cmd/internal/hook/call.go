package hook

import (
	"cmp"
	"io"
	"os"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// call is one run of a hook. Except in PreToolUse, steps run only if home and
// policy are set.
type call struct {
	event  *claude.Event
	gate   *gate.Gate
	home   *worktree.Tree // nil outside any worktree
	policy *config.Policy // of home; nil if its repository does not have wtguard
	reply  claude.Reply
	stderr io.Writer

	actor    activity.Actor
	settled  *worktree.Tree // home, unless the session is on a protected branch and only stands there
	isolated bool           // it is a subagent, and settled is its own
	keeper   *worktree.Repo // has the record of its home
	ledger   *activity.Ledger

	baseline *statusRun // under way, in SessionStart

	policies map[string]*config.Policy // by common git dir
	trees    map[string]*worktree.Tree // by directory
}

// Gate returns the gate of a session that was started in dir.
func Gate(dir string) *gate.Gate {
	c := &call{event: &claude.Event{Dir: dir}}
	c.open()
	return c.gate
}

// open finds the session's home and its policy, and makes its gate.
func (c *call) open() {
	if c.event.Dir == "" {
		cwd, _ := os.Getwd()
		c.event.Dir = cmp.Or(c.event.ProjectDir, cwd)
	}
	userHome, _ := os.UserHomeDir()
	c.policies, c.trees = map[string]*config.Policy{}, map[string]*worktree.Tree{}
	c.gate = &gate.Gate{
		Session: gate.Session{
			Dir:        c.event.Dir,
			UserHome:   userHome,
			Unattended: c.event.Unattended(),
			Created:    c.createdWorktrees,
			Scratch:    func() []string { return claude.ScratchFolders(c.home) },
			Settings:   claude.Settings{},
			AgentFile:  c.isAgentFile,

			History:       func() (gate.History, bool) { return c.history().read() },
			Forgetful:     func() bool { return !c.history().writable() },
			DefaultCommit: func(repo *worktree.Repo) string { return c.policies[repo.CommonDir].Default.Commit },
		},
		Policy: func(place worktree.Place) *gate.Policy {
			if policy := c.policyAt(place); policy != nil {
				return &policy.Gate
			}
			return nil
		},
	}
	c.actor = activity.Actor{Session: c.event.Session, Agent: c.event.Agent, Process: claude.Process()}
	c.findHome()
}

func (c *call) policyAt(place worktree.Place) *config.Policy {
	policy, known := c.policies[place.Repo.CommonDir]
	if !known {
		policy = config.For(place)
		c.policies[place.Repo.CommonDir] = policy
	}
	return policy
}

// treeAt returns the worktree that owns a directory, or nil.
func (c *call) treeAt(dir string) *worktree.Tree {
	tree, known := c.trees[dir]
	if !known && dir != "" {
		place, _ := c.gate.Owner(worktree.Locate(dir))
		if tree = place.Tree; tree == nil && place.Repo != nil {
			tree = c.mainCheckout(place)
		}
		c.trees[dir] = tree
	}
	return tree
}

// mainCheckout is where a session counts as being when it stands in a git dir, or
// in the folder around a bare one.
func (c *call) mainCheckout(place worktree.Place) *worktree.Tree {
	repo, policy := place.Repo, c.policyAt(place)
	if primary := repo.Primary(); primary != nil || policy == nil {
		return primary
	}
	if trees := policy.Gate.ProtectedCheckouts(repo); len(trees) > 0 {
		return trees[0]
	}
	return nil
}

// session returns the folder of this session's state. It needs a home.
func (c *call) session() state.Dir { return c.home.Repo.State().Session(c.event.Session) }
