package state

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// lockWait is shorter than the time that Claude Code gives a hook, so that
// a stuck holder is reported by name and not as a time-out.
const lockWait = 20 * time.Second

// ErrBusy means that another process holds a lock.
var ErrBusy = errors.New("held by another wtguard process")

// Lock waits for the lock that guards path and returns the function that
// releases it. The system releases the lock of a process that dies, so a
// leftover lock file is never stale.
func Lock(path string) (unlock func(), err error) { return LockWithin(path, lockWait) }

// LockWithin is [Lock] with a chosen wait, after which it fails with [ErrBusy].
func LockWithin(path string, wait time.Duration) (unlock func(), err error) {
	if _, err := os.Lstat(path + ".lock"); err != nil {
		f, err := OpenFile(path+".lock", os.O_RDONLY, 0o666)
		if err != nil {
			return nil, fmt.Errorf("lock %s: %w", path, err)
		}
		_ = f.Close()
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		ctx, cancel := context.WithTimeout(context.Background(), wait)
		defer cancel()
		_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = ErrBusy
	}
	if err != nil {
		return nil, fmt.Errorf("lock %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
