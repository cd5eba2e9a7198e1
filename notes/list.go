package notes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"wtguard/notes/index"
	"wtguard/notes/journal"
)

// Filter selects captures. The zero Filter selects all.
type Filter struct {
	Since time.Time
	Match func(Capture) bool
	Limit int // the newest so many; 0 for no limit
}

// Log visits the selected captures, newest first, and reads no more than that
// takes. An error from visit ends it.
func (s *Store) Log(f Filter, visit func(Capture, Record) error) error {
	since := int64(math.MinInt64)
	if !f.Since.IsZero() {
		since = f.Since.UnixMilli()
	}
	left := f.Limit
	err := s.read(func(sn *snapshot) error {
		return sn.walk(index.Between(kindTerm(captureKind().Name), since, math.MaxInt64), func(r Record) error {
			c, err := r.Capture()
			if err != nil || f.Match != nil && !f.Match(c) {
				return nil // a capture of another version is kept, not listed
			}
			if left--; left == 0 {
				return cmp.Or(visit(c, r), errEnough)
			}
			return visit(c, r)
		})
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

var errEnough = errors.New("enough")

// walk visits the records of a time-ordered range, newest first, but no twin.
func (sn *snapshot) walk(r index.Range, visit func(Record) error) error {
	for page := 32; ; page *= 4 {
		entries, _, err := sn.last(r, page)
		if err != nil || len(entries) == 0 {
			return err
		}
		duplicates, err := sn.duplicates(entries)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if line, ok := sn.lineAt(e); ok && !duplicates[e.Offset] {
				if err := visit(recordOf(line)); err != nil {
					return err
				}
			}
		}
		r.High = entries[len(entries)-1]
	}
}

// Captures returns the selected captures, oldest first.
func (s *Store) Captures(f Filter) (captures []Capture, err error) {
	shared := map[string]string{} // one copy of what many captures have in common
	share := func(value *string) {
		if _, known := shared[*value]; !known {
			shared[*value] = *value
		}
		*value = shared[*value]
	}
	err = s.Log(f, func(c Capture, _ Record) error {
		for _, field := range []*string{&c.Session, &c.Branch, &c.Commit, &c.Author} {
			share(field)
		}
		for i := range c.Cues {
			share(&c.Cues[i])
		}
		captures = append(captures, c)
		return nil
	})
	slices.Reverse(captures)
	return captures, err
}

// FindCapture is [Store.Find] for an id that has to be a capture's.
func (s *Store) FindCapture(prefix string) (Capture, error) {
	r, err := s.Find(prefix)
	if err != nil {
		return Capture{}, err
	}
	c, err := r.Capture()
	if err != nil {
		return Capture{}, fmt.Errorf("%s: %w", prefix, err)
	}
	return c, nil
}

// Arrivals visits the captures in the order in which they reached this clone,
// the first of each key only. A capture's place in that order never changes,
// so its id serves as a cursor, even once it is forgotten: with after set, the
// visits start behind the record whose id starts so.
func (s *Store) Arrivals(after string, visit func(Capture, Record) error) error {
	return s.read(func(sn *snapshot) error {
		cursor := journal.Line{Offset: -1}
		if after != "" {
			var err error
			if cursor, err = sn.findLine(after); err != nil {
				return err
			}
		}
		seen := map[string]bool{}
		_, err := sn.journal.Scan(0, func(line journal.Line) error {
			r := recordOf(line)
			if !r.isCapture() {
				return nil
			}
			key := cmp.Or(keyOf(r.Data), r.ID)
			first := !seen[key]
			if seen[key] = true; !first || line.Offset <= cursor.Offset {
				return nil
			}
			c, err := r.Capture()
			if err != nil {
				return err
			}
			return visit(c, r)
		})
		return err
	})
}
