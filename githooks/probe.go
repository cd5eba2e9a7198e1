package githooks

// With ProbeVariable set, a git hook prints ProbeAnswer and fails, which shows
// that it was reached and keeps chained hooks from running. The gate keeps no
// record of such a call.
const (
	ProbeVariable = "WTGUARD_PROBE"
	ProbeAnswer   = "wtguard: the hook is alive"
)
