package hookfile

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Blank is a part of a settings file that was there but empty before hooks were
// added. Removing them restores it, where it would otherwise go with them.
type Blank struct {
	Key  string `json:"key"` // dotted; "" for the whole file
	Text string `json:"text"`
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// Check reports what keeps hooks from being added to a settings file's text, as
// "LINE:COLUMN: cause".
func (f Format) Check(text string) error {
	_, err := f.open(text)
	return err
}

func (f Format) open(text string) (*document, error) {
	if isBlank(text) {
		text = "{}\n"
	}
	d, err := f.parse(text)
	if err != nil {
		return nil, err
	}
	if d.root.Value.Kind() != '{' {
		return nil, d.errorAt(d.root.StartOffset, "the settings are not a JSON object")
	}
	hooks, err := d.expect(&d.root, "hooks", '{', "an object")
	for _, event := range f.Events {
		if hooks != nil && err == nil {
			_, err = d.expect(hooks, event.Name, '[', "a list")
		}
	}
	return d, err
}

// expect checks the type of a member, if it is there, and that it is there once:
// the agent would read the last of two, and this package the first.
func (d *document) expect(object *hujson.Value, key string, kind hujson.Kind, kindName string) (value *hujson.Value, err error) {
	for _, it := range items(object) {
		switch {
		case it.key != key:
		case value != nil:
			return nil, d.errorAt(it.first.StartOffset, `"`+key+`" is set twice`)
		case it.value.Value.Kind() != kind:
			return nil, d.errorAt(it.value.StartOffset, `"`+key+`" is not `+kindName)
		default:
			value = it.value
		}
	}
	return value, nil
}

func isBlank(text string) bool { return strings.TrimSpace(strings.TrimPrefix(text, bom)) == "" }

// Add returns a settings file's text with exactly the given handlers of wtguard's,
// and every other byte as it was. It also returns the blanks that it filled; an
// absent file has the text "".
func (f Format) Add(text string, handlers Handlers) (string, []Blank, error) {
	d, err := f.open(text)
	if err != nil {
		return "", nil, err
	}
	var blanks []Blank
	if len(items(&d.root)) == 0 {
		blanks = append(blanks, Blank{Text: text})
		if f.Flat {
			d.add(&d.root, 0, "version", "1")
		}
	} else if f.onlyVersion(d) {
		blanks = append(blanks, Blank{Text: text})
	}
	// enter returns the container at a path, which it makes if need be.
	enter := func(parent *hujson.Value, empty string, path ...string) *hujson.Value {
		value, _ := member(parent, path[len(path)-1])
		if value == nil {
			return d.add(parent, len(path)-1, path[len(path)-1], empty)
		}
		if len(items(value)) == 0 {
			blanks = append(blanks, Blank{strings.Join(path, "."), d.body[value.StartOffset:value.EndOffset]})
		}
		return value
	}
	found := f.Find(text)
	for _, event := range f.Events {
		has, handler := entriesFor(found, event), handlers.of(event)
		if len(has) == 1 && has[0].is(event, handler) {
			continue
		}
		list := enter(enter(&d.root, "{}", "hooks"), "[]", "hooks", event.Name)
		entry := compact(group{event.Matcher, []Handler{handler}})
		if f.Flat {
			entry = compact(handler)
		}
		// An upgrade moves no other hook: Codex knows the ones that it trusts by their places.
		if len(has) == 1 && f.isAlone(list, has[0]) {
			items(list)[has[0].Group].value.Value = d.layOut(entry, 3)
			continue
		}
		f.drop(list, has)
		d.add(list, 2, "", entry)
	}
	return d.String(), blanks, nil
}

func entriesFor(all []Entry, event Event) []Entry {
	return slices.DeleteFunc(slices.Clone(all), func(e Entry) bool { return e.Name != event.Name })
}

func compact[T group | Handler | map[string]string](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it holds only strings
	return strings.TrimSpace(out.String())
}

// Remove undoes [Format.Add]. keep is false if nothing is left of a file that was
// not there before.
func (f Format) Remove(text string, blanks []Blank) (result string, keep bool, err error) {
	d, err := f.open(text)
	if err != nil {
		return "", false, err
	}
	found := f.Find(text)
	if len(found) == 0 {
		return text, true, nil
	}
	// before returns the text that an emptied part had, if it holds the same comments.
	before := func(key, now string) (text string, ok bool) {
		i := slices.IndexFunc(blanks, func(b Blank) bool { return b.Key == key && commentsIn(b.Text) == commentsIn(now) })
		if i < 0 {
			return "", false
		}
		return blanks[i].Text, true
	}
	// closeUp restores or removes a container that has become empty.
	closeUp := func(parent *hujson.Value, path ...string) {
		value, i := member(parent, path[len(path)-1])
		if len(items(value)) > 0 {
			return
		}
		now := string(*closing(value))
		if text, ok := before(strings.Join(path, "."), now); ok && len(text) >= len("{}") {
			*closing(value) = hujson.Extra(text[1 : len(text)-1])
		} else if commentsIn(now) == "" {
			remove(parent, i)
		}
	}
	hooks, _ := member(&d.root, "hooks")
	for _, event := range f.Events {
		if has := entriesFor(found, event); len(has) > 0 {
			list, _ := member(hooks, event.Name)
			f.drop(list, has)
			closeUp(hooks, "hooks", event.Name)
		}
	}
	closeUp(&d.root, "hooks")
	rest := d.String()
	if len(items(&d.root)) > 0 && !f.onlyVersion(d) {
		return rest, true, nil
	}
	if text, ok := before("", rest); ok {
		return text, true, nil
	}
	if commentsIn(rest) == "" {
		return "", false, nil
	}
	return rest, true, nil
}

// onlyVersion reports whether a file says no more than which version it is.
func (f Format) onlyVersion(d *document) bool {
	members := items(&d.root)
	return f.Flat && len(members) == 1 && members[0].key == "version"
}

// commentsIn returns the comments of an empty container, for comparing.
func commentsIn(text string) string {
	start := strings.IndexByte(text, '/')
	if start < 0 {
		return ""
	}
	return strings.Join(strings.FieldsFunc(text[start:], func(r rune) bool { return strings.ContainsRune(space+"{}[]", r) }), "")
}

// isAlone reports whether an entry shares its place in an event's list with no other handler.
func (f Format) isAlone(list *hujson.Value, e Entry) bool {
	handlers, _ := member(items(list)[e.Group].value, "hooks")
	return f.Flat || len(items(handlers)) == 1
}

// drop removes handlers from an event's list. A group goes with its last handler.
func (f Format) drop(list *hujson.Value, entries []Entry) {
	for _, e := range slices.Backward(entries) {
		if f.isAlone(list, e) {
			remove(list, e.Group)
			continue
		}
		handlers, _ := member(items(list)[e.Group].value, "hooks")
		remove(handlers, e.Index)
	}
}
