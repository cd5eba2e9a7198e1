package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wtguard/fixtures"
)

// TestAuditOfPublicHistory holds the audit against independent counts. Those accept a
// run that came before the last edit, so the audit may find more, though not without end.
func TestAuditOfPublicHistory(t *testing.T) {
	t.Parallel()
	for project, rules := range map[string][]struct {
		words           string
		least, most     int
		leastOfSessions int
	}{
		"cli":               {{"mise run fmt", 15, 45, 11}, {"mise run lint", 13, 26, 9}, {"mise run test:ci", 38, 66, 23}},
		"context-evaluator": {{"prefix commands", 82, 82, 29}, {"build:binaries", 0, 0, 0}},
	} {
		t.Run(project, func(t *testing.T) {
			t.Parallel()
			box := fixtures.NewSandbox(t)
			repo, sessions := publicProject(t, box, project)
			rows := box.Must(repo, "wtguard", "audit", "--json", sessions)
			for _, want := range rules {
				row := gjson.Get(rows, `..#(directive%"*`+strings.ReplaceAll(want.words, " ", "?")+`*")`)
				if n := int(row.Get("breaches").Int()); !row.Exists() || n < want.least || n > want.most || int(row.Get("sessions").Int()) < want.leastOfSessions {
					t.Errorf("%s: %.300s", want.words, row.Raw)
				}
			}
		})
	}
}

// publicProject returns a repository with a project's instruction files, and the folder of its sessions.
func publicProject(t *testing.T, box *fixtures.Sandbox, project string) (repo, sessions string) {
	t.Helper()
	packed, err := gzip.NewReader(bytes.NewReader(fixtures.PublicData(t, "history/"+project+"/instructions.fi.gz")))
	if err != nil {
		t.Fatal(err)
	}
	history, _ := io.ReadAll(packed)
	box.Git(box.Root, "init", "-q", project)
	repo = box.Path(project)
	box.Run(repo, string(history), "git", "fast-import", "--quiet")
	box.Git(repo, "reset", "-q", "--hard")
	return repo, filepath.Join(fixtures.Dir(), "../../shared/history", project, "sessions")
}
