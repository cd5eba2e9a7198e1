//go:build unix

package stray

import (
	"time"

	"golang.org/x/sys/unix"
)

// changeTime returns when a file last changed in any way. Unlike the time of
// modification, it is not carried along by mv, tar or cp -p.
func changeTime(path string) (time.Time, error) {
	var st unix.Stat_t
	err := unix.Lstat(path, &st)
	return time.Unix(st.Ctim.Unix()), err
}
