// Package applypatch reads the patches of apply_patch, which agents have both as a tool
// and as a program in their shell.
package applypatch

import (
	"slices"
	"strings"
)

// File is one file's part of a patch.
type File struct {
	Path   string // as the patch spells it
	Op     Op
	Text   string // for Create
	Hunks  []Hunk // for Edit
	MoveTo string // for Edit; "" if the file stays
}

// Op is what a patch does to a file.
type Op uint8

// The operations.
const (
	Create Op = iota
	Edit
	Remove
)

// Hunk is some lines of a file, before and after a change.
type Hunk struct{ Old, New string }

var headers = []struct {
	prefix string
	op     Op
}{{"*** Add File:", Create}, {"*** Update File:", Edit}, {"*** Delete File:", Remove}}

// Read returns the files of a patch that starts with "*** Begin Patch". It
// passes over what it cannot read, since the program that applies the patch may
// be more forgiving.
func Read(patch string) []File {
	var r reader
	for line := range strings.Lines(patch) {
		r.read(strings.TrimRight(line, "\r\n"))
	}
	r.endFile()
	return r.files
}

type reader struct {
	files         []File
	file          *File
	before, after strings.Builder
}

func (r *reader) read(line string) {
	marker := line
	if r.file == nil || r.file.Op != Edit { // in a hunk, a line that starts with a space is context
		marker = strings.TrimSpace(line)
	}
	for _, header := range headers {
		if path, ok := strings.CutPrefix(marker, header.prefix); ok {
			r.endFile()
			r.file = &File{Path: strings.TrimSpace(path), Op: header.op}
			return
		}
	}
	to, moves := strings.CutPrefix(strings.TrimSpace(line), "*** Move to:")
	switch {
	case r.file == nil:
	case moves && r.file.Op == Edit && len(r.file.Hunks)+r.before.Len()+r.after.Len() == 0:
		r.file.MoveTo = strings.TrimSpace(to)
	case strings.HasPrefix(line, "@@") && r.file.Op == Edit:
		r.endHunk()
	case strings.HasPrefix(line, "*** End Patch"):
		r.endFile()
	case strings.HasPrefix(line, "+"):
		r.after.WriteString(line[1:] + "\n")
	case strings.HasPrefix(line, "-"):
		r.before.WriteString(line[1:] + "\n")
	case r.file.Op == Edit && (line == "" || line[0] == ' '):
		context := strings.TrimPrefix(line, " ") + "\n"
		r.before.WriteString(context)
		r.after.WriteString(context)
	}
}

func (r *reader) endHunk() {
	hunk := Hunk{r.before.String(), r.after.String()}
	r.before.Reset()
	r.after.Reset()
	// A file's last line may lack its end, and a blank line may only part two files.
	for strings.HasSuffix(hunk.Old, "\n") && strings.HasSuffix(hunk.New, "\n") && len(hunk.Old) > 1 {
		hunk.Old, hunk.New = hunk.Old[:len(hunk.Old)-1], hunk.New[:len(hunk.New)-1]
	}
	if hunk.Old != hunk.New {
		r.file.Hunks = append(r.file.Hunks, hunk)
	}
}

func (r *reader) endFile() {
	if r.file == nil {
		return
	}
	switch r.file.Op {
	case Create:
		r.file.Text = r.after.String()
	case Edit:
		r.endHunk()
	default:
	}
	if r.file.Path != "" {
		r.files = append(r.files, *r.file)
	}
	*r = reader{files: r.files}
}

// Added returns the lines that the hunks put in.
func (f File) Added() string {
	var text strings.Builder
	for _, hunk := range f.Hunks {
		old := strings.Split(hunk.Old, "\n")
		slices.Sort(old)
		for line := range strings.SplitSeq(hunk.New, "\n") {
			if _, kept := slices.BinarySearch(old, line); !kept {
				text.WriteString(line + "\n")
			}
		}
	}
	return text.String()
}
