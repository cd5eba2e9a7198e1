package hook

import (
	"os"
	"runtime"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/worktree"
)

// scratchFolders returns where a session writes outside its worktree as a matter of
// course: temporary files, plans, and its repository's memory.
func (c *call) scratchFolders() []string {
	folders := []string{os.TempDir(), "/dev", "/proc"}
	if runtime.GOOS == "darwin" { // where TMPDIR always points elsewhere
		folders = append(folders, "/tmp")
	}
	if keeper, ok := c.agent.(agent.ScratchKeeper); ok {
		folders = append(folders, keeper.Scratch()...)
	}
	return append(folders, c.memoryFolders()...)
}

// isAgentFile answers for [gate.Session].
func (c *call) isAgentFile(place worktree.Place, protected bool) bool {
	if protected {
		keeper, ok := c.agent.(agent.FileKeeper)
		return ok && place.Tree.Same(c.settled) && keeper.KeepsInProject(place.Tree, place.Rel)
	}
	return slices.ContainsFunc(c.memoryFolders(), func(dir string) bool { return worktree.Within(worktree.Resolve(dir), place.Path) })
}

func (c *call) memoryFolders() []string {
	if keeper, ok := c.agent.(agent.Memory); ok && c.home != nil {
		return keeper.MemoryFolders(c.home)
	}
	return nil
}
