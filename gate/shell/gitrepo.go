package shell

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"
)

func (g *gitCall) stash() {
	a := grammar("~ m|message|pathspec-from-file= a|all u|include-untracked some:p|patch|S|staged").parse(g.Args)
	action, entry := a.operand(0), a.operand(1)
	if action == "branch" {
		g.emit(Switch{Target: entry, Create: true})
		entry = a.operand(2)
	}
	n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(cmp.Or(entry, "0"), "refs/"), "stash@{"), "}"))
	if err != nil || len(entry) > 6 && !strings.Contains(entry, "{") {
		n = -1
	}
	switch action {
	case "list", "show", "create", "store":
	case "pop", "branch", "apply", "drop":
		g.emit(Unstash{Entry: n, Apply: action != "drop", Drop: action != "apply"})
	case "clear":
		g.emit(Unstash{Drop: true, All: true})
	default:
		op := Change{Kind: Shelve, Ignored: a.has("a"), Untracked: a.has("a", "u"), Paths: a.operands}
		if action == "push" && a.dashes != 0 {
			op.Paths = a.from(1)
		} else if action == "save" && a.dashes != 0 { // its operands are the message
			op.Paths = nil
		}
		if a.has("some") && len(op.Paths) == 0 {
			op.Paths = []string{hole}
		}
		g.emit(op)
	}
}

func (g *gitCall) worktree() {
	a := grammar("~ b= B= d|detach f|force reason=").parse(g.Args)
	name := a.operand(1)
	dir := g.realPath(name)
	switch a.operand(0) {
	case "add":
		if a.has("B") {
			g.emit(MoveRef{Ref: "refs/heads/" + a.value("B"), To: cmp.Or(a.operand(2), "HEAD")})
		}
		branch := cmp.Or(a.value("b"), a.value("B"), a.operand(2), g.base(name))
		if a.has("d") {
			branch = ""
		}
		g.emit(AddWorktree{Path: dir, Branch: branch, Force: a.has("f")})
		if g.opaque = true; dir != "" {
			g.makeFolders(dir)
		}
	case "remove", "move":
		g.opaque = true
		g.emit(RemoveWorktree{Name: name, Path: dir, Force: a.has("f"), Move: a.operands[0] == "move"})
		if e := g.stat(inside(name, ".git")); e.kind == file {
			*g.stat(name) = entry{written: true}
		}
	case "list":
		g.listWorktrees()
	}
}

func (g *gitCall) config() {
	a := grammar("~ look:get|get-all|get-regexp|get-urlmatch|l|list|e|edit unset|unset-all|remove-section|rename-section " +
		"global|system f|file= t|type|default|blob|comment|value=").parse(g.Args)
	action := a.operand(0)
	unset := a.has("unset") || hasWord("unset remove-section rename-section", action)
	if hasWord("set unset remove-section rename-section", action) {
		a.operands = a.operands[1:]
	}
	if a.has("look") || hasWord("get list edit", action) || len(a.operands) < 2 && !unset {
		return
	}
	if name := a.value("f"); name != "" && !strings.Contains(g.realPath(name), ".git"+string(filepath.Separator)) {
		g.write(Edit, name)
		return
	}
	g.emit(SetConfig{Setting: Setting{strings.ToLower(a.operand(0)), a.operand(1)}, Unset: unset, Global: a.has("global")})
}

func (g *gitCall) newRepo() {
	a := grammar("~ b|branch|initial-branch|o|origin|c|config|depth|template|reference|separate-git-dir|filter|j|jobs|u|" +
		"upload-pack|object-format|ref-format|shallow-since=").parse(g.Args)
	name := cmp.Or(a.operand(0), ".")
	if g.Sub == "clone" {
		source := a.operand(0)
		name = cmp.Or(a.operand(1), strings.TrimSuffix(g.base(source[strings.LastIndex(source, ":")+1:]), ".git"))
	}
	dir := g.realPath(name)
	if g.opaque = true; dir == "" || g.lstat(inside(dir, ".git")).kind != absent {
		return
	}
	g.writeInto(dir)
	g.emit(NewRepo{Path: dir})
}
