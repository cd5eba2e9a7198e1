// Package setup installs wtguard in a clone or for a user, takes it out again, and
// checks that it is alive.
//
// Installing is planned in full before anything is written, so a file that
// cannot be edited stops it with nothing changed. Each change can be made again
// if the process is killed, and one that is already in place is not planned.
package setup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/config"
	"wtguard/githooks"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

type change = githooks.Change

// Options say how to install or uninstall.
type Options struct {
	Shared bool // also commit the team's hooks to the policy branch
	DryRun bool

	// Report is told of each change once it is made, or in place of making it.
	Report func(what string)
	// Warn is told what else the user should know.
	Warn func(message string)

	wait time.Duration // for another install to end; zero for the usual time
}

// Install wires wtguard into the clone at place.
func Install(place worktree.Place, options Options) error {
	return carryOut(place.Repo, options, func() ([]change, error) { return planInstall(place, options) })
}

// CoverNewWorktrees gives the agents' hooks to worktrees that load none, in a
// clone where wtguard is installed.
func CoverNewWorktrees(repo *worktree.Repo) error {
	binary := config.ReadInstallation(repo).Binary
	if binary == "" {
		return nil
	}
	return carryOut(repo, Options{Report: func(string) {}}, func() ([]change, error) {
		hooks, commands, err := planAgents(repo, binary)
		return append(hooks, commands...), err
	})
}

// Uninstall removes what [Install] added. Notes, rules and config stay.
func Uninstall(repo *worktree.Repo, options Options) error {
	err := carryOut(repo, options, func() ([]change, error) { return planUninstall(repo) })
	if err == nil && !options.DryRun {
		removeUnusedState(repo)
	}
	return err
}

func carryOut(repo *worktree.Repo, options Options, plan func() ([]change, error)) error {
	changes, err := plan()
	if err != nil || len(changes) == 0 {
		return err
	}
	if !options.DryRun {
		unlock, err := state.LockWithin(repo.State().Path("install"), cmp.Or(options.wait, 20*time.Second))
		if err != nil {
			return err
		}
		defer unlock()
		if changes, err = plan(); err != nil { // another install may have held the lock
			return err
		}
	}
	return apply(changes, options)
}

func apply(changes []change, options Options) error {
	for _, c := range changes {
		if !options.DryRun {
			if err := c.Apply(); err != nil {
				what, _, _ := strings.Cut(cmp.Or(c.What, "keep track of wtguard's files"), "\n")
				return fmt.Errorf("could not %s: %w", what, err)
			}
		}
		if c.What != "" {
			options.Report(c.What)
		}
	}
	return nil
}

func planInstall(place worktree.Place, options Options) ([]change, error) {
	repo := place.Repo
	binary, keepBinary, err := planBinary(repo)
	if err != nil {
		return nil, err
	}
	hooks, commands, err := planAgents(repo, binary)
	if err != nil {
		return nil, err
	}
	gitSide, err := gitPlan(repo, binary).Changes(repo)
	if err != nil {
		return nil, err
	}
	var shared []change
	if options.Shared {
		if shared, err = planShared(repo, options.Warn); err != nil {
			return nil, err
		}
	}
	return withPreInstall(repo, slices.Concat(keepBinary, planRecord(repo, binary), planExclude(repo), hooks, commands, gitSide, shared)), nil
}

// planAgents plans what it can beside an error.
func planAgents(repo *worktree.Repo, binary string) (hooks, commands []change, err error) {
	program := programAt(binary)
	for _, installer := range implementing[agent.CloneInstaller]() {
		changes, failure := installer.PlanInstall(repo, program)
		hooks, err = append(hooks, changes...), errors.Join(err, failure)
		commands = append(commands, installer.PlanCommands(repo, program)...)
	}
	return hooks, commands, err
}

func gitPlan(repo *worktree.Repo, binary string) githooks.Plan {
	return githooks.Plan{Binary: binary, Hooks: gitHooksFor(repo), Standby: wantsStandby()}
}

// gitHooksFor adds post-checkout where each new worktree needs its own settings.
func gitHooksFor(repo *worktree.Repo) []githooks.Name {
	for _, installer := range implementing[agent.CloneInstaller]() {
		if installer.PerWorktree(repo) {
			return githooks.Names
		}
	}
	return githooks.Guards
}

// footprint is that of all agents together.
func footprint(repo *worktree.Repo) (sum agent.Footprint) {
	for _, installer := range implementing[agent.CloneInstaller]() {
		f := installer.Footprint(repo)
		sum.Files, sum.Folders = append(sum.Files, f.Files...), append(sum.Folders, f.Folders...)
		sum.Always, sum.Sometimes = append(sum.Always, f.Always...), append(sum.Sometimes, f.Sometimes...)
	}
	return sum
}

// withPreInstall has changes begin by noting what uninstall will have to restore.
func withPreInstall(repo *worktree.Repo, changes []change) []change {
	if len(changes) == 0 {
		return nil
	}
	return slices.Insert(changes, 0, change{Apply: func() error { return savePreInstall(repo) }})
}

func planRecord(repo *worktree.Repo, binary string) []change {
	record := config.ReadInstallation(repo)
	if record.Binary == binary {
		return nil
	}
	record.Binary = binary
	if tree := repo.Primary(); record.Branch == "" && tree != nil {
		record.Branch = tree.Head().Branch()
	} else if record.Branch == "" {
		record.Branch, _ = repo.Git().Line("symbolic-ref", "--quiet", "--short", "HEAD")
	}
	return []change{{What: "mark the clone as guarded in " + string(repo.State()), Apply: func() error {
		return errors.Join(repo.RememberPrimary(), config.WriteInstallation(repo, record))
	}}}
}

// planUninstall takes the mark away first: a running session would refuse the
// change to its settings while the clone counts as guarded.
func planUninstall(repo *worktree.Repo) ([]change, error) {
	var agentSide []change
	for _, installer := range implementing[agent.CloneInstaller]() {
		changes, err := installer.PlanUninstall(repo)
		if err != nil {
			return nil, err
		}
		agentSide = append(agentSide, changes...)
	}
	gitSide, err := githooks.PlanUninstall(repo)
	if err != nil {
		return nil, err
	}
	var unmark []change
	if config.Installed(repo) {
		unmark = []change{{What: "mark the clone as unguarded", Apply: func() error { return config.RemoveInstallation(repo) }}}
	}
	changes := slices.Concat(unmark, agentSide, gitSide, planUnexclude(repo))
	if len(changes) == 0 && !worktree.Exists(preInstallFile(repo)) { // the last step removes that
		return nil, nil
	}
	return append(changes, change{Apply: func() error { return restorePreInstall(repo) }}), nil
}
