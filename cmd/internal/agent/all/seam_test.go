package all

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wtguard/fixtures"
)

// TestOnlyAdaptersNameAnAgentsFiles looks at the strings of the product's source. The
// linter does the same for imports.
func TestOnlyAdaptersNameAnAgentsFiles(t *testing.T) {
	exempt := []string{
		"fixtures", "cmd/internal/agent/all",
		"gate/layout.go", "gate/shell/gitbypass.go", // the defaults of exported types
		"cmd/internal/instructions/names.go", // instruction files are read whichever tool they are for
	}
	var marks []string
	for _, a := range Agents() {
		id := a.Profile().ID
		exempt, marks = append(exempt, "cmd/internal/agent/"+id), append(marks, "."+id, strings.ToUpper(id)+"_")
	}
	root, read := filepath.Dir(fixtures.Dir()), 0
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		skip := slices.Contains(exempt, path) || path != "." && path[0] == '.'
		switch {
		case err == nil && skip && entry.IsDir():
			return fs.SkipDir
		case err != nil || skip || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return err
		}
		source, err := os.ReadFile(filepath.Join(root, path))
		var s scanner.Scanner
		file := token.NewFileSet().AddFile(path, -1, len(source))
		s.Init(file, source, nil, 0)
		for at, kind, text := s.Scan(); kind != token.EOF; at, kind, text = s.Scan() {
			if kind == token.STRING && slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) }) {
				t.Errorf("%s: %.80s belongs in an adapter", file.Position(at), text)
			}
		}
		read++
		return err
	})
	if err != nil || read == 0 {
		t.Errorf("read %d files: %v", read, err)
	}
}
