package shell

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// expandHome expands ~ at the start of a name.
func (p *pwsh) expandHome(name string) string {
	if name = p.slashed(name); name == "~" || strings.HasPrefix(name, "~/") {
		return p.value("HOME") + name[1:]
	}
	return name
}

// filePath returns a name as a cmdlet reads it, which resolves .. before any link.
// It returns "" for what is no file, as in Env: or the registry.
func (p *pwsh) filePath(name string) string {
	name = p.expandHome(name)
	if drive, _, ok := strings.Cut(name, ":"); ok && !strings.Contains(drive, "/") && !p.isAbs(name) || strings.EqualFold(name, "nul") {
		return ""
	}
	if _, isBlock := p.blocks[name]; isBlock && strings.HasPrefix(name, "{") { // computed for each item
		return hole
	}
	if strings.Contains(name, "..") {
		return cmp.Or(p.fullName(name), hole)
	}
	return name
}

// fullName makes a path absolute and, if it is known, clean.
func (p *pwsh) fullName(name string) string {
	if name = p.abs(name); name != "" && Known(name) {
		name = filepath.Clean(name)
	}
	return p.slashed(name)
}

// wildcard returns the matches of a name that has a wildcard.
func (p *pwsh) wildcard(name string) []string {
	if !Known(name) || len(name) > maxPath || !strings.ContainsAny(name, "*?[") {
		return nil
	}
	return p.glob(name)
}

// isMissing reports whether a name that is not in its folder now will not be there
// when the command gets that far.
func (p *pwsh) isMissing(name string) bool {
	return name != "" && Known(name) && !p.ranAny && !p.opaque && p.isDir(path.Dir(name))
}

