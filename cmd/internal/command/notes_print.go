package command

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/notes"
	"wtguard/notes/correction"
)

// capturePrinter prints captures the way git log prints commits.
type capturePrinter struct {
	style term.Style
	now   time.Time
	width int                                 // of the terminal; 0 leaves lines as they are
	marks func(text string) []correction.Span // the words to highlight
}

func newCapturePrinter(out io.Writer) capturePrinter {
	p := capturePrinter{style: term.StyleFor(out), now: time.Now(), marks: cueMarks}
	if file, ok := out.(*os.File); ok && term.IsTerminal(file) {
		p.width = max(term.Width(file), 40)
	}
	return p
}

func cueMarks(text string) []correction.Span {
	return correction.Detect(correction.Prompt{Text: text}).Marks()
}

// long prints a header and the text. In full, it adds what a list leaves out.
func (p capturePrinter) long(w io.Writer, c notes.Capture, full bool) error {
	id, commit := notes.Short(c.ID), notes.Short(c.Commit)
	if full {
		id, commit = c.ID, c.Commit
	}
	head := p.style.Yellow("capture " + id)
	if where := strings.TrimSpace(c.Branch + " " + commit); where != "" && !full {
		head += " (" + p.style.Cyan(term.Line(where, 80)) + ")"
	}
	fmt.Fprintln(w, head)
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(w, "%-8s %s\n", name+":", term.Line(value, 300))
		}
	}
	field("Author", c.Author)
	field("Date", c.Time.Local().Format("Mon Jan 2 15:04 2006")+" ("+timeAgo(c.Time, p.now)+")")
	if full {
		field("Branch", c.Branch)
		field("Commit", commit)
		field("Session", c.Session)
	}
	field("Cues", cueLine(c))
	fmt.Fprintln(w)
	return p.body(w, c.Text)
}

// cueLine says why a text was captured.
func cueLine(c notes.Capture) string {
	remarks := []string{fmt.Sprint("score ", c.Score)}
	switch c.Source {
	case notes.FromCommand:
		remarks = append(remarks, "from notes add")
	case notes.FromRejection:
		remarks = append(remarks, "on a rejected tool call")
	}
	if !c.Experience {
		remarks = append(remarks, "too weak to export")
	}
	return cmp.Or(strings.Join(c.Cues, ", "), "none") + " (" + strings.Join(remarks, ", ") + ")"
}

// body prints text indented, and on a terminal wrapped between words.
func (p capturePrinter) body(w io.Writer, text string) (err error) {
	const indent = "    "
	for line := range strings.SplitSeq(p.marked(term.Clean(text), p.width-len(indent)-1), "\n") {
		_, err = fmt.Fprintln(w, strings.TrimRight(indent+line, " "))
	}
	return err
}

func (p capturePrinter) oneLine(w io.Writer, c notes.Capture) error {
	const before = len("12345678 2006-01-02 ")
	width := 2000
	if p.width > 0 {
		width = p.width - before
	}
	text := term.Line(c.Text, width)
	_, err := fmt.Fprintln(w, p.style.Yellow(notes.Short(c.ID)), p.style.Dim(c.Time.Local().Format(time.DateOnly)), p.marked(text, 0))
	return err
}

// marked wraps harmless text to width and highlights its matched words.
func (p capturePrinter) marked(text string, width int) string {
	shown := term.Wrap(text, width)
	if !p.style.Coloured() {
		return shown
	}
	var out strings.Builder
	at := 0
	for _, span := range p.marks(text) { // wrapping moves no byte
		out.WriteString(shown[at:span.Start])
		lines := strings.Split(shown[span.Start:span.End], "\n")
		for i := range lines { // a pager ends a colour with the line
			lines[i] = p.style.Match(lines[i])
		}
		out.WriteString(strings.Join(lines, "\n"))
		at = span.End
	}
	return out.String() + shown[at:]
}

// writeRecordRow prints a record as one line of JSON: its id, its fields as
// they are stored, and those of links, which is a JSON object or nil. A field
// of the record whose name the row needs gets the prefix "record_".
func writeRecordRow(w io.Writer, r notes.Record, links []byte) error {
	row := fmt.Appendf(nil, `{"id":%q`, r.ID)
	gjson.ParseBytes(r.Data).ForEach(func(name, value gjson.Result) bool {
		if name.Str == "id" || gjson.GetBytes(links, gjson.Escape(name.Str)).Exists() {
			name.Raw = `"record_` + name.Raw[1:]
		}
		row = append(append(append(append(row, ','), name.Raw...), ':'), value.Raw...)
		return true
	})
	if links != nil {
		row = append(append(row, ','), links[1:len(links)-1]...)
	}
	return writeStoredJSON(w, json.RawMessage(append(row, '}')))
}

// writeStoredJSON is [writeJSON] for rows with stored text. It also escapes the
// characters that JSON allows but a terminal acts on.
func writeStoredJSON[T any](w io.Writer, row T) error {
	var line bytes.Buffer
	if err := writeJSON(&line, row); err != nil {
		return err
	}
	safe := make([]byte, 0, line.Len())
	for _, r := range line.String() {
		if r > '~' && gate.Unprintable(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = utf8.AppendRune(safe, r)
		}
	}
	_, err := w.Write(safe)
	return err
}
