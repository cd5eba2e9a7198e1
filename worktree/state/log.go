package state

import (
	"errors"
	"os"
	"slices"
)

// AppendLine adds one line to a log. Lines of parallel writers do not mix, and
// a last line that was torn by a crash does not swallow the new one.
func AppendLine(path string, line []byte) error {
	f, err := OpenFile(path, os.O_RDWR|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	buf := make([]byte, 0, len(line)+2)
	if info, err := f.Stat(); err == nil && info.Size() > 0 {
		var last [1]byte
		if _, err := f.ReadAt(last[:], info.Size()-1); err == nil && last[0] != '\n' {
			buf = append(buf, '\n')
		}
	}
	_, err = f.Write(append(append(buf, line...), '\n'))
	return errors.Join(err, f.Close())
}

// Rotate sets aside a log that has grown past maxSize, in place of the one that was
// set aside before.
func Rotate(path string, maxSize int64) error {
	if info, err := os.Stat(path); err == nil && info.Size() > maxSize {
		return os.Rename(path, path+".1")
	}
	return nil
}

// ReadLog returns the lines that [Rotate] has set aside, an empty line, and the log's own.
func ReadLog(path string) []byte {
	earlier, _ := os.ReadFile(path + ".1")
	current, _ := os.ReadFile(path)
	return slices.Concat(earlier, []byte("\n"), current)
}
