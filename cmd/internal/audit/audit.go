// Package audit keeps this clone's record of refusals and overrides. It never
// leaves the machine, and it holds reasons, not commands. A reason may quote
// one all the same, so it is redacted, and the log is for its owner alone.
package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"time"

	"wtguard/gate"
	"wtguard/notes/redact"
	"wtguard/worktree/state"
)

const (
	logFile = "audit.jsonl"
	// maxSize is where the log is set aside; one such earlier log is kept.
	maxSize = 1 << 20
	// maxReason keeps a long path or reason from filling the log.
	maxReason = 300
)

// Outcome is what happened.
type Outcome string

// The outcomes.
const (
	Denied     Outcome = "denied"
	Asked      Outcome = "asked"
	Warned     Outcome = "warned"
	Allowed    Outcome = "allowed"    // let through by a running allowance
	Overridden Outcome = "overridden" // by WTGUARD_ALLOW, or by starting an allowance
)

// Entry is one line of the log.
type Entry struct {
	V       int        `json:"v"`
	Time    time.Time  `json:"time"`
	Outcome Outcome    `json:"outcome"`
	Source  string     `json:"source"` // a tool, a git hook, or "allow"
	Cause   gate.Cause `json:"cause,omitempty"`
	Reason  string     `json:"reason"`
	Session string     `json:"session,omitempty"`
}

// Of returns the entry for a verdict, unless it is an ordinary pass.
func Of(v gate.Verdict, source, session string) (Entry, bool) {
	entry := Entry{Source: source, Cause: v.Cause, Reason: v.Reason, Session: session}
	entry.Outcome = [...]Outcome{gate.Pass: Allowed, gate.Warn: Warned, gate.Ask: Asked, gate.Deny: Denied}[v.Decision]
	return entry, v.Decision != gate.Pass || v.Allowed
}

// Record appends an entry, redacted and stamped with the time.
func Record(dir state.Dir, entry Entry) error {
	entry.V, entry.Time = 1, time.Now().UTC().Truncate(time.Second)
	entry.Reason = redacted(entry.Reason)
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	path := dir.Path(logFile)
	unlock, err := state.LockWithin(path, time.Second)
	if err != nil {
		return err
	}
	defer unlock()
	// The log is restricted before it is set aside, and the new one as it is made.
	if err := errors.Join(state.Restrict(path), state.Rotate(path, maxSize), state.Restrict(path)); err != nil {
		return err
	}
	return state.AppendLine(path, line)
}

// redacted reads well past the cut, so that a secret across it is seen whole.
func redacted(reason string) string {
	reason = redact.Text(reason[:min(len(reason), 16*maxReason)])
	if runes := []rune(reason); len(runes) > maxReason {
		return string(runes[:maxReason]) + "…"
	}
	return reason
}

// Since returns the entries after a time, oldest first, without damaged lines.
func Since(dir state.Dir, cutoff time.Time) []Entry {
	var entries []Entry
	for line := range bytes.Lines(state.ReadLog(dir.Path(logFile))) {
		var entry Entry
		if json.Unmarshal(line, &entry) == nil && entry.Time.After(cutoff) {
			entries = append(entries, entry)
		}
	}
	return entries
}
