package claude

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"wtguard/cmd/internal/agent"
)

// maxFolderName is the length past which the client cuts a project folder's
// name and appends a hash.
const maxFolderName = 200

// ConfigDir returns the folder of the user's own Claude Code files.
func ConfigDir() string { return agent.UserFolder("CLAUDE_CONFIG_DIR", ".claude") }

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

// Scratch returns the folders of plans and of the client's temporary files.
func (Agent) Scratch() []string {
	folders := []string{filepath.Join(ConfigDir(), "plans"), "/tmp/claude-" + strconv.Itoa(os.Getuid())}
	if dir := os.Getenv("CLAUDE_CODE_TMPDIR"); dir != "" {
		folders = append(folders, dir)
	}
	return folders
}
