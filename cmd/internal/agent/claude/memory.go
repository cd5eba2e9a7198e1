package claude

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
	"wtguard/notes/memory"
	"wtguard/worktree"
)

// MemoryFormat names the file of auto memory that the client loads into each session,
// and how much of it.
func (Agent) MemoryFormat() memory.Format {
	return memory.Format{Index: "MEMORY.md", MaxLines: 200, MaxBytes: 25_000, Clean: CleanMemory}
}

// MemoryFolders returns where the client keeps auto memory for a session in
// home. They need not exist.
func (a Agent) MemoryFolders(home *worktree.Tree) []string {
	if dir := chosenMemoryFolder(ProjectOf(home), home.Root); dir != "" {
		return []string{dir}
	}
	return a.DefaultMemoryFolders(home)
}

// DefaultMemoryFolders returns where that is without autoMemoryDirectory.
func (Agent) DefaultMemoryFolders(home *worktree.Tree) (folders []string) {
	project := ProjectOf(home)
	for _, dir := range slices.Compact([]string{project, home.Root}) { // some clients keep one for each worktree
		folders = append(folders, filepath.Join(ConfigDir(), "projects", cutProjectFolder(dir), "memory"))
	}
	return folders
}

// chosenMemoryFolder returns the autoMemoryDirectory in force, or "". The first
// file that has the key decides, and a relative path there means the default.
func chosenMemoryFolder(project, root string) string {
	const key = "autoMemoryDirectory"
	for _, file := range slices.Compact([]string{
		filepath.Join(project, LocalSettings), filepath.Join(root, LocalSettings),
		filepath.Join(root, SharedSettings), filepath.Join(ConfigDir(), "settings.json"),
	}) {
		settings := ReadSettings(file)
		if !strings.Contains(settings, key) {
			continue
		}
		switch dir := gjson.Get(settings, key).Str; {
		case filepath.IsAbs(dir), strings.HasPrefix(dir, "~/") && dir != "~/":
			return filepath.Clean(agent.Absolute(dir, ""))
		case dir != "":
			return ""
		}
	}
	return ""
}

// cutProjectFolder is [ProjectFolder] with the cut, after which comes Java's
// string hash of the whole path.
func cutProjectFolder(dir string) string {
	name := ProjectFolder(dir)
	if len(name) <= maxFolderName {
		return name
	}
	var hash int32
	for _, unit := range utf16.Encode([]rune(dir)) {
		hash = hash*31 + int32(unit)
	}
	return name[:maxFolderName] + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

// CleanMemory undoes what the client does to a note's front matter on each save:
// it adds keys, nests others under "metadata" and quotes values. It also returns
// the session that the note names. Lines end in "\n".
func CleanMemory(note string) (clean, session string) {
	rest, opened := strings.CutPrefix(note, "---\n")
	front, body, closed := strings.Cut(rest, "\n---")
	if !opened || !closed {
		return note, ""
	}
	var kept []string
	for line := range strings.SplitSeq(front, "\n") {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		value = strings.TrimSpace(value)
		if plain, err := strconv.Unquote(value); err == nil && !strings.Contains(plain, "\n") {
			value = plain
		}
		switch key {
		case "originSessionId":
			session = value
		case "modified", "node_type":
		case "metadata":
			if value != "" {
				kept = append(kept, line)
			}
		case "name", "description", "type":
			kept = append(kept, key+": "+value)
		default:
			kept = append(kept, strings.TrimSpace(line))
		}
	}
	return "---\n" + strings.Join(kept, "\n") + "\n---" + body, session
}
