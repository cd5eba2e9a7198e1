package agent

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent/jsonl"
	"wtguard/gate"
)

// Playback stands between an adapter, which says what each line of a transcript holds,
// and a [Visitor]. It pairs calls with their results, and finds the ends of turns.
type Playback struct {
	// The adapter keeps these true of the line that it reads.
	At       Moment
	Subagent bool // whose prompts are no person's, and whose turns are not the session's

	// Brief may be nil. See [jsonl.Reader].
	Brief func(start []byte) bool

	to       Visitor
	err      error  // the visitor's
	previous string // the end of the main agent's last message
	waiting  []waitingCall
	working  *Moment // the main agent's last line, while its turn lasts
	calling  bool    // that line is a call, and no answer

	typed       string // the last prompt
	interrupted bool   // its turn was cut off
}

type waitingCall struct {
	id       string
	at       Moment
	actions  []gate.Action
	outcome  Outcome
	answered bool
}

// mostWaiting bounds the calls that are held back for their results.
const mostWaiting = 32

// Play hands each line that is whole to read, which calls the other methods.
func (p *Playback) Play(t Transcript, to Visitor, read func(line gjson.Result)) error {
	p.to, p.At.Time = to, t.Modified
	err := eachLine(t, jsonl.Reader{Brief: p.Brief, Progress: to.Progress}, func(number int, line []byte, damage error) error {
		if damage == nil {
			read(gjson.ParseBytes(line))
			p.flush(mostWaiting)
		} else if to.Damaged != nil {
			to.Damaged(number, damage)
		}
		return p.err
	})
	if err != nil {
		return err
	}
	if p.calling && p.working != nil && time.Since(p.working.Time) < time.Hour { // the turn may still be going on
		p.working = nil
	}
	p.Subagent = false
	p.EndTurn()
	return p.err
}

// Start reads the first lines, until it is known where the session is.
func (p *Playback) Start(t Transcript, read func(line gjson.Result)) (start Moment, subagent bool) {
	const mostLines = 200
	_ = eachLine(t, jsonl.Reader{}, func(number int, line []byte, damage error) error { // the replay reports errors
		if damage == nil {
			read(gjson.ParseBytes(line))
		}
		if damage == nil && p.At.Dir != "" || number > mostLines {
			return io.EOF
		}
		return nil
	})
	return p.At, p.Subagent
}

func eachLine(t Transcript, lines jsonl.Reader, visit func(number int, line []byte, damage error) error) error {
	file, err := os.Open(t.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	return lines.Each(file, visit)
}

// SetTime moves the clock, unless the stamp cannot be read.
func (p *Playback) SetTime(stamp string) {
	if at, err := time.Parse(time.RFC3339, stamp); err == nil {
		p.At.Time = at
	}
}

// Typed notes a prompt, unless a program wrote all of it, it is a subagent's task, or
// it is the last one once more after an interrupt.
func (p *Playback) Typed(id, text string) {
	if p.Subagent || !isTyped(text) {
		return
	}
	resent := p.interrupted && text == p.typed
	if p.typed, p.interrupted = text, false; !resent {
		p.prompt(Prompt{ID: id, Text: text})
	}
}

// Rejected notes what the person said in rejecting a call.
func (p *Playback) Rejected(id, feedback string) {
	p.prompt(Prompt{ID: id, Text: feedback, Rejected: true})
}

func (p *Playback) prompt(prompt Prompt) {
	if prompt.Text != "" && p.to.Prompt != nil && p.err == nil {
		prompt.Moment, prompt.Previous = p.At, p.previous
		p.err = p.to.Prompt(prompt)
	}
}

// Said notes a message of the agent, which may have no text.
func (p *Playback) Said(text string) {
	if !p.Subagent {
		p.previous, p.working, p.calling = cmp.Or(EndOf(text), p.previous), new(p.At), false
	}
}

// Called notes a call. The client has refused one that does not say what it would do.
func (p *Playback) Called(id string, call Call) {
	if !p.Subagent {
		p.working, p.calling = new(p.At), true
	}
	if call.Unreadable == nil && len(call.Actions) > 0 && p.to.ToolCall != nil {
		p.waiting = append(p.waiting, waitingCall{id: id, at: p.At, actions: call.Actions})
	}
}

// Overwrote turns a call that wrote a whole file into the edit that it was.
func (p *Playback) Overwrote(id, before string) {
	for _, call := range p.waiting {
		if edit := call.actions[0].Edit; call.id == id && before != "" && edit != nil && call.actions[0].Tool == WriteTool {
			edit.Replacements = []gate.Replacement{{Old: before, New: edit.Text}}
		}
	}
}

// Ended notes how a call ended.
func (p *Playback) Ended(id string, outcome Outcome) {
	for i := range p.waiting { // all of them, as a line may be doubled
		if call := &p.waiting[i]; call.id == id && !call.answered {
			call.outcome, call.answered = outcome, true
		}
	}
}

// CommandOutcome returns the outcome of a command that ran. One that a git hook of
// wtguard has stopped counts as refused.
func CommandOutcome(failed bool, output string) Outcome {
	switch {
	case !failed:
		return Succeeded
	case strings.Contains(output, "wtguard: blocked"):
		return Refused
	}
	return Failed
}

// Interrupted notes that the turn was cut off, so that it has no end.
func (p *Playback) Interrupted() {
	if !p.Subagent {
		p.working, p.interrupted = nil, true
	}
}

// EndTurn ends the main agent's turn, if it has one.
func (p *Playback) EndTurn() {
	if p.Subagent {
		return
	}
	last := p.working
	p.working = nil
	if p.flush(0); last != nil && p.to.TurnEnd != nil && p.err == nil {
		p.err = p.to.TurnEnd(*last)
	}
}

// flush hands on the calls that have their result, and all but the last few others.
func (p *Playback) flush(keep int) {
	for len(p.waiting) > keep || len(p.waiting) > 0 && p.waiting[0].answered {
		call := p.waiting[0]
		p.waiting = slices.Delete(p.waiting, 0, 1)
		for _, action := range call.actions {
			if p.err == nil {
				p.err = p.to.ToolCall(ToolCall{Moment: call.at, ID: call.id, Action: action, Outcome: call.outcome})
			}
		}
	}
}
