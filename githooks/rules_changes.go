package githooks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Changes are read as ids of blobs, from git's plumbing. No patch is parsed, so
// no setting or attribute that shapes one can hide a line.

// findRenames bounds the search; [deletedLines] catches what it misses.
var findRenames = []string{"-M", "-l1000"}

// changeSet is what one commit changes, or would.
type changeSet struct {
	commit  string   // empty unless it exists
	message string   // empty if it is git's own, or is not known
	excuses []string // ids of rules, from its trailers
	unknown gate.Keys
	files   []fileChange
}

// namesItsRule reports whether the set changes nothing but policy, and its message
// names a rule that it changes. "Promote the rule no-wip" is no wip commit.
func (s changeSet) namesItsRule() bool {
	return !slices.ContainsFunc(s.files, func(f fileChange) bool { return !gate.IsPolicyPath(f.path) }) &&
		slices.ContainsFunc(s.files, func(f fileChange) bool {
			return strings.Contains(s.message, f.path) || strings.Contains(s.message, " "+strings.TrimSuffix(path.Base(f.path), ".toml"))
		})
}

// fileChange is one changed file. Links and submodules have no blobs here.
type fileChange struct {
	path    string
	deleted bool
	blob    string
	before  []string // its blob in each parent that has it
}

// parseRaw reads the fields of a diff in --raw -z format. Files are filed under
// the commit whose id came last, or under "".
func parseRaw(fields []string) map[string][]fileChange {
	files, commit := map[string][]fileChange{}, ""
	for i := 0; i < len(fields); i++ {
		meta := strings.Fields(fields[i]) // :mode mode id id status
		if len(meta) != 5 {
			commit = strings.TrimSpace(fields[i])
			continue
		}
		if i++; meta[4][0] == 'R' || meta[4][0] == 'C' {
			i++
		}
		if i >= len(fields) || meta[4] == "U" {
			continue
		}
		file := fileChange{path: fields[i], deleted: meta[4] == "D"}
		if strings.HasPrefix(meta[0], ":100") {
			file.before = []string{meta[2]}
		}
		if strings.HasPrefix(meta[1], "100") {
			file.blob = meta[3]
		}
		files[commit] = append(files[commit], file)
	}
	return files
}

func rawDiff(run git.Runner, command string, args ...string) (map[string][]fileChange, error) {
	fields, err := run.Fields(append([]string{command, "--raw", "-z", "--no-abbrev", "--ignore-submodules"}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("list the changed files: %w", err)
	}
	return parseRaw(fields), nil
}

func emptyTree(run git.Runner) (string, error) {
	return run.WithStdin(strings.NewReader("")).Line("hash-object", "-t", "tree", "--stdin")
}

// stagedFiles returns the files in which the index differs from HEAD and from
// every commit that is being brought in.
func stagedFiles(run git.Runner, tree *worktree.Tree, options ...string) (files []fileChange, err error) {
	head := "HEAD"
	if tree.Unborn() {
		if head, err = emptyTree(run); err != nil {
			return nil, err
		}
	}
	if !slices.Contains(options, "--") {
		options = append(slices.Clone(options), "--") // a file may be named HEAD
	}
	diff, err := rawDiff(run, "diff-index", append([]string{"--cached", head}, options...)...)
	if files = diff[""]; len(files) == 0 {
		return nil, err
	}
	for _, source := range broughtIn(run, tree) {
		diff, err := rawDiff(run, "diff-index", append([]string{"--cached", source}, options...)...)
		if err != nil { // named by a leftover file, and pruned since
			continue
		}
		theirs := map[string]fileChange{}
		for _, file := range diff[""] {
			theirs[file.path] = file
		}
		files = slices.DeleteFunc(files, func(f fileChange) bool { return theirs[f.path].path == "" })
		for i, file := range files {
			files[i].before = slices.Concat(file.before, theirs[file.path].before)
		}
	}
	return files, nil
}

// broughtIn returns the commits whose lines a merge, a squash, a cherry-pick, a
// rebase or a revert has put into the index. A squash that was given up leaves
// its file behind, which excuses no more than the lines of that branch.
func broughtIn(run git.Runner, tree *worktree.Tree) []string {
	c := &Call{Repo: tree.Repo, Tree: tree}
	sources, squashed := c.mergeHeads(), c.squashed()
	if len(squashed) > 1 {
		squashed, _ = run.Lines(append([]string{"merge-base", "--independent"}, squashed...)...)
	}
	if !c.inGitDir("MERGE_MSG") && !tree.Head().Rebasing {
		return append(sources, squashed...)
	}
	revs := []string{"CHERRY_PICK_HEAD", "REVERT_HEAD^"}
	if tree.Head().Rebasing {
		revs = append(revs, "REBASE_HEAD")
	}
	for _, rev := range revs {
		if commit := run.Commit(rev); commit != "" {
			sources = append(sources, commit)
		}
	}
	return append(sources, squashed...)
}

// commits returns the commits that git log selects, newest first, with their
// files. A merge has none.
func commits(run git.Runner, selection ...string) (sets []changeSet, err error) {
	rows, err := run.Fields(slices.Concat(
		[]string{"log", "-z", "--no-show-signature", "--no-notes", "--encoding=UTF-8", "--format=%H %P%n%B"}, selection, []string{"--"})...)
	if err != nil {
		return nil, fmt.Errorf("list the commits: %w", err)
	}
	var ids strings.Builder
	for _, row := range rows {
		header, message, _ := strings.Cut(row, "\n")
		if line := strings.Fields(header); len(line) > 0 {
			set := changeSet{commit: line[0], excuses: gate.CommitExcuses(message)}
			if !writtenByGit(message, len(line) > 2) {
				set.message = strings.TrimSpace(message)
			}
			sets = append(sets, set)
			ids.WriteString(line[0] + "\n")
		}
	}
	files, err := rawDiff(run.WithStdin(strings.NewReader(ids.String())), "diff-tree", append([]string{"--stdin", "-r", "--root"}, findRenames...)...)
	for i := range sets {
		sets[i].files = files[sets[i].commit]
	}
	return sets, err
}
