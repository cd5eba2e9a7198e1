package git_test

import (
	"path/filepath"
	"slices"
	"testing"

	"wtguard/worktree/git"
)

func TestTheShellIsLookedForInGitsOwnFolder(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	want := []string{filepath.Join(root, "bin", "sh.exe"), filepath.Join(root, "usr", "bin", "sh.exe")}
	if got := git.BundledShells(root + "/mingw64/libexec/git-core"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := git.BundledShells(""); got != nil {
		t.Errorf("without an answer from git: got %q", got)
	}
}
