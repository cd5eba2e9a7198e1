package memory

import (
	"cmp"
	"path/filepath"
	"slices"
)

// Review is what an agent is shown after a save.
type Review struct {
	// own says that some lines are this agent's. Otherwise they only appeared
	// while its command ran.
	own bool
	// briefed says that an earlier review in this turn has shown the policy.
	briefed bool

	session  string
	files    []*fileDiff
	ledger   *ledger // as the save left it
	first    int     // the agent has been shown the changes after this one
	similar  []likeness
	warnings []string
	unread   []string // the saved files that belong in movedTo
	movedTo  string
}

// fileDiff is what the changes to one file come to.
type fileDiff struct {
	path, name string
	kind       Kind
	rows       []row
	unlisted   int  // lines that the ledger only counted
	saved      bool // by the call under review, for all that is known
}

// row is a line of the diff.
type row struct {
	*Line
	label string
	rank  rank
}

// rank orders rows for when not all of them fit.
type rank int

const (
	rankLoss rank = iota // this call dropped what another session wrote
	rankOwn
	rankOther
)

// How the origin of a line is put.
const (
	labelOwn     = "yours"
	labelOther   = "another session"
	labelSibling = "this session's other agent"
	labelUnknown = "unknown origin"
)

// review gathers the lines that a call won, the strays that appeared while it
// ran, and what others have done since its last review.
func (s Session) review(l *ledger, at cursor, won, strays map[*Line]bool) *Review {
	r := &Review{own: len(won) > 0, session: s.Session, ledger: l, first: at.First}
	for _, c := range l.Changes {
		var rows []row
		for _, line := range c.Lines {
			switch {
			case won[line]:
				rows = append(rows, s.ownRow(l, c, line))
			case strays[line]:
				rows = append(rows, row{line, labelUnknown, rankOwn})
			case c.Seq > at.Shown && s.Watch().holds(c.Path):
				if label := s.label(l.author(c, line), line); label != "" {
					rows = append(rows, row{line, label, rankOther})
				}
			}
		}
		r.add(c, rows)
	}
	slices.SortStableFunc(r.files, func(a, b *fileDiff) int { return cmp.Compare(a.rank(), b.rank()) })
	return r
}

func (s Session) ownRow(l *ledger, c *Change, line *Line) row {
	if line.Op == Removed {
		if writer := l.writer(c, line); writer != "" && writer != s.Session {
			return row{line, "you dropped it; written by " + labelOther, rankLoss}
		}
	}
	return row{line, labelOwn, rankOwn}
}

// label names the author of a line that is not this call's. It is "" for a line
// that is not to be shown: the agent's own have a review of their own.
func (s Session) label(who Author, line *Line) string {
	switch {
	case who == s.Author, who == Author{} && line.Git:
		return ""
	case who == Author{}:
		return labelUnknown
	case who.Session == s.Session:
		return labelSibling
	}
	return labelOther
}

func (r *Review) add(c *Change, rows []row) {
	if len(rows) == 0 {
		return
	}
	i := slices.IndexFunc(r.files, func(d *fileDiff) bool { return d.path == c.Path })
	if i < 0 {
		i, r.files = len(r.files), append(r.files, &fileDiff{path: c.Path, name: c.Name, kind: c.Kind})
	}
	d := r.files[i]
	if c.Kind != Edited {
		d.kind = c.Kind
	}
	d.rows = append(d.rows, rows...)
	d.unlisted += max(0, c.Added+c.Removed-len(c.Lines))
	d.saved = d.rank() <= rankOwn
}

func (d *fileDiff) rank() rank {
	return slices.MinFunc(d.rows, func(a, b row) int { return cmp.Compare(a.rank, b.rank) }).rank
}

// added returns the lines that the call under review put into the file.
func (d *fileDiff) added() []string {
	var texts []string
	for _, row := range d.rows {
		if row.Op == Added && row.rank == rankOwn {
			texts = append(texts, row.Text)
		}
	}
	return texts
}

// shown returns the rows without front matter. If the save changed nothing else, one
// row says so.
func (d *fileDiff) shown() []row {
	rows := slices.DeleteFunc(slices.Clone(d.rows), func(r row) bool { return r.Front })
	if d.saved && !slices.ContainsFunc(rows, func(r row) bool { return r.rank <= rankOwn }) {
		only := d.rows[slices.IndexFunc(d.rows, func(r row) bool { return r.rank <= rankOwn })]
		only.Line = &Line{Op: Remark, Text: "only its front matter"}
		rows = append(rows, only)
	}
	return rows
}

// examine looks at the memory as the save has left it. It needs no lock.
func (r *Review) examine(w *Watch) {
	lib := w.library()
	const most = 10 // of the files of a bulk copy
	for _, d := range r.files[:min(most, len(r.files))] {
		if added := d.added(); len(added) > 0 {
			r.similar = append(r.similar, lib.like(d.path, added)...)
		}
	}
	slices.SortStableFunc(r.similar, func(a, b likeness) int { return cmp.Compare(b.score, a.score) })
	named := map[string]bool{}
	r.similar = slices.DeleteFunc(r.similar, func(l likeness) bool {
		again := named[l.note.path]
		named[l.note.path] = true
		return again
	})
	for _, d := range r.files {
		if folder := w.movedTo(d.path); folder != "" && len(d.added()) > 0 {
			r.unread, r.movedTo = append(r.unread, d.name), folder
		}
	}
	for _, index := range lib.indexes {
		r.warnings = append(r.warnings, index.Warnings()...)
	}
}

// subjects returns the paths that the review is about, which an agent that
// follows it will go on to change. With grown, it returns only the notes that
// the save added to.
func (r *Review) subjects(index string, grown bool) []string {
	var paths []string
	for _, d := range r.files {
		if d.saved && filepath.Base(d.path) != index && (!grown || len(d.added()) > 0) {
			paths = append(paths, d.path)
		}
	}
	if !grown {
		for _, l := range r.similar {
			paths = append(paths, l.note.path)
		}
	}
	return paths
}
