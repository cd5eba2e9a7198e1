package claude

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// document is JSON text that is edited by position. An insertion and the removal
// of what was inserted cancel out to the byte, which a decoder and encoder, or
// sjson, cannot promise.
type document struct {
	text    string
	newline string // empty in a file that is written on one line
	indent  string
}

// node is a value in a document. An edit outdates all nodes.
type node struct {
	key        string // if it is a member of an object
	start      int    // of the key, if there is one
	value, end int
	depth      int
}

// parseDocument fails with "LINE:COLUMN: cause".
func parseDocument(text string) (*document, error) {
	body := strings.TrimPrefix(text, bom)
	if err := json.Unmarshal([]byte(body), new(json.RawMessage)); err != nil {
		offset := len(body)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = max(int(syntax.Offset)-1, 0)
		}
		return nil, positioned(body, offset, err.Error())
	}
	d := &document{text: text, newline: "\n", indent: "  "}
	if strings.Contains(text, "\r\n") {
		d.newline = "\r\n"
	}
	root := d.root()
	if members := d.children(root); len(members) > 0 {
		lead := text[root.value+1 : members[0].start]
		if i := strings.LastIndexByte(lead, '\n'); i >= 0 {
			d.indent = lead[i+1:]
		} else {
			d.newline, d.indent = "", ""
		}
	}
	return d, nil
}

func positioned(text string, offset int, message string) error {
	before := text[:offset]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Errorf("%d:%d: %s", strings.Count(before, "\n")+1, len([]rune(line))+1, message)
}

func (d *document) root() node {
	const space = " \t\r\n"
	start := len(d.text) - len(strings.TrimLeft(strings.TrimPrefix(d.text, bom), space))
	return node{start: start, value: start, end: len(strings.TrimRight(d.text, space))}
}

func (d *document) raw(n node) string { return d.text[n.value:n.end] }

// children returns the members of an object or the elements of an array.
func (d *document) children(parent node) []node {
	decoder := json.NewDecoder(strings.NewReader(d.raw(parent)))
	open, _ := decoder.Token()
	if _, container := open.(json.Delim); !container {
		return nil
	}
	var nodes []node
	for end := parent.value + 1; decoder.More(); {
		n := node{start: len(d.text) - len(strings.TrimLeft(d.text[end:], ", \t\r\n")), depth: parent.depth + 1}
		if open == json.Delim('{') {
			key, _ := decoder.Token()
			n.key, _ = key.(string)
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			break
		}
		end = parent.value + int(decoder.InputOffset())
		n.value, n.end = end-len(value), end
		nodes = append(nodes, n)
	}
	return nodes
}

// find follows keys from the root.
func (d *document) find(keys ...string) (n node, ok bool) {
	n = d.root()
	for _, key := range keys {
		ok = false
		for _, child := range d.children(n) {
			if child.key == key {
				n, ok = child, true
				break
			}
		}
		if !ok {
			return node{}, false
		}
	}
	return n, true
}

// add appends a value, given as compact JSON, to an array or under key to an object.
func (d *document) add(parent node, key, value string) {
	outer := d.newline + strings.Repeat(d.indent, parent.depth)
	inner := outer + d.indent
	separator := ":"
	if d.newline != "" {
		var pretty bytes.Buffer
		_ = json.Indent(&pretty, []byte(value), "", d.indent)
		value, separator = strings.ReplaceAll(pretty.String(), "\n", inner), ": "
	}
	if key != "" {
		value = `"` + key + `"` + separator + value
	}
	if siblings := d.children(parent); len(siblings) > 0 {
		end := siblings[len(siblings)-1].end
		d.splice(end, end, ","+inner+value)
		return
	}
	d.splice(parent.value+1, parent.end-1, inner+value+outer)
}

// remove takes child out of parent, with its comma.
func (d *document) remove(parent, child node) {
	siblings := d.children(parent)
	for i, sibling := range siblings {
		switch {
		case sibling != child:
		case i > 0:
			d.splice(siblings[i-1].end, child.end, "")
		case len(siblings) > 1:
			d.splice(child.start, siblings[1].start, "")
		default:
			d.splice(parent.value+1, parent.end-1, "")
		}
	}
}

func (d *document) splice(start, end int, text string) { d.text = d.text[:start] + text + d.text[end:] }
