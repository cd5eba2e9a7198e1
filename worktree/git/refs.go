package git

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// lockLife is longer than a git that is alive holds the lock of a ref.
const lockLife = 2 * time.Second

// ClearRef removes what a crash has left in the way of updating a ref that only
// wtguard writes: a stale lock, or the ref itself if it names nothing.
func (r Runner) ClearRef(commonDir, ref string) {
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
	for _, broken := range r.BrokenRefs(commonDir, ref) {
		_ = r.DeleteRef(commonDir, broken)
	}
}

// BrokenRefs returns the refs at or below a name whose file is garbled or whose
// object is gone. One of them is enough to fail every fetch and gc.
func (r Runner) BrokenRefs(commonDir, name string) (broken []string) {
	_ = filepath.WalkDir(filepath.Join(commonDir, filepath.FromSlash(name)), func(path string, _ os.DirEntry, _ error) error {
		if ref, err := filepath.Rel(commonDir, path); err == nil && !strings.HasSuffix(ref, ".lock") && isGarbled(path) {
			broken = append(broken, filepath.ToSlash(ref))
		}
		return nil
	})
	if r.Run("for-each-ref", "--format=%(objecttype)", name) == nil {
		return broken
	}
	rows, _ := r.Lines("for-each-ref", "--format=%(objectname) %(refname)", name)
	for _, row := range rows {
		if id, ref, _ := strings.Cut(row, " "); ExitCode(r.Run("cat-file", "-e", id)) == 1 {
			broken = append(broken, ref)
		}
	}
	return broken
}

// DeleteRef deletes a ref, also one whose file git refuses to read.
func (r Runner) DeleteRef(commonDir, ref string) error {
	if path := filepath.Join(commonDir, filepath.FromSlash(ref)); isGarbled(path) {
		return os.Remove(path)
	}
	return r.Run("update-ref", "--no-deref", "-d", ref)
}

func isGarbled(refFile string) bool {
	data, err := os.ReadFile(refFile)
	id := strings.TrimSpace(string(data))
	isID := (len(id) == 40 || len(id) == 64) && strings.Trim(id, "0123456789abcdefABCDEF") == "" && !IsZero(id)
	return err == nil && !isID && !strings.HasPrefix(id, "ref:")
}
