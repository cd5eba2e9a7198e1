//go:build !unix

package state

import "github.com/rogpeppe/go-internal/robustio"

// ReadFile is os.ReadFile for the files that every hook call reads. It waits for
// one that is just being replaced.
func ReadFile(path string) ([]byte, error) { return robustio.ReadFile(path) }
