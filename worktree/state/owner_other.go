//go:build !unix

package state

import "io/fs"

func isOwn(fs.FileInfo) bool { return true }
