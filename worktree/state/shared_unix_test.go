//go:build unix

package state

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestModesFollowSharedRepository(t *testing.T) {
	for line, want := range map[string][2]fs.FileMode{ // of the folder, and of a private file
		"bare = false":                       {0o700, 0o600},
		"sharedRepository = umask":           {0o700, 0o600},
		"sharedrepository = 0":               {0o700, 0o600},
		"sharedrepository = 1":               {0o770, 0o660},
		"[Core] sharedRepository = group":    {0o770, 0o660},
		"sharedRepository":                   {0o770, 0o660},
		`sharedRepository="group" ; ours`:    {0o770, 0o660},
		"sharedRepository = all\r":           {0o775, 0o664},
		"sharedRepository = 0640 # can read": {0o750, 0o640},
	} {
		gitDir := t.TempDir()
		dir := Of(gitDir)
		earlier, later := dir.Path("earlier"), dir.Path("sessions", "later")
		for _, err := range []error{
			os.Mkdir(string(dir), 0o700),
			os.WriteFile(earlier, nil, 0o600),
			os.WriteFile(filepath.Join(gitDir, "config"), []byte("[core]\n\t"+line+"\n"), 0o600),
			Update(later, func(*int) error { return nil }),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		for path, mode := range map[string]fs.FileMode{string(dir): want[0], earlier: want[1], later: want[1]} {
			if info, _ := os.Stat(path); info.Mode().Perm() != mode {
				t.Errorf("%s: %s has mode %v, want %v", line, filepath.Base(path), info.Mode(), mode)
			}
		}
	}
}
