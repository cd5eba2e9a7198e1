package gate

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// Scene is where something happens: on this disk now, in a past session, or in
// an example. Its functions are called only when a verdict depends on them. One
// that is nil or reports false leaves the answer unknown, and what is unknown
// never makes a hit.
type Scene struct {
	// Root is the session's own worktree.
	Root string
	// Locate returns the root of the worktree around an absolute path, and the
	// path from there, which for the root is ".". Both are empty outside any.
	Locate func(path string) (root, rel string)
	// Branch returns the branch of a worktree, or "" if it is detached.
	Branch func(root string) (name string, known bool)
	// IsNew reports whether the default branch lacks a file.
	IsNew func(root, path string) (isNew, known bool)
	// Differing returns the files in which a worktree differs from where its branch
	// left the default branch.
	Differing func(root string) (paths []string, known bool)
	// History returns what the session has done so far.
	History func() (History, bool)
	// Forgetful reports whether what the session does next would not reach its
	// History. If it is nil, it would.
	Forgetful func() bool
}

func (sc *Scene) locate(path string) (root, rel string) {
	if sc == nil || sc.Locate == nil || path == "" {
		return "", ""
	}
	return sc.Locate(path)
}

// Below returns path from root, with slashes, or "" if it does not lie below it.
// It looks at the names alone.
func Below(root, path string) string {
	rel, below := strings.CutPrefix(path, root+string(filepath.Separator))
	if !below {
		return ""
	}
	return filepath.ToSlash(rel)
}

// Inside is [Scene.Locate] for one worktree, by the names alone.
func Inside(root, path string) (sameRoot, rel string) {
	if rel = Below(root, path); path == root {
		rel = "."
	} else if rel == "" {
		return "", ""
	}
	return root, rel
}

func within(root, path string) bool { return path == root || Below(root, path) != "" }

// JudgeStop returns a verdict for each rule that the session breaks by ending its
// turn now. A rule is not hit again before the next change, once the caller has
// added its [Held] event to the session's history.
func (g *Gate) JudgeStop() []Verdict {
	c := g.newChecker()
	if c.home == nil {
		return nil
	}
	hits, _ := c.home.Rules.Match(&Subject{At: AtStop, Scene: c.scene(c.home)}, 0)
	return c.home.Verdicts(hits)
}

// Events returns what a call that has ended adds to the session's history, as far as
// the rules of its own repository ask about it.
func (g *Gate) Events(action Action, failed bool) History {
	c := g.newChecker()
	if c.home == nil {
		return nil
	}
	s := g.newCommandJudge(action.Command)
	return c.home.Rules.Events(c.scene(c.home).read(action, shell.Start{Dir: g.Dir, Getenv: s.getenv, Repo: s.describeRepo}), failed)
}

// scene returns the present state of the worktrees that a policy holds for.
func (c *checker) scene(policy *Policy) *Scene {
	if scene := c.scenes[policy]; scene != nil {
		return scene
	}
	d := &disk{checker: c, policy: policy, lists: map[[2]string][]string{}}
	scene := &Scene{Locate: d.locate, Branch: d.branch, IsNew: d.isNew, Differing: d.differing}
	if policy == c.home {
		if c.Home != nil {
			scene.Root = c.Home.Root
		}
		if c.History != nil {
			scene.History = sync.OnceValues(c.History)
		}
		if c.Forgetful != nil {
			scene.Forgetful = sync.OnceValue(c.Forgetful)
		}
	}
	if c.scenes == nil {
		c.scenes = map[*Policy]*Scene{}
	}
	c.scenes[policy] = scene
	return scene
}

// disk answers for a live [Scene].
type disk struct {
	*checker
	policy *Policy
	lists  map[[2]string][]string // from git, by worktree and what was asked
}

func (d *disk) locate(path string) (root, rel string) {
	if d.Home != nil && path == d.Home.Root && d.policy == d.home {
		return path, "."
	}
	at := d.locateFile(path)
	if d.edited == nil && !isFile(path) { // it may be a worktree's root, or a link to a folder
		at = d.locateFolder(path)
	}
	if at.policy != d.policy || at.Tree == nil || at.InGitDir {
		return "", ""
	}
	return at.Tree.Root, at.Rel
}

// tree returns the worktree at root, and the tip of its default branch.
func (d *disk) tree(root string) (tree *worktree.Tree, base string) {
	if root == "" {
		return nil, ""
	}
	if tree = d.locateFolder(root).Tree; tree != nil && d.DefaultCommit != nil {
		base = d.DefaultCommit(tree.Repo)
	}
	return tree, base
}

func (d *disk) branch(root string) (string, bool) {
	tree, _ := d.tree(root)
	if tree == nil {
		return "", false
	}
	return tree.Head().Branch(), true
}

// isNew lists a whole top folder at once, as a command may name thousands of files.
func (d *disk) isNew(root, path string) (isNew, known bool) {
	tree, base := d.tree(root)
	if base == "" {
		return false, false
	}
	top, _, _ := strings.Cut(path, "/")
	names, known := d.list(root, top, func() ([]string, error) {
		return tree.Repo.Git().Fields("--literal-pathspecs", "ls-tree", "-rtz", "--name-only", "--full-tree", base, "--", top)
	})
	_, found := slices.BinarySearch(names, path)
	return !found, known
}

func (d *disk) differing(root string) ([]string, bool) {
	tree, base := d.tree(root)
	if base == "" {
		return nil, false
	}
	return d.list(root, "", func() ([]string, error) {
		changed, err := tree.Git().Fields("diff-index", "-z", "--name-only", "--diff-filter=d", "--merge-base", base, "--")
		if err != nil {
			return nil, err
		}
		untracked, err := tree.Git().Fields("ls-files", "-z", "--others", "--exclude-standard")
		return append(changed, untracked...), err
	})
}

// list returns the sorted names that ask gives, and asks once.
func (d *disk) list(root, what string, ask func() ([]string, error)) (names []string, known bool) {
	key := [2]string{root, what}
	names, asked := d.lists[key]
	if !asked {
		if found, err := ask(); err == nil {
			names = append([]string{}, found...)
			slices.Sort(names)
		}
		d.lists[key] = names
	}
	return names, names != nil
}
