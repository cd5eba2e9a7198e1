package hook

import (
	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
)

// guardSettings keeps a running session's hooks when a settings file has been
// changed to turn them off, by a route that the gate could not see.
func guardSettings(c *call) error {
	watcher, ok := c.agent.(agent.SettingsWatcher)
	path := c.event.File
	if !ok || path == "" {
		return nil
	}
	harm, fix := watcher.Disarms(path, c.home, config.Installed(c.home.Repo))
	if harm == "" {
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
	entry, _ := audit.Of(v, c.event.Name, c.event.Session)
	return audit.Record(c.home.Repo.State(), entry)
}
