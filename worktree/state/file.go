package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// WriteFile replaces the file at path, creating its folder. A reader, or a
// crash, sees the old content or the new and never a part.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	return replace(path, data, perm, true)
}

// WriteCache is [WriteFile] without the wait for the disk, for files that can
// be rebuilt. After a power cut such a file may be empty.
func WriteCache(path string, data []byte) error {
	return replace(path, data, 0o644, false)
}

func replace(path string, data []byte, perm fs.FileMode, durable bool) error {
	dir := filepath.Dir(path)
	if err := MkdirAll(dir); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, tempPrefix(path)+"*")
	if err != nil {
		return err
	}
	_, err = tmp.Write(data)
	if err == nil && durable {
		err = tmp.Sync()
	}
	if err = errors.Join(err, tmp.Close(), os.Chmod(tmp.Name(), sharingAt(path).mode(perm))); err == nil {
		err = robustio.Rename(tmp.Name(), path) // Windows refuses while some process reads either
	}
	if err != nil {
		_ = os.Remove(tmp.Name())
	}
	return err
}

// RemoveLeftovers removes what a killed [WriteFile] left beside path. The caller
// must be the file's only writer.
func RemoveLeftovers(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), tempPrefix(path)) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

func tempPrefix(path string) string { return "." + filepath.Base(path) + ".wtguard-" }

// ErrDamaged means that a file is there but does not decode, as when it was cut short.
var ErrDamaged = errors.New("damaged")

// Read decodes a JSON file. A missing file gives the zero value, and so does a
// damaged one, with [ErrDamaged].
func Read[T any](path string) (T, error) {
	var value, zero T
	data, err := ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return zero, nil
	}
	if err != nil {
		return zero, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return zero, fmt.Errorf("%s is %w: %w", path, ErrDamaged, err)
	}
	return value, nil
}

// Write replaces a JSON file.
func Write[T any](path string, value T) error { return writeJSON(path, value, 0o644) }

func writeJSON[T any](path string, value T, perm fs.FileMode) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return WriteFile(path, append(data, '\n'), perm)
}

// Update reads a JSON file, calls change and writes the result, all under the
// file's lock. Nothing is written if change fails. A damaged file counts as empty.
// The file is for its owner alone, since it may hold what a session ran.
func Update[T any](path string, change func(*T) error) error {
	unlock, err := Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	value, err := Read[T](path)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	if err := change(&value); err != nil {
		return err
	}
	return writeJSON(path, value, 0o600)
}
