package hook

import (
	"wtguard/cmd/internal/config"
	"wtguard/githooks"
)

// reportLostHooks tells the person that the git side has died since install.
func reportLostHooks(c *call) error {
	if !config.Installed(c.home.Repo) {
		return nil
	}
	if lost := githooks.Lost(c.home); lost != "" {
		c.reply.Notify("wtguard: " + lost + "; to mend that, run: wtguard install")
	}
	return nil
}
