// Package probe is how doctor asks a hook whether it is reached.
package probe

// With Variable set, a git hook prints Answer and fails, which shows that it was
// reached and keeps chained hooks from running. The gate keeps no record of such a call.
const (
	Variable = "WTGUARD_PROBE"
	Answer   = "wtguard: the hook is alive"
)
