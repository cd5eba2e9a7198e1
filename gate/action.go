package gate

import (
	"cmp"
	"strings"

	"wtguard/gate/shell"
)

// Action is one tool call. At most one of Edit and Command is set.
type Action struct {
	Tool    string   // wtguard's name for the tool, or else the agent's own
	Aliases []string // other names of Tool
	Dir     string   // where the call starts, if not where the session stands; absolute
	Edit    *Edit
	Command string
	Dialect shell.Dialect // of Command

	// Input returns a field of the tool's input as text. It may be nil.
	Input func(field string) (value string, ok bool)
}

// Edit is a file tool's change to one file: Text as its new content or, if
// there are any, the Replacements.
type Edit struct {
	Path         string
	Text         string
	Replacements []Replacement
	Fragment     bool   // Text is only a part of the file, such as a notebook's cell
	Remove       bool   // the file goes; a move is a removal and a write
	From         string // in the write of a move, the file that the Replacements apply to
}

// Replacement swaps text in a file.
type Replacement struct {
	Old, New string
	All      bool // every occurrence, not just the first
}

// Result returns what the file would hold afterwards, if that can be known.
func (e *Edit) Result() (content string, known bool) {
	if e.replacesAll() {
		return e.Text, !e.Fragment
	}
	return e.apply(e.original()), true
}

func (e *Edit) replacesAll() bool { return len(e.Replacements) == 0 && e.From == "" }

// original is empty for a missing file, which an edit with no old text creates.
func (e *Edit) original() string { return readFile(cmp.Or(e.From, e.Path)) }

func (e *Edit) apply(content string) string {
	for _, r := range e.Replacements {
		if !strings.Contains(content, r.Old) {
			// File tools match LF text against a CRLF file.
			content = strings.ReplaceAll(content, "\r\n", "\n")
		}
		count := 1
		if r.All && r.Old != "" {
			count = -1
		}
		content = strings.Replace(content, r.Old, r.New, count)
	}
	return content
}
