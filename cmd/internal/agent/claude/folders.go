package claude

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"unicode/utf16"

	"wtguard/worktree"
)

// maxFolderName is the length past which the client cuts a project folder's
// name and appends a hash.
const maxFolderName = 200

// ConfigDir returns the folder of the user's own Claude Code files.
func ConfigDir() string {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(home, ".claude")
}

// ProjectFolder returns the name that the client gives a directory under
// projects/, before any cut.
func ProjectFolder(dir string) string {
	name := make([]byte, 0, len(dir))
	for _, r := range dir {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			name = append(name, byte(r))
			continue
		}
		name = append(name, "--"[:max(utf16.RuneLen(r), 1)]...) // the client counts UTF-16 units
	}
	return string(name)
}

// IsProjectFolder reports whether folder, a name under projects/, fits dir.
func IsProjectFolder(folder, dir string) bool {
	name := ProjectFolder(dir)
	if len(name) > maxFolderName {
		return strings.HasPrefix(folder, name[:maxFolderName])
	}
	return folder == name
}

// ScratchFolders returns where a session writes outside its worktree as a
// matter of course: plans, its repository's memory, and temporary files.
func ScratchFolders(home *worktree.Tree) []string {
	folders := []string{filepath.Join(ConfigDir(), "plans"), os.TempDir(), "/dev", "/proc", "/tmp/claude-" + strconv.Itoa(os.Getuid())}
	if dir := os.Getenv("CLAUDE_CODE_TMPDIR"); dir != "" {
		folders = append(folders, dir)
	}
	if runtime.GOOS == "darwin" { // where TMPDIR always points elsewhere
		folders = append(folders, "/tmp")
	}
	return append(folders, MemoryFolders(home)...)
}
