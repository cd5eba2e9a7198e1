package claude

import (
	"path/filepath"
	"strings"

	"wtguard/worktree"
)

// Home guesses the worktree that the session works in, for when none is on record,
// or returns nil. No field of the payload says so: Dir drifts with cd, and
// ProjectDir stays behind after EnterWorktree. The transcript's folder follows the
// session, but its name is lossy and undocumented, so the others remain as a fallback.
//
// treeAt returns the worktree that owns a directory, or nil.
func (e *Event) Home(treeAt func(dir string) *worktree.Tree) *worktree.Tree {
	if tree := e.AgentWorktree(treeAt); tree != nil {
		return tree
	}
	if tree := e.transcriptWorktree(treeAt); tree != nil {
		return tree
	}
	project := treeAt(e.ProjectDir)
	if project != nil && project.Linked() {
		return project
	}
	if tree := treeAt(e.Dir); tree != nil {
		return tree
	}
	return project
}

// How the client names the worktrees of subagents, and those of a Workflow's.
const (
	agentPrefix    = "agent-"
	workflowPrefix = "wf_"
)

// NamedForSubagent reports whether the client made tree for a subagent, by its name.
func NamedForSubagent(tree *worktree.Tree) bool {
	parent, name := filepath.Split(tree.Root)
	return strings.HasSuffix(filepath.ToSlash(parent), "/.claude/worktrees/") &&
		(strings.HasPrefix(name, agentPrefix) || strings.HasPrefix(name, workflowPrefix))
}

// Transcripts returns the name of the folder that the session's transcript is in.
func (e *Event) Transcripts() string { return filepath.Base(filepath.Dir(e.Transcript)) }

// AgentWorktree returns the worktree of an isolated subagent, or nil.
func (e *Event) AgentWorktree(treeAt func(dir string) *worktree.Tree) *worktree.Tree {
	if e.Agent == "" {
		return nil
	}
	name := agentPrefix + filepath.Base(e.Agent)
	if tree := treeAt(e.Dir); tree != nil && tree.Linked() && strings.HasPrefix(filepath.Base(tree.Root), workflowPrefix) {
		return tree
	}
	for _, dir := range []string{e.Dir, e.ProjectDir} {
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

func (e *Event) transcriptWorktree(treeAt func(dir string) *worktree.Tree) *worktree.Tree {
	if e.Transcript == "" {
		return nil
	}
	folder := e.Transcripts()
	// ProjectDir goes first: if two paths share a name, it has not drifted.
	starts := []string{e.ProjectDir, e.Dir}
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
