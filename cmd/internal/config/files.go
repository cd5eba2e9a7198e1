package config

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// PolicyFile is one file of the .wtguard folder, or of the user's or the clone's own.
type PolicyFile struct {
	Path     string // from the root of the repository, with slashes; absolute if it is not committed
	Content  []byte
	TooLarge bool // it is over the size limit, and has no Content
	Pending  bool // changed in this clone, and not yet on the default branch
}

// Files returns the files in force, sorted by path. It runs git.
func Files(repo *worktree.Repo, policy *Policy) ([]PolicyFile, error) {
	files, err := FilesAt(repo, policy.Default.Commit)
	if err != nil {
		return nil, err
	}
	pending, err := livePending(repo, policy.Default.Commit)
	return overlay(files, pending), err
}

// FilesAt returns the .wtguard folder of a commit, which may be "" for none.
func FilesAt(repo *worktree.Repo, commit string) ([]PolicyFile, error) {
	blobs, err := blobsAt(repo, commit, Folder+"/")
	if err != nil {
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(blobs))
	ids := make([]string, len(paths))
	for i, path := range paths {
		ids[i] = blobs[path]
	}
	files := make([]PolicyFile, 0, len(paths))
	err = repo.Git().Blobs(ids, maxFileSize, func(blob git.Blob) error {
		if blob.ID == "" {
			return errors.New("git lacks the content of " + paths[len(files)])
		}
		files = append(files, PolicyFile{Path: paths[len(files)], Content: blob.Data, TooLarge: blob.Size > maxFileSize})
		return nil
	})
	return files, err
}

func findFile(files []PolicyFile, path string) (file PolicyFile, found bool) {
	if i := slices.IndexFunc(files, func(f PolicyFile) bool { return f.Path == path }); i >= 0 {
		return files[i], true
	}
	return file, false
}

// readFile reads a policy file from the disk.
func readFile(path string) (PolicyFile, error) {
	file := PolicyFile{Path: path}
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New(path + " is not a regular file")
	case info.Size() > maxFileSize:
		file.TooLarge = true
	default:
		file.Content, err = os.ReadFile(path)
	}
	return file, err
}

// blobsAt returns the blob id of each file at or below the paths in a commit.
func blobsAt(repo *worktree.Repo, commit string, paths ...string) (map[string]string, error) {
	blobs := map[string]string{}
	if commit == "" || len(paths) == 0 {
		return blobs, nil
	}
	entries, err := repo.Git().Fields(append([]string{"--literal-pathspecs", "ls-tree", "-rz", "--full-tree", commit, "--"}, paths...)...)
	for _, entry := range entries {
		meta, path, _ := strings.Cut(entry, "\t")
		if f := strings.Fields(meta); len(f) == 3 && f[1] == "blob" {
			blobs[path] = f[2]
		}
	}
	return blobs, err
}

func overlay(files []PolicyFile, pending []pendingChange) []PolicyFile {
	for _, change := range pending {
		if !strings.HasPrefix(change.Path, Folder+"/") {
			continue
		}
		files = slices.DeleteFunc(files, func(f PolicyFile) bool { return f.Path == change.Path })
		if !change.Delete {
			files = append(files, PolicyFile{Path: change.Path, Content: []byte(change.Content), Pending: true})
		}
	}
	slices.SortFunc(files, func(a, b PolicyFile) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// Proposals returns the paths in tree's .wtguard folder that differ from the
// files in force, and so have no effect yet.
func Proposals(tree *worktree.Tree, inForce []PolicyFile) []string {
	byPath := make(map[string]PolicyFile, len(inForce))
	for _, file := range inForce {
		byPath[file.Path] = file
	}
	var differing []string
	_ = filepath.WalkDir(tree.Path(Folder), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		rel := filepath.ToSlash(strings.TrimPrefix(path, tree.Root+string(filepath.Separator)))
		here, _ := readFile(path)
		if file, ok := byPath[rel]; !ok || worktree.Text(here.Content) != worktree.Text(file.Content) {
			differing = append(differing, rel)
		}
		delete(byPath, rel)
		return nil
	})
	for path, file := range byPath {
		if !file.Pending {
			differing = append(differing, path)
		}
	}
	slices.Sort(differing)
	return differing
}
