package githooks

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Tracked checks every tracked file of a worktree, with its uncommitted changes, as
// if one commit added them all.
func (s *Scan) Tracked(tree *worktree.Tree) error {
	empty, err := emptyTree(s.Git)
	if err != nil {
		return err
	}
	diff, err := rawDiff(s.Git, "diff-index", empty, "--")
	if err != nil {
		return err
	}
	set := changeSet{files: diff[""], unknown: gate.KeyMessage}
	for i, file := range set.files {
		if file.blob == "" || !git.IsZero(file.blob) {
			continue
		}
		set.files[i].blob = "" // git has no blob of what is on disk
		if s.Rules.ReadsLines(file.path, 0) {
			if err := s.readFile(tree.Path(file.path), queuedFile{set, file}); err != nil {
				return err
			}
		}
	}
	err = s.judge(0, set)
	slices.SortStableFunc(s.Findings, func(a, b Finding) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	return err
}

// readFile checks the lines of a file on disk.
func (s *Scan) readFile(path string, q queuedFile) error {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	if info.Size() > maxBlob {
		s.TooLarge = append(s.TooLarge, q.path)
		return nil
	}
	data, err := os.ReadFile(path)
	if err == nil && !isBinary(data) {
		s.add(q.set, s.lineHits(q, nil, data, gate.KeyAdded))
	}
	return err
}
