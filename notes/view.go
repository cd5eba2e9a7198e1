package notes

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"wtguard/gate"
	"wtguard/notes/index"
	"wtguard/notes/journal"
)

// The note on one commit is rewritten with each capture on it, so it is bounded.
const (
	viewLines = 300
	viewWidth = 200 // characters of a capture's text
)

// commitOf returns the commit that a capture belongs on in the view, or "".
func commitOf(line journal.Line) string {
	commit := gjson.GetBytes(line.Data, "commit").Str
	if len(commit) != len(line.ID) || !isObjectID(commit) || !recordOf(line).isCapture() {
		return ""
	}
	return commit
}

// writeView rewrites the notes on the given commits and returns the view's tip.
// Without a parent it replaces the view.
func (sn *snapshot) writeView(parent string, commits map[string]bool) (string, error) {
	delete(commits, "")
	if len(commits) == 0 {
		return parent, nil
	}
	return sn.commit(commit{ref: viewRef, parent: parent, force: parent == "", message: "Show captures"}, func(c changes) error {
		for _, id := range slices.Sorted(maps.Keys(commits)) {
			text, err := sn.viewNote(id)
			if err != nil {
				return err
			}
			if len(text) > 0 {
				c.put(id, text)
			} else {
				c.remove(note{path: notePath(id)})
			}
		}
		return nil
	})
}

// rebuildView derives the view anew, with no history, and returns its tip.
func (sn *snapshot) rebuildView(tip string) (string, error) {
	commits := map[string]bool{}
	if err := sn.eachRecord(0, func(line journal.Line) { commits[commitOf(line)] = true }); err != nil {
		return "", err
	}
	rebuilt, err := sn.writeView("", commits)
	if err == nil && rebuilt == "" && tip != "" {
		err = sn.git.Run("update-ref", "-d", viewRef)
	}
	return rebuilt, err
}

func (sn *snapshot) viewNote(commit string) ([]byte, error) {
	entries, total, err := sn.last(index.All(commitTerm(commit)), viewLines)
	if err != nil {
		return nil, err
	}
	duplicates, err := sn.duplicates(entries)
	var note bytes.Buffer
	if total > len(entries) {
		fmt.Fprintf(&note, "(%d earlier captures: see wtguard notes log)\n", total-len(entries))
	}
	for _, e := range slices.Backward(entries) {
		if line, ok := sn.lineAt(e); ok && !duplicates[e.Offset] {
			fmt.Fprintf(&note, "%s %s\n", Short(line.ID), gate.OneLine(gjson.GetBytes(line.Data, "text").Str, viewWidth))
		}
	}
	return note.Bytes(), err
}
