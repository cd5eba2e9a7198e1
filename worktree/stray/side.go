package stray

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// largeFile is the size past which git is to stream a file, and not hold it in memory.
const largeFile = 16 << 20

// overrides are the settings that would run the user's programs, hide a change, leave
// files behind, or take much memory. Line endings and filters are left alone: they
// decide what a file's content is.
var overrides = [][2]string{
	{"core.hooksPath", os.DevNull},
	{"core.fsmonitor", "false"},
	{"core.ignoreStat", "false"},
	{"core.safecrlf", "false"},
	{"core.fsync", "committed"}, // the backup has to be on disk before the source is cleaned
	{"core.fsyncMethod", "batch"},
	{"core.bigFileThreshold", strconv.Itoa(largeFile)},
	{"core.packedGitWindowSize", "16m"},
	{"core.packedGitLimit", "64m"},
	{"merge.default", "text"},
	{"merge.renames", "true"},
	{"merge.directoryRenames", "false"},
	{"merge.renormalize", "false"},
}

// side is the source or the target of a rescue, as it was first seen.
type side struct {
	Status
	git     git.Runner
	head    string
	scratch string           // in the git dir, so that files are moved into place by a rename
	stamps  map[string]stamp // of the files that were read
}

// openSide needs the rescue lock.
func openSide(tree *worktree.Tree, g git.Runner) (*side, error) {
	for _, setting := range overrides {
		g = g.WithConfig(setting[0], setting[1])
	}
	s := &side{git: g, head: g.Commit("HEAD"), scratch: filepath.Join(tree.GitDir, "wtguard-rescue"), stamps: map[string]stamp{}}
	if s.head == "" {
		return nil, fmt.Errorf("%s has no commit yet", tree.Root)
	}
	var err error
	if s.Status, err = read(tree, g); err != nil {
		return nil, err
	}
	if s.Operation != "" {
		return nil, &BusyError{tree, s.Operation}
	}
	if lock := filepath.Join(tree.GitDir, "index.lock"); worktree.Exists(lock) {
		return nil, fmt.Errorf("git is at work in %s, or was killed there\n  if none is running, remove %s", tree.Root, lock)
	}
	if err := os.RemoveAll(s.scratch); err != nil {
		return nil, err
	}
	return s, os.Mkdir(s.scratch, 0o700)
}

func (s *side) close() { _ = os.RemoveAll(s.scratch) }

// draft returns a runner whose private index holds base with these entries.
func (s *side) draft(base string, entries map[string]entry) (git.Runner, error) {
	index := filepath.Join(s.scratch, "index")
	_ = os.Remove(index)
	g := s.git.WithEnv("GIT_INDEX_FILE="+index).WithConfig("core.splitIndex", "false").WithConfig("core.sparseCheckout", "false")
	if err := g.Run("read-tree", "--no-recurse-submodules", base); err != nil {
		return g, err
	}
	return g, s.setEntries(g, entries)
}

func (s *side) setEntries(g git.Runner, entries map[string]entry) error {
	if len(entries) == 0 {
		return nil
	}
	var lines []string
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		e := entries[path]
		if e == (entry{}) {
			e = entry{"0", strings.Repeat("0", len(s.head))}
		}
		lines = append(lines, e.Mode+" "+e.ID+"\t"+path)
	}
	return feed(g, lines).Run("update-index", "-z", "--index-info")
}

func feed(g git.Runner, fields []string) git.Runner {
	return g.WithStdin(strings.NewReader(strings.Join(fields, "\x00") + "\x00"))
}

// treeWith returns the tree of base with these entries.
func (s *side) treeWith(base string, entries map[string]entry) (string, error) {
	g, err := s.draft(base, entries)
	if err != nil {
		return "", err
	}
	return g.Line("write-tree")
}

// stagedTree returns HEAD's tree with the staged version of these changes.
func (s *side) stagedTree(changes []Change) (string, error) {
	entries := map[string]entry{}
	for _, change := range changes {
		if change.isStaged() {
			entries[change.Path] = change.staged
		}
	}
	return s.treeWith(s.head, entries)
}

