package hook

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/audit"
	"wtguard/gate"
	"wtguard/worktree/state"
)

// started is the kind of event that says where a call began: its Root is that
// folder, and its Name the id of the call.
const started gate.EventKind = "started"

// historyLog is the file that holds a session's [gate.History]: a line for each
// event, with its kind, and its root and name in quotes. It is only appended to, so
// a session and its subagents need no lock. It is empty outside a session.
type historyLog string

func (c *call) history() historyLog {
	if c.event.Session == "" {
		return ""
	}
	return historyLog(c.session().Path("history.v1"))
}

// read skips damaged lines. The history is unknown if the file cannot be read.
func (l historyLog) read() (history gate.History, known bool) {
	data, err := state.ReadFile(string(l))
	for line := range strings.Lines(string(data)) {
		kind, rest, _ := strings.Cut(line, "\t")
		root, name, _ := strings.Cut(strings.TrimSuffix(rest, "\n"), "\t")
		root, badRoot := strconv.Unquote(root)
		name, badName := strconv.Unquote(name)
		if badRoot == nil && badName == nil {
			history = append(history, gate.Event{Kind: gate.EventKind(kind), Root: root, Name: name})
		}
	}
	return history, err == nil || errors.Is(err, fs.ErrNotExist)
}

func (l historyLog) add(events ...gate.Event) error {
	if l == "" || len(events) == 0 {
		return nil
	}
	lines := make([]string, len(events))
	for i, e := range events {
		lines[i] = string(e.Kind) + "\t" + strconv.Quote(e.Root) + "\t" + strconv.Quote(e.Name)
	}
	return state.AppendLine(string(l), []byte(strings.Join(lines, "\n")))
}

// writable tries a blank line that is longer than an event, as a full disk may still
// take a short one.
func (l historyLog) writable() bool {
	return l == "" || state.AppendLine(string(l), []byte(strings.Repeat(" ", 512))) == nil
}

// mayMove reports whether a command may leave the session in another folder, which
// is then the one that the client reports after it.
func mayMove(action gate.Action) bool {
	return action.Dir == "" && (strings.Contains(action.Command, "cd") || strings.Contains(action.Command, "pushd"))
}

func rememberStart(c *call, action gate.Action) {
	if mayMove(action) && c.rules().NeedHistory() {
		_ = c.history().add(gate.Event{Kind: started, Root: c.event.Dir, Name: c.event.Call.ID}) // followCall names a failure
	}
}

// followCall adds a call that has ended to the session's history.
func followCall(c *call) error {
	if !c.rules().NeedHistory() {
		return nil
	}
	view, call := *c.gate, &c.event.Call
	if action, _ := c.action(); mayMove(action) && call.ID != "" {
		history, _ := c.history().read()
		if i := slices.IndexFunc(history, func(e gate.Event) bool { return e.Kind == started && e.Name == call.ID }); i >= 0 {
			view.Dir = history[i].Root
		}
	}
	var events gate.History
	for _, action := range call.Actions {
		if action.Edit != nil || action.Command != "" {
			events = append(events, view.Events(action, call.Failed)...)
		}
	}
	if err := c.history().add(events...); err != nil {
		return fmt.Errorf("rules on what this session has changed or run do not hold, as that cannot be recorded: %w", err)
	}
	return nil
}

// holdTurn keeps the agent from ending its turn with a rule broken, once for each
// change. A turn that a hook asked for is never held.
func holdTurn(c *call) error {
	if c.event.Continued || !c.rules().Any(func(k gate.Keys) bool { return k.Has(gate.KeyAt) }) {
		return nil
	}
	all := gate.Verdict{Checked: gate.KeyAt}
	for _, v := range c.gate.JudgeStop() {
		// What is not on record would hold every turn back.
		if c.history() == "" || c.history().add(gate.Event{Kind: gate.Held, Name: v.Hits[0].Rule.ID}) != nil {
			continue
		}
		if all.Hits = append(all.Hits, v.Hits...); v.Decision == gate.Warn {
			c.reply.Notify(v.Message())
		} else {
			v.Decision = gate.Deny // there is no call to ask about
			c.reply.Continue(v.Message())
		}
		if entry, _ := audit.Of(v, c.source(), c.event.Session); c.policy != nil {
			_ = audit.Record(c.state(), entry)
		}
	}
	countHits(c, all)
	return nil
}

// source names what a verdict was about, for the logs.
func (c *call) source() string {
	if c.event.Kind == agent.TurnEnd {
		return "Stop"
	}
	return c.event.Call.Tool()
}
