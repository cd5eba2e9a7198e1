package shell

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

func (g *gitCall) repo() Repo {
	dir := g.realPath(".")
	if g.start.Repo == nil || dir == "" || g.GitDir != "" || g.WorkTree != "" {
		return Repo{}
	}
	repo, _ := g.start.Repo(dir)
	return repo
}

func (g *gitCall) sayLine(text string) { g.say(cmp.Or(g.slashed(text), hole) + "\n") }

func (g *gitCall) revParse() {
	if g.stdout == nil {
		return
	}
	args := slices.DeleteFunc(slices.Clone(g.Args), func(arg string) bool { return strings.HasPrefix(arg, "--path-format") })
	switch repo := g.repo(); strings.Join(args, " ") {
	case "--show-toplevel":
		g.sayLine(repo.Root)
	case "--git-dir", "--absolute-git-dir":
		g.sayLine(repo.GitDir)
	case "--git-common-dir":
		g.sayLine(repo.CommonDir)
	case "--abbrev-ref HEAD":
		g.sayLine(repo.Branch)
	default:
		if len(args) == 2 && args[0] == "--git-path" && repo.CommonDir != "" && (strings.HasPrefix(args[1], "hooks") || args[1] == "config") {
			g.sayLine(filepath.Join(repo.CommonDir, args[1]))
		}
	}
}

// listWorktrees knows the first line, which names the primary checkout.
func (g *gitCall) listWorktrees() {
	if !g.wantsNames() {
		return
	}
	switch common, options := g.repo().CommonDir, strings.Join(g.Args[1:], " "); {
	case filepath.Base(common) != ".git":
	case options == "":
		g.sayLine(filepath.Dir(common) + " " + hole + "\n" + hole)
	case options == "--porcelain":
		g.sayLine("worktree " + filepath.Dir(common) + "\n" + hole)
	}
}

// show handles the subcommands that only print, unless an option names a file.
func (g *gitCall) show() {
	options := grammar("out:output= names:name-only z S|G|e|grep|format|pretty=")
	switch g.Sub {
	case "archive":
		options = "out:o|output="
	case "grep":
		options = "names:l|L|name-only|files-with-matches|files-without-match z|null e|f|A|B|C|m="
	case "format-patch":
		options = "outdir:o|output-directory= out:output= stdout"
	}
	a := options.parse(g.Args)
	switch {
	case a.has("out"):
		g.write(Create, a.value("out"))
	case g.Sub == "format-patch" && !a.has("stdout"):
		g.writeInto(cmp.Or(a.value("outdir"), "."))
	case g.Sub == "bundle" && a.operand(0) == "create" && a.operand(1) != "-":
		g.write(Create, a.operand(1))
	case g.Sub != "ls-files" && !a.has("names") || !g.wantsNames():
	case a.has("z"):
		g.say("./" + hole + "\x00")
	default:
		g.say("./" + hole + "\n")
	}
}
