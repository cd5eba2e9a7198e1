package shell

import (
	"cmp"
	"slices"
	"strings"
)

func gitSubcommand(name string) func(*gitCall) {
	switch name {
	case "diff", "log", "show", "grep", "ls-files", "archive", "format-patch", "bundle":
		return (*gitCall).show
	case "rev-parse":
		return (*gitCall).revParse
	case "commit":
		return (*gitCall).commit
	case "cherry-pick", "revert", "am":
		return (*gitCall).replay
	case "merge":
		return (*gitCall).merge
	case "pull", "fetch":
		return (*gitCall).fetch
	case "push":
		return (*gitCall).push
	case "rebase":
		return (*gitCall).rebase
	case "reset":
		return (*gitCall).reset
	case "checkout", "switch":
		return (*gitCall).checkout
	case "branch":
		return (*gitCall).branch
	case "update-ref", "symbolic-ref":
		return (*gitCall).updateRef
	case "tag":
		return (*gitCall).tag
	case "refs":
		return (*gitCall).refs
	case "remote":
		return (*gitCall).remote
	case "filter-branch", "filter-repo":
		return func(g *gitCall) { g.emit(Rebase{Rewrites: true}) }
	case "stash":
		return (*gitCall).stash
	case "worktree":
		return (*gitCall).worktree
	case "config":
		return (*gitCall).config
	case "init", "clone":
		return (*gitCall).newRepo
	case "restore":
		return (*gitCall).restore
	case "clean":
		return (*gitCall).clean
	case "apply":
		return (*gitCall).apply
	}
	for i := range gitChanges {
		if row := &gitChanges[i]; hasWord(row.names, name) {
			return row.run
		}
	}
	return nil
}

// gitChange is a subcommand that changes files or the index. The roles of its
// options are check (it changes nothing), stage (only the index), outdir (it writes
// there instead), force (it overwrites uncommitted changes) and tracked (it leaves
// untracked files alone).
type gitChange struct {
	names   string
	options grammar
	kind    ChangeKind
	reads   string // first operands with which it changes nothing; it then takes no paths
}

var gitChanges = []gitChange{
	{names: "add stage", options: "check:n|dry-run tracked:u|update chmod=", kind: Stage},
	{names: "rm mv", options: "check:n|dry-run stage:cached force:f|force", kind: Modify},
	{names: "update-index", options: "check:refresh", kind: Stage},
	{names: "read-tree", options: "check:n|dry-run|index-output force:reset", kind: Stage},
	{names: "checkout-index", options: "outdir:prefix=", kind: Discard},
	{names: "submodule", kind: Stage, reads: "status summary foreach"},
	{names: "subtree", options: "P|prefix|m|message|b|branch=", kind: Modify, reads: "split push"},
	{names: "sparse-checkout", kind: Stage, reads: "list check-rules"},
	{names: "bisect", kind: Stage, reads: "log view visualize terms help"},
}

func (row *gitChange) run(g *gitCall) {
	a := ("~ " + row.options).parse(g.Args)
	switch {
	case a.has("check"):
	case a.has("outdir"):
		g.writeInto(a.value("outdir"))
	case row.reads != "":
		if len(a.operands) > 0 && !hasWord(row.reads, a.operands[0]) {
			g.emit(Change{Kind: row.kind})
		}
	case a.has("stage"):
		g.emit(Change{Kind: Stage, Paths: a.operands})
	case g.Sub == "read-tree" && a.has("force") && slices.Contains(g.Args, "-u"):
		g.emit(Change{Kind: Discard})
	case g.Sub == "mv" && a.has("force") && len(a.operands) > 1:
		g.emit(Change{Kind: Modify, Paths: a.operands})
		g.emit(Change{Kind: Modify, Paths: a.from(len(a.operands) - 1), Overwrites: true})
	default:
		adds := hasWord("add stage", g.Sub) && !a.has("tracked")
		g.emit(Change{Kind: row.kind, Paths: a.operands, Overwrites: g.Sub == "rm" && a.has("force"), Untracked: adds})
	}
}

func (g *gitCall) restore() {
	a := grammar("~ S|staged W|worktree s|source=").parse(g.Args)
	kind := Discard
	if a.has("S") && !a.has("W") {
		kind = Stage
	} else if source := a.value("s"); source != "" && source != "HEAD" {
		kind = Modify
	}
	g.emit(Change{Kind: kind, Paths: a.operands, Overwrites: kind == Modify})
}

func (g *gitCall) clean() {
	a := grammar("~ n|dry-run d x X e|exclude=").parse(g.Args)
	if a.has("n") {
		return
	}
	op := Change{Kind: Clean, Paths: a.operands, Ignored: a.has("x", "X") && (a.has("d") || len(a.operands) > 0), OnlyIgnored: a.has("X")}
	for _, glob := range a.values("e") { // -e makes a file ignored, so under -X it takes a ! to keep one
		if strings.HasPrefix(glob, "!") == op.OnlyIgnored {
			op.Keeps = append(op.Keeps, glob)
		}
	}
	g.emit(op)
}

