package hook

import "wtguard/cmd/internal/setup"

// reportLostHooks puts back what has been lost since install, and tells the person
// of that and of what cannot be put back.
func reportLostHooks(c *call) error {
	return setup.Mend(c.home, func(message string) { c.reply.Notify("wtguard: " + message) })
}
