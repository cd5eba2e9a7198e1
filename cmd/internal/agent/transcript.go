package agent

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wtguard/gate"
	"wtguard/worktree"
)

// Transcripts is implemented by an agent whose past sessions can be read.
type Transcripts interface {
	Agent

	// TranscriptFolder returns where it keeps those of all projects.
	TranscriptFolder() string
	// Transcripts returns those of a clone's sessions and their subagents. With an
	// error, it returns those that it could reach.
	Transcripts(*Clone) ([]Transcript, error)
	// Wrote reports whether a transcript that has this first line is of its making.
	Wrote(firstLine []byte) bool
	// Start returns where and when a transcript begins, as far as it says. For a
	// subagent's, Session is the parent's.
	Start(Transcript) (start Moment, subagent bool)
	// Replay streams a transcript, in memory that no file and no line enlarges.
	Replay(Transcript, Visitor) error
}

// Transcript is the file of one session or subagent.
type Transcript struct {
	Path     string
	Size     int64
	Modified time.Time
	Reader   Transcripts // set by package all
}

// Replay streams the transcript.
func (t Transcript) Replay(to Visitor) error { return t.Reader.Replay(t, to) }

// Visitor receives the parts of a transcript. Any field may be nil, but TurnEnd needs
// ToolCall. An error ends the replay. Texts of over 1 MiB arrive cut, and each keeps
// its whole line in memory: clone what you hold on to.
type Visitor struct {
	Prompt   func(Prompt) error
	ToolCall func(ToolCall) error        // once it is known how it ended, in the order of the calls
	TurnEnd  func(Moment) error          // the agent has finished its answer, and was not interrupted
	Damaged  func(line int, cause error) // the replay goes on
	Progress func(bytesRead int64)
}

// Moment is when and where something happened in a session.
type Moment struct {
	Time    time.Time
	Session string
	Dir     string // may be gone
	Branch  string
}

// Prompt is something that a person typed to the agent. A hook's event and the
// transcript must give it the same session, id and text, or it is captured twice.
type Prompt struct {
	Moment
	ID       string // "" where the client gives none
	Text     string
	Rejected bool   // it is feedback on a rejected tool call
	Previous string // from a transcript: the end of the agent's last message
}

// ToolCall is a call that the agent made, whether or not it was let through. A patch
// comes as one for each file, all with its ID.
type ToolCall struct {
	Moment
	ID      string
	Action  gate.Action
	Outcome Outcome
}

// Outcome is how a call ended.
type Outcome uint8

// The outcomes.
const (
	Succeeded Outcome = iota // or the transcript does not say
	Failed                   // a command ran, and ended with an error
	Refused                  // by a person, a hook or the client, so nothing was done
)

// TranscriptsAt returns the file at path, or the JSON Lines files below it.
func TranscriptsAt(path string) (found []Transcript, err error) {
	root := worktree.Resolve(path)
	_ = filepath.WalkDir(root, func(file string, _ fs.DirEntry, walkErr error) error {
		err = errors.Join(err, walkErr)
		if file == root || filepath.Ext(file) == ".jsonl" {
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				found = append(found, Transcript{Path: file, Size: info.Size(), Modified: info.ModTime()})
			}
		}
		return nil
	})
	SortByAge(found)
	return found, err
}

// SortByAge puts the least recently written transcript first.
func SortByAge(transcripts []Transcript) {
	slices.SortFunc(transcripts, func(a, b Transcript) int {
		return cmp.Or(a.Modified.Compare(b.Modified), strings.Compare(a.Path, b.Path))
	})
}
