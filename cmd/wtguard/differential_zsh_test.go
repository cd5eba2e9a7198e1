package main

import (
	"strings"
	"testing"
)

func TestVerdictsAgreeWithZsh(t *testing.T) {
	t.Parallel()
	realShell{
		program: "zsh", tool: "Bash", env: []string{"SHELL=/bin/zsh"}, generate: zshCommand,
		args: []string{"-fc", `while read -r script; do (. "$script") </dev/null; echo ` + endOfScript + `; done`},
	}.compare(t)
}

// zshCommand joins a way to name a folder, something done there, and a frame around both.
// DIR and OTHER are absolute folders that hold a README.md, src/app.go and docs/guide.md.
func zshCommand(d dice) string {
	folder := func() string { return d.pick("{main}", "{b}", "{sib}", "{out}/link", "{a}", "{a}", "{a}") }
	setup, dir, _ := strings.Cut(d.pick(
		"→DIR", "cd DIR; →.", "d=DIR; →$d", "d=DIR; →${d}",
		"f=DIR/x; →${f:h}", "f=DIR/src/x; →$f:h:h", `f=DIR/src/x; →"${${f:h}:h}"`, "f=DIR.md; →$f:r", "f=DIR/src/..; →${f:A}",
		"f=DIR/x; →${f:t:s/x/./}", "f=DIR@; →${f:s/@//}", "cd DIR/src; →$PWD:h", "f=DIR/x; →${f%/*}",
		"a=(DIR OTHER); →$a[1]", "a=(OTHER DIR); →${a[2]}", `a=(OTHER DIR); →"$a[-1]"`, "a=(OTHER); a+=DIR; i=2; →${a[i]}",
		"a=(DIR/x OTHER/x); →${a[1]:h}", "a=(OTHER DIR); →$a[2,-1]", "setopt ksharrays; a=(DIR OTHER); →${a[0]}",
		"set -- OTHER DIR; →$argv[2]", "s=OTHER,DIR; →${${(s:,:)s}[2]}", "a=(DIR .); →${(j:/:)a}", `a=(${(f)"$(print -l DIR OTHER)"}); →$a[1]`,
		"print DIR | read d; →$d", "true | cd DIR; →.", "cd DIR | true; →.", "chdir DIR; →.", "s=xDIR; →$s[2,-1]",
	), "→")
	action := d.pick(
		"echo x >! @/new", "echo x >| @/README.md", "echo x >>! @/README.md", "echo x &>! @/new", "echo x >>& @/new", "echo x > {out}/new > @/new",
		"echo x > @/{new,newer}", "print -r -- x >> @/*.md", "touch @/new", "=touch @/new", "noglob touch @/new", "mkdir @/new",
		"rm @/**/*.go", "rm @/*(.)", "rm -r @/(src|docs)", "rm -f @/*.orig(N)", "rm -f @/*.md(/N)", "rm @/src/*(.[1])", "chmod o+w @/d*(/)",
		"setopt extendedglob; rm @/docs/^*.go", "setopt extendedglob; rm -f @/docs/*~*.md(N)", "setopt nullglob; rm -f @/*.orig",
		"cp @/*.md(.) {out}", "for g (@/docs/*) cp $g $g:r.txt", "for g (@/docs/*) cp $g {out}/$g:t",
		"for g in @/*.md; mv $g ${g:r}", "for g h in @/README.md {out}/new; do cp $g $h; done", "for g h in {out}/f.txt @/new; do cp $g $h; done",
		`w={out}/new\ @/new; touch $=w`, `w={out}/new\ @/new; mkdir -p $w`, `w=@/\*.md; rm $~w`, `w=(touch @/new); $w`, `w=touch\ @/new; $w`,
		"w=({out} @); touch ${^w}/new", "print -l @/new | xargs touch", "ls @/**/*(.) >! /dev/null", "diff =(cat @/README.md) {out}/f.txt",
	)
	if strings.Contains(setup, "ksharrays") && strings.ContainsAny(action, "$") {
		action = "touch @/new"
	}
	frame := d.pick("@", "@", "@", "{ @ }", "( @ )", "() { @ }", "f() { @ }; f", "repeat 1; do @; done", "{ true } always { @ }",
		"for n (1) { @ }", "if [[ -n x ]]; then @; fi", "false && { @ }", "x=$( @ )", "zsh -f <<'E'\n@\nE", "cat <<'E'\n@\nE")
	command := strings.NewReplacer("DIR", folder(), "OTHER", folder()).Replace(setup + strings.ReplaceAll(action, "@", dir))
	return strings.Replace(frame, "@", command, 1)
}
