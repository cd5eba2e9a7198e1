// Package journal is the append-only file that makes a record durable.
//
// Git cannot promise that: a `git gc --prune=now` beside a writer can delete
// objects that a ref is about to name. So a record counts as stored once it is
// on disk here, and everything else is derived from this file.
//
// Each line carries its record's object id, which doubles as a checksum, so
// damage costs one line and no more. Readers need no lock. Writers must
// exclude each other.
package journal

import (
	"bufio"
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"wtguard/worktree/state"
)

// Journal is an open journal. One whose file does not exist yet is empty.
type Journal struct {
	path string
	file *os.File
	size int64
}

// Open opens the journal at path for reading, as it is now.
func Open(path string) (*Journal, error) {
	j := &Journal{path: path}
	return j, j.reopen()
}

func (j *Journal) reopen() error {
	j.Close()
	file, err := os.Open(j.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	j.file, j.size = file, info.Size()
	return nil
}

// Close releases the file.
func (j *Journal) Close() {
	if j.file != nil {
		_ = j.file.Close()
	}
	j.file, j.size = nil, 0
}

// Size returns the journal's length in bytes.
func (j *Journal) Size() int64 { return j.size }

// Scan calls visit with each line from offset on, damaged ones too, and
// returns where the last one ends. A last line without its newline is left
// out, for a writer may be busy with it.
func (j *Journal) Scan(offset int64, visit func(Line) error) (end int64, err error) {
	if offset >= j.size {
		return offset, nil
	}
	in := bufio.NewReaderSize(io.NewSectionReader(j.file, offset, j.size-offset), 64<<10)
	for {
		text, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return offset, nil
		}
		if err == nil {
			err = visit(decode(text, offset))
		}
		if err != nil {
			return offset, err
		}
		offset += int64(len(text))
	}
}

// At returns the line that starts at offset.
func (j *Journal) At(offset int64) Line {
	text, err := bufio.NewReaderSize(io.NewSectionReader(j.file, offset, j.size-offset), 1024).ReadBytes('\n')
	if err != nil {
		return Line{Offset: offset, Damage: err}
	}
	return decode(text, offset)
}

// Append adds lines and waits for the disk. If it fails, none was added.
func (j *Journal) Append(lines ...Line) error {
	if len(lines) == 0 {
		return nil
	}
	var buf []byte
	for _, line := range lines {
		buf = line.appendTo(buf)
	}
	return j.writeAt(j.size, buf)
}

// Mend deals with a last line that a crash left without its newline, and must
// precede [Journal.Append]. It returns how many bytes it had to drop.
func (j *Journal) Mend() (dropped int, err error) {
	var tail []byte
	for start := j.size; start > 0; {
		block := make([]byte, min(start, 4096))
		start -= int64(len(block))
		if _, err := j.file.ReadAt(block, start); err != nil {
			return 0, err
		}
		newline := bytes.LastIndexByte(block, '\n')
		tail = append(block[newline+1:], tail...)
		if newline >= 0 {
			break
		}
	}
	if len(tail) == 0 {
		return 0, nil
	}
	start := j.size - int64(len(tail))
	if line := decode(tail, start); line.Damage == nil {
		return 0, j.writeAt(start, line.appendTo(nil))
	}
	return len(tail), j.writeAt(start, nil)
}

// writeAt makes data the durable end of the file, from offset on.
func (j *Journal) writeAt(offset int64, data []byte) error {
	file, err := state.OpenFile(j.path, os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(data, offset); err == nil {
		err = errors.Join(file.Truncate(offset+int64(len(data))), file.Sync())
	}
	if err != nil {
		_ = file.Truncate(offset) // a full disk takes part of a write
	}
	if offset == 0 {
		syncDir(j.path)
	}
	return errors.Join(err, file.Close(), j.reopen())
}

// Replace puts the journal at path in this one's place, in one step.
func (j *Journal) Replace(path string) error {
	file, err := state.OpenFile(path, os.O_WRONLY, 0o666) // an empty journal has no file
	if err != nil {
		return err
	}
	if info, err := os.Stat(j.path); err == nil {
		_ = file.Chmod(info.Mode().Perm()) // not every file system has modes
	}
	if err := file.Close(); err != nil {
		return err
	}
	j.Close() // Windows does not replace an open file
	err = robustio.Rename(path, j.path)
	syncDir(j.path)
	return errors.Join(err, j.reopen())
}

// syncDir makes the name of a new file durable, where the system can.
func syncDir(path string) {
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// Mark names the journal up to some point. What is derived from the journal
// keeps one, to know what is new and whether the old is still there.
type Mark struct {
	Offset int64  `json:"offset"`
	Sum    uint32 `json:"sum"` // of the bytes just before Offset
}

// Mark returns the mark for offset.
func (j *Journal) Mark(offset int64) Mark {
	if offset <= 0 || j.file == nil {
		return Mark{}
	}
	before := make([]byte, min(offset, 4096))
	if _, err := j.file.ReadAt(before, offset-int64(len(before))); err != nil {
		return Mark{}
	}
	return Mark{offset, crc32.ChecksumIEEE(before)}
}

// Holds reports whether the journal has only grown since m was taken.
func (j *Journal) Holds(m Mark) bool { return m.Offset <= j.size && j.Mark(m.Offset) == m }

// IsCurrent reports whether nobody has written since the journal was opened.
func (j *Journal) IsCurrent() bool {
	now, err := os.Stat(j.path)
	if err != nil || j.file == nil {
		return false
	}
	opened, err := j.file.Stat()
	return err == nil && os.SameFile(now, opened) && now.Size() == j.size
}
