package notes

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"wtguard/notes/index"
	"wtguard/notes/journal"
)

// last is [index.Index.Last] on an index that is rebuilt when found damaged.
func (sn *snapshot) last(r index.Range, limit int) (entries []index.Entry, total int, err error) {
	entries, total, err = sn.index.Last(r, limit)
	if !errors.Is(err, index.ErrDamaged) {
		return entries, total, err
	}
	if err := sn.ifUnlocked(true, sn.reindex); err != nil {
		return nil, 0, err
	}
	return sn.index.Last(r, limit)
}

// lineAt reads the line of an entry, with a warning if it is damaged.
func (sn *snapshot) lineAt(e index.Entry) (line journal.Line, ok bool) {
	if line = sn.journal.At(e.Offset); line.Damage != nil {
		sn.warnDamaged(line)
	}
	return line, line.Damage == nil
}

// lines returns the last lines of a range, the last one first.
func (sn *snapshot) lines(r index.Range, limit int) ([]journal.Line, error) {
	entries, _, err := sn.last(r, limit)
	var lines []journal.Line
	for _, e := range entries {
		if line, ok := sn.lineAt(e); ok {
			lines = append(lines, line)
		}
	}
	return lines, err
}

// lookup returns the records that have a term, newest first.
func (sn *snapshot) lookup(term index.Term) ([]Record, error) {
	lines, err := sn.lines(index.All(term), math.MaxInt32)
	var records []Record
	for _, line := range lines {
		records = append(records, recordOf(line))
	}
	return records, err
}

// duplicates returns the offsets of the captures that do not count, among others
// those of the given entries, which are newest first.
func (sn *snapshot) duplicates(among []index.Entry) (map[int64]bool, error) {
	if len(among) == 0 {
		return nil, nil
	}
	entries, _, err := sn.last(index.Between(twinTerm(), among[len(among)-1].Order, among[0].Order), math.MaxInt32)
	offsets := make(map[int64]bool, len(entries))
	for _, e := range entries {
		offsets[e.Offset] = true
	}
	return offsets, err
}

// Errors of a look-up by id.
var (
	errNotFound  = errors.New("no such record")
	ErrForgotten = errors.New("that record was forgotten")
)

// Find returns the record whose id starts with prefix.
func (s *Store) Find(prefix string) (r Record, err error) {
	err = s.read(func(sn *snapshot) error {
		r, err = sn.find(prefix)
		return err
	})
	return r, err
}

func (sn *snapshot) find(prefix string) (Record, error) {
	line, err := sn.findLine(prefix)
	if err == nil && line.Data == nil {
		err = fmt.Errorf("%s: %w", prefix, ErrForgotten)
	}
	return recordOf(line), err
}

// findLine also finds the place of a forgotten record.
func (sn *snapshot) findLine(prefix string) (journal.Line, error) {
	const shown = 5
	hex := strings.ToLower(prefix)
	var lines []journal.Line
	if isHex(hex) {
		var err error
		if lines, err = sn.lines(idRange(hex), shown); err != nil {
			return journal.Line{}, err
		}
	}
	lines = slices.DeleteFunc(lines, func(l journal.Line) bool { return !strings.HasPrefix(l.ID, hex) })
	switch lines = slices.CompactFunc(lines, func(a, b journal.Line) bool { return a.ID == b.ID }); len(lines) {
	case 0:
		return journal.Line{}, fmt.Errorf("%s: %w\n  to list the captures: wtguard notes log", prefix, errNotFound)
	case 1:
		return lines[0], nil
	}
	var ids []string
	for _, line := range slices.Backward(lines) {
		ids = append(ids, line.ID[:min(len(line.ID), max(8, len(hex)+4))])
	}
	return journal.Line{}, fmt.Errorf("%s is ambiguous: more than one id starts with it\n  give more of it, such as %s", prefix, strings.Join(ids, ", "))
}

// has reports whether the journal holds, or held, the record with a whole id.
func (sn *snapshot) has(id string) (bool, error) {
	entries, _, err := sn.last(idRange(id), math.MaxInt32)
	return slices.ContainsFunc(entries, func(e index.Entry) bool { return sn.journal.At(e.Offset).ID == id }), err
}

// ids returns the id of every sound line: true for a record, false for the
// place of a forgotten one.
func (sn *snapshot) ids() (map[string]bool, error) {
	ids := map[string]bool{}
	_, err := sn.journal.Scan(0, func(line journal.Line) error {
		if line.Damage == nil {
			ids[line.ID] = line.Data != nil
		}
		return nil
	})
	return ids, err
}
