package replay

import (
	"errors"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/gate"
)

// played is what the rules found in one session.
type played struct {
	id      string
	steps   []step
	damaged int
	err     error
}

// step is a call or the end of a turn.
type step struct {
	key  uint64 // the same where a resumed session repeats it
	time time.Time
	keys []gate.Keys // of its subjects
	hits []hit       // at most one for each rule
}

type hit struct {
	rule   int
	broken bool
	match  gate.Match // of a breach
	line   string     // the shell text that it is in, if any
}

// player plays one session after another.
type player struct {
	rules    *gate.Rules
	index    map[string]int // by id
	history  bool           // whether any rule needs it
	disk     *disk
	progress func(int64)
}

func newPlayer(table string, rules []Rule, disk *disk, progress func(int64)) *player {
	p := &player{rules: gate.RulesFromTable(table), index: map[string]int{}, disk: disk, progress: progress}
	for i, rule := range rules {
		p.index[rule.ID] = i
	}
	p.history = p.rules.NeedHistory()
	return p
}

func (p *player) play(session *agent.PastSession) *played {
	out := &played{id: session.Start.Session}
	stage := p.disk.stageFor(session.Start.Dir)
	seen := map[uint64]bool{}
	var last uint64
	to := agent.Visitor{Progress: p.progress, Damaged: func(int, error) { out.damaged++ }}
	for s := range session.Steps(to, func(err error) { out.err = errors.Join(out.err, err) }) {
		key := p.keyOf(s, last)
		if seen[key] {
			continue
		}
		if seen[key] = true; !s.EndsTurn {
			last = key
		}
		if s.Outcome != agent.Refused {
			out.steps = append(out.steps, p.take(stage, s, key))
		}
	}
	return out
}

// keyOf identifies a step. The end of a turn goes by the call before it.
func (p *player) keyOf(s agent.Step, last uint64) uint64 {
	type identity struct {
		id, command, file string
		time              int64
		after             uint64
	}
	it := identity{id: s.ID, time: s.Time.UnixNano()}
	if s.ID == "" {
		it.command, it.after = s.Action.Command, last
	}
	if s.Action.Edit != nil { // a patch has a step for each file
		it.file = s.Action.Edit.Path
	}
	return maphash.Comparable(p.disk.seed, it)
}

// take judges a step as the gate would have, and then lets it happen.
func (p *player) take(stage *stage, s agent.Step, key uint64) step {
	out := step{key: key, time: s.Time}
	scene := stage.enter(s.ToolCall)
	call := gate.Reading{Subjects: []gate.Subject{{At: gate.AtStop, Scene: scene}}}
	if !s.EndsTurn {
		call = scene.Read(s.Action, s.Dir)
	}
	for i := range call.Subjects {
		subject := &call.Subjects[i]
		if subject.Elsewhere() { // most likely in a scratch repository, which had no such rules
			continue
		}
		hits, applied := p.rules.Find(subject, 0)
		if keys := subject.Keys(); applied && !slices.Contains(out.keys, keys) {
			out.keys = append(out.keys, keys)
		}
		for _, found := range hits {
			out.add(p.index[found.Rule.ID], found, s.Action.Command)
			if s.EndsTurn {
				stage.history = stage.history.With(gate.Event{Kind: gate.Held, Name: found.Rule.ID})
			}
		}
	}
	if p.history && !s.EndsTurn {
		for _, e := range p.rules.Events(call, s.Outcome == agent.Failed) {
			e.Root, e.Name = strings.Clone(e.Root), strings.Clone(e.Name) // lets go of the transcript's line
			stage.history = stage.history.With(e)
		}
	}
	return out
}

func (s *step) add(rule int, found gate.Hit, line string) {
	i := slices.IndexFunc(s.hits, func(h hit) bool { return h.rule == rule })
	if i < 0 {
		i, s.hits = len(s.hits), append(s.hits, hit{rule: rule})
	}
	if h := &s.hits[i]; !h.broken && found.Outcome == gate.Broken {
		// Far more than is shown, so that a secret which starts in that part is redacted whole.
		const kept = 2048
		h.broken, h.match = true, found.Match
		h.match.Path, h.match.Text = strings.Clone(found.Path), strings.Clone(found.Text[:min(len(found.Text), kept)])
		h.line = strings.Clone(line[:min(len(line), kept)])
	}
}
