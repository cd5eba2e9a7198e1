package hook

import (
	"cmp"
	"io"
	"os"
	"sync"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// call is one run of a hook. Except in [call.personalWorkflow], steps run only if home
// and policy are set.
type call struct {
	agent  agent.Agent
	event  *agent.Event
	gate   *gate.Gate
	home   *worktree.Tree // nil outside any worktree
	policy *config.Policy // of home; nil if its repository does not have wtguard
	reply  agent.Reply
	stderr io.Writer

	actor    activity.Actor
	settled  *worktree.Tree // home, unless the session is on a protected branch and only stands there
	isolated bool           // it is a subagent, and settled is its own
	keeper   *worktree.Repo // has the record of its home
	ledger   *activity.Ledger

	baseline *statusRun // under way, in SessionStart

	personal func() *gate.Policy       // of the user's own rules; nil without any
	policies map[string]*config.Policy // by common git dir
	trees    map[string]*worktree.Tree // by directory
	defaults map[string]string         // the default branch's commit where there is no policy, by common git dir
}

// Gate returns the gate of a session that was started in dir.
func Gate(dir string) *gate.Gate {
	c := &call{agent: all.Default(), event: &agent.Event{Dir: dir}}
	c.event.Routes = agent.CanAsk
	c.open()
	return c.gate
}

// open finds the session's home and its policy, and makes its gate.
func (c *call) open() {
	if c.event.Dir == "" {
		c.event.Dir, _ = os.Getwd()
	}
	userHome, _ := os.UserHomeDir()
	c.policies, c.trees, c.defaults = map[string]*config.Policy{}, map[string]*worktree.Tree{}, map[string]string{}
	c.personal = sync.OnceValue(personalPolicy)
	c.gate = &gate.Gate{
		Session: gate.Session{
			Dir:        c.event.Dir,
			UserHome:   userHome,
			Unattended: !c.event.Routes.Has(agent.CanAsk),
			Created:    c.createdWorktrees,
			Scratch:    c.scratchFolders,
			Settings:   all.Settings(),
			Layout:     all.Layout(),
			AgentFile:  c.isAgentFile,

			WorktreeTool: c.agent.Profile().WorktreeTool,

			History:       func() (gate.History, bool) { return c.history().read() },
			Forgetful:     func() bool { return !c.history().writable() },
			DefaultCommit: c.defaultCommit,
		},
		Policy: func(place worktree.Place) *gate.Policy {
			if policy := c.policyAt(place); policy != nil {
				policy.Gate.Layout = c.gate.Layout
				return &policy.Gate
			}
			return nil
		},
		Personal:  c.personal,
		UserPaths: sync.OnceValue(config.UserPaths),
	}
	c.actor = activity.Actor{Session: c.event.Session, Agent: c.event.Subagent, Process: c.event.Process}
	c.findHome()
}

func (c *call) policyAt(place worktree.Place) *config.Policy {
	policy, known := c.policies[place.Repo.CommonDir]
	if !known {
		if policy = config.For(place); policy != nil {
			if policy.Gate.Session = c.event.Session; c.event.Session == "" { // explain, perhaps in an agent's shell
				policy.Gate.Session = all.Shell().Session
			}
		}
		c.policies[place.Repo.CommonDir] = policy
	}
	return policy
}

func (c *call) defaultCommit(repo *worktree.Repo) string {
	if policy := c.policies[repo.CommonDir]; policy != nil {
		return policy.Default.Commit
	}
	if c.defaults[repo.CommonDir] == "" {
		c.defaults[repo.CommonDir] = config.DefaultCommit(repo)
	}
	return c.defaults[repo.CommonDir]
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

// action returns what the event's call does. For a patch of several files, or one that
// removes a file, it has only the tool's name, and several is set.
func (c *call) action() (action gate.Action, several bool) {
	actions := c.event.Call.Actions
	if len(actions) == 1 && (actions[0].Edit == nil || !actions[0].Edit.Remove) {
		return actions[0], false
	}
	return gate.Action{Tool: c.event.Call.Tool()}, len(actions) > 0
}

// dirOf returns where an action starts.
func (c *call) dirOf(action gate.Action) string { return cmp.Or(action.Dir, c.event.Dir) }

// session returns the folder of this session's state.
func (c *call) session() state.Dir { return c.state().Session(c.event.Session) }