// items returns the files that a cmdlet's paths name, before any filter.
func (c *invocation) items() (names []string) {
	defer func(was bool) { c.dotglob = was }(c.dotglob)
	c.dotglob = c.on("Force")
	for _, name := range c.bound["LiteralPath"] {
		names = append(names, c.shell.filePath(name))
	}
	for _, name := range c.bound["Path"] {
		name = c.shell.filePath(name)
		switch matches := c.shell.wildcard(name); {
		case len(matches) > 0:
			names = append(names, matches...)
		case !strings.ContainsAny(name, "*?"):
			names = append(names, name)
		case !c.shell.isMissing(name):
			names = append(names, strings.ReplaceAll(strings.ReplaceAll(name, "*", hole), "?", hole))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// selected returns the items that pass the filters.
func (c *invocation) selected() []string {
	return slices.DeleteFunc(c.items(), func(name string) bool { return !c.passes(name) })
}

// passes reports whether a file passes -Filter, -Include and -Exclude.
func (c *invocation) passes(name string) bool {
	fits := func(parameter string) bool {
		return slices.ContainsFunc(c.bound[parameter], func(pattern string) bool { return c.shell.like(pattern, c.base(name)) })
	}
	return (!c.has("Filter") || fits("Filter")) && (!c.has("Include") || fits("Include")) && !fits("Exclude")
}

func (c *invocation) filtered() bool { return c.has("Filter") || c.has("Include") || c.has("Exclude") }

// below calls visit with what a folder holds and the filters let through.
func (c *invocation) below(dir string, deep bool, visit func(name string)) {
	for _, base := range c.list(dir) {
		if base[0] == '.' && !c.on("Force") {
			continue
		}
		name := inside(dir, base)
		if c.passes(name) {
			visit(name)
		}
		if deep && c.lstat(name).kind == folder {
			c.below(name, deep, visit)
		}
	}
}

func (c *invocation) emitFile(name string) {
	c.shell.emit(cmp.Or(c.shell.fullName(name), hole))
}

func (c *invocation) getItem() {
	for _, name := range c.selected() {
		c.emitFile(name)
	}
}

func (c *invocation) getChildItem() {
	if !c.shell.names {
		c.shell.emit(hole)
		return
	}
	if !c.has("Path") && !c.has("LiteralPath") {
		c.bound["Path"] = []string{"."}
	}
	// With -Recurse, a wildcard at the end of the path is looked for in every folder.
	dir, leaf := path.Split(c.slashed(c.one("Path")))
	wild := strings.ContainsAny(leaf, "*?")
	if wild && c.on("Recurse") && len(c.bound["Path"]) == 1 && !c.has("Filter") {
		c.bound["Path"], c.bound["Filter"], wild = []string{dir + "."}, []string{leaf}, false
	}
	visit := func(name string) {
		if isDir := c.isDir(name); isDir && !c.on("File") || !isDir && !c.on("Directory") {
			c.emitFile(name)
		}
	}
	for _, name := range c.items() {
		switch {
		case c.isDir(name) && !wild:
			c.below(name, c.on("Recurse"), visit)
		case c.lstat(name).kind != absent:
			if c.passes(name) {
				visit(name)
			}
		case !c.shell.isMissing(name):
			c.shell.emit(hole)
		}
	}
}

// exists decides whether a name is there, as one of these kinds.
func (p *pwsh) exists(name string, kinds ...kind) status {
	if found := p.stat(name).kind; found != absent || p.isMissing(name) {
		return statusOf(slices.Contains(kinds, found))
	}
	return unsure
}

func (c *invocation) testPath() {
	name, kinds := c.shell.filePath(c.one("Path")+c.one("LiteralPath")), []kind{file, folder}
	if i := slices.Index([]string{"leaf", "container"}, strings.ToLower(c.one("PathType"))); i >= 0 {
		kinds = kinds[i : i+1]
	}
	result := c.shell.exists(name, kinds...)
	if len(c.shell.wildcard(name)) > 0 {
		result = succeeded
	}
	c.shell.emit(boolean(result)...)
}

func (c *invocation) getContent() {
	for _, name := range c.items() {
		c.shell.read[c.realPath(name)] = true
	}
	c.shell.emit(hole)
}

// setContent writes text to a file. To put back what was made of its own content is an edit.
func (p *pwsh) setContent(program string, op Op, name, text string) {
	t, ok := p.aim(program, op, name)
	if !ok || t.Folder {
		return
	}
	if op == Create && !Known(text) && p.read[t.Path] {
		t.Op, t.Text = Edit, strings.Trim(text, hole+"\n")
	}
	p.report(t, p.budget.copied(text))
}

// fileText returns the text that a parameter's values make in a file.
func (c *invocation) fileText(parameter string) string {
	if c.on("NoNewline") {
		return strings.Join(c.bound[parameter], "")
	}
	return joinLines(c.bound[parameter])
}

func (c *invocation) setContent() {
	op, text := Create, c.fileText("Value")
	if c.name == "Add-Content" {
		op = Append
	}
	for _, name := range c.selected() {
		c.shell.setContent(c.name, op, name, text)
	}
}

func (c *invocation) outFile() {
	op, text := Create, c.fileText("InputObject")
	if c.on("Append") {
		op = Append
	}
	if c.name == "Export-Csv" {
		text = hole
	}
	for _, name := range c.items() {
		if op == Append || !c.on("NoClobber") || c.stat(name).kind == absent {
			c.shell.setContent(c.name, op, name, text)
		}
	}
	if c.name == "Tee-Object" {
		c.passOn()
	}
}

func (c *invocation) download() {
	c.write(Create, c.shell.filePath(c.one("OutFile")))
	c.shell.emit(hole)
}

// setEnv follows an item of the drive Env:, which no values remove.
func (c *invocation) setEnv(name string, values []string) {
	if drive, variable, _ := strings.Cut(name, ":"); strings.EqualFold(drive, "env") {
		c.shell.setVariable("env:"+strings.TrimLeft(variable, `\/`), values)
	}
}

func (c *invocation) newItem() {
	kind, names := strings.ToLower(c.one("ItemType")), c.bound["Path"]
	if !c.has("Path") && c.has("Name") {
		names = []string{"."}
	}
	for _, name := range names {
		if c.has("Name") {
			name = inside(name, c.one("Name"))
		}
		c.setEnv(name, c.bound["Value"])
		switch name = c.shell.filePath(name); {
		case c.name == "mkdir" || strings.HasPrefix(kind, "d"):
			c.write(Mkdir, name)
		case c.lstat(name).kind != absent && !c.on("Force"):
		case kind == "" || kind[0] == 'f':
			c.shell.setContent(c.name, Create, name, c.one("Value"))
		case kind[0] == 's':
			c.put(Replace, entry{kind: link, text: c.slashed(c.one("Value"))}, name)
		default: // a junction or a hard link
			c.put(Replace, entry{kind: link, text: cmp.Or(c.abs(c.one("Value")), hole)}, name)
		}
		if c.on("Force") && Known(name) && c.stat(name).kind == file {
			c.makeFolders(path.Dir(name))
		}
		c.emitFile(name)
	}
}

func (c *invocation) removeItem() {
	for _, name := range c.bound["Path"] {
		c.setEnv(name, nil)
	}
	remove := func(name string) {
		// A folder that holds something needs -Recurse, as nobody is there to confirm.
		if name = strings.TrimRight(name, "/"); c.on("Recurse") || c.lstat(name).kind != folder || len(c.list(name)) == 0 {
			c.writeTree(Remove, name)
		}
	}
	for _, name := range c.items() {
		// With a filter, -Recurse looks through the folders that are not excluded.
		if c.filtered() && c.on("Recurse") && c.lstat(name).kind == folder && c.passes(name) == c.has("Exclude") {
			c.below(name, true, remove)
		} else if c.passes(name) {
			remove(name)
		}
	}
}

// transfer is Copy-Item and Move-Item.
func (c *invocation) transfer() {
	to := c.shell.filePath(cmp.Or(c.one("Destination"), "."))
	for _, from := range c.items() {
		if !c.passes(from) && (!c.has("Filter") || !c.on("Recurse") || !c.isDir(from)) { // -Filter looks inside folders
			continue
		}
		c.pairs(arguments{operands: []string{from, to}}, func(from, to string) {
			switch source := *c.stat(from); {
			case c.name == "Move-Item":
				c.move(from, to)
			case source.kind == folder && !c.on("Recurse"):
				c.write(Mkdir, to)
			default:
				c.put(Create, source, to)
			}
		})
	}
}

func (c *invocation) renameItem() {
	for _, name := range c.items() {
		c.move(name, inside(path.Dir(name), c.base(c.shell.filePath(c.one("NewName")))))
	}
}
