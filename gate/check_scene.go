package gate

import (
	"slices"
	"strings"
	"sync"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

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
