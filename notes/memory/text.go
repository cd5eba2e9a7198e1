package memory

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs" // the root package compiles a regexp at start-up
)

const (
	maxFileSize    = 1 << 20
	maxLineSize    = 2000 // of a line in the ledger
	maxChangeLines = 300  // added lines, and removed lines, of one change in the ledger
)

// Why a file is not compared.
var (
	errHuge       = errors.New("larger than 1 MiB")
	errBinary     = errors.New("not text")
	errUnreadable = errors.New("unreadable")
	errNoRoom     = errors.New("beyond the 32 MiB kept as snapshots")
	errUnlisted   = errors.New("not listed in full: a folder is unreadable, or it has over 5,000 entries")
)

// read returns a file's bytes. Its error is fs.ErrNotExist or one of the above.
func read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fs.ErrNotExist
	}
	if err != nil {
		return nil, errUnreadable
	}
	defer f.Close()
	switch data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1)); {
	case err != nil:
		return nil, errUnreadable
	case len(data) > maxFileSize:
		return nil, errHuge
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errBinary
	default:
		return data, nil
	}
}

// plain returns a note as it is compared, and the session that it names.
func (f Format) plain(raw string) (text, session string) {
	text = strings.ReplaceAll(strings.TrimPrefix(raw, "\ufeff"), "\r\n", "\n")
	return f.Clean(strings.ToValidUTF8(text, "\ufffd"))
}

// lines returns the lines of a text that are not blank.
func lines(text string) []string {
	var all []string
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			all = append(all, line)
		}
	}
	return all
}

// cut shortens text to at most size bytes, and marks that it did.
func cut(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:max(size-len("…"), 0)], "") + "…"
}

// lineKey lets a line in a call's text meet the same line in a file, where the
// client may have changed its indentation and quotes.
func lineKey(line string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '"' || r == '\'' || r == '\\' {
			return -1
		}
		return r
	}, cut(line, maxLineSize)))
}

// count returns how often each line occurs, by its key.
func count(all []string) map[string]int {
	counts := make(map[string]int, len(all))
	for _, line := range all {
		counts[lineKey(line)]++
	}
	return counts
}

// compare fills in the lines of a change. A line that only moved is not among
// them: it says nothing new, and nobody has lost it.
func (c *Change) compare(before, after string) {
	old, now := lines(before), lines(after)
	surplus := make(map[string]int, len(now))
	for _, line := range now {
		surplus[line]++
	}
	for _, line := range old {
		surplus[line]--
	}
	enter := func(op Op, sign int, total *int, hunk int, texts []string, front int) {
		for i, text := range texts {
			if surplus[text]*sign > 0 {
				surplus[text] -= sign
				if *total++; *total <= maxChangeLines {
					c.Lines = append(c.Lines, &Line{Op: op, Text: cut(text, maxLineSize), Hunk: hunk, Front: i < front})
				}
			}
		}
	}
	oldFront, newFront := frontMatter(old), frontMatter(now)
	for i, d := range lcs.DiffLines(old, now) {
		enter(Removed, -1, &c.Removed, i, old[d.Start:d.End], oldFront-d.Start)
		enter(Added, 1, &c.Added, i, now[d.ReplStart:d.ReplEnd], newFront-d.ReplStart)
	}
}

// frontMatter returns how many of a note's first lines are front matter. A text
// between two horizontal rules is none: it does not start with a key.
func frontMatter(all []string) int {
	if len(all) < 3 || all[0] != "---" {
		return 0
	}
	key, _, isKey := strings.Cut(all[1], ":")
	if end := slices.Index(all[1:], "---"); end > 0 && isKey && !strings.Contains(key, " ") {
		return end + 2
	}
	return 0
}

func (c *Change) remark(text string) { c.Lines = append(c.Lines, &Line{Op: Remark, Text: text}) }
