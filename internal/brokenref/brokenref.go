// Package brokenref finds and removes the refs that a crash or a prune has left unusable.
package brokenref

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"wtguard/worktree/git"
)

// lockLife is longer than a git that is alive holds the lock of a ref.
const lockLife = 2 * time.Second

// Clear removes what a crash has left in the way of updating a ref that only
// wtguard writes: a stale lock, or the ref itself if it names nothing.
func Clear(run git.Runner, commonDir, ref string) {
	lock := filepath.Join(commonDir, filepath.FromSlash(ref)) + ".lock"
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		info, err := os.Stat(lock)
		if err != nil {
			break
		}
		if time.Since(info.ModTime()) > lockLife || time.Since(began) > lockLife {
			_ = os.Remove(lock) // or the update names it
			break
		}
	}
	for _, broken := range Find(run, commonDir, ref) {
		_ = Delete(run, commonDir, broken)
	}
}

// Find returns the refs at or below a name whose file is garbled or whose
// object is gone. One of them is enough to fail every fetch and gc.
func Find(run git.Runner, commonDir, name string) (broken []string) {
	_ = filepath.WalkDir(filepath.Join(commonDir, filepath.FromSlash(name)), func(path string, _ os.DirEntry, _ error) error {
		if ref, err := filepath.Rel(commonDir, path); err == nil && !strings.HasSuffix(ref, ".lock") && isGarbled(path) {
			broken = append(broken, filepath.ToSlash(ref))
		}
		return nil
	})
	if run.Run("for-each-ref", "--format=%(objecttype)", name) == nil {
		return broken
	}
	rows, _ := run.Lines("for-each-ref", "--format=%(objectname) %(refname)", name)
	for _, row := range rows {
		if id, ref, _ := strings.Cut(row, " "); git.ExitCode(run.Run("cat-file", "-e", id)) == 1 {
			broken = append(broken, ref)
		}
	}
	return broken
}

// Delete deletes a ref, also one whose file git refuses to read.
func Delete(run git.Runner, commonDir, ref string) error {
	if path := filepath.Join(commonDir, filepath.FromSlash(ref)); isGarbled(path) {
		return os.Remove(path)
	}
	return run.Run("update-ref", "--no-deref", "-d", ref)
}

func isGarbled(refFile string) bool {
	data, err := os.ReadFile(refFile)
	id := strings.TrimSpace(string(data))
	isID := (len(id) == 40 || len(id) == 64) && strings.Trim(id, "0123456789abcdefABCDEF") == "" && !git.IsZero(id)
	return err == nil && !isID && !strings.HasPrefix(id, "ref:")
}
