package agent

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"time"
)

// PastSession is the transcripts of one session: its own, and those of its subagents.
type PastSession struct {
	Start    Moment
	Size     int64
	Modified time.Time

	parts []part // by their start
}

type part struct {
	Transcript
	start    Moment
	subagent bool
}

// PastSessions groups transcripts by their session, the earliest first.
func PastSessions(transcripts []Transcript) (sessions []*PastSession) {
	parts, seen := make([]part, 0, len(transcripts)), map[string]bool{}
	for _, t := range transcripts {
		if seen[t.Path] {
			continue
		}
		seen[t.Path] = true
		start, subagent := t.Reader.Start(t)
		start = Moment{Time: start.Time, Session: strings.Clone(start.Session), Dir: strings.Clone(start.Dir)}
		parts = append(parts, part{t, start, subagent})
	}
	slices.SortStableFunc(parts, func(a, b part) int { return a.start.Time.Compare(b.start.Time) })
	byID := map[string]*PastSession{}
	for _, p := range parts {
		s := byID[p.start.Session]
		if s == nil {
			s = &PastSession{Start: p.start}
			byID[p.start.Session], sessions = s, append(sessions, s)
		}
		if s.parts, s.Size = append(s.parts, p), s.Size+p.Size; p.Modified.After(s.Modified) {
			s.Modified = p.Modified
		}
	}
	return sessions
}

// Step is a tool call, or else the end of a turn, which has only a Moment.
type Step struct {
	ToolCall
	EndsTurn bool
}

// Steps yields what the session and its subagents did, in order of time. Of to it
// uses Damaged and Progress, which is told how many more bytes have been read. A
// transcript that cannot be read is reported to failed, and the others go on.
func (s *PastSession) Steps(to Visitor, failed func(error)) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		if len(s.parts) == 1 {
			s.parts[0].steps(to, failed)(yield)
			return
		}
		type stream struct {
			head Step
			next func() (Step, bool)
		}
		var open []*stream
		advance := func(st *stream) {
			var more bool
			if st.head, more = st.next(); more {
				i, _ := slices.BinarySearchFunc(open, st, func(a, b *stream) int { return a.head.Time.Compare(b.head.Time) })
				open = slices.Insert(open, i, st)
			}
		}
		// A file is opened only when its time has come.
		for later := s.parts; len(open)+len(later) > 0; {
			if len(open) == 0 || len(later) > 0 && !later[0].start.Time.After(open[0].head.Time) {
				next, stop := iter.Pull(later[0].steps(to, failed))
				defer stop()
				later = later[1:]
				advance(&stream{next: next})
				continue
			}
			first := open[0]
			if open = slices.Delete(open, 0, 1); !yield(first.head) {
				return
			}
			advance(first)
		}
	}
}

func (p part) steps(to Visitor, failed func(error)) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		visit := func(step Step) error {
			if !yield(step) {
				return io.EOF
			}
			return nil
		}
		var reported int64
		own := Visitor{
			Damaged:  to.Damaged,
			ToolCall: func(call ToolCall) error { return visit(Step{ToolCall: call}) },
			Progress: func(read int64) { to.Progress(read - reported); reported = read },
		}
		if !p.subagent {
			own.TurnEnd = func(at Moment) error { return visit(Step{ToolCall{Moment: at}, true}) }
		}
		if err := p.Replay(own); err != nil && !errors.Is(err, io.EOF) {
			failed(err)
		}
	}
}
