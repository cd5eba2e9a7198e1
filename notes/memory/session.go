package memory

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"wtguard/worktree/state"
)

// maxIntentText bounds the text that the ledger holds for a running call.
const maxIntentText = 32 << 10

// Session is one agent's view of a clone's memory.
type Session struct {
	Author
	State state.Dir // the clone's
	// Watch is called only when it is needed: most tool calls do without.
	Watch func() *Watch
}

// path returns one of this agent's own files.
func (s Session) path(name string) string {
	if s.Agent != "" {
		name += "-" + snapshotName(s.Agent)
	}
	return s.State.Session(s.Session).Path("memory", name)
}

// Known reports whether this agent has had a look at the memory.
func (s Session) Known() bool {
	_, err := os.Lstat(s.path("seen"))
	return err == nil
}

// Unchanged reports whether the memory is as this agent last saw it. It takes
// a stat of each file, and no lock.
func (s Session) Unchanged() bool {
	seen, _ := state.ReadFile(s.path("seen"))
	return len(seen) > 0 && string(seen) == s.Watch().digest()
}

// Saves reports whether a call is seen to write to memory.
func (s Session) Saves(call Call) bool { return len(s.relevant(call).Writes) > 0 }

func (s Session) relevant(call Call) Call {
	call.Writes = slices.DeleteFunc(slices.Clone(call.Writes), func(w Write) bool { return !s.Watch().touchedBy(w) })
	return call
}

// Start takes the memory as it is for this agent's baseline.
func (s Session) Start() error {
	return s.look(Call{}, func(l *ledger, c *cursor, known bool) {
		if c.Checked = l.Seq; !known && s.Agent == "" {
			c.First, c.Shown = l.Seq, l.Seq
		}
	})
}

// look brings the ledger up to date, and then lets the agent act on it. While
// another process is stuck with the lock, it acts on a copy that is thrown away: a
// save is then reviewed all the same, and only its author goes unrecorded.
func (s Session) look(call Call, act func(l *ledger, c *cursor, known bool)) error {
	var digest string
	change := func(l *ledger) (err error) {
		c, known := l.cursor(s.Author)
		if digest, err = s.Watch().survey(l, call); err == nil {
			act(l, c, known)
		}
		return err
	}
	err := s.Watch().update(change)
	if errors.Is(err, state.ErrBusy) {
		l, err := s.Watch().load()
		if err != nil {
			return err
		}
		return change(l)
	}
	if err == nil {
		_ = state.WriteCache(s.path("seen"), []byte(digest)) // without it the next call is only slower
	}
	return err
}

// Begin notes the time at which a call with unseen writes starts, so that what
// changed earlier is not put down to it. It costs one system call.
func (s Session) Begin() error {
	now := time.Now()
	err := os.Chtimes(s.path("began"), now, now)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !s.Known() {
		if err := s.Start(); err != nil {
			return err
		}
	}
	return state.WriteCache(s.path("began"), nil)
}

// began returns the time of the last Begin, by the clock that dates the files,
// or the zero time.
func (s Session) began() time.Time {
	m, err := stat(s.path("began"))
	if err != nil {
		return time.Time{}
	}
	return time.Unix(0, m.changed)
}

// Before announces a call that [Session.Saves]. What has changed up to now is
// not that call's, and others will leave to it the lines that it writes.
func (s Session) Before(call Call) error {
	writes, room := s.relevant(call).Writes, maxIntentText
	for i, w := range writes {
		if room -= len(w.Adds) + len(w.Drops); room < 0 {
			writes[i].Adds, writes[i].Drops, writes[i].Open = "", "", true
		}
	}
	return s.look(Call{}, func(l *ledger, _ *cursor, _ bool) {
		l.takeIntent(s.Author, call.ID)
		l.Intents = append(l.Intents, &intent{By: s.Author, Call: call.ID, Time: time.Now().UTC(), Seq: l.Seq, Writes: writes})
	})
}

func (l *ledger) takeIntent(who Author, call string) *intent {
	i := slices.IndexFunc(l.Intents, func(in *intent) bool { return in.By == who && in.Call == call })
	if i < 0 {
		return nil
	}
	in := l.Intents[i]
	l.Intents = slices.Delete(l.Intents, i, i+1)
	return in
}

// After returns the review of a call that has ended, or nil if the call neither
// saved anything nor can have.
func (s Session) After(call Call) (*Review, error) {
	call = s.relevant(call)
	var review *Review
	err := s.look(call, func(l *ledger, c *cursor, known bool) {
		won := s.claim(l, call, c.Checked, known)
		var strays map[*Line]bool
		if call.Unseen {
			strays = s.strays(l, l.after(c.Checked), s.began())
		}
		if c.Checked = l.Seq; len(won)+len(strays) > 0 {
			review = s.review(l, *c, won, strays)
			c.Shown = l.Seq
		}
	})
	if err != nil || review == nil {
		return nil, err
	}
	review.examine(s.Watch())
	return review, nil
}

// claim gives this agent the lines that its call explains, and returns them.
// It looks at the changes since the call was announced, or else since from.
func (s Session) claim(l *ledger, call Call, from int, known bool) map[*Line]bool {
	announced := l.takeIntent(s.Author, call.ID)
	if announced != nil {
		if from = announced.Seq; call.command {
			call.Writes = announced.Writes // its globs met the files as they were
		}
	}
	// A call that the person refused has no end, but the next command shows it is over.
	began := s.began()
	l.Intents = slices.DeleteFunc(l.Intents, func(in *intent) bool { return in.By == s.Author && in.Time.Before(began) })
	if call.Failed {
		return nil
	}
	cl := claimant{ledger: l, who: s.Author, pulls: call.Pulls, won: map[*Line]bool{}}
	for _, write := range call.Writes {
		if cl.claim(write, reached(write, l.after(from)), true) || announced != nil {
			continue
		}
		// It may have been entered before this agent had a cursor, or by the hook of
		// a call that ran beside this one.
		recent := slices.DeleteFunc(reached(write, l.Changes), func(c *Change) bool { return time.Since(c.Time) > claimWindow })
		if write.Removes {
			recent = last(recent, 1)
		}
		cl.claim(write, recent, !known)
	}
	return cl.won
}

func reached(w Write, changes []*Change) []*Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool { return !w.reaches(c) })
}

// strays returns the lines that have appeared since a time and that nothing
// else explains. Without a time, the first call to end is the likeliest cause.
func (s Session) strays(l *ledger, changes []*Change, since time.Time) map[*Line]bool {
	strays := map[*Line]bool{}
	for _, c := range changes {
		if c.Time.Before(since) || since.IsZero() && c.Reported || !s.Watch().holds(c.Path) {
			continue
		}
		for _, line := range c.Lines {
			if !line.Git && l.author(c, line) == (Author{}) {
				strays[line], c.Reported = true, true
			}
		}
	}
	return strays
}
