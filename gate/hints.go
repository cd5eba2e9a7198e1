package gate

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"wtguard/worktree"
)

// wayForward names the path to write in place of a refused one.
func (g *Gate) wayForward(place worktree.Place) []string {
	if hints := g.repairFirst(place.Tree, place.Path); hints != nil {
		return hints
	}
	var hints []string
	rel := place.Rel
	if nest := g.layout().nestOf(rel); nest != "" {
		name, rest, _ := strings.Cut(rel[len(nest)+1:], "/")
		hints = append(hints, "there is no worktree at "+place.Tree.Path(nest+"/"+name))
		rel = rest
	}
	if g.Home == nil || !g.Home.Repo.Same(place.Repo) || g.Protected(g.Home) {
		steps, root := g.makeWorktree(place.Tree)
		hints = append(append(hints, steps...), "then write this instead: "+filepath.Join(root, filepath.FromSlash(rel)))
		if rel == place.Rel {
			hints = append(hints, g.allowHint(place.Tree, Quote(place.Path)))
		}
		return hints
	}
	hints = append(hints, g.whereYouAre())
	instead := worktree.Locate(g.Home.Path(rel))
	if len(instead.Links) > 0 && !instead.Owner().Tree.Same(g.Home) {
		return append(hints, instead.Links[0]+" is a symlink that leads out of it",
			"replace the link with a copy, then write: "+g.Home.Path(rel))
	}
	return append(hints, "write this instead: "+g.Home.Path(rel))
}

// makeWorktree says how the session gets a worktree of tree's repository, and returns the
// root that git would give it. The agent's own tool comes first: it works in a sandbox too.
func (g *Gate) makeWorktree(tree *worktree.Tree) (hints []string, root string) {
	command, root := NewWorktree(tree)
	byGit := "make a worktree first: " + command
	if g.WorktreeTool == "" || g.Home == nil || !g.Home.Repo.Same(tree.Repo) {
		return []string{byGit}, root
	}
	return []string{"use the " + g.WorktreeTool + " tool, and work where it takes you", "or " + byGit}, root
}

// repairFirst returns the way forward if path, or the session, is in a worktree that
// a move has parted from tree's repository.
func (g *Gate) repairFirst(tree *worktree.Tree, path string) []string {
	for _, start := range []string{path, g.Dir} {
		if root, moved := tree.Repo.Orphan(start); moved {
			return []string{
				root + " was a worktree, but git has lost track of it since the repository was moved",
				"mend that, then work there: git -C " + Quote(tree.Root) + " worktree repair " + Quote(root),
			}
		}
	}
	return nil
}

func (g *Gate) whereYouAre() string {
	return "you are working in " + g.Home.Root + " (" + g.Home.Head().String() + ")"
}

// NewWorktree returns a command that makes a worktree beside tree, under a name
// that is free, and the root that it will have.
func NewWorktree(tree *worktree.Tree) (command, root string) {
	parent := filepath.Dir(tree.Root)
	if primary := tree.Repo.Primary(); primary != nil {
		parent = primary.Path(nestedWorktrees)
	}
	taken := func(name string) bool {
		_, errRoot := os.Lstat(filepath.Join(parent, name))
		_, errRefs := os.Lstat(filepath.Join(tree.Repo.CommonDir, worktree.BranchPrefix, name)) // topic/x rules out topic
		return errRoot == nil || errRefs == nil || tree.Repo.HasRef(worktree.BranchPrefix+name) || tree.Repo.LinkedTree(name) != nil
	}
	name := "topic"
	for n := 2; taken(name); n++ {
		name = "topic-" + strconv.Itoa(n)
	}
	root = filepath.Join(parent, name)
	return "git -C " + Quote(tree.Root) + " worktree add -b " + name + " " + Quote(root), root
}

func describe(tree *worktree.Tree) string {
	if tree.Linked() {
		return "the worktree " + tree.Root
	}
	return "the main checkout"
}

// Quote makes word one word of a POSIX shell command.
func Quote(word string) string {
	if word != "" && !strings.ContainsFunc(word, func(r rune) bool {
		return r < '+' || strings.ContainsRune(";<>?[\\]^`{|}~", r)
	}) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
