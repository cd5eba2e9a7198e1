package config

import (
	"os"
	"path/filepath"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// UserFolder returns the folder of the user's own config and rules, or "" if they
// have no home.
func UserFolder() string { return xdgFolder("XDG_CONFIG_HOME", ".config") }

// UserFile returns the path of the user's own config file, or "".
func UserFile() string { return inUserFolder(localFile) }

func inUserFolder(elem ...string) string {
	if folder := UserFolder(); folder != "" {
		return filepath.Join(folder, filepath.Join(elem...))
	}
	return ""
}

// UserState returns the folder for what belongs to no repository with wtguard.
// Without a home, it is one that cannot be written.
func UserState() state.Dir {
	if folder := xdgFolder("XDG_STATE_HOME", ".local/state"); folder != "" {
		return state.Dir(folder)
	}
	return state.Dir(os.DevNull)
}

// StateAt returns the folder for the state of what happens at a place.
func StateAt(place worktree.Place) state.Dir {
	if For(place) == nil {
		return UserState()
	}
	return place.Repo.State()
}

// xdgFolder follows the XDG base directories on every system, as git does. They
// count a relative path as unset.
func xdgFolder(variable, belowHome string) string {
	base := os.Getenv(variable)
	if !filepath.IsAbs(base) {
		home, _ := os.UserHomeDir()
		if !filepath.IsAbs(home) {
			return ""
		}
		base = filepath.Join(home, belowHome)
	}
	return filepath.Join(base, state.Name)
}
