//go:build !windows

package winpath

// Stored returns path. Only on Windows does it look up how the last element is stored.
func Stored(path string) string { return path }
