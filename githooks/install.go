package githooks

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// Change is one step of an installation or a removal, not yet made.
type Change struct {
	What  string // starts with a verb, such as "write"; empty for mere bookkeeping
	Apply func() error
}

// Plan says which git hooks a clone should have.
type Plan struct {
	Binary string // what they run
	Hooks  []Name

	// Standby asks for hooks that also run in a shell which has set core.hooksPath to
	// nothing, if git has a way.
	Standby bool
	// Mend is for when nobody has asked. It keeps shims that no tool has touched, since
	// an older git on the same machine may depend on them.
	Mend bool
}

// PlanInstall is [Plan.Changes] with no options.
func PlanInstall(repo *worktree.Repo, binary string, hooks []Name) ([]Change, error) {
	return Plan{Binary: binary, Hooks: hooks}.Changes(repo)
}

// Changes returns the changes that make git run the hooks, in every worktree where
// that can be done without writing to a tracked or shared folder.
//
// Shims in the git dir work with every git, so they are the default. Where
// anything else has a claim on the hooks, or will have once it is used as Git LFS
// does, config is better if git has it: no other tool rewrites it.
func (p Plan) Changes(repo *worktree.Repo) ([]Change, error) {
	binary, hooks := p.Binary, p.Hooks
	folders, err := foldersOf(repo, repo.Trees())
	if err != nil {
		return nil, err
	}
	configured := readConfigHooks(repo, configSections)
	contested := !p.Mend && (usesLFS(repo) || hasLFSFilter(repo)) || len(configured) > 0 || slices.ContainsFunc(folders, func(f folder) bool {
		return f.kind != inGitDir || slices.ContainsFunc(f.slots(hooks), slot.hasForeign)
	})
	var changes []Change
	inConfig := contested && RunsConfigHooks(repo)
	for _, f := range folders {
		if !f.writable() {
			continue
		}
		if !inConfig {
			changes = append(changes, planShims(f, binary, hooks)...)
		}
		changes = append(changes, planLFS(repo, f, binary)...)
	}
	if inConfig {
		return slices.Concat(changes, planConfig(repo, configured, binary, hooks), planClear(repo, folders), planUnconfigure(repo, standbySections)), nil
	}
	return slices.Concat(changes, planUnconfigure(repo, configSections), planStandby(repo, binary, p.Standby)), nil
}

// PlanUninstall returns the changes that take out all that install put in.
func PlanUninstall(repo *worktree.Repo) ([]Change, error) {
	folders, err := foldersOf(repo, repo.Trees())
	if err != nil {
		return nil, err
	}
	return slices.Concat(planClear(repo, folders), planUnconfigure(repo, configSections), planUnconfigure(repo, standbySections)), nil
}

func planShims(f folder, binary string, hooks []Name) []Change {
	stale := slices.DeleteFunc(f.slots(hooks), func(s slot) bool { return s.settled(binary) })
	if len(stale) == 0 {
		return nil
	}
	what := "write the git hooks in " + f.path
	var foreign []string
	for _, s := range stale {
		if s.hasForeign() {
			foreign = append(foreign, string(s.hook))
		}
	}
	if len(foreign) > 0 {
		what += "\n  the existing " + strings.Join(foreign, ", ") + " will go on running, from " + f.path + keptSuffix
	}
	return []Change{{what, func() error {
		if entries, _ := os.ReadDir(f.path); f.kind == ignored && len(entries) == 0 {
			if err := state.WriteFile(filepath.Join(f.path, ".gitignore"), []byte("*"), 0o644); err != nil {
				return err
			}
		}
		for _, s := range stale {
			if err := s.place(binary); err != nil {
				return err
			}
		}
		return nil
	}}}
}

// planClear covers git's own folder too, which core.hooksPath may have taken out
// of use since the shims were written.
func planClear(repo *worktree.Repo, folders []folder) []Change {
	if own := ownFolder(repo); !slices.ContainsFunc(folders, func(f folder) bool { return f.path == own }) {
		folders = append(folders, classify(repo, own))
	}
	var changes []Change
	for _, f := range folders {
		if !f.writable() || !slices.ContainsFunc(f.slots(Names), slot.used) && !keptIsSpent(f.path) {
			continue
		}
		changes = append(changes, Change{"remove wtguard's git hooks from " + f.path, func() error {
			var err error
			for _, s := range f.slots(Names) {
				err = errors.Join(err, s.clear())
			}
			err = errors.Join(err, dissolveKept(f.path))
			if f.kind == ignored {
				removeIfBare(f.path)
			}
			return err
		}})
	}
	return changes
}

func staleInConfig(configured map[Name]configHook, binary string, hooks []Name) []Name {
	return slices.DeleteFunc(slices.Clone(hooks), func(hook Name) bool {
		return configured[hook] == configHook{event: hook, command: configCommand(hook, binary)}
	})
}

func planConfig(repo *worktree.Repo, configured map[Name]configHook, binary string, hooks []Name) []Change {
	stale := staleInConfig(configured, binary, hooks)
	if len(stale) == 0 {
		return nil
	}
	return []Change{{"add the git hooks to " + filepath.Join(repo.CommonDir, "config") + ", beside the existing ones", func() error {
		for _, hook := range stale {
			if err := writeConfigHook(repo, configSections, hook, configCommand(hook, binary), configured[hook]); err != nil {
				return err
			}
		}
		return nil
	}}}
}

func planUnconfigure(repo *worktree.Repo, sections string) []Change {
	configured := readConfigHooks(repo, sections)
	if len(configured) == 0 {
		return nil
	}
	return []Change{{"remove wtguard's git hooks from " + filepath.Join(repo.CommonDir, "config"), func() error {
		return removeConfigHooks(repo, sections, configured)
	}}}
}
