// Package index finds journal lines by term without reading the journal.
//
// It is one sorted list of (term, order, offset), which serves every look-up:
// by key or word, by time (the order) and by id prefix (a range of orders).
// The list is kept in three parts: a large file, a small file of recent
// entries that is merged into the large one now and then, and memory. So a
// write costs about the same at any size, readers need no lock, and where
// nothing can be written the index still works.
//
// The files are disposable. One that is missing, of another scheme or made
// from another journal counts as empty.
package index

import (
	"hash/fnv"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"wtguard/notes/journal"
	"wtguard/worktree/state"
)

// recentLimit is how many entries the small file holds at most.
const recentLimit = 4096

// Term is the hash of something to look for. Two things may share one, so
// callers check the lines that they get.
type Term uint64

// TermOf returns the term for a value of a field.
func TermOf(field, value string) Term {
	h := fnv.New64a()
	h.Write([]byte(field + "\x00" + value))
	return Term(h.Sum64())
}

// Index is an open index.
type Index struct {
	dir          string
	scheme       Term
	base, recent *table
	unsaved      map[Term][]Entry
	unsavedCount int
}

// Open opens the index of j that is kept in dir. The scheme names the way in
// which the caller turns lines into entries.
func Open(dir string, scheme Term, j *journal.Journal) *Index {
	x := &Index{dir: dir, scheme: scheme}
	x.load(j)
	return x
}

func (x *Index) load(j *journal.Journal) {
	x.base = openTable(filepath.Join(x.dir, "base"), x.scheme, journal.Mark{}, j)
	x.recent = openTable(filepath.Join(x.dir, "recent"), x.scheme, x.base.To, j)
	x.unsaved, x.unsavedCount = map[Term][]Entry{}, 0
}

// Close releases the files.
func (x *Index) Close() {
	x.base.close()
	x.recent.close()
}

// Discard empties the index and deletes its files. It is empty afterwards
// even if they cannot be deleted.
func (x *Index) Discard() error {
	x.Close()
	x.base, x.recent = &table{}, &table{}
	x.unsaved, x.unsavedCount = map[Term][]Entry{}, 0
	return os.RemoveAll(x.dir)
}

// Saved returns the journal offset up to which the files reach.
func (x *Index) Saved() int64 { return x.recent.To.Offset }

// Unsaved returns how many entries are only in memory.
func (x *Index) Unsaved() int { return x.unsavedCount }

// Add adds an entry in memory.
func (x *Index) Add(e Entry) {
	x.unsaved[e.Term] = append(x.unsaved[e.Term], e)
	x.unsavedCount++
}

// Save writes the index as one that covers j up to offset. Callers must
// exclude each other. After a failure other than [ErrDamaged] it still answers.
func (x *Index) Save(j *journal.Journal, offset int64) error {
	added := make([]Entry, 0, x.unsavedCount)
	for _, entries := range x.unsaved {
		added = append(added, entries...)
	}
	into, name := x.recent, "recent"
	if int(x.recent.Count)+len(added) > recentLimit {
		into, name = x.base, "base"
		added = slices.AppendSeq(added, x.recent.entries(0, int(x.recent.Count)))
	}
	if x.recent.damaged {
		return ErrDamaged
	}
	slices.SortFunc(added, compare)
	if err := state.MkdirAll(x.dir); err != nil {
		return err
	}
	next := filepath.Join(x.dir, "next")
	if err := into.writeMerged(next, header{Scheme: x.scheme, From: into.From, To: j.Mark(offset)}, added); err != nil {
		_ = os.Remove(next)
		return err
	}
	x.Close() // Windows does not replace an open file
	unsaved, count := x.unsaved, x.unsavedCount
	err := robustio.Rename(next, filepath.Join(x.dir, name))
	if x.load(j); err != nil {
		x.unsaved, x.unsavedCount = unsaved, count
	} else if x.Saved() != offset {
		return ErrDamaged
	}
	return err
}

// Range is the entries of one term from Low up to, but without, High.
type Range struct{ Low, High Entry }

// All returns the range of all entries of a term.
func All(term Term) Range { return Between(term, math.MinInt64, math.MaxInt64) }

// Between returns the range of a term's entries with orders from low to high.
func Between(term Term, low, high int64) Range {
	return Range{Entry{term, low, 0}, Entry{term, high, math.MaxInt64}}
}

// Last returns the last entries of r, at most limit and the last one first,
// and how many r holds. Its only error is [ErrDamaged].
func (x *Index) Last(r Range, limit int) (entries []Entry, total int, err error) {
	for _, e := range x.unsaved[r.Low.Term] {
		if compare(r.Low, e) <= 0 && compare(e, r.High) < 0 {
			entries = append(entries, e)
		}
	}
	total = len(entries)
	for _, t := range []*table{x.base, x.recent} {
		lo, hi := t.search(r.Low), t.search(r.High)
		total += hi - lo
		entries = slices.AppendSeq(entries, t.entries(max(lo, hi-limit), hi))
		if t.damaged {
			return nil, 0, ErrDamaged
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return compare(b, a) })
	return entries[:min(limit, len(entries))], total, nil
}
