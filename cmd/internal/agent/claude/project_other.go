//go:build !unix

package claude

import "io/fs"

func ownedByUser(fs.FileInfo) bool { return false }