// workTree returns HEAD's tree with these paths as git would add them now.
func (s *side) workTree(paths []string) (string, error) {
	entries := map[string]entry{}
	var present, large []string
	for _, path := range paths {
		if _, seen := s.stamps[path]; !seen {
			sum, err := stampIn(s.Tree, path)
			if err != nil {
				return "", err
			}
			s.stamps[path] = sum
		}
		if s.stamps[path] == "" {
			entries[path] = entry{}
			continue
		}
		if s.isLargeAndUntracked(path) {
			large = append(large, path)
			continue
		}
		present = append(present, path)
		if staged := s.find(path).staged; staged != (entry{}) {
			entries[path] = staged // without core.fileMode, the mode comes from here
		}
	}
	raw, err := s.rawEntries(large)
	if err != nil {
		return "", err
	}
	maps.Copy(entries, raw)
	g, err := s.draft(s.head, entries)
	if err == nil && len(present) > 0 {
		err = feed(g, present).Run("update-index", "--add", "--replace", "-z", "--stdin")
	}
	if err != nil {
		return "", err
	}
	return g.Line("write-tree")
}

// isLargeAndUntracked picks out the files that go past git's conversions, for which
// it would read them whole. With no earlier version, there is nothing to merge.
func (s *side) isLargeAndUntracked(path string) bool {
	if change := s.find(path); change.Kind != Added || change.isStaged() {
		return false
	}
	info, err := os.Lstat(s.Tree.Path(path))
	return err == nil && info.Size() > largeFile
}

// rawTree returns work with these paths byte for byte as they are on disk. A
// clean filter may drop content, as those for notebooks do.
func (s *side) rawTree(work string, paths []string) (string, error) {
	entries, err := s.rawEntries(paths)
	if err != nil {
		return "", err
	}
	return s.treeWith(work, entries)
}

// rawEntries stores those of the paths that are regular files, without conversion.
func (s *side) rawEntries(paths []string) (map[string]entry, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	var files, modes []string
	var request strings.Builder
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, path := range paths {
		if info, err := os.Lstat(s.Tree.Path(path)); err == nil && info.Mode().IsRegular() && s.stamps[path] != "" {
			mode := modeFile
			if executable(info) {
				mode = modeExecutable
			}
			files, modes = append(files, path), append(modes, mode)
			request.WriteString(`"` + quote.Replace(path) + "\"\n")
		}
	}
	ids, err := s.git.WithStdin(strings.NewReader(request.String())).Lines("hash-object", "-w", "--no-filters", "--stdin-paths")
	if err != nil {
		return nil, err
	}
	entries := map[string]entry{}
	for i, id := range ids {
		entries[files[i]] = entry{modes[i], id}
	}
	return entries, nil
}

// diff returns the entries of the tree to that differ from those of from.
func (s *side) diff(from, to string) (map[string]entry, error) {
	fields, err := s.git.Fields("diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=all", from, to)
	entries := map[string]entry{}
	for i := 0; i+1 < len(fields); i += 2 {
		if f := strings.Fields(fields[i]); len(f) == 5 { // ":mode mode id id status"
			entries[fields[i+1]] = newEntry(f[1], f[3])
		}
	}
	return entries, err
}

// pending is where the new content of path waits to be moved into place.
func (s *side) pending(path string) string {
	return filepath.Join(s.scratch, "files", filepath.FromSlash(path))
}

// extract writes these paths of a tree to where they are pending.
func (s *side) extract(tree string, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	g, err := s.draft(tree, nil)
	if err != nil {
		return err
	}
	return feed(g, paths).Run("checkout-index", "--force", "--prefix="+filepath.ToSlash(s.pending(""))+"/", "-z", "--stdin")
}

// edits returns the edits that give these paths their pending files, with the
// removals first: a file may take the place of a folder.
func (s *side) edits(entries map[string]entry) []edit {
	var removals, writes []edit
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		if entries[path] == (entry{}) {
			removals = append(removals, edit{path, s.stamps[path], ""})
		} else {
			writes = append(writes, edit{path, s.stamps[path], s.pending(path)})
		}
	}
	return append(removals, writes...)
}

// edited returns those of the paths that are no longer as they were first seen,
// on disk or in the index. After a commit or a switch, that is all of them.
func (s *side) edited(paths []string) ([]string, error) {
	now, err := read(s.Tree, s.git)
	if err != nil || now.Operation != "" || s.git.Commit("HEAD") != s.head {
		return paths, err
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		sum, wasRead := s.stamps[path]
		return now.find(path) == s.find(path) && (!wasRead || edit{path: path, expected: sum}.check(s.Tree) == nil)
	}), nil
}

// refresh spares the next git command from reading the files again.
func (s *side) refresh() { _ = s.git.Run("update-index", "-q", "--ignore-submodules", "--refresh") }
