//go:build !unix

package stray

import (
	"os"
	"time"
)

// changeTime returns when a file was last modified.
func changeTime(path string) (time.Time, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}
