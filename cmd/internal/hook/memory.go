package hook

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/gate/shell"
	"wtguard/notes/memory"
	"wtguard/worktree"
)

// memoryPolicyFile replaces the policy that is shown with a review.
const memoryPolicyFile = config.Folder + "/memory-policy.md"

// MemoryWatch returns the memory of a session in home.
func MemoryWatch(home *worktree.Tree, policy *config.Policy) *memory.Watch {
	keeper := all.Default()
	w := &memory.Watch{State: home.Repo.State(), Format: keeper.MemoryFormat()}
	near, configDir := home.Root, keeper.ConfigDir()+string(os.PathSeparator)
	folders := keeper.MemoryFolders(home)
	for _, dir := range folders {
		near = worktree.ResolveNear(near, dir)
		root := memory.Root{Dir: near, Loaded: true}
		if !strings.HasPrefix(root.Dir, configDir) {
			if place := worktree.Locate(root.Dir); place.Tree != nil && place.Repo.Same(home.Repo) {
				root.Tree = place.Tree
				// The gate sends a save that is aimed there to the session's own copy.
				if own := worktree.Resolve(home.Path(place.Rel)); own != root.Dir && policy.Gate.ProtectsCheckout(place.Tree) {
					w.Roots = append(w.Roots, memory.Root{Dir: own, Tree: home, Loaded: true})
				}
			}
		}
		w.Roots = append(w.Roots, root)
	}
	w.Roots = append(w.Roots, memory.TreeRoots(home, policy.Memory.Paths)...)
	for _, dir := range keeper.DefaultMemoryFolders(home) {
		if !slices.Contains(folders, dir) {
			w.Roots = append(w.Roots, memory.Root{Dir: worktree.Resolve(dir), MovedTo: folders[0]})
		}
	}
	return w
}

func (c *call) memory() memory.Session {
	return memory.Session{
		Author: memory.Author{Session: c.event.Session, Agent: c.event.Subagent},
		State:  c.home.Repo.State(),
		Watch:  sync.OnceValue(func() *memory.Watch { return MemoryWatch(c.home, c.policy) }),
	}
}

func baselineMemory(c *call) error {
	if !c.policy.Memory.Enabled {
		return nil
	}
	return memoryError(c.memory().Start())
}

// beforeMemorySave never has anything to say: a failure here costs precision,
// and whatever caused it is reported after the save.
func beforeMemorySave(c *call) {
	if !c.policy.Memory.Enabled {
		return
	}
	session := c.memory()
	action, several := c.action()
	if action.Command != "" || several || c.event.Call.Opaque {
		_ = session.Begin()
	}
	if c.suggestsMemory(action) {
		if call := c.memoryCall(action); session.Saves(call) {
			_ = session.Before(call)
		}
	}
}

func reviewMemory(c *call) error {
	if !c.policy.Memory.Enabled {
		return nil
	}
	session := c.memory()
	action, _ := c.action()
	call := sync.OnceValue(func() memory.Call { return c.memoryCall(action) })
	saves := c.suggestsMemory(action) && session.Saves(call())
	if !saves && (action.Edit != nil && session.Known() || session.Unchanged()) {
		return nil
	}
	review, err := session.After(call())
	if review == nil {
		if !saves {
			return nil // or state that cannot be written would be named after every call
		}
		return memoryError(err)
	}
	settled, _ := session.Owe(review, c.event.Conversation) // unrecorded, it goes without a reminder
	policy := ""
	if review.NeedsPolicy() {
		policy = c.memoryPolicy()
	}
	// As context, since a client shows the person any other route as an error.
	c.reply.Tell(review.Text(policy, settled, term.Clean))
	return nil
}

func remindOfMemory(c *call) error {
	if !c.policy.Memory.Enabled {
		return nil
	}
	if reminder := c.memory().Remind(c.event.Conversation, c.event.Continued); reminder != "" {
		c.reply.Continue(term.Clean(reminder))
	}
	return nil
}

func memoryError(err error) error {
	if err != nil {
		return fmt.Errorf("memory is not being reviewed: %w", err)
	}
	return nil
}

// suggestsMemory spares most calls the search for the memory folders and a
// second parse. A command that it passes over is still reviewed if the files
// turn out to have changed.
func (c *call) suggestsMemory(action gate.Action) bool {
	text := action.Command
	if action.Edit != nil {
		text = action.Edit.Path
	}
	return text != "" && (len(c.policy.Memory.Paths) > 0 || strings.Contains(text, ".md") ||
		strings.Contains(text, "memory") || strings.HasSuffix(c.dirOf(action), "memory"))
}

func (c *call) memoryCall(action gate.Action) (call memory.Call) {
	switch {
	case action.Edit != nil:
		call = memory.EditCall(action.Edit, c.event.Call.Before)
		call.Failed = c.event.Call.Failed
	case action.Command != "":
		call = memory.ShellCall(action.Command, shell.Start{Dir: c.dirOf(action), Dialect: action.Dialect, Getenv: os.Getenv})
	default:
		_, several := c.action()
		call.Unseen = several || c.event.Call.Opaque
	}
	call.ID = c.event.Call.ID
	return call
}

// memoryPolicy returns the repository's own policy, or "". It runs git.
func (c *call) memoryPolicy() string {
	files, _ := config.Files(c.home.Repo, c.policy)
	for _, file := range files {
		if file.Path == memoryPolicyFile && bytes.IndexByte(file.Content, 0) < 0 { // an oversized file comes as zeros
			return strings.ToValidUTF8(string(file.Content), "")
		}
	}
	return ""
}
