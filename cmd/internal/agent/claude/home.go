package claude

import (
	"path/filepath"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// worktreesFolder is where the client makes worktrees, from the root.
const worktreesFolder = ".claude/worktrees"

// locator is what a payload and the hook's environment say of where a session is.
type locator struct {
	dir, project, transcript, subagent string
}

// Home has no field of the payload to go by: cwd drifts with cd, and CLAUDE_PROJECT_DIR
// stays behind after EnterWorktree. The transcript's folder follows the session, but
// its name is lossy and undocumented, so the others remain as a fallback.
func (l *locator) Home(treeAt agent.TreeAt) *worktree.Tree {
	if tree := l.transcriptWorktree(treeAt); tree != nil {
		return tree
	}
	project := treeAt(l.project)
	if project != nil && project.Linked() {
		return project
	}
	if tree := treeAt(l.dir); tree != nil {
		return tree
	}
	return project
}

// How the client names the worktrees of subagents, and those of a Workflow's.
const (
	agentPrefix    = "agent-"
	workflowPrefix = "wf_"
)

// ForSubagent reports whether the client made tree for a subagent, by its name.
func (*locator) ForSubagent(tree *worktree.Tree) bool {
	parent, name := filepath.Split(tree.Root)
	return strings.HasSuffix(filepath.ToSlash(parent), "/"+worktreesFolder+"/") &&
		(strings.HasPrefix(name, agentPrefix) || strings.HasPrefix(name, workflowPrefix))
}

// folder returns the name of the folder that the session's transcript is in.
func (l *locator) folder() string { return filepath.Base(filepath.Dir(l.transcript)) }

// SubagentHome returns the worktree of an isolated subagent, or nil.
func (l *locator) SubagentHome(treeAt agent.TreeAt) *worktree.Tree {
	name := agentPrefix + filepath.Base(l.subagent)
	if tree := treeAt(l.dir); tree != nil && tree.Linked() && strings.HasPrefix(filepath.Base(tree.Root), workflowPrefix) {
		return tree
	}
	for _, dir := range []string{l.dir, l.project} {
		tree := treeAt(dir)
		if tree != nil && filepath.Base(tree.Root) != name {
			tree = tree.Repo.LinkedTree(name)
		}
		if tree != nil {
			return tree
		}
	}
	return nil
}

func (l *locator) transcriptWorktree(treeAt agent.TreeAt) *worktree.Tree {
	if l.transcript == "" {
		return nil
	}
	folder := l.folder()
	// The project goes first: if two paths share a name, it has not drifted.
	starts := []string{l.project, l.dir}
	for _, start := range starts {
		for dir, below := start, ""; dir != below; dir, below = filepath.Dir(dir), dir {
			if IsProjectFolder(folder, dir) {
				return treeAt(dir)
			}
		}
	}
	var searched *worktree.Repo
	for _, start := range starts {
		near := treeAt(start)
		if near == nil || near.Repo.Same(searched) {
			continue
		}
		if IsProjectFolder(folder, near.Root) { // start was reached through a symlink
			return near
		}
		searched = near.Repo
		if tree := near.Repo.FindTree(func(root string) bool { return IsProjectFolder(folder, root) }); tree != nil {
			return tree
		}
	}
	return nil
}