func (g *gitCall) apply() {
	a := grammar("~ check|stat|numstat|summary apply cached R|reverse p|C|directory|exclude|include|whitespace=").parse(g.Args)
	switch {
	case a.has("check") && !a.has("apply"):
	case a.has("cached"):
		g.emit(Change{Kind: Stage})
	default:
		g.emit(Change{Kind: Modify, Overwrites: a.has("R")})
	}
}

func (g *gitCall) commit() {
	a := g.parseHooked("no-verify:n a|all m|message= F|file= dry-run|short|porcelain S|gpg-sign|u|untracked-files? " +
		"C|c|reuse-message|reedit-message|t|template|author|date|cleanup|fixup|squash|trailer|pathspec-from-file=")
	if a.has("dry-run") {
		return
	}
	message := strings.Join(a.values("m"), "\n\n")
	if a.has("F") {
		message = g.scriptText(a.value("F"))
	}
	if a.has("a") || len(a.operands) > 0 {
		g.Adds = &Change{Kind: Stage, Paths: g.pathspecs(a.operands)}
	}
	g.emit(Commit{Message: message})
}

// inProgress are the options that go on with an operation, or give it up.
const inProgress grammar = "abort|quit continue|skip show-current-patch|edit-todo "

func (g *gitCall) replay() {
	a := g.parseHooked(inProgress + "n|no-commit m|mainline|X|strategy-option|strategy= S?")
	if g.Sub == "am" && a.has("n") {
		g.bypass("--no-verify", SkipVerify)
	}
	switch {
	case a.has("show-current-patch"):
	case a.has("abort"):
		g.emit(Change{Kind: Stage, Aborts: true})
	case a.has("n") && g.Sub != "am":
		g.emit(Change{Kind: Modify})
	default:
		g.emit(Commit{})
	}
}

func (g *gitCall) merge() {
	a := g.parseHooked(inProgress + "squash|no-commit m|message|F|file|s|strategy|X|strategy-option|into-name|cleanup= S? no-verify-signatures verify-signatures")
	if a.has("abort", "continue") {
		g.emit(Change{Kind: Stage, Aborts: a.has("abort")})
	} else {
		g.emit(Merge{Revs: a.operands, Uncommitted: a.has("squash")})
	}
}

func (g *gitCall) fetch() {
	const options = "dry-run multiple|all f|force u|update-head-ok squash|no-commit s|strategy|X|strategy-option|depth|deepen|j|jobs|o|server-option|upload-pack|filter|shallow-since|refmap= r|S?"
	a := grammar(options).parse(g.Args)
	if g.Sub == "pull" {
		a = g.parseHooked(options)
	}
	if a.has("dry-run") {
		return
	}
	op := Fetch{Remote: a.operand(0), Refspecs: a.from(1), Force: a.has("f"), UnderCheckout: a.has("u")}
	if a.has("multiple") {
		op = Fetch{}
	}
	if g.emit(op); g.Sub == "pull" {
		g.emit(Pull{Fetch: op, Uncommitted: a.has("squash")})
	}
}

func (g *gitCall) push() {
	a := g.parseHooked("n|dry-run all|branches mirror tags d|delete f|force|force-with-lease repo= o|push-option|receive-pack|exec=")
	if !a.has("n") {
		g.emit(Push{
			Remote: cmp.Or(a.operand(0), a.value("repo")), Refspecs: a.from(1),
			All: a.has("all"), Mirror: a.has("mirror"), Tags: a.has("tags"), Delete: a.has("d"), Force: a.has("f"),
		})
	}
}

func (g *gitCall) rebase() {
	a := g.parseHooked(inProgress + "onto= i|interactive root x|exec= s|strategy|X|strategy-option|C|empty= S|r?")
	if a.has("abort", "continue", "show-current-patch") {
		if !a.has("show-current-patch") {
			g.emit(Change{Kind: Stage, Aborts: a.has("abort")})
		}
		return
	}
	if branch := a.operand(1); branch != "" && branch != "HEAD" {
		g.Checked = true // the rebase depends on it
		g.emit(Switch{Target: branch})
	}
	g.emit(Rebase{Upstream: a.operand(0), Onto: a.value("onto"), Rewrites: a.has("i", "root", "x")})
}

func (g *gitCall) reset() {
	a := grammar("~ hard merge p|patch").parse(g.Args)
	switch target := a.operand(0); {
	case len(a.operands) > 1 || a.dashes == 0 || a.has("p"):
		g.emit(Change{Kind: Stage, Paths: a.operands})
	case target != "" && target != "HEAD" && target != "@":
		g.emit(Reset{Target: target, Hard: a.has("hard")})
	case a.has("hard"):
		g.emit(Change{Kind: Discard})
	default:
		g.emit(Change{Kind: Stage, Aborts: a.has("merge")})
	}
}
