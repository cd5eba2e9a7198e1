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
// that has lived or written there, named SESSION.PROCESS. What it has carried is in
// a second file, so that a look at the names shows whether there is any.
const (
	visitsFolder  = "visits.v1"
	carriedSuffix = ".carried"
)

// The kinds of entry in such a file.
const (
	arrived kind = "arrived" // the worktree is the agent's home
	left    kind = "left"    // and is no longer
	wrote   kind = "wrote"   // text is a path that a call was about to write
	edited  kind = "edited"  // text is a path that a file tool has written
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

// Edited records that a file tool has written a file.
func (a Actor) Edited(tree *worktree.Tree, rel string) {
	appendEntries(a.visitPath(tree), true, a.now(edited, "", rel))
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

// EndCleared ends the session that /clear has replaced with the actor's. With no process
// to know it by, that is the one that was last active in tree.
func (a Actor) EndCleared(tree *worktree.Tree) {
	var last time.Time
	var cleared Actor
	for _, other := range a.visits(tree).others {
		if info, err := os.Lstat(Actor{Session: other.session}.visitPath(tree)); err == nil && info.ModTime().After(last) {
			last, cleared.Session = info.ModTime(), other.session
		}
	}
	if a.Process == 0 && cleared.Session != "" {
		cleared.End(tree.Repo)
	}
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
	session, number, _ := strings.Cut(strings.TrimSuffix(name, carriedSuffix), ".")
	process, _ = strconv.Atoi(number)
	return session, process
}

// visit is what one session has done in one worktree.
type visit struct {
	session string
	files   []string // a resumed session has had several processes

	agents  map[string]time.Time // those at home there, and since when
	wrote   map[string]time.Time // by path, the last time
	edited  map[string]time.Time // the same, for writes that are known to have happened
	carried map[string]string    // blobs by path
	calls   *Calls               // once read
}

// read fills in the visit from its files, once.
func (v *visit) read() *visit {
	if v.agents != nil {
		return v
	}
	v.agents, v.carried = map[string]time.Time{}, map[string]string{}
	v.wrote, v.edited = map[string]time.Time{}, map[string]time.Time{}
	for _, path := range v.files {
		for e := range readEntries(path) {
			switch _, here := v.agents[e.agent]; {
			case e.kind == arrived && !here:
				v.agents[e.agent] = e.time
			case e.kind == left:
				delete(v.agents, e.agent)
			case e.kind == wrote && e.time.After(v.wrote[e.text]):
				v.wrote[e.text] = e.time
			case e.kind == edited && e.time.After(v.edited[e.text]):
				v.edited[e.text] = e.time
			case e.kind == carried:
				v.carried[e.text] = e.key
			}
		}
	}
	return v
}

// callsIn reads the session's calls, once.
func (v *visit) callsIn(repo *worktree.Repo) *Calls {
	if v.calls == nil {
		v.calls = Actor{Session: v.session}.Calls(repo)
	}
	return v.calls
}

// livedAt reports whether one of the session's agents has been at home since before t.
func (v *visit) livedAt(t time.Time) bool {
	for _, since := range v.read().agents {
		if notBefore(t, since) {
			return true
		}
	}
	return false
}

// visits is the actor's own record in a worktree, and those of the other live sessions.
type visits struct {
	own     *visit
	others  []*visit
	carries bool // own has changes from a protected branch
}

// visits reads no file. What the actor's client did under another id, as before /clear,
// counts as its own.
func (a Actor) visits(tree *worktree.Tree) visits {
	dir, name := visitsOf(tree), a.name(tree.Repo)
	found := visits{own: &visit{session: name}}
	files, _ := os.ReadDir(dir)
	bySession := map[string]*visit{}
	for _, file := range files {
		session, process := parseVisit(file.Name())
		v := bySession[session]
		if session == name || process != 0 && process == a.Process {
			v, found.carries = found.own, found.carries || strings.HasSuffix(file.Name(), carriedSuffix)
		} else if v == nil {
			v = &visit{session: session}
			bySession[session] = v
		}
		if v != found.own && !slices.Contains(found.others, v) && isLive(file, process) {
			found.others = append(found.others, v)
		}
		v.files = append(v.files, filepath.Join(dir, file.Name()))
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
