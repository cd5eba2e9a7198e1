package index

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"os"
	"sort"

	"wtguard/notes/journal"
	"wtguard/worktree/state"
)

// ErrDamaged means that an index file does not hold what was written to it.
var ErrDamaged = errors.New("the index is damaged")

// Entry says that the journal line at Offset has a term.
type Entry struct {
	Term   Term
	Order  int64 // sorts the entries of one term; mostly a time
	Offset int64
}

func compare(a, b Entry) int {
	if a.Term != b.Term {
		return cmp.Compare(a.Term, b.Term)
	}
	return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Offset, b.Offset))
}

// On disk an entry is three 64-bit words. The offset leaves 16 bits for a
// checksum, so that every read notices damage and no write waits for the disk.
const entrySize = 24

func (e Entry) checksum() uint64 {
	const odd = 0x9e3779b97f4a7c15
	return (((uint64(e.Term)+1)*odd^uint64(e.Order))*odd ^ uint64(e.Offset)) * odd >> 48
}

func (e Entry) appendTo(buf []byte) []byte {
	buf = binary.BigEndian.AppendUint64(buf, uint64(e.Term))
	buf = binary.BigEndian.AppendUint64(buf, uint64(e.Order))
	return binary.BigEndian.AppendUint64(buf, uint64(e.Offset)<<16|e.checksum())
}

func decodeEntry(b []byte) (e Entry, sound bool) {
	last := binary.BigEndian.Uint64(b[16:])
	e = Entry{Term(binary.BigEndian.Uint64(b)), int64(binary.BigEndian.Uint64(b[8:])), int64(last >> 16)}
	return e, e.checksum() == last&0xffff
}

// header opens a table's file.
type header struct {
	Scheme   Term
	From, To journal.Mark // the part of the journal that the table covers
	Count    int64
}

const headerSize = 8 + 2*12 + 8

// table is an immutable file of sorted entries. The zero table is empty.
type table struct {
	header
	file    *os.File
	probed  map[int]Entry
	damaged bool
}

// openTable returns the table at path if it goes on where from ends and fits
// the journal, and else an empty one.
func openTable(path string, scheme Term, from journal.Mark, j *journal.Journal) *table {
	if file, err := os.Open(path); err == nil {
		t := &table{file: file, probed: map[int]Entry{}}
		info, err := file.Stat()
		if err == nil && binary.Read(file, binary.BigEndian, &t.header) == nil && t.Scheme == scheme &&
			t.From == from && j.Holds(t.To) && info.Size() == headerSize+t.Count*entrySize {
			return t
		}
		t.close()
	}
	return &table{header: header{From: from, To: from}}
}

func (t *table) close() {
	if t.file != nil {
		_ = t.file.Close()
	}
}

// search returns how many entries sort before e.
func (t *table) search(e Entry) int {
	return sort.Search(int(t.Count), func(i int) bool { return compare(t.at(i), e) >= 0 })
}

// at returns one entry, and remembers it: all searches start with the same ones.
func (t *table) at(i int) Entry {
	const remembered = 1 << 16
	e, known := t.probed[i]
	if known {
		return e
	}
	var buf [entrySize]byte
	_, err := t.file.ReadAt(buf[:], headerSize+int64(i)*entrySize)
	e, sound := decodeEntry(buf[:])
	t.damaged = t.damaged || err != nil || !sound
	if len(t.probed) < remembered {
		t.probed[i] = e
	}
	return e
}

// entries yields the entries from position lo up to hi.
func (t *table) entries(lo, hi int) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		if lo >= hi {
			return
		}
		size := int64(hi-lo) * entrySize
		in := bufio.NewReaderSize(io.NewSectionReader(t.file, headerSize+int64(lo)*entrySize, size), int(min(size, 256<<10)))
		var buf [entrySize]byte
		for range hi - lo {
			_, err := io.ReadFull(in, buf[:])
			e, sound := decodeEntry(buf[:])
			if t.damaged = t.damaged || err != nil || !sound; t.damaged || !yield(e) {
				return
			}
		}
	}
}

// writeMerged writes a table that holds t's entries and the sorted added ones.
func (t *table) writeMerged(path string, h header, added []Entry) error {
	file, err := state.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 64<<10) // keeps its first error for Flush
	put := func(e Entry) { _, _ = out.Write(e.appendTo(out.AvailableBuffer())) }
	h.Count = t.Count + int64(len(added))
	_ = binary.Write(out, binary.BigEndian, h)
	for e := range t.entries(0, int(t.Count)) {
		for ; len(added) > 0 && compare(added[0], e) < 0; added = added[1:] {
			put(added[0])
		}
		put(e)
	}
	for _, e := range added {
		put(e)
	}
	if err := errors.Join(out.Flush(), file.Close()); err != nil || !t.damaged {
		return err
	}
	return ErrDamaged
}
