package claude

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"wtguard/worktree"
)

// The file of auto memory that the client loads into each session, and how
// much of it.
const (
	MemoryIndex      = "MEMORY.md"
	MemoryIndexLines = 200
	MemoryIndexBytes = 25_000
)

// MemoryFolders returns where the client keeps auto memory for a session in
// home. They need not exist.
func MemoryFolders(home *worktree.Tree) []string {
	project := ProjectOf(home)
	if dir := chosenMemoryFolder(project, home.Root); dir != "" {
		return []string{dir}
	}
	var folders []string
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
			return filepath.Clean(absolute(dir, ""))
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

// OriginalFile returns what a file held before a file tool's call, or "".
func (e *Event) OriginalFile() string { return e.response.Get("originalFile").Str }

// WritesUnseen reports whether the tool may write files in ways that its input
// does not show.
func (e *Event) WritesUnseen() bool {
	return e.Tool == "PowerShell" || strings.HasPrefix(e.Tool, "mcp__")
}

// Conversation is what the agent behind an event has said: a subagent if the
// event is one's, and otherwise the session's main agent.
type Conversation struct{ event *Event }

// Conversation returns the conversation that the event is part of.
func (e *Event) Conversation() Conversation { return Conversation{e} }

func (c Conversation) path() string {
	if c.event.Agent == "" {
		return c.event.Transcript
	}
	return filepath.Join(strings.TrimSuffix(c.event.Transcript, ".jsonl"), "subagents", "agent-"+filepath.Base(c.event.Agent)+".jsonl")
}

// Turn identifies the prompt that the agent is working on, or is "".
func (c Conversation) Turn() string { return c.event.PromptID }

// Mark returns the present end of the transcript.
func (c Conversation) Mark() int64 {
	info, err := os.Stat(c.path())
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}

// Said reports whether one of the agent's messages after mark satisfies match.
func (c Conversation) Said(mark int64, match func(message string) bool) bool {
	if match(c.event.LastMessage) { // which the transcript may not have yet
		return true
	}
	end := c.Mark()
	if end <= mark {
		return false
	}
	file, err := os.Open(c.path())
	if err != nil {
		return false
	}
	defer file.Close()
	said := false
	_ = eachLine(io.NewSectionReader(file, mark, end-mark), nil, func(_ int, line []byte, damage error) error {
		if damage == nil {
			r := parseRow(line)
			if said = r.kind == "assistant" && (c.event.Agent != "" || !r.sidechain) && match(textOf(r.content)); said {
				return io.EOF
			}
		}
		return nil
	})
	return said
}
