package git

import "sync/atomic"

var offline atomic.Bool

// StayOffline keeps git off the network for the rest of this process. In a partial
// clone, a command that needs an object that is not here then fails at once.
// [Runner.RunAttached] is exempt: it runs what the user would have run.
func StayOffline() { offline.Store(true) }

// Offline reports whether [StayOffline] has been called.
func Offline() bool { return offline.Load() }

func (r Runner) unlessOffline() Runner {
	if !Offline() {
		return r
	}
	// A git from before May 2024 does start the fetch, which the second variable stops.
	return r.WithEnv("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
}
