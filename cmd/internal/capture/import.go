package capture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/notes"
	"wtguard/worktree"
)

// A batch of an import is one write to the store. It is bounded twice, so that
// neither many prompts nor long ones fill the memory.
const (
	batchDrafts = 2000
	batchBytes  = 4 << 20
)

// Import captures from past sessions what the hook would have, had it been
// there. Only the bonus for a repeat is left out: with it, a second import
// would find more than the first.
type Import struct {
	Repo      *worktree.Repo
	Store     *notes.Store
	Threshold int
	Warn      func(message string)
	Progress  func(percent, found int)
}

// Imported counts what an import read and stored.
type Imported struct {
	Prompts, Added, Known int
	Unreadable            error // transcripts that were skipped
}

type importer struct {
	Import
	Imported
	roots []string
	batch []notes.Draft
	bytes int
	err   error // of the store, which ends the import
}

// Run reads the transcripts in order. What it stored before an error stays.
func (im Import) Run(transcripts []agent.Transcript) (Imported, error) {
	run := &importer{Import: im, roots: im.Repo.Roots()}
	var done, total int64
	for _, t := range transcripts {
		total += t.Size
	}
	for _, t := range transcripts {
		damaged, first := 0, ""
		err := t.Replay(agent.Visitor{
			Prompt: run.hear,
			Damaged: func(line int, cause error) {
				damaged, first = damaged+1, cmp.Or(first, fmt.Sprintf("%s:%d: skipped a damaged line: %v", t.Path, line, cause))
			},
			Progress: func(read int64) {
				im.Progress(int(min(100, 100*(done+read)/max(total, 1))), run.Added+run.Known+len(run.batch))
			},
		})
		if run.err != nil {
			return run.Imported, run.err
		}
		if damaged > 1 {
			first += fmt.Sprintf(" (and %d more in this file)", damaged-1)
		}
		if damaged > 0 {
			im.Warn(first)
		}
		done, run.Unreadable = done+t.Size, errors.Join(run.Unreadable, err)
	}
	err := run.flush()
	return run.Imported, err
}

func (im *importer) hear(p agent.Prompt) error {
	im.Prompts++
	d := DraftOf(p)
	if !d.Judge(im.Threshold, func() string { return p.Previous }, nil).Captured(im.Threshold) {
		return nil
	}
	d.Text, d.Roots = d.Text[:min(len(d.Text), notes.MaxPrompt+1)], im.roots
	for _, field := range []*string{&d.Text, &d.Session, &d.Branch, &d.PromptID} {
		*field = strings.Clone(*field) // lets go of the transcript's line
		im.bytes += len(*field)
	}
	if im.batch = append(im.batch, d); len(im.batch) >= batchDrafts || im.bytes >= batchBytes {
		return im.flush()
	}
	return nil
}

func (im *importer) flush() error {
	slices.SortStableFunc(im.batch, func(a, b notes.Draft) int { return a.Time.Compare(b.Time) })
	var added []notes.Added
	added, im.err = im.Store.Add(im.batch...)
	for _, a := range added {
		if a.New {
			im.Added++
		} else {
			im.Known++
		}
	}
	im.batch, im.bytes = nil, 0
	return im.err
}
