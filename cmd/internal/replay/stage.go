package replay

import (
	"hash/maphash"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/gate"
	"wtguard/worktree"
)

// disk is what the repository can still tell about the past. All players share it.
type disk struct {
	roots []string
	seed  maphash.Seed
	added func() map[string]time.Time // when the default branch first had each file
}

func newDisk(repo *worktree.Repo, tip string) *disk {
	return &disk{roots: repo.Roots(), seed: maphash.MakeSeed(), added: sync.OnceValue(func() map[string]time.Time {
		added := map[string]time.Time{}
		if tip == "" {
			return added
		}
		fields, _ := repo.Git().Fields("log", "-z", "--first-parent", "--diff-merges=first-parent", "--root", "--no-show-signature",
			"--no-renames", "--diff-filter=A", "--name-only", "--format=/%ct", tip, "--")
		var at time.Time
		for _, field := range fields { // newest first, and no path starts with a slash
			if seconds, err := strconv.ParseInt(strings.TrimPrefix(field, "/"), 10, 64); err == nil && field[0] == '/' {
				at = time.Unix(seconds, 0)
			} else {
				added[strings.TrimPrefix(field, "\n")] = at
			}
		}
		return added
	})}
}

// stage is the place of one past session. Its worktrees may be gone, or have been on
// another machine, so they are known by their names alone.
type stage struct {
	*disk
	roots   []string // the longest first
	foreign []string // folders that it went to, and that are no worktree of this repository
	history gate.History
	call    agent.ToolCall
	scene   gate.Scene
}

// nests returns the folders of a worktree in which others are made.
var nests = sync.OnceValue(func() []string {
	folders := []string{".worktrees/"}
	for _, client := range all.Clients() {
		if folder := client.Profile().Worktrees; folder != "" {
			folders = append(folders, folder+"/")
		}
	}
	return folders
})

func (d *disk) stageFor(start string) *stage {
	s := &stage{disk: d}
	for _, root := range d.roots {
		s.addRoot(root)
	}
	// The name of a worktree in a nest may have slashes, so only its start tells.
	if root, _ := s.locate(start); filepath.IsAbs(start) && (root == "" || !slices.Contains(s.roots, root) && !worktree.Exists(start)) {
		s.addRoot(start)
	}
	s.scene = gate.Scene{
		Locate: s.locate, IsNew: s.isNew,
		Branch:    func(root string) (string, bool) { return s.call.Branch, s.call.Branch != "" && root == s.scene.Root },
		Differing: func(string) ([]string, bool) { return nil, true },
		History:   func() (gate.History, bool) { return s.history, true },
	}
	return s
}

func (s *stage) addRoot(root string) {
	s.roots = append(s.roots, strings.Clone(root))
	slices.SortFunc(s.roots, func(a, b string) int { return len(b) - len(a) })
}

// enter returns the scene of a call. A session that stands outside its worktrees has
// moved to another, unless the disk says otherwise.
func (s *stage) enter(call agent.ToolCall) *gate.Scene {
	s.call = call
	root, _ := s.locate(call.Dir)
	if root == "" && filepath.IsAbs(call.Dir) && !slices.Contains(s.foreign, call.Dir) {
		if worktree.Exists(call.Dir) {
			s.foreign = append(s.foreign, strings.Clone(call.Dir))
		} else {
			root = call.Dir
			s.addRoot(root)
		}
	}
	s.scene.Root = root
	return &s.scene
}

func (s *stage) locate(path string) (root, rel string) {
	for _, known := range s.roots {
		if root, rel = gate.Inside(known, path); root == "" {
			continue
		}
		for _, nest := range nests() {
			if nested, ok := strings.CutPrefix(rel, nest); ok {
				name, _, _ := strings.Cut(nested, "/")
				return gate.Inside(filepath.Join(root, nest, name), path)
			}
		}
		return root, rel
	}
	return "", ""
}

// isNew cannot tell for a file that git has never seen, unless the call wrote all of it.
func (s *stage) isNew(_, path string) (isNew, known bool) {
	if at, ok := s.added()[path]; ok {
		return at.After(s.call.Time), true
	}
	edit := s.call.Action.Edit
	return true, edit != nil && len(edit.Replacements) == 0
}
