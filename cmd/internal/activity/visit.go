package activity

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/worktree"
)

// visitsFolder has a folder for each worktree, and in that a file for each session
// that has lived or written there, named SESSION.PROCESS.
const visitsFolder = "visits.v1"

// The kinds of entry in such a file.
const (
	arrived kind = "arrived" // the worktree is the agent's home
	left    kind = "left"    // and is no longer
	wrote   kind = "wrote"   // text is a path that a call was about to write
	carried kind = "carried" // text is a path that was changed on a protected branch, and key its blob there
)

// A session is live while its client runs. Process ids are used again, and older
// clients give none, so it must also have been active in the worktree within these.
const (
	idleWithProcess = 24 * time.Hour
	idleWithout     = 2 * time.Hour
	visitLifetime   = 7 * 24 * time.Hour
)

func visitsOf(tree *worktree.Tree) string {
	if tree.Linked() {
		return tree.Repo.State().Path(visitsFolder, filepath.Base(tree.GitDir))
	}
	return tree.Repo.State().Path(visitsFolder, ".primary") // git starts no worktree's name with a dot
}

// name is the session's id as it is safe in a path.
func (a Actor) name(repo *worktree.Repo) string { return filepath.Base(string(a.folder(repo))) }

func (a Actor) visitPath(tree *worktree.Tree) string {
	return filepath.Join(visitsOf(tree), a.name(tree.Repo)+"."+strconv.Itoa(a.Process))
}

// Leave records that tree is no longer the agent's home.
func (a Actor) Leave(tree *worktree.Tree) {
	appendEntries(a.visitPath(tree), false, a.now(left, "", ""))
}

// End records that the session is over, by making its visits look idle.
func (a Actor) End(repo *worktree.Repo) {
	a.Restart(repo)
	eachVisit(repo, func(path string) {
		if session, _ := parseVisit(filepath.Base(path)); session == a.name(repo) {
			_ = os.Chtimes(path, time.Time{}, time.Now().Add(-idleWithProcess))
		}
	})
}

// Prune removes the visits of sessions that have long been idle.
func Prune(repo *worktree.Repo) {
	eachVisit(repo, func(path string) {
		if info, err := os.Lstat(path); err == nil && time.Since(info.ModTime()) > visitLifetime {
			_ = os.Remove(path)
			_ = os.Remove(filepath.Dir(path)) // if it is empty
		}
	})
}

func eachVisit(repo *worktree.Repo, do func(path string)) {
	root := repo.State().Path(visitsFolder)
	trees, _ := os.ReadDir(root)
	for _, tree := range trees {
		files, _ := os.ReadDir(filepath.Join(root, tree.Name()))
		for _, file := range files {
			do(filepath.Join(root, tree.Name(), file.Name()))
		}
	}
}

func parseVisit(name string) (session string, process int) {
	session, number, _ := strings.Cut(name, ".")
	process, _ = strconv.Atoi(number)
	return session, process
}

// visit is what one session has done in one worktree.
type visit struct {
	session string
	agents  []string             // those at home there
	wrote   map[string]time.Time // by path, the last time
	carried map[string]string    // blobs by path
	calls   *Calls               // once read
}

func newVisit(session string) *visit {
	return &visit{session: session, wrote: map[string]time.Time{}, carried: map[string]string{}}
}

func (v *visit) read(path string) {
	for e := range readEntries(path) {
		switch e.kind {
		case arrived:
			v.agents = append(v.agents, e.agent)
		case left:
			v.agents = slices.DeleteFunc(v.agents, func(agent string) bool { return agent == e.agent })
		case wrote:
			if e.time.After(v.wrote[e.text]) {
				v.wrote[e.text] = e.time
			}
		case carried:
			v.carried[e.text] = e.key
		default:
		}
	}
}

// visits is the actor's own record in a worktree, and those of the other live sessions.
type visits struct {
	own    *visit
	others []*visit
}

// visits counts as the actor's own what its client did under another id, as before /clear.
func (a Actor) visits(tree *worktree.Tree) visits {
	dir, name := visitsOf(tree), a.name(tree.Repo)
	found := visits{own: newVisit(name)}
	files, _ := os.ReadDir(dir)
	var live []string
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		switch session, process := parseVisit(file.Name()); {
		case session == name || process != 0 && process == a.Process:
			found.own.read(path)
		case isLive(file, process) && !slices.Contains(live, session):
			live = append(live, session)
		}
	}
	for _, session := range live {
		other := newVisit(session)
		for _, file := range files { // a resumed session has had several processes
			if strings.HasPrefix(file.Name(), session+".") {
				other.read(filepath.Join(dir, file.Name()))
			}
		}
		found.others = append(found.others, other)
	}
	return found
}

func isLive(file os.DirEntry, process int) bool {
	idle := idleWithout
	if process > 0 {
		if idle = idleWithProcess; !running(process) {
			return false
		}
	}
	info, err := file.Info()
	return err == nil && time.Since(info.ModTime()) < idle
}
