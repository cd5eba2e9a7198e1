package activity

import (
	"path/filepath"
	"strings"
	"time"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// homesFolder, in a session's folder, has a file for each of its agents, and an empty
// one for each worktree that a subagent has had to itself.
const homesFolder = "homes.v1"

// Home is where an agent was last seen to start or to move.
type Home struct {
	Root     string
	Isolated bool // it is a subagent, and the worktree is its own
	// Anchor is something that the client changes when it moves the main agent, whose
	// record is stale once it differs.
	Anchor string
}

func (a Actor) homePath(repo *worktree.Repo) string {
	name := "main"
	if a.Agent != "" {
		name = "agent-" + Actor{Session: a.Agent}.name(repo)
	}
	return a.folder(repo).Path(homesFolder, name)
}

func (a Actor) lentPath(tree *worktree.Tree) string {
	return a.folder(tree.Repo).Path(homesFolder, "worktree-"+filepath.Base(tree.GitDir))
}

// Home returns what is on record in repo for the agent.
func (a Actor) Home(repo *worktree.Repo) (home Home, ok bool) {
	data, _ := state.ReadFile(a.homePath(repo))
	f := strings.Split(string(data), "\x00")
	if len(f) != 4 {
		return Home{}, false
	}
	return Home{Root: f[0], Isolated: f[1] == "isolated", Anchor: f[2]}, true
}

// Settle records in repo that tree is the agent's home.
func (a Actor) Settle(repo *worktree.Repo, tree *worktree.Tree, isolated bool, anchor string) {
	how := "shared"
	if isolated {
		how = "isolated"
		_ = state.WriteCache(a.lentPath(tree), nil)
	}
	// To replace a file can make the disk write it out.
	if known, _ := a.Home(repo); known != (Home{tree.Root, isolated, anchor}) {
		_ = state.WriteCache(a.homePath(repo), []byte(tree.Root+"\x00"+how+"\x00"+anchor+"\x00"))
	}
	appendEntries(a.visitPath(tree), true, a.now(arrived, "", ""))
}

// Lent reports whether a subagent of the session has had tree to itself.
func (a Actor) Lent(tree *worktree.Tree) bool { return worktree.Exists(a.lentPath(tree)) }

// Inhabited reports whether tree is the home of another live session.
func (a Actor) Inhabited(tree *worktree.Tree) bool { return len(a.neighbours(tree)) > 0 }

// Residents returns the live sessions that have an agent whose home is tree.
func Residents(tree *worktree.Tree) []string { return Actor{}.neighbours(tree) }

func (a Actor) neighbours(tree *worktree.Tree) (sessions []string) {
	for _, other := range a.visits(tree).others {
		if other.livedAt(time.Now()) {
			sessions = append(sessions, other.session)
		}
	}
	return sessions
}
