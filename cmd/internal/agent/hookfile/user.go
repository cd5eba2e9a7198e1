package hookfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"wtguard/githooks"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// UserFile is the file of an agent's user-level hooks, which run in every project.
type UserFile struct {
	Format // its first Flags are the ones to write
	Path   string

	// NoticeKey is the field of a reply whose text gets through to the person.
	NoticeKey string
	// Handler makes the handler for an event, given a shell line that runs program.
	Handler func(event, program, line string) Handler
}

// undoRecord is what uninstall cannot see in a user's file. It lies beside that file,
// and only if there is something to say.
type undoRecord struct {
	V       int     `json:"v"`
	Blanks  []Blank `json:"blanks,omitempty"`
	Folders int     `json:"folders,omitempty"` // how many were made for the file
}

// undoFile does not end in .json, as an agent may load all such files in the folder.
func (u UserFile) undoFile() string { return filepath.Join(filepath.Dir(u.Path), "wtguard.undo") }

// Handlers returns the handlers that run program. If it is gone, the one for the first
// event and the gate's say so.
func (u UserFile) Handlers(program string) Handlers {
	return func(event string) Handler {
		notice := ""
		if event == u.Events[0].Name || event == u.Gate {
			notice = compact(map[string]string{u.NoticeKey: "wtguard: " + program + " is gone, so its user-level hooks guard nothing. " +
				"The way out: put it back, or run wtguard uninstall --user with another copy, or delete its hooks in " + u.Path})
		}
		return u.Handler(event, program, userLine(program, u.Flags[0], event, notice))
	}
}

// Installed reports whether the file holds any hook of wtguard's.
func (u UserFile) Installed() bool { return len(u.Find(Read(u.Path))) > 0 }

// Runs reports whether the file has the agent run wtguard on an event.
func (u UserFile) Runs(event string) bool {
	text := Read(u.Path)
	u.Events = []Event{{Name: event}}
	found := u.Find(text)
	return len(found) > 0 && !found[0].Restricted && worktree.Exists(found[0].Program) && u.TurnsOff(text) == "" && u.Check(text) == nil
}

// PlanInstall returns the change that has the file run program. title names the agent.
func (u UserFile) PlanInstall(title, program string) ([]githooks.Change, error) {
	if !filepath.IsAbs(u.Path) {
		return nil, errors.New("cannot find the settings of " + title + ": " + u.Path + " is no absolute path\n  set HOME, and give the agent's own variable for its folder in full")
	}
	text, found, err := ReadOptional(u.Path)
	if err != nil {
		return nil, err
	}
	wired, blanks, err := u.Add(text, u.Handlers(program))
	if err != nil {
		return nil, u.leftAlone(err)
	}
	if wired == text {
		return nil, nil
	}
	record, _ := state.Read[undoRecord](u.undoFile())
	switch {
	case !found:
		record.Blanks = nil
	case len(u.Find(text)) > 0: // an upgrade: the first install saw the original
		record.Blanks = append(record.Blanks, blanks...)
	default:
		record.Blanks = blanks
	}
	for dir := filepath.Dir(u.Path); !worktree.Exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		record.Folders++
	}
	return []githooks.Change{{What: "add the " + title + " hooks to " + u.Path, Apply: func() error {
		if record.V = 1; len(record.Blanks) > 0 || record.Folders > 0 || worktree.Exists(u.undoFile()) {
			if err := state.Write(u.undoFile(), record); err != nil {
				return err
			}
		}
		return replace(u.Path, wired)
	}}}, nil
}

// PlanUninstall returns the changes that undo [UserFile.PlanInstall].
func (u UserFile) PlanUninstall(title string) ([]githooks.Change, error) {
	text, _, err := ReadOptional(u.Path)
	if err != nil {
		return nil, err
	}
	record, _ := state.Read[undoRecord](u.undoFile())
	rest, keep, err := u.Remove(text, record.Blanks)
	if err != nil && strings.Contains(text, "wtguard") {
		return nil, u.leftAlone(err)
	}
	var changes []githooks.Change
	if err == nil && (!keep || rest != text) {
		changes = append(changes, githooks.Change{What: "remove the " + title + " hooks from " + u.Path, Apply: func() error {
			if keep {
				return Rewrite(u.Path, rest)
			}
			return os.Remove(worktree.Resolve(u.Path))
		}})
	}
	if worktree.Exists(u.undoFile()) {
		changes = append(changes, githooks.Change{Apply: func() error {
			state.RemoveLeftovers(u.Path) // of an install that was killed
			return RemoveWithFolders(u.undoFile(), record.Folders)
		}})
	}
	return changes, nil
}

func (u UserFile) leftAlone(err error) error {
	return fmt.Errorf("%s:%w\n  the file was left alone; mend it and run this again", u.Path, err)
}
