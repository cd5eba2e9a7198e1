package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tidwall/gjson"

	"wtguard/fixtures"
)

// TestVerdictTables fires PreToolUse for each row of fixtures/*.tsv.
func TestVerdictTables(t *testing.T) {
	t.Parallel()
	shop := guardedShop(t)
	tables, err := filepath.Glob(filepath.Join(fixtures.Dir(), "*.tsv"))
	if err != nil || len(tables) == 0 {
		t.Fatalf("no tables: %v", err)
	}
	for _, table := range tables {
		name := filepath.Base(table)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, row := range fixtures.Cases(t, name) {
				// A session for each row, so that none inherits another's worktrees.
				session := shop.Session(name+":"+strconv.Itoa(row.Line), shop.Expand("{"+row.Home+"}"))
				if row.Tool == "zsh" {
					row.Tool, session.Sandbox = "Bash", shop.WithEnv("SHELL=/bin/zsh")
				}
				result := session.Try(row.Tool, shop.Expand(row.Input))
				got, cause := result.Verdict(), ""
				if got != "pass" {
					cause = loggedCause(shop, session.ID)
				}
				if got != row.Verdict || cause != row.Cause {
					t.Errorf("%s:%d: %s %q from %s: got %s:%s, want %s:%s\n%s%s",
						name, row.Line, row.Tool, row.Input, row.Home, got, cause, row.Verdict, row.Cause, result.Stdout, result.Stderr)
				}
			}
		})
	}
}

// loggedCause returns the cause that the log of refusals gives for a session.
func loggedCause(shop *fixtures.Shop, session string) string {
	log, _ := os.ReadFile(filepath.Join(shop.Main, ".git", "wtguard", "audit.jsonl"))
	for line := range bytes.Lines(log) {
		if bytes.Contains(line, []byte(`"session":"`+session+`"`)) {
			return gjson.GetBytes(line, "cause").Str
		}
	}
	return ""
}
