package shell

import (
	"cmp"
	"strconv"
	"strings"
)

// gitCall is one run of git, being taken apart.
type gitCall struct {
	*call
	Git
}

const gitOptions grammar = "+ C= c= git-dir= work-tree= config-env= namespace|super-prefix|attr-source= help|h|version|v"

// gitReaders are the subcommands that change neither a worktree nor a branch.
const gitReaders = "status blame annotate shortlog describe reflog rev-list ls-tree ls-remote cat-file show-ref for-each-ref " +
	"merge-base merge-tree name-rev check-ignore check-attr count-objects diff-tree diff-index diff-files range-diff cherry " +
	"whatchanged show-branch verify-commit verify-tag var help version notes gc prune repack fsck maintenance " +
	"pack-refs hash-object commit-tree write-tree mktree lfs difftool rerere credential"

func (c *call) git() {
	c.apart(func() {
		g := &gitCall{call: c, Git: Git{Config: c.configFromEnv()}}
		g.GitDir, _ = c.exported("GIT_DIR")
		g.WorkTree, _ = c.exported("GIT_WORK_TREE")
		g.run(c.args, 0)
	})
}

func (g *gitCall) run(args []string, aliases int) {
	a := gitOptions.parse(args)
	for _, o := range a.options {
		key, value, _ := strings.Cut(o.value, "=")
		switch o.name {
		case "C":
			g.chdir(o.value)
		case "c":
			g.Config = append(g.Config, Setting{strings.ToLower(key), value})
		case "config-env":
			g.Config = append(g.Config, Setting{strings.ToLower(key), g.value(value)})
		case "git-dir":
			g.GitDir = o.value
		case "work-tree":
			g.WorkTree = o.value
		}
	}
	g.Sub, g.Args = a.operand(0), a.from(1)
	if g.Sub == "" || a.has("help") || len(g.Args) > 0 && (g.Args[0] == "--help" || g.Args[0] == "-h") {
		return
	}
	if run := gitSubcommand(g.Sub); run != nil {
		run(g)
	} else if !hasWord(gitReaders, g.Sub) && Known(g.Sub) && aliases < 4 && g.budget.again() {
		g.alias(aliases)
	}
}

func (g *gitCall) alias(aliases int) {
	definition := ""
	for _, s := range g.Config {
		if s.Key == "alias."+strings.ToLower(g.Sub) {
			definition = s.Value
		}
	}
	if definition == "" && g.start.Alias != nil && Known(g.dir) {
		definition = g.start.Alias(g.dir, g.Sub)
	}
	if script, ok := strings.CutPrefix(definition, "!"); ok {
		g.chdir(cmp.Or(g.repo().Root, hole))
		g.newShell(script+` "$@"`, append([]string{"git"}, g.Args...), false)
	} else if definition != "" {
		g.run(append(strings.Fields(definition), g.Args...), aliases+1)
	}
}

// configFromEnv returns the settings in the GIT_CONFIG_* variables that the
// command itself set.
func (w *walker) configFromEnv() []Setting {
	var config []Setting
	count, _ := w.exported("GIT_CONFIG_COUNT")
	n, _ := strconv.Atoi(count)
	for i := range min(n, 16) {
		key, _ := w.exported("GIT_CONFIG_KEY_" + strconv.Itoa(i))
		value, _ := w.exported("GIT_CONFIG_VALUE_" + strconv.Itoa(i))
		config = append(config, Setting{strings.ToLower(w.budget.copied(key)), value})
	}
	if parameters, ok := w.exported("GIT_CONFIG_PARAMETERS"); ok {
		for pair := range strings.FieldsSeq(strings.ReplaceAll(w.budget.copied(parameters), "'", "")) {
			key, value, _ := strings.Cut(pair, "=")
			config = append(config, Setting{strings.ToLower(key), value})
		}
	}
	return config
}

// emit reports an operation, unless the repository that it acts on is named by
// something unknown.
func (g *gitCall) emit(op GitOp) {
	e := g.Git
	e.Op, e.Dir, e.Checked = op, g.realPath("."), g.Checked || g.checked || g.errexit
	for _, path := range []*string{&e.GitDir, &e.WorkTree} {
		if *path != "" {
			if *path = g.realPath(*path); *path == "" {
				e.Dir = ""
			}
		}
	}
	if change, ok := op.(Change); ok && g.onWindows() {
		change.Paths = g.pathspecs(change.Paths)
		e.Op = change
	}
	g.visit(e)
}
