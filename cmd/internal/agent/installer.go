package agent

import (
	"encoding/json"
	"path/filepath"

	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/worktree"
)

// Installer says how wtguard is wired into an agent's own settings, and how it is
// kept there.
type Installer interface {
	Traits() Traits
	// UserHooks returns the file whose hooks run in all of a person's projects.
	UserHooks() hookfile.UserFile
	// Obstacles finds what else keeps those hooks from running, everywhere or in
	// these worktrees.
	Obstacles(trees []*worktree.Tree) []Problem

	// Settings tells the gate which changes to the agent's files would turn it off.
	Settings() gate.Settings
	// Layout is what the gate has to know of those files beyond the [Profile].
	Layout() gate.Layout
}

// Traits are what install and doctor have to know of the agent's program.
type Traits struct {
	Command   string // its name on the PATH
	ShellTool string // its name for the tool that runs a command

	// Unhooked says what holds without the user-level hooks, and Limits what does
	// not hold with them.
	Unhooked string
	Limits   []string

	BorrowsHooks   bool // it also runs those in a project's settings for the default agent
	SkipsHookFiles bool // its shell keeps git from running the hooks folder
}

// CloneInstaller is implemented by an agent that loads a clone's untracked settings
// in all its worktrees. Plain install serves only such agents.
type CloneInstaller interface {
	PlanInstall(*worktree.Repo, Program) ([]githooks.Change, error)
	// PlanCommands adds the agent's slash commands. Each new worktree may need some.
	PlanCommands(*worktree.Repo, Program) []githooks.Change
	PlanUninstall(*worktree.Repo) ([]githooks.Change, error)
	Footprint(*worktree.Repo) Footprint
	// PerWorktree reports whether each new worktree needs settings of its own.
	PerWorktree(*worktree.Repo) bool

	// Inspect returns the hooks that sessions in trees would run, and what is wrong.
	// version asks the client for its version.
	Inspect(repo *worktree.Repo, trees []*worktree.Tree, program Program, version func() string) ([]Probe, []Problem)
	// Drift lists signs that a session in tree is not guarded as install would have
	// it. They are for comparing, not for showing. It runs no program.
	Drift(tree *worktree.Tree, program Program) []string
	// LocalHooksRun reports whether a session that stands in dir has loaded the
	// clone's own hooks. With borrowed, it is a session of another agent.
	LocalHooksRun(dir string, borrowed bool) bool
}

// TeamInstaller is implemented by an agent whose hooks a team can commit.
type TeamInstaller interface {
	// TeamPaths lists the files to commit, the one with the hooks first.
	TeamPaths() []string
	// TeamFile returns what one of them should hold, given what is committed.
	TeamFile(path, committed string) (string, error)
	// TeamHooksRun reports whether tree has the committed hooks.
	TeamHooksRun(tree *worktree.Tree) bool
}

// Program is wtguard itself.
type Program struct {
	Path   string // what hooks run
	OnPath string // what its name runs; may be ""
}

// Footprint is what a [CloneInstaller] writes in a clone.
type Footprint struct {
	Files   []string // they must stay out of git status
	Folders []string // install may have to make them

	// From a worktree's root: the files that any worktree may get, and those that
	// only some clones do.
	Always, Sometimes []string
}

// Problem is a fault in an agent's settings, and how to mend it.
type Problem struct {
	Text string
	Fix  []string

	Advice   bool // the guard works for now all the same
	Announce bool // a starting session passes the advice on, as it does each fault
	Git      bool // it is the git hooks that do not hold
}

// The usual fixes.
const (
	RunInstall = "run: wtguard install"
	MendedSoon = "the next session of an agent mends that; to do it now, " + RunInstall
)

// TurnedOff returns a problem for each of the files that turns the hooks off.
func TurnedOff(format hookfile.Format, files ...string) []Problem {
	var problems []Problem
	for _, file := range files {
		if how := format.TurnsOff(hookfile.Read(file)); how != "" {
			problems = append(problems, Problem{Text: file + " " + how, Fix: []string{"remove that; until then no hook of wtguard's runs"}})
		}
	}
	return problems
}

// Probe is a run of an installed hook that has to be refused.
type Probe struct {
	Event, Dir   string
	Command, Env []string
	Payload      string
}

// NewProbe has the gate's hook asked about a write to the guard's own state, which no
// policy allows.
func NewProbe(traits Traits, hook hookfile.Entry, tree *worktree.Tree) Probe {
	type input struct {
		Command string `json:"command"`
	}
	payload, _ := json.Marshal(struct {
		Event string `json:"hook_event_name"`
		Dir   string `json:"cwd"`
		Tool  string `json:"tool_name"`
		Input input  `json:"tool_input"`
	}{hook.Name, tree.Root, traits.ShellTool, input{"touch " + gate.Quote(filepath.ToSlash(tree.Repo.State().Path("probe")))}})
	return Probe{Event: hook.Name, Dir: tree.Root, Command: hook.Handler.Argv(), Payload: string(payload)}
}
