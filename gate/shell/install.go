package shell

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// installer is a package manager's way to change a project's dependencies. The
// roles of its options are:
//
//	chdir   names the project's folder
//	outdir  names a folder to install into instead
//	check   the project is left alone: a dry run, or a global install
type installer struct {
	names    string // separated by spaces; "npm/ci" is a subcommand
	options  grammar
	manifest string // the file that marks the project, and that named packages go into
	packages string // the project's folder of packages, if it has one
	always   bool   // it writes the manifest even if no package is named

	environment bool // it installs into a Python environment, wherever that is
}

const nodeOptions grammar = "chdir:C|prefix|dir|cwd= check:g|global|dry-run|location " +
	"F|filter|workspace|registry|omit|include|loglevel|cache|tag|reporter|store-dir|network-timeout="

var installers = []installer{
	{names: "npm/install npm/i npm/in npm/add npm/ci npm/clean-install npm/uninstall npm/remove npm/rm npm/un npm/r " +
		"npm/update npm/up npm/upgrade npm/prune npm/dedupe npm/rebuild",
		options: nodeOptions + " w=", manifest: "package.json", packages: "node_modules"},
	{names: "pnpm/install pnpm/i pnpm/add pnpm/remove pnpm/rm pnpm/uninstall pnpm/update pnpm/up pnpm/upgrade pnpm/prune pnpm/dedupe " +
		"yarn yarn/install yarn/add yarn/remove yarn/upgrade yarn/up bun/install bun/i bun/add bun/a bun/remove bun/rm bun/update",
		options: nodeOptions, manifest: "package.json", packages: "node_modules"},
	{names: "npm/init pnpm/init yarn/init bun/init", manifest: "package.json", always: true},
	{names: "npm/version npm/pkg/set npm/pkg/delete pnpm/version pnpm/pkg/set pnpm/pkg/delete", options: nodeOptions, manifest: "package.json"},
	{names: "uv/sync uv/add uv/remove poetry/install poetry/add poetry/remove poetry/update pdm/install pdm/add pdm/remove",
		options:  "chdir:C|directory|project= check:dry-run|check|script group|G|extra|E|python|p|package|with|only|index=",
		manifest: "pyproject.toml", packages: ".venv"},
	{names: "pip/install pip3/install pip/uninstall pip3/uninstall uv/pip/install uv/pip/uninstall uv/pip/sync pip-sync",
		options: "outdir:t|target|prefix|root= check:dry-run|system|user p|python= r|e|c|i|f=", environment: true},
	{names: "composer/install composer/require composer/update composer/remove",
		options: "chdir:d|working-dir= check:dry-run", manifest: "composer.json", packages: "vendor"},
	{names: "go/get go/mod/tidy go/mod/init go/mod/edit", options: "- chdir:C= check:n|diff|json|print", manifest: "go.mod", always: true},
	{names: "go/mod/vendor", options: "- chdir:C= outdir:o=", manifest: "go.mod", packages: "vendor"},
	{names: "cargo/add cargo/remove cargo/rm", options: "check:n|dry-run manifest:manifest-path= F|features|p|package=", manifest: "Cargo.toml"},
	{names: "cargo/update", options: "check:n|dry-run manifest:manifest-path=", manifest: "Cargo.lock", always: true},
	{names: "bundle/add bundle/remove", manifest: "Gemfile"},
	{names: "bundle/install bundle/update", manifest: "Gemfile.lock", always: true},
}

func (c *call) runInstaller(row installer, args []string) {
	a := (row.options + " help|h|version no-save").parse(args)
	leading := c.args[:len(c.args)-len(args)]
	if a.has("check", "help") || slices.Contains(leading, "-g") || slices.Contains(leading, "--global") || slices.Contains(c.args, "-v") && c.name == "yarn" {
		return
	}
	c.opaque = true
	c.chdir(a.value("chdir"))
	if a.has("manifest") {
		c.chdir(filepath.Dir(a.value("manifest")))
	}
	if a.has("outdir") {
		c.writeInto(a.value("outdir"))
		return
	}
	if !Known(c.dir) {
		return
	}
	if row.environment {
		if named := c.environment(a.value("p")); named != "" {
			c.visit(Install{Manager: c.name, Project: c.realPath("."), Named: named, Path: c.realPath(named)})
		}
		return
	}
	// A folder that an option names is the project, whatever is above it.
	project := c.dir
	if !a.has("chdir") && !slices.Contains(leading, "init") && !strings.Contains(strings.Join(leading, " "), "--prefix") {
		project = c.project(row)
	}
	if row.packages != "" {
		named := filepath.Join(project, row.packages)
		if t, ok := c.aim(c.name, Create, named); ok {
			c.visit(Install{Manager: c.name, Project: c.realPath(project), Named: named, Path: t.Path})
			t.Folder = true
			c.report(t, hole)
		}
	}
	if row.always || len(a.operands) > 0 && !a.has("no-save") {
		if t, ok := c.aim(c.name, Edit, filepath.Join(project, row.manifest)); ok {
			t.Manifest = true
			c.report(t, hole)
		}
	}
}

// environment returns the virtual environment that pip or uv would change, or "":
// that of the program itself or of the python that it is given, else the active one.
func (c *call) environment(python string) string {
	dir := cmp.Or(environmentOf(python), environmentOf(c.path))
	if first, _, _ := strings.Cut(c.value("PATH"), ":"); dir == "" && c.name != "uv" && c.lstat(inside(first, "activate")).kind != absent {
		dir = filepath.Dir(first)
	}
	if active := c.value("VIRTUAL_ENV"); dir == "" && Known(active) {
		dir = active
	}
	if dir == "" && c.name == "uv" {
		dir = inside(c.project(installer{manifest: ".venv"}), ".venv")
	}
	if dir == "" || !Known(dir) || !c.isDir(dir) {
		return ""
	}
	return filepath.Clean(c.abs(dir))
}

// environmentOf returns ENV for the path ENV/bin/NAME, or else "".
func environmentOf(program string) string {
	if dir := filepath.Dir(program); hasWord("bin Scripts", filepath.Base(dir)) {
		return filepath.Dir(dir)
	}
	return ""
}

// project returns the nearest folder of this worktree that has the manifest or
// the packages, or else the current one.
func (c *call) project(row installer) string {
	for dir, steps := c.dir, 0; steps < 32; dir, steps = filepath.Dir(dir), steps+1 {
		if c.lstat(inside(dir, row.manifest)).kind != absent || row.packages == "node_modules" && c.lstat(inside(dir, row.packages)).kind != absent {
			return dir
		}
		if c.lstat(inside(dir, ".git")).kind != absent {
			break
		}
	}
	return c.dir
}
