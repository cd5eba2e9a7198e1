package notes

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"wtguard/notes/index"
	"wtguard/notes/journal"
)

// What the index knows of a line. Entries are ordered by the record's time,
// but for idTerm, whose order is the start of the id.
func idTerm() index.Term                  { return index.TermOf("id", "") }
func kindTerm(kind string) index.Term     { return index.TermOf("kind", kind) }
func tagTerm(tag string) index.Term       { return index.TermOf("tag", tag) }
func keyTerm(key string) index.Term       { return index.TermOf("key", key) }
func commitTerm(commit string) index.Term { return index.TermOf("commit", commit) }
func wordTerm(word string) index.Term     { return index.TermOf("word", word) }

// forgetTerm finds the forget records that name an id or a key.
func forgetTerm(idOrKey string) index.Term { return index.TermOf("forget", idOrKey) }

// twinTerm finds the captures that do not count because an earlier one has
// their key. Two clones that import one transcript make such duplicates.
func twinTerm() index.Term { return index.TermOf("twin", "") }

// indexScheme changes with the terms above, and so has old indexes rebuilt.
func indexScheme() index.Term { return index.TermOf("scheme 1", wordScheme()) }

// idRange returns the entries of the ids that start with a hex prefix.
func idRange(prefix string) index.Range {
	return index.Between(idTerm(), idOrder(prefix, "0"), idOrder(prefix, "f"))
}

func idOrder(prefix, fill string) int64 {
	const digits = 15 // what a positive int64 holds
	order, _ := strconv.ParseInt((prefix + strings.Repeat(fill, digits))[:digits], 16, 64)
	return order
}

// catchUp indexes the journal's new lines.
func (sn *snapshot) catchUp() error {
	err := sn.indexNewLines()
	if errors.Is(err, index.ErrDamaged) {
		err = sn.reindex()
	}
	return err
}

func (sn *snapshot) reindex() error {
	_ = sn.index.Discard() // files that stay are found damaged again
	sn.indexed = 0
	return sn.indexNewLines()
}

func (sn *snapshot) indexNewLines() (err error) {
	const memoryLimit = 1 << 18 // entries
	saving := sn.locked
	save := func(offset int64) error {
		err := sn.index.Save(sn.journal, offset)
		if err != nil && !errors.Is(err, index.ErrDamaged) {
			sn.warn(fmt.Errorf("save the index: %w", err))
			saving, err = false, nil
		}
		return err
	}
	sn.indexed, err = sn.journal.Scan(sn.indexed, func(line journal.Line) error {
		if saving && sn.index.Unsaved() > memoryLimit {
			if err := save(line.Offset); err != nil {
				return err
			}
		}
		return sn.indexLine(line)
	})
	if err == nil && saving && sn.indexed > sn.index.Saved() {
		err = save(sn.indexed)
	}
	return err
}

func (sn *snapshot) indexLine(line journal.Line) error {
	if line.Damage != nil {
		sn.warnDamaged(line)
		return nil
	}
	r := recordOf(line)
	add := func(term index.Term) {
		sn.index.Add(index.Entry{Term: term, Order: r.Time.UnixMilli(), Offset: line.Offset})
	}
	sn.index.Add(index.Entry{Term: idTerm(), Order: idOrder(line.ID, "0"), Offset: line.Offset})
	if line.Tag != "" {
		add(tagTerm(line.Tag))
	}
	if line.Data == nil {
		return nil
	}
	add(kindTerm(r.Kind))
	if forgetKind().is(r) {
		f, _ := forgetKind().decode(r)
		add(forgetTerm(f.ID))
		add(forgetTerm(f.Key))
	}
	if !r.isCapture() {
		return nil
	}
	c := skim(r)
	for _, word := range wordsOf(c.Text) {
		add(wordTerm(word))
	}
	if c.Commit != "" {
		add(commitTerm(c.Commit))
	}
	if c.Key == "" {
		return nil
	}
	err := sn.markTwins(r, c.Key)
	add(keyTerm(c.Key))
	return err
}

// markTwins picks the same capture of a key in every clone: the oldest, and of
// equally old ones that with the lowest id.
func (sn *snapshot) markTwins(r Record, key string) error {
	entries, _, err := sn.index.Last(index.All(keyTerm(key)), math.MaxInt32)
	for _, e := range entries {
		twin := recordOf(sn.journal.At(e.Offset))
		if skim(twin).Key != key {
			continue
		}
		if twin.Time.Before(r.Time) || twin.Time.Equal(r.Time) && twin.ID <= r.ID {
			twin = r
		}
		sn.index.Add(index.Entry{Term: twinTerm(), Order: twin.Time.UnixMilli(), Offset: twin.offset})
	}
	return err
}

func (sn *snapshot) warnDamaged(line journal.Line) {
	sn.warn(fmt.Errorf("skipped the journal line at byte %d: %w\n  %s", line.Offset, line.Damage, repairHint))
}
