package gate

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// edited returns a file's content before and after an edit. Where the file does
// not fit the edit, the replaced text and its replacement stand in.
func (r *reader) edited(edit *Edit) (before, after string) {
	if !r.past {
		before = edit.original()
	}
	if edit.replacesAll() {
		if edit.Fragment && filepath.Ext(edit.Path) == ".ipynb" {
			before = cellSources(before)
		}
		return before, edit.Text
	}
	if after = edit.apply(before); after != before && !r.past {
		return before, after
	}
	before, after = "", ""
	for _, one := range edit.Replacements {
		before, after = before+one.Old+"\n", after+one.New+"\n"
	}
	return before, after
}

func cellSources(notebook string) string {
	var text strings.Builder
	for _, source := range gjson.Get(notebook, "cells.#.source").Array() {
		for _, line := range source.Array() {
			text.WriteString(line.Str)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readFile returns "" for anything but a regular file: a pipe would never end.
func readFile(path string) string {
	if !isFile(path) {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	var text strings.Builder // which spares a second copy of a large file
	if info, err := f.Stat(); err == nil {
		text.Grow(int(info.Size()))
	}
	_, _ = io.Copy(&text, f)
	return text.String()
}
