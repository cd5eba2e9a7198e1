package shell

import (
	"cmp"
	"strings"
)

func (g *gitCall) checkout() {
	a := grammar("~ new:b|c|create|orphan= reset:B|C|force-create= d|detach t|track f|force|discard-changes " +
		"p|patch side:ours|theirs|m|merge conflict=").parse(g.Args)
	target, force := a.operand(0), a.has("f")
	paths := g.Sub == "checkout" && (len(a.operands) > 1 || a.dashes == 0 || a.has("p") || target == "." || strings.Contains(target, "*"))
	switch {
	case a.has("new"):
		g.emit(Switch{Target: a.value("new"), Start: target, Create: true, OnlyNew: true, Force: force})
	case a.has("reset"):
		g.emit(MoveRef{Ref: "refs/heads/" + a.value("reset"), To: cmp.Or(target, "HEAD")})
		g.emit(Switch{Target: a.value("reset"), Create: true, Force: force})
	case paths && a.has("side"):
		g.emit(Change{Kind: Stage, Paths: a.operands})
	case paths && (a.dashes == 0 || a.dashes < 0 && g.lstat(target).kind != absent || len(a.operands) < 2):
		g.emit(Change{Kind: Discard, Paths: a.operands})
	case paths && target == "HEAD":
		g.emit(Change{Kind: Discard, Paths: a.from(1)})
	case paths:
		g.emit(Change{Kind: Modify, Paths: a.from(1), Overwrites: true})
	case a.has("d"):
		g.emit(Switch{Target: target, Detach: true, Force: force})
	case a.has("t"):
		_, branch, _ := strings.Cut(target, "/")
		g.emit(Switch{Target: branch, Create: true, Force: force})
	case target != "" && target != "HEAD":
		g.emit(Switch{Target: target, Force: force, OrPath: g.Sub == "checkout" && a.dashes < 0 && !a.has("side") && g.lstat(target).kind != absent})
	case force:
		g.emit(Change{Kind: Discard})
	}
}

func (g *gitCall) branch() {
	a := grammar("~ d|delete D m|move M c|copy C f|force show-current r|remotes " +
		"look:l|list|a|all|v|verbose|contains|no-contains|merged|no-merged|points-at|unset-upstream|edit-description " +
		"look:u|set-upstream-to= format|sort=").parse(g.Args)
	n := len(a.operands)
	switch {
	case a.has("show-current") && g.stdout != nil:
		g.sayLine(g.repo().Branch)
	case n == 0 || a.has("r"):
	case a.has("d", "D"):
		for _, name := range a.operands {
			g.emit(MoveRef{Ref: "refs/heads/" + name, OnlyMerged: !a.has("D", "f")})
		}
	case a.has("m", "M"):
		g.emit(RenameBranch{From: a.operand(n - 2), To: a.operand(n - 1), Force: a.has("M", "f")})
	case a.has("c", "C"):
		g.emit(MoveRef{Ref: "refs/heads/" + a.operand(n-1), To: cmp.Or(a.operand(n-2), "HEAD"), OnlyCreate: !a.has("C", "f")})
	case a.has("f") || !a.has("look"):
		g.emit(MoveRef{Ref: "refs/heads/" + a.operand(0), To: cmp.Or(a.operand(1), "HEAD"), OnlyCreate: !a.has("f")})
	}
}

func (g *gitCall) tag() {
	a := grammar("~ look:d|delete|l|list|v|verify|n|contains|merged|no-merged|points-at m|message|F|file|u|local-user|sort|format=").parse(g.Args)
	if len(a.operands) > 0 && !a.has("look") {
		g.emit(MoveRef{Ref: "refs/tags/" + a.operand(0), To: cmp.Or(a.operand(1), "HEAD"), OnlyCreate: true})
	}
}

func (g *gitCall) updateRef() {
	a := grammar("d|delete m= stdin short").parse(g.Args)
	ref, to := a.operand(0), a.operand(1)
	symbolic := g.Sub == "symbolic-ref"
	switch {
	case a.has("stdin"):
		for line := range strings.Lines(g.budget.copied(g.stdin)) {
			switch f := append(strings.Fields(line), "", "", ""); f[0] {
			case "update", "create":
				g.emit(MoveRef{Ref: f[1], To: f[2], OnlyCreate: f[0] == "create"})
			case "delete":
				g.emit(MoveRef{Ref: f[1]})
			}
		}
	case a.has("d"):
		g.emit(MoveRef{Ref: ref})
	case symbolic && ref == "HEAD" && to != "":
		g.emit(Switch{Target: strings.TrimPrefix(to, "refs/heads/"), Create: true})
	case to != "":
		g.emit(MoveRef{Ref: ref, To: to})
	case symbolic && ref == "HEAD" && a.has("short") && g.stdout != nil:
		g.sayLine(g.repo().Branch)
	}
}

func (g *gitCall) refs() {
	a := grammar("~ message=").parse(g.Args)
	ref, to := a.operand(1), a.operand(2)
	switch action := a.operand(0); {
	case action == "delete":
		g.emit(MoveRef{Ref: ref})
	case to == "":
	case action == "create" || action == "update":
		g.emit(MoveRef{Ref: ref, To: to, OnlyCreate: action == "create"})
	case action == "rename":
		g.emit(MoveRef{Ref: to, To: ref, OnlyCreate: true})
		g.emit(MoveRef{Ref: ref})
	}
}

func (g *gitCall) remote() {
	if a := grammar("").parse(g.Args); a.operand(0) == "set-head" && len(a.operands) == 3 {
		prefix := "refs/remotes/" + a.operand(1) + "/"
		g.emit(MoveRef{Ref: prefix + "HEAD", To: prefix + a.operand(2)})
	}
}
