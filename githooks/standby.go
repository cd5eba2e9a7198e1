package githooks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// Some agents run every command with core.hooksPath set to nothing, through the
// environment, so that no shim runs. Hooks in git's config still do. Standby hooks are
// such entries beside the shims. They act only in that case, and leave all others to
// the shims, which an older git on the same machine runs too.

// standbySections starts the name of each standby hook's section.
const standbySections = "hook.wtguard."

const onlyWithoutShims = `[ -n "$GIT_CONFIG_COUNT" ] && [ -z "$(git config core.hooksPath || echo unset)" ] || exit 0` + "\n"

func standbyCommand(hook Name, binary string) string {
	return onlyWithoutShims + configCommand(hook, binary)
}

// withShims returns variables that undo such a shell's setting, by giving it another name.
// Git could not say where the hooks are under it.
func withShims() (env []string) {
	for _, pair := range os.Environ() {
		name, key, _ := strings.Cut(pair, "=")
		if n, ok := strings.CutPrefix(name, "GIT_CONFIG_KEY_"); ok && strings.EqualFold(key, "core.hooksPath") && os.Getenv("GIT_CONFIG_VALUE_"+n) == "" {
			env = append(env, name+"=wtguard.unset")
		}
	}
	return env
}

// NeedsStandby reports whether the clone has neither its hooks in git's config nor
// current standby hooks. It runs no git.
func NeedsStandby(repo *worktree.Repo, binary string) bool {
	config := readText(filepath.Join(repo.CommonDir, "config"))
	return !strings.Contains(config, `[hook "wtguard-`) && slices.ContainsFunc(Guards, func(hook Name) bool {
		return !strings.Contains(config, configText(hook, standbyCommand(hook, binary)))
	})
}

// planStandby also keeps those current that nobody wants now: the agent may only be off
// this process's PATH.
func planStandby(repo *worktree.Repo, binary string, wanted bool) []Change {
	existing := readConfigHooks(repo, standbySections)
	stale := slices.DeleteFunc(slices.Clone(Guards), func(hook Name) bool {
		return existing[hook] == configHook{event: hook, command: standbyCommand(hook, binary)}
	})
	if len(stale) == 0 || !wanted && len(existing) == 0 || !RunsConfigHooks(repo) {
		return nil
	}
	return []Change{{"add git hooks to " + filepath.Join(repo.CommonDir, "config") + ", for an agent whose shell turns the hooks folder off", func() error {
		for _, hook := range stale {
			if err := writeConfigHook(repo, standbySections, hook, standbyCommand(hook, binary), existing[hook]); err != nil {
				return err
			}
		}
		return nil
	}}}
}
