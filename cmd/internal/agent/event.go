package agent

import (
	"cmp"
	"strings"

	"wtguard/notes/correction"
	"wtguard/worktree"
)

// Kind is the moment at which a hook runs.
type Kind uint8

// The kinds.
const (
	Ignored Kind = iota // wtguard has no use for it
	SessionStart
	SubagentStart
	PromptSent
	BeforeTool
	AfterTool
	BatchEnd // every call of a message has run, or has been rejected; the next may be under way
	TurnEnd
	SubagentEnd
	SessionEnd
	SettingsChanged
)

// Start is why a session starts.
type Start uint8

// The reasons.
const (
	Unstated Start = iota
	Fresh
	Resumed // with its earlier context
	Cleared // without it
	Compacted
)

// StartOf reads the field "source" of a payload.
func StartOf(source string) Start {
	switch source {
	case "startup", "new":
		return Fresh
	case "resume":
		return Resumed
	case "clear":
		return Cleared
	case "compact":
		return Compacted
	}
	return Unstated
}

// Hook is a row in an adapter's table of events.
type Hook struct {
	Name   string // the agent's own
	Kind   Kind
	Routes Routes // the parts of a reply that get through
}

// FindHook returns the row of the first name that is not empty. With no name at all it
// is the row for [BeforeTool], and with an unknown one it is [Ignored].
func FindHook(hooks []Hook, names ...string) Hook {
	name := cmp.Or(names...)
	for _, hook := range hooks {
		if strings.EqualFold(hook.Name, name) || name == "" && hook.Kind == BeforeTool {
			return hook
		}
	}
	return Hook{Name: name}
}

// Event is a hook call in wtguard's terms. What an agent does not send is zero.
type Event struct {
	Hook
	Session  string
	Subagent string // which shares its parent's Session
	Process  int    // the client's id
	Dir      string // where the session stands: it may drift, and may be gone

	Start     Start    // SessionStart
	Prompts   []Prompt // PromptSent; for BatchEnd, feedback on rejected calls
	Call      Call     // BeforeTool and AfterTool; for BatchEnd, what holds for any call of it
	Ended     []string // BatchEnd: the ids of its calls that run programs
	File      string   // SettingsChanged
	Continued bool     // TurnEnd and SubagentEnd: a hook asked for this turn

	// Anchor changes when the client moves the session to another worktree.
	Anchor string
	// Locator is nil if the session's worktree is the one around Dir.
	Locator      Locator
	Conversation Conversation
}

// TreeAt returns the worktree that owns a directory, or nil.
type TreeAt func(dir string) *worktree.Tree

// Locator finds worktrees by what only its agent knows. Each may return nil.
type Locator interface {
	// Home guesses the worktree of the session's main agent.
	Home(TreeAt) *worktree.Tree
	// SubagentHome returns the worktree that the event's subagent has to itself.
	SubagentHome(TreeAt) *worktree.Tree
	// ForSubagent reports whether the client made tree for some subagent.
	ForSubagent(tree *worktree.Tree) bool
}

// Home guesses the worktree of the session's main agent, for when none is on record.
func (e *Event) Home(treeAt TreeAt) *worktree.Tree {
	if e.Locator != nil {
		return e.Locator.Home(treeAt)
	}
	if tree := treeAt(e.Dir); tree != nil || len(e.Call.Actions) == 0 {
		return tree
	}
	return treeAt(e.Call.Actions[0].Dir)
}

// SubagentHome returns the worktree that the event's subagent has to itself, or nil.
func (e *Event) SubagentHome(treeAt TreeAt) *worktree.Tree {
	if e.Locator == nil || e.Subagent == "" {
		return nil
	}
	return e.Locator.SubagentHome(treeAt)
}

// ForSubagent reports whether the client is known to have made tree for a subagent.
func (e *Event) ForSubagent(tree *worktree.Tree) bool {
	return e.Locator != nil && e.Locator.ForSubagent(tree)
}

// isTyped reports whether a person wrote any of a prompt.
func isTyped(text string) bool { return !IsEcho(text) && correction.Typed(text) != "" }

// Typed notes a prompt, unless a program wrote all of it.
func (e *Event) Typed(text string) {
	if isTyped(text) {
		e.Prompts = append(e.Prompts, Prompt{Moment: Moment{Session: e.Session}, ID: e.Conversation.Prompt, Text: text})
	}
}
