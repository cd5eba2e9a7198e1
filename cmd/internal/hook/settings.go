package hook

import (
	"encoding/json"
	"slices"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/worktree"
)

// guardSettings keeps a running session's hooks when a settings file has been
// changed to turn them off, by a route that PreToolUse could not see.
func guardSettings(c *call) error {
	path := c.event.File
	if path == "" || !(claude.Settings{}).Is(path) {
		return nil
	}
	text := claude.ReadSettings(path)
	var harm, fix string
	switch {
	case claude.DisablesHooks(text):
		harm, fix = "sets disableAllHooks", "remove that key"
	case config.Installed(c.home.Repo) && worktree.Resolve(path) == worktree.Resolve(claude.LocalSettingsOf(c.home)) &&
		(!json.Valid([]byte(text)) || slices.Contains(claude.MissingEvents(text), claude.PreToolUse)):
		harm, fix = "no longer runs wtguard", "put the hooks back with: wtguard install"
	default:
		return nil
	}
	v := gate.Verdict{
		Decision: gate.Deny, Cause: gate.CauseWiring, Reason: path + " " + harm,
		Hints: []string{fix, "to turn the guard off, a person runs: wtguard uninstall"},
	}
	if c.policy.Gate.Mode == gate.ModeWarn {
		v.Decision = gate.Warn
		c.reply.Notify(v.Message())
	} else {
		c.reply.Deny(v.Message())
	}
	entry, _ := audit.Of(v, string(claude.ConfigChange), c.event.Session)
	return audit.Record(c.home.Repo.State(), entry)
}
