package claude

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// ProjectsFolder returns where the client keeps the transcripts of all projects.
func ProjectsFolder() string { return filepath.Join(ConfigDir(), "projects") }

// TranscriptsOf returns the transcripts at the paths or, without any, the clone's own.
func TranscriptsOf(repo *worktree.Repo, paths []string) (transcripts []Transcript, err error) {
	if len(paths) == 0 {
		return Transcripts(repo)
	}
	for _, path := range paths {
		found, failure := TranscriptsAt(path)
		transcripts, err = append(transcripts, found...), errors.Join(err, failure)
	}
	return transcripts, err
}

// Transcripts returns the transcripts of the sessions in a clone's worktrees,
// present and removed, subagents' too; the least recently written first. With
// an error, it returns those that it could reach.
//
// A folder's name does not settle whose it is: shop-api may be a worktree of
// shop, or a folder in it, or another project. So each transcript is asked
// where its session started.
func Transcripts(repo *worktree.Repo) ([]Transcript, error) {
	projects := ProjectsFolder()
	folders, err := os.ReadDir(projects)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	c := clone{repo, worktreeRoots(repo), map[string]*worktree.Repo{}}
	var ours []Transcript
	for _, folder := range folders {
		found, walkErr := TranscriptsAt(filepath.Join(projects, folder.Name()))
		if c.isNamed(folder.Name()) {
			err = errors.Join(err, walkErr)
		}
		ours = append(ours, slices.DeleteFunc(found, func(t Transcript) bool { return !c.owns(folder.Name(), t.start()) })...)
	}
	slices.SortFunc(ours, byAge)
	return ours, err
}

// TranscriptsAt returns the file at path, or the transcripts below it.
func TranscriptsAt(path string) (found []Transcript, err error) {
	root := worktree.Resolve(path)
	_ = filepath.WalkDir(root, func(file string, _ fs.DirEntry, walkErr error) error {
		err = errors.Join(err, walkErr)
		if file == root || filepath.Ext(file) == ".jsonl" {
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				found = append(found, Transcript{file, info.Size(), info.ModTime()})
			}
		}
		return nil
	})
	slices.SortFunc(found, byAge)
	return found, err
}

func byAge(a, b Transcript) int {
	return cmp.Or(a.Modified.Compare(b.Modified), strings.Compare(a.Path, b.Path))
}

// start returns the first moment that has a directory, or the zero Moment.
func (t Transcript) start() (m Moment) {
	file, err := os.Open(t.Path)
	if err != nil {
		return m
	}
	defer file.Close()
	_ = eachLine(file, nil, func(number int, line []byte, damage error) error {
		if damage == nil {
			m = parseRow(line).moment(Moment{})
		}
		if m.Dir != "" || number > 200 {
			return io.EOF
		}
		return nil
	})
	return m
}

// worktreeRoots also returns worktrees that were deleted but not yet pruned.
func worktreeRoots(repo *worktree.Repo) []string {
	roots := repo.Roots()
	rows, _ := repo.Git().Fields("worktree", "list", "--porcelain", "-z")
	for _, row := range rows {
		if root, ok := strings.CutPrefix(row, "worktree "); ok && !slices.Contains(roots, filepath.Clean(root)) {
			roots = append(roots, filepath.Clean(root))
		}
	}
	return roots
}

// clone tells its own sessions from those of other projects.
type clone struct {
	repo   *worktree.Repo
	roots  []string
	owners map[string]*worktree.Repo // by directory
}

// isNamed reports whether a project folder has the name of one of the
// worktrees, or of one that the client made in them.
func (c clone) isNamed(folder string) bool {
	return slices.ContainsFunc(c.roots, func(root string) bool {
		return IsProjectFolder(folder, root) || strings.HasPrefix(folder, ProjectFolder(root+"/.claude/worktrees/"))
	})
}

func (c clone) owns(folder string, start Moment) bool {
	if !filepath.IsAbs(start.Dir) {
		return c.isNamed(folder)
	}
	owner, known := c.owners[start.Dir]
	if !known {
		owner = worktree.Locate(start.Dir).Repo
		c.owners[start.Dir] = owner
	}
	if c.repo.Same(owner) {
		return true
	}
	if _, err := os.Stat(start.Dir); err == nil {
		return false
	}
	if c.isNamed(folder) && !IsProjectFolder(folder, start.Dir) { // moved here with the repository
		return true
	}
	return c.wasWorktree(start)
}

// wasWorktree looks for a trace of a directory that is gone: git still lists
// it, the hooks saw its session, or it was named after the primary checkout and
// was on a branch of this clone that not every project has.
func (c clone) wasWorktree(start Moment) bool {
	if slices.ContainsFunc(c.roots, func(root string) bool { return worktree.Within(root, worktree.Resolve(start.Dir)) }) {
		return true
	}
	if _, err := os.Stat(string(c.repo.State().Session(start.Session))); err == nil && start.Session != "" {
		return true
	}
	switch start.Branch {
	case "", "main", "master", "trunk", "develop", "development", "dev", "staging", "production", "release", "gh-pages":
		return false
	}
	return len(c.roots) > 0 && strings.HasPrefix(worktree.Resolve(start.Dir), c.roots[0]) &&
		(c.repo.HasRef(worktree.BranchPrefix+start.Branch) || c.repo.HasRef("refs/remotes/origin/"+start.Branch))
}
