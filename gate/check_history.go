package gate

import (
	"hash/fnv"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// History is what a session and its subagents have done that a check may ask
// about, oldest first.
type History []Event

// Event is one entry of a [History].
type Event struct {
	Kind EventKind
	Root string // the worktree; empty outside any
	Name string
}

// EventKind says what the Name of an [Event] is. The values are stored.
type EventKind string

// The kinds of event.
const (
	Changed EventKind = "changed" // a file, from the root
	Removed EventKind = "removed" // the same
	Ran     EventKind = "ran"     // the digest of a `ran` expression that a command matched; never the command
	Held    EventKind = "held"    // a rule that has had its say at the end of a turn
)

func (e Event) isChange() bool { return e.Kind == Changed || e.Kind == Removed }

// With returns the history with more events. A check asks only about the latest of
// equal ones, so the earlier are dropped; h is not to be used again.
func (h History) With(events ...Event) History {
	last := make(map[Event]int, len(events))
	for i, e := range events {
		last[e] = i
	}
	h = slices.DeleteFunc(h, func(e Event) bool { _, again := last[e]; return again })
	for i, e := range events {
		if last[e] == i {
			h = append(h, e)
		}
	}
	return h
}

func digest(expr string) string {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(expr))
	return strconv.FormatUint(sum.Sum64(), 16)
}

// Events returns what a call adds to its session's history. Of one that failed,
// no command counts as run, but a shell may have written all the same.
func (r *Rules) Events(call Reading, failed bool) (events History) {
	for _, e := range call.line.resolve(r, call.scene, len(call.line.deeds)) {
		if !failed || e.isChange() && call.line.shell {
			events = append(events, e.Event)
		}
	}
	return slices.Compact(events)
}

// lineEvent is an event of the call that is being judged.
type lineEvent struct {
	Event
	deed, number int
}

// resolve returns the events of the first deeds of a line.
func (l *line) resolve(r *Rules, scene *Scene, deeds int) []lineEvent {
	if l.rules != r {
		l.rules, l.resolved, l.events, l.picked = r, 0, nil, nil
	}
	for ; l.resolved < deeds; l.resolved++ {
		d := l.deeds[l.resolved]
		// What a required command writes is no change, or two that mend files would
		// outdate each other without end.
		required := func(command string) bool { return len(r.ranDigests(command)) > 0 }
		if root, rel := scene.locate(d.file); root != "" && !slices.ContainsFunc(d.by, required) {
			l.events = append(l.events, lineEvent{Event{d.kind, root, rel}, l.resolved, 0})
		}
		for _, name := range r.ranDigests(d.command) {
			root, _ := scene.locate(d.dir)
			l.events = append(l.events, lineEvent{Event{Ran, root, name}, l.resolved, d.number})
		}
	}
	n, _ := slices.BinarySearchFunc(l.events, deeds, func(e lineEvent, deed int) int { return e.deed - deed })
	return l.events[:n]
}

// past is all that came before a subject: its session's history, and then the
// earlier parts of its own call.
type past struct {
	subject *Subject
	rules   *Rules
	known   bool
	history History
	line    []lineEvent
	folded  string // the changed files, for the prefilter
}

func (r *Rules) pastOf(s *Subject) *past {
	p := &past{subject: s, rules: r}
	if s.Scene != nil && s.Scene.History != nil {
		p.history, p.known = s.Scene.History()
	}
	if s.line != nil {
		p.line = s.line.resolve(r, s.Scene, s.deeds)
	}
	return p
}

// backward yields the events with their positions, which start at 1, the latest first.
func (p *past) backward(yield func(int, Event) bool) {
	for at := len(p.history) + len(p.line); at > 0; at-- {
		if e, counts := p.at(at); counts && !yield(at, e) {
			return
		}
	}
}

// picked is the positions of the events that one question is about, among the first seen.
type picked struct {
	positions []int
	seen      int
}

// question names what is wanted of the events after a history of some length.
type question struct {
	about   string
	history int
}

// backwardAmong is [past.backward] for the wanted events. A call of many files asks the
// same question for each, so its line keeps what has been found.
func (p *past) backwardAmong(about string, wanted func(Event) bool) iter.Seq2[int, Event] {
	return func(yield func(int, Event) bool) {
		if len(p.line) < 16 {
			p.backward(func(at int, e Event) bool { return !wanted(e) || yield(at, e) })
			return
		}
		l, total := p.subject.line, len(p.history)+len(p.line)
		if l.picked == nil {
			l.picked = map[question]*picked{}
		}
		found := remember(l.picked, question{about, len(p.history)}, func() *picked { return &picked{} })
		for ; found.seen < total; found.seen++ {
			if e, _ := p.at(found.seen + 1); wanted(e) {
				found.positions = append(found.positions, found.seen+1)
			}
		}
		n, _ := slices.BinarySearch(found.positions, total+1)
		for _, at := range slices.Backward(found.positions[:n]) {
			if e, counts := p.at(at); counts && !yield(at, e) {
				return
			}
		}
	}
}

// at returns the event at a position. A run in the subject's own call counts only if
// the subject depends on it.
func (p *past) at(position int) (e Event, counts bool) {
	if position <= len(p.history) {
		return p.history[position-1], true
	}
	own := p.line[position-len(p.history)-1]
	return own.Event, own.isChange() || p.subject.after.Has(own.number)
}

func (p *past) changedFiles() string {
	if p.folded == "" {
		var names strings.Builder
		for _, e := range p.backward {
			if e.isChange() {
				names.WriteString(e.Name + "\n")
			}
		}
		p.folded = fold(names.String()) + "\n"
	}
	return p.folded
}

// mark is an event and its position, which is 0 if there was none.
type mark struct {
	Event
	at int
}

// lastChange returns the latest change to a file that the globs cover. A session
// that has made such changes in several worktrees is judged for each by itself, so
// that its subagents do not hold one another up.
//
// With standing, a file that has been removed does not count.
func (p *past) lastChange(globs []string, standing bool) (last mark) {
	root := p.subject.root()
	var gone []Event
	covered := func(e Event) bool { return e.isChange() && p.rules.changeCovered(globs, e.Name) }
	for at, e := range p.backwardAmong(strings.Join(globs, "\x00"), covered) {
		if last.at > 0 && e.Root != root {
			continue
		}
		if standing && e.Kind == Removed {
			gone = append(gone, Event{Changed, e.Root, e.Name})
		} else if !slices.Contains(gone, e) {
			if last = (mark{e, at}); e.Root == root {
				break
			}
		}
	}
	return last
}

// lastRun returns the position of the latest run of an expression that can answer
// for a change: one in some third worktree has not seen it.
func (p *past) lastRun(expr string, change mark) int {
	name, roots := digest(expr), []string{"", change.Root, p.subject.root(), p.subject.Scene.Root}
	for at, e := range p.backwardAmong("", func(e Event) bool { return e.Kind == Ran }) {
		if e.Name == name && (change.at == 0 || slices.Contains(roots, e.Root)) {
			return at
		}
	}
	return 0
}

// heldSince reports whether a rule has had its say since the last such change.
func (p *past) heldSince(id string, globs []string) bool {
	for _, e := range p.backward {
		if held := e.Kind == Held && e.Name == id; held || e.isChange() && p.rules.changeCovered(globs, e.Name) {
			return held
		}
	}
	return false
}

// ranInLine reports whether the call itself runs an expression, whether or not the
// subject depends on that.
func (p *past) ranInLine(expr string) bool {
	name := digest(expr)
	for _, e := range slices.Backward(p.line) {
		if e.isChange() || e.Name == name {
			return !e.isChange()
		}
	}
	return false
}
