//go:build unix

package activity

import (
	"errors"
	"syscall"
)

func running(process int) bool { return !errors.Is(syscall.Kill(process, 0), syscall.ESRCH) }
