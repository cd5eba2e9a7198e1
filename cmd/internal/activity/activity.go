// Package activity keeps the record of who works where: each agent's home, the
// sessions that are live in a worktree and what they wrote there, and the tool calls
// that are under way.
//
// It is written on the path of a silent hook, so an entry is one line appended to a
// file, without a lock or a wait for the disk. It is read only when a verdict depends
// on it. Nothing here returns an error: what cannot be written or read is not on
// record, and the gate then judges as if the session were alone.
package activity

import (
	"iter"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"wtguard/worktree"
	"wtguard/worktree/state"
)

// Actor is a session, or one of its subagents.
type Actor struct {
	Session string
	Agent   string // "" for the main agent
	Process int    // the client's process id; 0 if unknown
}

func (a Actor) folder(repo *worktree.Repo) state.Dir { return repo.State().Session(a.Session) }

// entry is one line of a record: a kind, a time and three texts, separated by tabs.
type entry struct {
	kind  kind
	time  time.Time
	agent string
	key   string
	text  string
}

// kind says what an entry is about, and so what its key and text hold.
type kind string

// appendEntries costs three system calls once the file exists. Unless create is set,
// it leaves a missing file missing.
func appendEntries(path string, create bool, entries ...entry) {
	if len(entries) == 0 {
		return
	}
	data := []byte{'\n'} // which ends a line that a full disk has torn
	for _, e := range entries {
		if strings.ContainsAny(e.agent+e.key+e.text, "\t\n") {
			continue
		}
		data = append(data, e.kind+"\t"...)
		data = strconv.AppendInt(data, e.time.UnixMicro(), 10)
		data = append(data, "\t"+e.agent+"\t"+e.key+"\t"+e.text+"\t\n"...)
	}
	// Package os would offer the file to the network poller.
	if fd, err := syscall.Open(path, syscall.O_WRONLY|syscall.O_APPEND|syscall.O_CLOEXEC, 0); err == nil {
		_, _ = syscall.Write(fd, data)
		_ = syscall.Close(fd)
	} else if create {
		if f, err := state.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0o644); err == nil {
			_, _ = f.Write(data)
			_ = f.Close()
		}
	}
}

// readEntries skips damaged lines.
func readEntries(path string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		data, _ := state.ReadFile(path)
		for line := range strings.SplitSeq(string(data), "\n") {
			if strings.Count(line, "\t") != 5 {
				continue
			}
			f := strings.Split(line, "\t")
			micros, err := strconv.ParseInt(f[1], 10, 64)
			if err == nil && !yield(entry{kind(f[0]), time.UnixMicro(micros), f[2], f[3], f[4]}) {
				return
			}
		}
	}
}

// notBefore reports whether a file's time is no earlier than t. File systems stamp
// files from a coarser clock, and some to the second.
func notBefore(modified, t time.Time) bool {
	const tick = 10 * time.Millisecond
	if modified.Nanosecond() == 0 {
		return modified.Unix() >= t.Unix()-1
	}
	return !modified.Before(t.Add(-tick))
}
