package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"
)

// Index is the file that lists the notes of a folder.
type Index struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Lines int    `json:"lines"`
	Bytes int    `json:"bytes"`
	// Characters is its length as clients count it, in UTF-16 code units.
	Characters int `json:"characters"`
	// The limits are 0 for an index that the agent does not load by itself.
	// MaxBytes is a limit on Characters.
	MaxLines    int      `json:"max_lines,omitempty"`
	MaxBytes    int      `json:"max_bytes,omitempty"`
	BrokenLinks []string `json:"broken_links,omitempty"`
}

func (w *Watch) readIndex(f found, text string) Index {
	index := Index{Name: f.root.name(f.path), Path: f.path, Bytes: int(f.meta.size)}
	if f.root.Loaded && filepath.Dir(f.path) == f.root.Dir {
		index.MaxLines, index.MaxBytes = w.Format.MaxLines, w.Format.MaxBytes
	}
	index.Characters = len(utf16.Encode([]rune(strings.TrimSpace(text))))
	fenced, seen := false, map[string]bool{}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		index.Lines++
		if fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```"); fenced {
			continue
		}
		for _, target := range links(line) {
			if !seen[target] && missing(filepath.Dir(f.path), target) {
				index.BrokenLinks = append(index.BrokenLinks, target)
			}
			seen[target] = true
		}
	}
	return index
}

// links returns the relative paths that the Markdown links in a line lead to.
func links(line string) []string {
	var targets []string
	for i, span := range strings.Split(line, "`") {
		if i%2 == 1 { // code
			continue
		}
		for _, rest := range strings.Split(span, "](")[1:] {
			target, closed := linkTarget(rest)
			target, _, _ = strings.Cut(target, "#")
			if closed && target != "" && !strings.Contains(target, ":") && !strings.ContainsAny(target[:1], "/~") {
				targets = append(targets, target)
			}
		}
	}
	return targets
}

// linkTarget reads up to the bracket that closes a link, and drops its title.
func linkTarget(text string) (target string, closed bool) {
	depth := 0
	for i, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				target, _, _ = strings.Cut(text[:i], ` "`)
				return strings.Trim(target, "<> "), true
			}
		}
	}
	return "", false
}

func missing(dir, target string) bool {
	decoded, _ := url.PathUnescape(target)
	for _, name := range []string{target, decoded} {
		if _, err := os.Stat(filepath.Join(dir, name)); name != "" && !errors.Is(err, fs.ErrNotExist) {
			return false
		}
	}
	return true
}

// Warnings says what is wrong with the index, and what to do about it.
func (x Index) Warnings() []string {
	var warnings []string
	length := cmp.Or(x.Characters, x.Bytes) // of one that could not be read
	size := fmt.Sprintf("%s has %d lines and %d characters", x.Name, x.Lines, length)
	limit := fmt.Sprintf("the load limit of %d lines or %d characters", x.MaxLines, x.MaxBytes)
	switch {
	case x.MaxLines == 0:
	case x.Lines > x.MaxLines || length > x.MaxBytes:
		warnings = append(warnings, size+", over "+limit+": its end is not loaded; shorten it")
	case x.Lines*10 >= x.MaxLines*9 || length*10 >= x.MaxBytes*9:
		warnings = append(warnings, size+", near "+limit+"; shorten it before its end is cut off")
	}
	if n := len(x.BrokenLinks); n > 0 {
		const most = 5
		list := strings.Join(x.BrokenLinks[:min(n, most)], ", ")
		if n > most {
			list += fmt.Sprintf(" and %d more", n-most)
		}
		warnings = append(warnings, x.Name+" links to a missing file: "+list+"; mend or remove the link")
	}
	return warnings
}
