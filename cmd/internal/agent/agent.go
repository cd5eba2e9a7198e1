// Package agent is what the rest of wtguard knows of coding agents: one event, one
// reply, one kind of transcript. Each agent has an adapter in a folder below, which
// only translates, and package all lists them.
package agent

import (
	"io"
	"os"
	"slices"

	"wtguard/notes/memory"
	"wtguard/worktree"
)

// Client is a coding agent's program, as far as wtguard can recognise it.
type Client interface {
	Profile() Profile

	// Sent reports whether a payload is of its making. Some clients run the hooks
	// that are written in another's settings.
	Sent(Payload) bool
}

// Agent is a client whose hook protocol wtguard speaks.
type Agent interface {
	Client
	Installer

	// ConfigDir returns the folder of the user's own files for it.
	ConfigDir() string

	// Decode translates a payload, which may be damaged or empty. name is the event
	// that the hook's command line gives, or "". If nothing says which event this is,
	// it is the one before a tool call, so that what cannot be read is refused.
	Decode(name string, p Payload) *Event

	// Encode writes a reply that fits the event's routes, and returns the status to exit with.
	Encode(e *Event, reply Text, stdout, stderr io.Writer) int
}

// Profile is the constant facts about a client.
type Profile struct {
	ID, Title      string   // "codex", "Codex"
	ShellVars      []string // any of these marks its shell
	SessionVar     string   // holds the session's id there; may be ""
	Worktrees      string   // where it makes worktrees, from the root; may be ""
	WorktreeTool   string   // the tool that takes a session to a new one; may be ""
	WorktreeAdvice string   // what its model must know to work in one nested in the checkout; may be ""
	Directives     string   // the folder of instruction files that it loads, from the root; may be ""
	Instructions   string   // the user's own instruction file, in its config folder
	ContextLimit   int      // characters of a reply that reach the model whole
	ReviewCommand  string   // what a person types in it to review rules; may be ""
	Asks           bool     // wtguard can put a call of its to the person
	WarnsAfter     bool     // its model can be told of a call only once that has run
	Shell          ShellChoice
}

// Shell is who runs this process. The zero Shell is a person's.
type Shell struct {
	Client  Client
	Session string // "" if the client does not say
}

// ShellOf returns the client's shell if this process runs under it.
func ShellOf(client Client) (shell Shell, ok bool) {
	profile := client.Profile()
	if !slices.ContainsFunc(profile.ShellVars, func(name string) bool { return os.Getenv(name) != "" }) {
		return Shell{}, false
	}
	return Shell{client, os.Getenv(profile.SessionVar)}, true
}

// IsAgent reports whether the shell is an agent's.
func (s Shell) IsAgent() bool { return s.Client != nil }

// Profile returns that of the shell's client. A person's is the zero Profile.
func (s Shell) Profile() Profile {
	if s.Client == nil {
		return Profile{}
	}
	return s.Client.Profile()
}

// Memory is implemented by an agent that keeps memory in files.
type Memory interface {
	Agent
	// MemoryFolders returns those of a session in home. They need not exist.
	MemoryFolders(home *worktree.Tree) []string
	// DefaultMemoryFolders returns what they are unless a setting has moved them.
	DefaultMemoryFolders(home *worktree.Tree) []string
	MemoryFormat() memory.Format
}

// ScratchKeeper is implemented by an agent that has folders for its plans or temporary files.
type ScratchKeeper interface {
	Scratch() []string
}

// FileKeeper is implemented by an agent whose program has it keep such files in a project.
type FileKeeper interface {
	// KeepsInProject reports whether rel, in the checkout that a session works in, is one.
	KeepsInProject(tree *worktree.Tree, rel string) bool
}

// SettingsWatcher is implemented by an agent that has the event [SettingsChanged].
type SettingsWatcher interface {
	// Disarms says how the file, as it is now, would turn the guard off for a session in
	// home, and how to mend that. installed says that home's clone has had install.
	Disarms(path string, home *worktree.Tree, installed bool) (harm, fix string)
}

// Interruptible is implemented by an agent that runs no hook when a person interrupts a call.
type Interruptible interface {
	// Answered reports whether a transcript has the result of a call.
	Answered(transcript, call string) bool
}
