package config

import (
	"errors"
	"io/fs"
	"os"

	"github.com/tidwall/gjson"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

const installationFile = "install.json"

// Installation is the record whose presence says that a clone has wtguard.
type Installation struct {
	V      int    `json:"v"`
	Branch string `json:"branch,omitempty"` // checked out at the first install
	Binary string `json:"binary"`           // what the hooks run
}

// Installed reports whether wtguard is installed in the clone.
func Installed(repo *worktree.Repo) bool { return worktree.Exists(repo.State().Path(installationFile)) }

// ReadInstallation returns the record, which is empty if missing. Of one that was
// cut short it returns the branch, if that is whole.
func ReadInstallation(repo *worktree.Repo) Installation {
	path := repo.State().Path(installationFile)
	record, err := state.Read[Installation](path)
	if errors.Is(err, state.ErrDamaged) {
		data, _ := state.ReadFile(path)
		record.Branch = gjson.GetBytes(data, "branch").Str
	}
	return record
}

// WriteInstallation marks the clone as having wtguard.
func WriteInstallation(repo *worktree.Repo, record Installation) error {
	record.V = 1
	if ReadInstallation(repo) == record {
		return nil
	}
	return state.Write(repo.State().Path(installationFile), record)
}

// RemoveInstallation takes the mark away.
func RemoveInstallation(repo *worktree.Repo) error {
	if err := os.Remove(repo.State().Path(installationFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
