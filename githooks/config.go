package githooks

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// A recent git runs hooks that are named in its config, before those in the
// hooks folder and wherever that is. Git 2.39 ignores them without a word.

// configSections starts the name of each such hook's section.
const configSections = "hook.wtguard-"

// configCommand ends in a call, to which git appends the hook's arguments.
func configCommand(hook Name, binary string) string {
	return "guard() {\n" + guardScript(hook, binary, false) + "}; guard"
}

// configText returns a hook's entries as git writes them to the file.
func configText(hook Name, command string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)
	return "\tcommand = \"" + escape.Replace(command) + "\"\n\tevent = " + string(hook) + "\n"
}

// disabledHooks returns the key, in any config file, that turns each hook off.
func disabledHooks(repo *worktree.Repo) map[Name]string {
	keys := map[Name]string{}
	entries, _ := repo.Git().Fields("config", "--null", "--type=bool", "--get-regexp", `^hook\..*\.enabled$`)
	values := map[string]string{} // the last one counts
	for _, entry := range entries {
		key, value, _ := strings.Cut(entry, "\n")
		values[key] = value
	}
	for _, hook := range Names {
		for _, key := range []string{"hook." + string(hook) + ".enabled", configSections + string(hook) + ".enabled"} {
			if values[key] == "false" {
				keys[hook] = key
			}
		}
	}
	return keys
}

// RunsConfigHooks reports whether git is recent enough to run hooks from its config.
func RunsConfigHooks(repo *worktree.Repo) bool {
	listed, _ := repo.Git().WithConfig("hook.wtguard-probe.event", string(PreCommit)).
		WithConfig("hook.wtguard-probe.command", "true").Lines("hook", "list", string(PreCommit))
	return slices.Contains(listed, "wtguard-probe")
}

// configHook is one of wtguard's sections in the clone's config.
type configHook struct {
	event    Name
	command  string
	disabled bool
}

func readConfigHooks(repo *worktree.Repo, sections string) map[Name]configHook {
	hooks := map[Name]configHook{}
	entries, _ := repo.Git().Fields("config", "--local", "--null", "--get-regexp", "^"+strings.ReplaceAll(sections, ".", `\.`))
	for _, entry := range entries {
		key, value, _ := strings.Cut(strings.TrimPrefix(entry, sections), "\n")
		name, field, _ := strings.Cut(key, ".")
		hook := hooks[Name(name)]
		switch field {
		case "event":
			hook.event = Name(value)
		case "command":
			hook.command = value
		case "enabled":
			hook.disabled = value != "true"
		}
		hooks[Name(name)] = hook
	}
	return hooks
}

// writeConfigHook sets the command first: git refuses to work with an event that
// has none. A hook that runs goes on running throughout.
func writeConfigHook(repo *worktree.Repo, sections string, hook Name, command string, existing configHook) error {
	section := sections + string(hook)
	if existing.disabled {
		if err := editConfig(repo, "--remove-section", section); err != nil {
			return err
		}
	}
	if err := editConfig(repo, "--replace-all", section+".command", command); err != nil {
		return err
	}
	return editConfig(repo, "--replace-all", section+".event", string(hook))
}

func removeConfigHooks(repo *worktree.Repo, sections string, hooks map[Name]configHook) error {
	for hook := range hooks {
		if err := editConfig(repo, "--remove-section", sections+string(hook)); err != nil {
			return err
		}
	}
	return nil
}

func editConfig(repo *worktree.Repo, args ...string) error {
	err := repo.Git().Run(append([]string{"config", "--local"}, args...)...)
	if lock := filepath.Join(repo.CommonDir, "config.lock"); err != nil && worktree.Exists(lock) {
		return fmt.Errorf("git is changing its config, or was killed at that\n  if none is running, remove %s", lock)
	}
	return err
}
