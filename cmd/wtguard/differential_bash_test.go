package main

import (
	"strings"
	"testing"
)

func TestVerdictsAgreeWithBash(t *testing.T) {
	t.Parallel()
	realShell{
		program: "bash", tool: "Bash", generate: bashCommand,
		args: []string{"-c", `while read -r script; do (. "$script") </dev/null; echo ` + endOfScript + `; done`},
	}.compare(t)
}

func bashCommand(d dice) string {
	dir := d.pick("{main}", "{main}/src", "{b}", "../../..", "up", "{out}/link", "{a}", ".", "docs", "{out}")
	return strings.NewReplacer("DIR", dir).Replace(d.pick(
		"echo x > DIR/new", "d=DIR; touch \"$d/new\"", "cd DIR && mkdir new", "cp {out}/fix.patch DIR", "(cd DIR); touch new", "ls DIR"))
}
