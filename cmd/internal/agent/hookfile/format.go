// Package hookfile adds wtguard's hooks to an agent's JSON settings file, finds
// them there, and takes them out again. An insertion and its removal cancel out
// to the byte.
//
// The agents agree on the outline, {"hooks": {EVENT: [...]}}. A [Format] says
// how one of them departs from it.
package hookfile

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Format is how one agent's settings files hold wtguard's hooks.
type Format struct {
	Events []Event
	Gate   string   // the event that comes before a tool call
	Flags  []string // what may stand between "hook" and the event in wtguard's handlers

	Flat     bool // an event lists handlers, not groups of them, and the file states its version
	Comments bool // the agent reads JSON with comments
	NoBOM    bool // it cannot read a file that starts with a byte order mark

	// Off says how settings turn the hooks off, as in "sets KEY", or returns "".
	// It may be nil.
	Off func(settings gjson.Result) string
}

// Event is an event that wtguard has a hook for.
type Event struct {
	Name    string
	Matcher string // of tools; empty for all
	Async   bool   // the agent need not wait for it
}

// Entry is one of wtguard's handlers, as found in a settings file.
type Entry struct {
	Event
	Handler Handler
	Program string // the wtguard that it runs

	Group, Index int     // its place among the event's groups, and in its own
	Timeout      float64 // zero unless somebody has set one
	Restricted   bool    // by a condition, or by running in the background: it cannot block
}

func (e Entry) is(event Event, handler Handler) bool {
	return e.Event == event && !e.Restricted && e.Handler.equal(handler)
}

// read returns the settings for looking up. Of broken ones it gives what can be made out.
func (f Format) read(text string) gjson.Result {
	text = strings.TrimPrefix(text, bom)
	if f.Comments && !json.Valid([]byte(text)) {
		if d, err := f.parse(text); err == nil {
			d.root.Standardize()
			text = d.root.String()
		}
	}
	return gjson.Parse(text)
}

// Find lists wtguard's handlers in the text of a settings file.
func (f Format) Find(text string) []Entry {
	var found []Entry
	hooks := f.read(text).Get("hooks")
	for _, event := range f.Events {
		for g, group := range hooks.Get(event.Name).Array() {
			var handlers []gjson.Result
			if f.Flat {
				handlers = []gjson.Result{group}
			} else if list := group.Get("hooks"); list.IsArray() {
				handlers = list.Array()
			}
			matcher := group.Get("matcher").Str
			if matcher == "*" {
				matcher = ""
			}
			for i, value := range handlers {
				handler := readHandler(value)
				if program := f.programOf(handler, event.Name); program != "" {
					found = append(found, Entry{
						Event: Event{event.Name, matcher, event.Async}, Handler: handler, Program: program, Group: g, Index: i,
						Timeout:    value.Get("timeout").Num + value.Get("timeoutSec").Num,
						Restricted: value.Get("if").Exists() || handler.Async && !event.Async,
					})
				}
			}
		}
	}
	return found
}

// GateEntry returns wtguard's handler for the event before a tool call.
func (f Format) GateEntry(text string) (Entry, bool) {
	f.Events = []Event{{Name: f.Gate}}
	if found := f.Find(text); len(found) > 0 {
		return found[0], true
	}
	return Entry{}, false
}

// Missing returns the events that the text has no working handler of wtguard's for.
func (f Format) Missing(text string) []string {
	found := f.Find(text)
	var missing []string
	for _, event := range f.Events {
		if !slices.ContainsFunc(found, func(e Entry) bool { return e.Event == event && !e.Restricted && e.Handler.Type == "command" }) {
			missing = append(missing, event.Name)
		}
	}
	return missing
}

// Has reports whether [Format.Add] would leave the text as it is.
func (f Format) Has(text string, handlers Handlers) bool {
	return slices.EqualFunc(f.Find(text), f.Events, func(e Entry, event Event) bool { return e.is(event, handlers.of(event)) })
}

// TurnsOff says how the text turns the hooks off, or returns "".
func (f Format) TurnsOff(text string) string {
	switch {
	case f.NoBOM && strings.HasPrefix(text, bom):
		return "starts with a byte order mark"
	case f.Off == nil:
		return ""
	}
	return f.Off(f.read(text))
}

// Harm says how a change of a settings file's text would turn the guard off, or
// returns "".
func (f Format) Harm(before, after string) string {
	if off := f.TurnsOff(after); off != "" && f.TurnsOff(before) == "" {
		return off
	}
	had := f.Find(before)
	if len(had) == 0 {
		return ""
	}
	if _, err := f.parse(after); err != nil && !isBlank(after) && f.Check(before) == nil {
		return "leaves it invalid JSON, which drops wtguard's hooks"
	}
	has := f.Find(after)
	for _, old := range had {
		if !slices.ContainsFunc(has, func(e Entry) bool {
			return e.Event == old.Event && e.Handler.equal(old.Handler) && e.Restricted == old.Restricted && e.Timeout == old.Timeout
		}) {
			return "drops or alters wtguard's " + old.Name + " hook"
		}
	}
	return ""
}

// DisableAllHooks is the [Format.Off] of the agents that have that key.
func DisableAllHooks(settings gjson.Result) string {
	if settings.Get("disableAllHooks").Bool() {
		return "sets disableAllHooks"
	}
	return ""
}
