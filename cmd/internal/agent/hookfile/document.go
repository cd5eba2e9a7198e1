package hookfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	bom   = "\xef\xbb\xbf"
	space = " \t\r\n"

	// maxContainers bounds the recursion of a parser that does not.
	maxContainers = 100_000
)

// document is a settings file with all its white space and comments.
type document struct {
	bom     string
	body    string // as it was parsed
	root    hujson.Value
	newline string // empty in a file that is written on one line
	indent  string
}

// parse fails with "LINE:COLUMN: cause" on what the agent could not read.
func (f Format) parse(text string) (*document, error) {
	body := strings.TrimPrefix(text, bom)
	d := &document{bom: text[:len(text)-len(body)], body: body, newline: "\n", indent: "  "}
	strict := json.Unmarshal([]byte(body), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](strict); ok &&
		(!f.Comments || strings.Count(body, "[")+strings.Count(body, "{") > maxContainers) {
		return nil, d.errorAt(max(int(syntax.Offset)-1, 0), strict.Error())
	}
	var err error
	if d.root, err = hujson.Parse([]byte(body + "\n")); err != nil { // the newline ends a comment on the last line
		var line, column int
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
		return nil, fmt.Errorf("%d:%d: %w", line, column, errors.Unwrap(err))
	}
	for value := range d.root.All() {
		if all := items(value); len(all) > 0 && all[len(all)-1].value.AfterExtra != nil {
			return nil, d.errorAt(all[len(all)-1].value.EndOffset, "a comma must not follow the last entry")
		}
	}
	if strings.Contains(body, "\r\n") {
		d.newline = "\r\n"
	}
	if members := items(&d.root); len(members) > 0 {
		lead := string(members[0].first.BeforeExtra)
		if i := strings.LastIndexByte(lead, '\n'); i >= 0 {
			d.indent = lead[i+1 : len(lead)-len(strings.TrimLeft(lead[i+1:], space))]
		} else {
			d.newline, d.indent = "", ""
		}
	}
	return d, nil
}

func (d *document) String() string { return d.bom + strings.TrimSuffix(d.root.String(), "\n") }

func (d *document) errorAt(offset int, message string) error {
	before := d.body[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Errorf("%d:%d: %s", strings.Count(before, "\n")+1, len([]rune(line))+1, message)
}

// item is a member of an object, or an element of an array.
type item struct {
	key          string
	first, value *hujson.Value // first is a member's name, and an element itself
}

// items returns what a container holds. An edit of the container outdates them.
func items(container *hujson.Value) []item {
	var all []item
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			name, _ := m.Name.Value.(hujson.Literal)
			all = append(all, item{name.String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			all = append(all, item{"", &c.Elements[i], &c.Elements[i]})
		}
	}
	return all
}

// member returns an object's first value for key and its index, or nil.
func member(object *hujson.Value, key string) (*hujson.Value, int) {
	for i, it := range items(object) {
		if it.key == key {
			return it.value, i
		}
	}
	return nil, -1
}

// closing returns what stands before a container's closing bracket.
func closing(container *hujson.Value) *hujson.Extra {
	if object, ok := container.Value.(*hujson.Object); ok {
		return &object.AfterExtra
	}
	return &container.Value.(*hujson.Array).AfterExtra
}

// layOut returns compact JSON in the file's style, for a place at depth.
func (d *document) layOut(compact string, depth int) hujson.ValueTrimmed {
	if d.newline != "" {
		var pretty bytes.Buffer
		_ = json.Indent(&pretty, []byte(compact), "", d.indent)
		compact = strings.ReplaceAll(pretty.String(), "\n", d.lineAt(depth))
	}
	value, _ := hujson.Parse([]byte(compact)) // wtguard's own text
	return value.Value
}

func (d *document) lineAt(depth int) string { return d.newline + strings.Repeat(d.indent, depth) }

// add appends compact JSON to an array at depth, or under key to an object. Comments
// at the container's end stay with what they follow.
func (d *document) add(container *hujson.Value, depth int, key, compact string) *hujson.Value {
	end := closing(container)
	comments := strings.TrimRight(string(*end), space)
	lead := d.lineAt(depth + 1)
	if strings.Contains(comments, "//") {
		lead = cmp.Or(lead, "\n")
	}
	if *end = (*end)[len(comments):]; len(items(container)) == 0 {
		*end = hujson.Extra(d.lineAt(depth))
	}
	value := hujson.Value{Value: d.layOut(compact, depth+1)}
	switch c := container.Value.(type) {
	case *hujson.Object:
		if d.newline != "" {
			value.BeforeExtra = hujson.Extra(" ")
		}
		c.Members = append(c.Members, hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(key)}, Value: value})
	case *hujson.Array:
		c.Elements = append(c.Elements, value)
	}
	all := items(container)
	all[len(all)-1].first.BeforeExtra = hujson.Extra(comments + lead)
	return all[len(all)-1].value
}

// remove takes an item out of a container, with its comma. Comments around it stay.
func remove(container *hujson.Value, i int) {
	all, next := items(container), closing(container)
	around := string(all[i].first.BeforeExtra) + string(all[i].value.AfterExtra)
	if i+1 < len(all) {
		next = &all[i+1].first.BeforeExtra
	} else if i > 0 { // or hujson would keep the comma
		around, all[i-1].value.AfterExtra = string(all[i-1].value.AfterExtra)+around, nil
	}
	endsLine := strings.HasPrefix(strings.TrimLeft(string(*next), " \t\r"), "\n")
	if endsLine || !strings.Contains(around, "//") {
		around = strings.TrimRight(around, space)
	}
	*next = hujson.Extra(around + string(*next))
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = slices.Delete(c.Members, i, i+1)
	case *hujson.Array:
		c.Elements = slices.Delete(c.Elements, i, i+1)
	}
}
