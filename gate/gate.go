// Package gate decides: an action, the place where it lands and the policy
// there give a [Verdict]. It prints nothing and writes nothing.
//
// An agent's tool calls come through [Gate.Judge] and git's hooks through
// [Policy.Judge], so both sides refuse the same things in the same words. The
// package knows no agent's wire format: an adapter hands it an [Action] and a
// [Session].
//
// It also owns the [Check] of a rule. Actions, commits and examples are all taken
// apart into values of [Subject], and [Rules.Find] is the one place where a
// check meets one.
package gate

import (
	"cmp"
	"strings"

	"wtguard/internal/winpath"
	"wtguard/worktree"
)

// Gate judges the actions of one session. It serves one hook call and keeps
// what it has read, so it does not notice later changes on disk.
type Gate struct {
	Session

	// Policy returns the policy in force at a place in a repository, or nil if
	// that repository does not have wtguard.
	Policy func(worktree.Place) *Policy
	// Personal returns the policy that holds the user's own rules, or nil. Those alone
	// apply where Policy has none; where it has one, they are among its rules.
	Personal func() *Policy
	// UserPaths returns the files and folders that it comes from. Both may be nil.
	UserPaths func() []string

	lastOwner guarded // spares the rules a second walk to .git
}

// Session is who is acting, and from where. Its functions may be nil; they are
// called only when a verdict depends on them.
type Session struct {
	Home       *worktree.Tree // the worktree that it works in; nil outside any
	Origin     *worktree.Tree // the protected checkout that it came from, if it only stands in Home
	Dir        string         // where relative paths start
	UserHome   string         // what ~ stands for
	Unattended bool           // nobody would answer a question

	WorktreeTool string // the agent's own tool that takes it to a new worktree; may be ""

	Created  func() []string // roots of the worktrees that it made
	Scratch  func() []string // folders that stay writable under outside = "deny"
	Settings Settings
	Layout   Layout // for when Home has no policy to give one
	Ledger   Ledger // may be nil

	// AgentFile reports whether the agent's own program keeps a plan or memory at a
	// place, which is in a protected checkout or else in somebody else's worktree.
	AgentFile func(place worktree.Place, protected bool) bool

	// History and Forgetful are those of its [Scene].
	History   func() (History, bool)
	Forgetful func() bool
	// DefaultCommit returns the tip of a repository's default branch, or "".
	DefaultCommit func(*worktree.Repo) string
}

// Judge returns the verdict on one tool call.
func (g *Gate) Judge(action Action) Verdict { return g.JudgeAll([]Action{action}) }

// JudgeAll returns the strictest verdict on the actions of one call, such as the
// files of a patch. A person who is asked sees every question.
func (g *Gate) JudgeAll(actions []Action) Verdict {
	var v Verdict
	for i, action := range actions {
		if one := g.judge(action); i == 0 || one.Decision == Deny {
			v = one
		} else {
			v.join(one)
		}
		if v.Decision == Deny {
			break
		}
	}
	if v.Decision == Ask && g.Unattended {
		v.Decision = Deny
		v.Hints = append(v.Hints, "nobody can be asked in this session: leave this step to the person"+g.forThePerson(actions[0]))
	}
	if v.Decision != Ask {
		v.Asked = nil
	}
	return v
}

// forThePerson spells out a command that the person can run in place of the agent.
func (g *Gate) forThePerson(action Action) string {
	command := strings.TrimSpace(action.Command)
	if command == "" {
		return ""
	}
	if shorten(command) != command {
		command = "the same command"
	}
	return ", who can run this in " + cmp.Or(action.Dir, g.Dir) + ": " + command
}

func (g *Gate) judge(action Action) (v Verdict) {
	if action.Dir != "" && action.Dir != g.Dir {
		view := *g
		view.Dir, g = action.Dir, &view
	}
	if edit := action.Edit; edit != nil {
		v = g.write(write{path: edit.Path, link: edit.Remove, result: edit.Result})
	}
	rules := g.checkRules(action)
	if action.Command != "" {
		v = g.command(action, rules.effect)
	}
	return rules.mergeInto(v)
}

// Protected reports whether tree is a protected checkout. nil is not.
func (g *Gate) Protected(tree *worktree.Tree) bool {
	policy := g.policyOf(tree)
	return policy != nil && policy.ProtectsCheckout(tree)
}

func (g *Gate) policyOf(tree *worktree.Tree) *Policy {
	if tree == nil {
		return nil
	}
	return g.Policy(worktree.Place{Path: tree.Root, Repo: tree.Repo, Tree: tree, Rel: "."})
}

// Owner returns the place as the outermost repository with wtguard sees it, and
// that repository's policy. The policy is nil if there is none.
func (g *Gate) Owner(place worktree.Place) (worktree.Place, *Policy) {
	owner := place
	var policy *Policy
	for ok := place.Repo != nil; ok; place, ok = place.Around() {
		if p := g.Policy(place); p != nil {
			owner, policy = place, p
			if place.Tree == nil { // a guarded git dir is judged as such, wherever it lies
				break
			}
		}
	}
	if g.Home != nil && owner.Tree != nil && owner.Tree.Root == g.Home.Root {
		owner.Tree = g.Home // its HEAD may have been read already
	}
	g.lastOwner = guarded{Place: owner, policy: policy}
	return owner, policy
}

// absolute does not clean the path: "link/.." is not ".".
func (g *Gate) absolute(path string) string {
	return winpath.Local(path, g.Dir)
}
