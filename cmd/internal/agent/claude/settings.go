package claude

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Blank is a part of a settings file that was there but empty before hooks were
// added. Removing them restores it, where it would otherwise go with them.
type Blank struct {
	Key  string `json:"key"` // dotted; "" for the whole file
	Text string `json:"text"`
}

type handlerGroup struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// CheckSettings reports what keeps hooks from being added to a settings file's
// text, as "LINE:COLUMN: cause".
func CheckSettings(text string) error {
	_, err := parseSettings(text)
	return err
}

func parseSettings(text string) (*document, error) {
	if isBlank(text) {
		text = "{}\n"
	}
	d, err := parseDocument(text)
	if err != nil {
		return nil, err
	}
	if err := d.expect('{', "the settings are not a JSON object"); err != nil {
		return nil, err
	}
	if err := d.expect('{', `"hooks" is not an object`, "hooks"); err != nil {
		return nil, err
	}
	for _, r := range registrations {
		if err := d.expect('[', `"`+string(r.event)+`" is not a list`, "hooks", string(r.event)); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// expect checks the type of a value, if it is there, and that it is there once:
// the client would read the last of two, and this package the first.
func (d *document) expect(open byte, complaint string, keys ...string) error {
	n, ok := d.find(keys...)
	if !ok {
		return nil
	}
	if d.text[n.value] != open {
		return positioned(d.text, n.value, complaint)
	}
	if len(keys) > 0 {
		parent, _ := d.find(keys[:len(keys)-1]...)
		for _, sibling := range d.children(parent) {
			if sibling.key == n.key && sibling != n {
				return positioned(d.text, sibling.start, `"`+n.key+`" is set twice`)
			}
		}
	}
	return nil
}

func isBlank(text string) bool { return strings.TrimSpace(strings.TrimPrefix(text, bom)) == "" }

// AddHooks returns a settings file's text with exactly the given wtguard
// handlers, and every other byte as it was. It also returns the blanks that it
// filled; an absent file has the text "".
func AddHooks(text string, handler func(EventName) Handler) (string, []Blank, error) {
	d, err := parseSettings(text)
	if err != nil {
		return "", nil, err
	}
	var blanks []Blank
	if len(d.children(d.root())) == 0 {
		blanks = append(blanks, Blank{Text: text})
	}
	// open returns a container, which it makes if need be.
	open := func(empty string, keys ...string) node {
		n, ok := d.find(keys...)
		if !ok {
			parent, _ := d.find(keys[:len(keys)-1]...)
			d.add(parent, keys[len(keys)-1], empty)
			n, _ = d.find(keys...)
		} else if len(d.children(n)) == 0 {
			blanks = append(blanks, Blank{strings.Join(keys, "."), d.raw(n)})
		}
		return n
	}
	found := findWired(strings.TrimPrefix(d.text, bom))
	for _, r := range registrations {
		has := slices.DeleteFunc(slices.Clone(found), func(w wired) bool { return w.event != r.event })
		if len(has) == 1 && has[0].equal(wired{r, handler(r.event)}) {
			continue
		}
		open("{}", "hooks")
		groups := open("[]", "hooks", string(r.event))
		if d.dropHandlers(r.event) {
			groups, _ = d.find("hooks", string(r.event))
		}
		d.add(groups, "", compact(handlerGroup{r.matcher, []Handler{handler(r.event)}}))
	}
	return d.text, blanks, nil
}

func compact(group handlerGroup) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(group) // it holds only strings
	return strings.TrimSpace(out.String())
}

// RemoveHooks undoes [AddHooks]. keep is false if nothing is left of a file that
// was not there before.
func RemoveHooks(text string, blanks []Blank) (result string, keep bool, err error) {
	d, err := parseSettings(text)
	if err != nil {
		return "", false, err
	}
	// closeUp restores or removes a container that has become empty.
	closeUp := func(keys ...string) {
		n, _ := d.find(keys...)
		if len(d.children(n)) > 0 {
			return
		}
		if i := slices.IndexFunc(blanks, func(b Blank) bool { return b.Key == strings.Join(keys, ".") }); i >= 0 {
			d.splice(n.value, n.end, blanks[i].Text)
			return
		}
		parent, _ := d.find(keys[:len(keys)-1]...)
		d.remove(parent, n)
	}
	changed := false
	for _, r := range registrations {
		if d.dropHandlers(r.event) {
			changed = true
			closeUp("hooks", string(r.event))
		}
	}
	if !changed {
		return text, true, nil
	}
	closeUp("hooks")
	if len(d.children(d.root())) > 0 {
		return d.text, true, nil
	}
	if i := slices.IndexFunc(blanks, func(b Blank) bool { return b.Key == "" }); i >= 0 {
		return blanks[i].Text, true, nil
	}
	return "", false, nil
}

// dropHandlers removes wtguard's handlers for an event, and reports whether there
// were any. A group goes with its last handler.
func (d *document) dropHandlers(event EventName) (dropped bool) {
	for d.dropHandler(event) {
		dropped = true
	}
	return dropped
}

func (d *document) dropHandler(event EventName) bool {
	groups, ok := d.find("hooks", string(event))
	if !ok {
		return false
	}
	for _, group := range d.children(groups) {
		for _, list := range d.children(group) {
			handlers := d.children(list)
			i := slices.IndexFunc(handlers, func(h node) bool { return isOurs(gjson.Parse(d.raw(h)), event) })
			switch {
			case list.key != "hooks" || i < 0:
				continue
			case len(handlers) == 1:
				d.remove(groups, group)
			default:
				d.remove(list, handlers[i])
			}
			return true
		}
	}
	return false
}
