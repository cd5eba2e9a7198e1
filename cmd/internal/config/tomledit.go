package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// editTOML gives a key of a TOML file a value or, for "", takes the key out. Every
// other byte stays, but that comments inside the old value move above its line.
func editTOML(content []byte, k key, literal string) ([]byte, error) {
	saved := encodingOf(content)
	decoded, err := saved.NewDecoder().Bytes(content)
	if err != nil {
		return nil, err
	}
	doc := document{text: string(decoded), newline: "\n"}
	if first, _, _ := strings.Cut(doc.text, "\n"); strings.HasSuffix(first, "\r") {
		doc.newline = "\r\n"
	}
	entries, err := parseEntries(decoded)
	if err != nil {
		return nil, err
	}
	found := false
	for _, e := range slices.Backward(entries) { // there may be several, in different case
		switch {
		case e.header || !e.is(k.table, k.name):
			continue
		case literal == "":
			doc.remove(e)
		default:
			doc.splice(e.value, e.end, literal)
		}
		doc.keepComments(e)
		found = true
	}
	switch {
	case !found && literal != "":
		doc.insert(entries, k, literal)
	case found && literal == "":
		doc.dropEmptyLastTable(k.table)
	}
	return saved.NewEncoder().Bytes([]byte(doc.text))
}

// encodingOf returns the encoding that reads and writes a file's byte order mark.
func encodingOf(content []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(content, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

// entry is a table's header, or a key with its value.
type entry struct {
	path              []string // from the top of the file
	start, value, end int      // offsets of the key, of the value, and past it
	dotted            bool     // it names its table itself, as in gate.land = …
	header, inline    bool     // inline: it stands in braces
	comments          []string // inside a value of several lines
}

func (e entry) is(path ...string) bool { return slices.EqualFunc(e.path, path, strings.EqualFold) }

// parseEntries returns the entries of a file, in order.
func parseEntries(data []byte) (entries []entry, err error) {
	var read func(node *unstable.Node, table []string, inline bool) entry
	read = func(node *unstable.Node, table []string, inline bool) entry {
		e := entry{path: slices.Clone(table), start: int(node.Raw.Offset), header: node.Kind != unstable.KeyValue, inline: inline}
		for parts := node.Key(); parts.Next(); {
			part := parts.Node()
			e.path, e.end = append(e.path, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
		}
		if e.header {
			e.start = e.end
			entries = append(entries, e)
			return e
		}
		e.value = len(data) - len(bytes.TrimLeft(data[e.end:], " \t="))
		e.end, e.dotted, e.comments = int(node.Raw.Offset+node.Raw.Length), len(e.path) > len(table)+1, commentsIn(node.Value())
		entries = append(entries, e)
		for children := node.Value().Children(); children.Next(); {
			if child := children.Node(); child.Kind == unstable.KeyValue {
				read(child, e.path, true)
			}
		}
		return e
	}
	parser := unstable.Parser{KeepComments: true}
	var table []string
	for parser.Reset(data); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table, unstable.ArrayTable:
			table = read(node, nil, false).path
		case unstable.KeyValue:
			read(node, table, false)
		}
	}
	return entries, parser.Error()
}

func commentsIn(node *unstable.Node) (comments []string) {
	if node.Kind == unstable.Comment {
		comments = append(comments, strings.TrimSuffix(string(node.Data), "\r"))
	}
	for children := node.Children(); children.Next(); {
		comments = append(comments, commentsIn(children.Node())...)
	}
	return comments
}

// document is the text of a TOML file that is being edited.
type document struct{ text, newline string }

func (d *document) splice(start, end int, text string) { d.text = d.text[:start] + text + d.text[end:] }

func (d *document) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

// lineEnd returns the offset of the line break after at, or of the end of the text.
func (d *document) lineEnd(at int) int {
	line, _, _ := strings.Cut(d.text[at:], "\n")
	return at + len(strings.TrimSuffix(line, "\r"))
}

// skip returns the first offset from at on whose character is not among chars.
func (d *document) skip(at int, chars string) int {
	return len(d.text) - len(strings.TrimLeft(d.text[at:], chars))
}

func (d *document) indent(at int) string {
	start := d.lineStart(at)
	return d.text[start:d.skip(start, " \t")]
}

func (d *document) keepComments(e entry) {
	start := d.lineStart(min(e.start, len(d.text)))
	for _, comment := range slices.Backward(e.comments) {
		d.splice(start, start, d.indent(start)+comment+d.newline)
	}
}

// remove leaves a comment that follows the entry.
func (d *document) remove(e entry) {
	start, end := e.start, d.skip(e.end, " \t")
	before := strings.TrimRight(d.text[:start], " \t")
	switch {
	case e.inline && strings.HasPrefix(d.text[end:], ","):
		end = d.skip(end+1, " \t")
	case e.inline && strings.HasSuffix(before, ","):
		start, end = len(before)-1, e.end
	case e.inline || end < d.lineEnd(end):
	case end == len(d.text): // the file had no final line break, and keeps having none
		start = len(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r"))
	default:
		start, end = len(before), end+strings.IndexByte(d.text[end:], '\n')+1
	}
	d.splice(start, end, "")
}

// insert adds a key after the last one of its table, written as that one is.
func (d *document) insert(entries []entry, k key, literal string) {
	line := k.name + " = " + literal
	for _, e := range slices.Backward(entries) {
		switch {
		case e.is(k.table) && !e.header: // braces with nothing in them
			d.splice(e.value+1, e.value+1, " "+line+" ")
			return
		case e.is(k.table):
		case e.header || len(e.path) != 2 || !strings.EqualFold(e.path[0], k.table):
			continue
		case e.inline:
			d.splice(e.end, e.end, ", "+line)
			return
		case e.dotted:
			line = e.path[0] + "." + line
		}
		end := d.lineEnd(e.end)
		d.splice(end, end, d.newline+d.indent(e.start)+line)
		return
	}
	table := "[" + k.table + "]" + d.newline + line
	switch {
	case d.text == "":
		d.text = table + d.newline
	case strings.HasSuffix(d.text, "\n"):
		d.text += d.newline + table + d.newline
	default:
		d.text += d.newline + d.newline + table
	}
}

// dropEmptyLastTable undoes what insert adds for the first key of a table.
func (d *document) dropEmptyLastTable(table string) {
	header := "[" + table + "]"
	if d.text == header+d.newline {
		d.text = ""
	} else if rest, found := strings.CutSuffix(d.text, "\n"+d.newline+header+d.newline); found {
		d.text = rest + "\n"
	} else {
		d.text = strings.TrimSuffix(d.text, d.newline+d.newline+header)
	}
}
