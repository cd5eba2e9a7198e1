package winpath

import (
	"path/filepath"
	"syscall"
)

// Stored returns the path of something that exists with its last element as the
// disk has it: in its own case, and not as a short name such as RUNNER~1.
func Stored(path string) string {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return path
	}
	var found syscall.Win32finddata
	search, err := syscall.FindFirstFile(name, &found)
	if err != nil {
		return path
	}
	_ = syscall.FindClose(search)
	dir, _ := filepath.Split(path)
	return dir + syscall.UTF16ToString(found.FileName[:])
}
