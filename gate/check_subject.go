package gate

import (
	"wtguard/gate/shell"
)

// Subject is one thing that a check can match: a tool call, a command, a change
// to a file, a commit message, several of these at once, or the end of a turn.
type Subject struct {
	Tool    string
	Input   func(field string) (value string, ok bool)
	Command string
	Path    string // from a worktree's root, with slashes
	Change  *Change
	Message string

	At Moment
	// Op is empty for a write, where the Scene tells whether the file is new.
	Op Op
	// Origin says who is asking. Most rules concern only an agent's calls.
	Origin Origin
	// Unknown holds the keys whose values are not wholly known yet.
	Unknown Keys
	// Excuses holds the ids of the rules that a commit's trailers excuse.
	Excuses []string
	// Scene answers what a check asks beyond the subject itself. It may be nil.
	Scene *Scene

	aliases   []string    // of Tool
	file, dir string      // absolute; empty if it writes none, or if that is unknown
	spellings []string    // the command as it was typed, and those that wrap it
	line      *line       // the call that it is a part of
	deeds     int         // how many of the line's came before it
	switches  int         // the same for changes of branch
	after     *shell.Span // the commands that it depends on
}

// Origin is where a subject comes from.
type Origin uint8

// The origins.
const (
	FromAgent  Origin = iota
	FromCommit        // git holds it, or is about to
	FromRange         // it stands for a range of commits, whose files are the Scene's History
)

// Keys returns the keys that the subject has a value for.
func (s *Subject) Keys() Keys {
	return KeyTool.when(s.Tool != "") | KeyInput.when(s.Input != nil) | KeyCommand.when(s.Command != "") |
		KeyPaths.when(s.Path != "") | KeyMessage.when(s.Message != "") | KeyAt.when(s.At != "") |
		KeyAdded.when(s.Change != nil && !IsPolicyPath(s.Path)) // a rule quotes what it forbids
}

// toolNames returns the names that a rule may use for the subject's tool.
func (s *Subject) toolNames() []string {
	names := append([]string{s.Tool}, s.aliases...)
	if s.Tool == "Agent" {
		return append(names, "Task") // its earlier name
	}
	return names
}

// Elsewhere reports whether the subject is a command that is known to run outside
// the worktrees of its scene, and to write nothing in them.
func (s *Subject) Elsewhere() bool {
	root, _ := s.Scene.locate(s.dir)
	return s.dir != "" && root == "" && s.Path == ""
}

// root returns the worktree that the subject is in, or else the session's own.
func (s *Subject) root() string {
	if s.Scene == nil {
		return ""
	}
	for _, path := range []string{s.file, s.dir} {
		if root, _ := s.Scene.locate(path); root != "" {
			return root
		}
	}
	return s.Scene.Root
}

// branch returns the branch there, as the earlier commands of the line leave it.
func (s *Subject) branch() (name string, known bool) {
	root := s.root()
	for i := s.switches - 1; i >= 0; i-- {
		to := s.line.switches[i]
		there, _ := s.Scene.locate(to.dir)
		if to.added && (within(to.dir, s.file) || within(to.dir, s.dir)) || !to.added && (there == root || to.dir == "") {
			return to.branch, to.known && to.dir != ""
		}
	}
	if s.Scene == nil || s.Scene.Branch == nil {
		return "", false
	}
	return s.Scene.Branch(root)
}

func (s *Subject) isNew() (isNew, known bool) {
	if s.Op == OpCreate || s.Op == OpModify {
		return s.Op == OpCreate, true
	}
	if s.Scene == nil || s.Scene.IsNew == nil {
		return false, false
	}
	return s.Scene.IsNew(s.root(), s.Path)
}
