package gitsh

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestTheShellIsLookedForInGitsOwnFolder(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	want := []string{filepath.Join(root, "bin", "sh.exe"), filepath.Join(root, "usr", "bin", "sh.exe")}
	if got := bundledShells(root + "/mingw64/libexec/git-core"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := bundledShells(""); got != nil {
		t.Errorf("without an answer from git: got %q", got)
	}
}
