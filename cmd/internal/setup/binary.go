package setup

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// planBinary returns the path that hooks should run, and the change that puts a
// copy there if this program has no lasting name. repo is nil for hooks that serve
// every clone.
func planBinary(repo *worktree.Repo) (string, []change, error) {
	self, err := os.Executable()
	if err != nil {
		return "", nil, fmt.Errorf("find this program: %w", err)
	}
	// A package manager keeps a link across upgrades, and removes the versioned file behind it.
	typed, _ := filepath.Abs(os.Args[0])
	for _, name := range []string{onPath(), self, typed} {
		if sameFile(name, self) && isLasting(repo, name) {
			return name, nil, nil
		}
	}
	kept, err := keptBinary()
	if err != nil {
		return "", nil, fmt.Errorf("find a folder to keep this program in: %w", err)
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", nil, fmt.Errorf("read this program: %w", err)
	}
	if existing, _ := os.ReadFile(kept); bytes.Equal(existing, program) {
		return kept, nil, nil
	}
	return kept, []change{{
		What: "keep a copy of this build as " + kept + "\n  put that folder on your PATH to run wtguard by name; after an upgrade, run install again",
		Apply: func() error {
			state.RemoveLeftovers(kept)
			return state.WriteFile(kept, program, 0o755)
		},
	}}, nil
}

// isLasting reports whether hooks can count on a path of the program. They are
// recognised by its name, so a renamed one will not do.
func isLasting(repo *worktree.Repo, path string) bool {
	if kept, _ := keptBinary(); path == kept {
		return true
	}
	if isTemporaryBuild(path) || !strings.Contains(strings.ToLower(filepath.Base(path)), "wtguard") {
		return false
	}
	home, _ := os.UserHomeDir()
	home = worktree.Resolve(home)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if path == filepath.Clean(os.TempDir()) || path == "/nix/store" || isPassingName(strings.ToLower(filepath.Base(path))) {
			// A folder that holds the home folder or the clone lasts as long as those do.
			dir := worktree.Resolve(path)
			return worktree.Within(dir, home) || repo != nil && worktree.Within(dir, repo.CommonDir)
		}
	}
	return true
}

// isPassingName recognises a file or folder that gets tidied away, or that the
// next version will not share.
func isPassingName(name string) bool {
	switch name {
	case "downloads", "desktop", ".cache", "caches", "node_modules", "versions":
		return true
	}
	for i := 1; i+1 < len(name); i++ {
		if name[i] == '.' && isDigit(name[i-1]) && isDigit(name[i+1]) {
			return true
		}
	}
	return strings.HasSuffix(name, "-"+runtime.GOOS+"-"+runtime.GOARCH) // an unpacked release
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isTemporaryBuild recognises where `go run` puts a program: go-build*/b001/exe
// in the temp dir, or XX/HASH-d in the build cache, wherever that is.
func isTemporaryBuild(path string) bool {
	dir := filepath.Dir(path)
	if name := filepath.Base(dir); name != "exe" {
		return len(name) > 64 && strings.HasSuffix(name, "-d")
	}
	return strings.HasPrefix(filepath.Base(filepath.Dir(filepath.Dir(dir))), "go-build")
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func checkBinary(repo *worktree.Repo, binary string) []Finding {
	doubt := doubtAbout(repo, binary)
	if doubt == "" {
		return nil
	}
	return []Finding{{Side: SideGit, Advice: true, Problem: "the hooks run " + binary + ", which " + doubt, Fix: []string{runInstall}}}
}

// doubtAbout notices a path that will go away, or an upgrade that has not reached the
// copy which hooks run. Otherwise it returns "".
func doubtAbout(repo *worktree.Repo, binary string) string {
	if kept, _ := keptBinary(); binary == kept {
		self, _ := os.Executable()
		mine, _ := os.ReadFile(self)
		if theirs, err := os.ReadFile(kept); err == nil && !bytes.Equal(mine, theirs) {
			return "is another build than this one"
		}
	} else if worktree.Exists(binary) && !isLasting(repo, binary) {
		return "may not last"
	}
	return ""
}

// keptBinary returns where the copy of the program belongs.
func keptBinary() (string, error) {
	dir, err := dataDir()
	return filepath.Join(dir, "wtguard", "bin", programName()), err
}

func dataDir() (string, error) {
	for _, variable := range []string{"XDG_DATA_HOME", "LOCALAPPDATA"} {
		if dir := os.Getenv(variable); filepath.IsAbs(dir) {
			return dir, nil
		}
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

func programName() string {
	if runtime.GOOS == "windows" {
		return "wtguard.exe"
	}
	return "wtguard"
}
