// Package gitsh finds the shell that git uses.
package gitsh

import (
	"os"
	"path/filepath"
	"runtime"

	"wtguard/worktree/git"
)

// Path returns the sh that git runs its hooks with. On Windows that is the one which
// comes with git, and which is seldom on the PATH.
func Path() string {
	programs := []string{"/bin/sh"}
	if runtime.GOOS == "windows" {
		execPath, _ := git.At("").Line("--exec-path")
		programs = bundledShells(execPath)
	}
	for _, program := range programs {
		if _, err := os.Stat(program); err == nil {
			return program
		}
	}
	return "sh"
}

// bundledShells returns where Git for Windows may have its sh, given its folder
// ROOT/mingw64/libexec/git-core. The first sets up the PATH; MinGit has only the second.
func bundledShells(execPath string) []string {
	root := filepath.Join(execPath, "..", "..", "..")
	if !filepath.IsAbs(root) {
		return nil
	}
	return []string{filepath.Join(root, "bin", "sh.exe"), filepath.Join(root, "usr", "bin", "sh.exe")}
}
