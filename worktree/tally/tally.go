// Package tally counts, for one clone, the calls that checks ran on and the hits
// that they had. The counts never leave the machine, and hold nothing of what
// was matched.
//
// Counting a call is one append without a lock, as it happens on passing calls.
package tally

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	"wtguard/worktree/state"
)

const (
	folder    = "rules"
	callsFile = "calls.v1"
	hitsFile  = "hits.jsonl"
	// maxSize is where a log is set aside; one such earlier log is kept.
	maxSize = 4 << 20
)

// Call is a tool call or a commit that checks ran on.
type Call struct {
	Time time.Time
	Keys uint8 // the keys of a check that it had values for
}

// Hit is a call that a rule's check matched.
type Hit struct {
	V       int       `json:"v"`
	Time    time.Time `json:"time"`
	Rule    string    `json:"rule"`
	Check   string    `json:"check"` // the digest of the check at the time
	Trial   bool      `json:"trial,omitempty"`
	Source  string    `json:"source"` // a tool or a git hook
	Session string    `json:"session,omitempty"`
}

// Record counts one call and its hits.
func Record(dir state.Dir, keys uint8, hits ...Hit) error {
	now := time.Now().UTC().Truncate(time.Millisecond)
	line := append(strconv.AppendInt(nil, now.UnixMilli(), 10), ' ')
	line = strconv.AppendUint(line, uint64(keys), 10)
	// Package os would start the network poller for this one write.
	fd, err := syscall.Open(dir.Path(folder, callsFile), syscall.O_WRONLY|syscall.O_APPEND|syscall.O_CLOEXEC, 0)
	if err == nil {
		_, err = syscall.Write(fd, append(line, '\n'))
		err = errors.Join(err, syscall.Close(fd))
	} else {
		err = state.AppendLine(dir.Path(folder, callsFile), line)
	}
	for _, hit := range hits {
		hit.V, hit.Time = 1, now
		data, failure := json.Marshal(hit)
		err = errors.Join(err, failure, state.AppendLine(dir.Path(folder, hitsFile), data))
	}
	return err
}

// Calls returns the calls that were counted, oldest first.
func Calls(dir state.Dir) (calls []Call) {
	for line := range bytes.Lines(state.ReadLog(dir.Path(folder, callsFile))) {
		first, second, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		at, badTime := strconv.ParseInt(string(first), 10, 64)
		keys, badKeys := strconv.ParseUint(string(second), 10, 8)
		if badTime == nil && badKeys == nil {
			calls = append(calls, Call{time.UnixMilli(at), uint8(keys)})
		}
	}
	return calls
}

// Hits returns the hits that were counted, oldest first.
func Hits(dir state.Dir) (hits []Hit) {
	for line := range bytes.Lines(state.ReadLog(dir.Path(folder, hitsFile))) {
		var hit Hit
		if json.Unmarshal(line, &hit) == nil {
			hits = append(hits, hit)
		}
	}
	return hits
}

// Unseen drops each hit whose rule has just had one from another source: what an
// agent writes and then commits is one mistake, though two hooks see it.
func Unseen(dir state.Dir, hits []Hit) []Hit {
	if len(hits) == 0 {
		return nil
	}
	earlier := Hits(dir)
	return slices.DeleteFunc(hits, func(hit Hit) bool {
		for _, last := range slices.Backward(earlier) {
			if last.Rule == hit.Rule {
				return last.Source != hit.Source && time.Since(last.Time) < time.Hour
			}
		}
		return false
	})
}

// Stamp changes with each hit.
func Stamp(dir state.Dir) string { return strconv.FormatInt(size(dir.Path(folder, hitsFile)), 10) }

// Trim sets aside a log that has grown large.
func Trim(dir state.Dir) {
	for _, name := range []string{callsFile, hitsFile} {
		_ = state.Rotate(dir.Path(folder, name), maxSize) // the next session tries again
	}
}

func size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
