package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"wtguard/gate/shell/internal/ps"
)

// cmdlet is a command of PowerShell's own.
type cmdlet struct {
	name       string
	parameters parameters
	run        func(*invocation)
}

// The parameters that cmdlets share.
const (
	paths   parameters = "Path#< LiteralPath|PSPath|LP= "
	filters parameters = "Filter= Include= Exclude= "
	changes parameters = "Force Confirm|cf WhatIf|wi "
	toFile  parameters = changes + "Path|FilePath# LiteralPath|PSPath|LP= Append NoClobber|NoOverwrite InputObject=< "
	content parameters = changes + paths + filters + "Value#< NoNewline Encoding= AsByteStream PassThru"

	comparisons parameters = "eq ne like notlike match notmatch in notin"
)

func (c cmdlet) changesFiles() bool { return strings.Contains(string(c.parameters), "WhatIf") }

// findCmdlet takes a name or an alias in lower case.
func findCmdlet(name string) cmdlet {
	type i = invocation
	switch name {
	case "set-content", "sc":
		return cmdlet{"Set-Content", content, (*i).setContent}
	case "add-content", "ac":
		return cmdlet{"Add-Content", content, (*i).setContent}
	case "clear-content", "clc":
		return cmdlet{"Clear-Content", changes + paths + filters, (*i).setContent}
	case "out-file":
		return cmdlet{"Out-File", toFile + "Encoding# Width= NoNewline", (*i).outFile}
	case "tee-object", "tee":
		return cmdlet{"Tee-Object", toFile + "Encoding= Variable=", (*i).outFile}
	case "export-csv", "epcsv":
		return cmdlet{"Export-Csv", toFile + "Delimiter# NoTypeInformation|NTI UseCulture NoHeader *", (*i).outFile}
	case "new-item", "ni":
		return cmdlet{"New-Item", changes + "Path# Name= ItemType|Type= Value|Target=<", (*i).newItem}
	case "mkdir", "md":
		return cmdlet{"mkdir", changes + "Path#< Name=", (*i).newItem}
	case "remove-item", "ri", "rm", "rmdir", "rd", "del", "erase":
		return cmdlet{"Remove-Item", changes + paths + filters + "Recurse", (*i).removeItem}
	case "copy-item", "cpi", "cp", "copy":
		return cmdlet{"Copy-Item", changes + paths + filters + "Destination# Recurse Container PassThru", (*i).transfer}
	case "move-item", "mi", "mv", "move":
		return cmdlet{"Move-Item", changes + paths + filters + "Destination# PassThru", (*i).transfer}
	case "rename-item", "rni", "ren":
		return cmdlet{"Rename-Item", changes + paths + "NewName# PassThru", (*i).renameItem}
	case "set-item", "si":
		return cmdlet{"Set-Item", changes + paths + "Value#", func(c *i) { c.setEnv(c.one("Path"), c.bound["Value"]) }}
	case "expand-archive":
		return cmdlet{"Expand-Archive", changes + paths + "DestinationPath# PassThru", func(c *i) {
			c.writeInto(c.shell.filePath(cmp.Or(c.one("DestinationPath"), ".")))
		}}
	case "compress-archive":
		return cmdlet{"Compress-Archive", changes + paths + "DestinationPath# CompressionLevel= Update PassThru", func(c *i) {
			c.write(Create, c.shell.filePath(c.one("DestinationPath")))
		}}
	case "invoke-webrequest", "iwr", "curl", "wget":
		return cmdlet{"Invoke-WebRequest", "Uri# OutFile= *", (*i).download}
	case "invoke-restmethod", "irm":
		return cmdlet{"Invoke-RestMethod", "Uri# OutFile= *", (*i).download}

	case "set-location", "sl", "cd", "chdir":
		return cmdlet{"Set-Location", paths + "PassThru", func(c *i) { c.relocate("cd", "~") }}
	case "push-location", "pushd":
		return cmdlet{"Push-Location", paths + "PassThru", func(c *i) { c.relocate("pushd", ".") }}
	case "pop-location", "popd":
		return cmdlet{"Pop-Location", "PassThru", func(c *i) { c.args = nil; c.popd() }}
	case "get-location", "gl", "pwd":
		return cmdlet{"Get-Location", "*", func(c *i) { c.shell.emit(c.value("PWD")) }}
	case "join-path":
		return cmdlet{"Join-Path", "Path#< ChildPath# AdditionalChildPath# Resolve *", (*i).joinPath}
	case "split-path":
		return cmdlet{"Split-Path", paths + "Parent Leaf", (*i).splitPath}
	case "test-path":
		return cmdlet{"Test-Path", paths + "PathType|Type=", (*i).testPath}
	case "get-item", "gi":
		return cmdlet{"Get-Item", paths + filters + "Force", (*i).getItem}
	case "resolve-path", "rvpa":
		return cmdlet{"Resolve-Path", paths, (*i).getItem}
	case "convert-path", "cvpa":
		return cmdlet{"Convert-Path", paths, (*i).getItem}
	case "get-childitem", "gci", "ls", "dir":
		return cmdlet{"Get-ChildItem", paths + "Filter# Include= Exclude= Recurse|s|r Force Directory|ad File|af", (*i).getChildItem}
	case "get-content", "gc", "cat", "type":
		return cmdlet{"Get-Content", paths + "Raw *", (*i).getContent}

	case "write-output", "write", "echo":
		return cmdlet{"Write-Output", "InputObject#< *", (*i).passOn}
	case "sort-object", "sort":
		return cmdlet{"Sort-Object", "Property# Descending Unique InputObject=<", (*i).passOn}
	case "select-object", "select":
		return cmdlet{"Select-Object", "Property# ExpandProperty= InputObject=< *", (*i).selectObject}
	case "where-object", "where", "?":
		return cmdlet{"Where-Object", "FilterScript|Property# Value# InputObject=< " + comparisons + " *", (*i).whereObject}
	case "foreach-object", "foreach", "%":
		return cmdlet{"ForEach-Object", "Process|Parallel# InputObject=< *", (*i).forEachObject}
	case "invoke-expression", "iex":
		return cmdlet{"Invoke-Expression", "Command#<", (*i).invokeExpression}
	case "measure-command":
		return cmdlet{"Measure-Command", "Expression#", func(c *i) { c.shell.maybe(func() { c.shell.apply(c.one("Expression")) }) }}
	case "start-process", "saps":
		return cmdlet{"Start-Process", "FilePath# ArgumentList|Args# WorkingDirectory= RedirectStandardOutput= RedirectStandardError= Wait NoNewWindow WhatIf *", (*i).startProcess}
	case "out-null":
		return cmdlet{"Out-Null", "*", func(*i) {}}
	case "write-host":
		return cmdlet{"Write-Host", "*", func(*i) {}}
	}
	return cmdlet{}
}

// actsOnNames reports whether a stage of a pipeline may change the files in its input.
func actsOnNames(stage ps.Node) bool {
	for stage.Kind == ps.Redirect {
		stage = stage.Parts[0]
	}
	if len(stage.Parts) == 0 {
		return false
	}
	row := findCmdlet(strings.ToLower(stage.Parts[0].Text))
	return row.name == "ForEach-Object" || row.changesFiles() && strings.Contains(string(row.parameters), string(paths))
}

// relocate is the shell's cd or pushd, with the folder to go to if none is named.
func (c *invocation) relocate(builtin, otherwise string) {
	name := cmp.Or(c.one("Path")+c.one("LiteralPath"), otherwise)
	if name != "-" {
		if name = cmp.Or(c.shell.filePath(name), hole); strings.ContainsAny(name, "*?") {
			name = hole
		}
	}
	c.name, c.args = builtin, []string{"--", name}
	c.cd()
}

func (c *invocation) joinPath() {
	child := strings.Join(slices.Concat(c.bound["ChildPath"], c.bound["AdditionalChildPath"]), "/")
	for _, dir := range c.bound["Path"] {
		c.shell.emit(inside(c.slashed(dir), strings.TrimPrefix(c.slashed(child), "/")))
	}
}

func (c *invocation) splitPath() {
	for _, name := range slices.Concat(c.bound["Path"], c.bound["LiteralPath"]) {
		switch dir, leaf := path.Split(strings.TrimRight(c.slashed(name), "/")); {
		case c.on("Leaf"):
			c.shell.emit(leaf)
		case Known(name):
			c.shell.emit(strings.TrimSuffix(dir, "/"))
		default:
			c.shell.emit(hole)
		}
	}
}

func (c *invocation) passOn() { c.shell.emit(c.bound["InputObject"]...) }

// some outputs what is left of a list of files when an unknown filter has picked from it.
func (c *invocation) some(items []string) {
	if len(items) == 0 {
		return
	}
	stdin := c.stdin
	c.stdin = joinLines(items)
	c.shell.emit(cmp.Or(strings.TrimSuffix(c.capture(true, c.someLines), "\n"), hole))
	c.stdin = stdin
}

func (c *invocation) selectObject() {
	if property := cmp.Or(c.one("ExpandProperty"), c.one("Property"), "FullName"); strings.EqualFold(property, "FullName") {
		c.some(c.bound["InputObject"])
	} else {
		c.shell.emit(hole)
	}
}

func (c *invocation) whereObject() {
	p := c.shell
	var undecided []string
	script := c.one("FilterScript")
	test := func() { p.apply(script) }
	for op := range strings.FieldsSeq(string(comparisons)) {
		if property := strings.ToLower(script); c.has(op) { // as in Where-Object Name -eq x
			test = func() {
				p.emit(p.operate("-"+op, []string{p.member(p.value("$_"), property, nil)}, c.bound["Value"])...)
			}
		}
	}
	p.each(c.bound["InputObject"], "$_", func() {
		switch item := p.value("$_"); truth(p.collect(false, test)) {
		case succeeded:
			p.emit(item)
		case unsure:
			undecided = append(undecided, item)
		}
	})
	c.some(undecided)
}

func (c *invocation) forEachObject() {
	p := c.shell
	for _, process := range c.bound["Process"] {
		p.each(c.bound["InputObject"], "$_", func() { p.apply(process) })
	}
}

// apply runs a script block for the current item. Anything else gives an unknown result.
func (p *pwsh) apply(script string) {
	if !p.invoke(p.budget.copied(script), nil) {
		p.emit(hole)
	}
}

func (c *invocation) invokeExpression() {
	c.nested(func() status {
		c.shell.script(strings.Join(c.bound["Command"], "\n"))
		return unsure
	})
}

func (c *invocation) startProcess() {
	for _, name := range slices.Concat(c.bound["RedirectStandardOutput"], c.bound["RedirectStandardError"]) {
		c.shell.setContent("", Create, c.shell.filePath(name), hole)
	}
	c.apart(func() {
		c.chdir(c.one("WorkingDirectory"))
		// The program splits its arguments again, much as a command's words are split.
		if line := c.one("ArgumentList"); !strings.ContainsAny(line, `"'`) {
			c.child(append([]string{c.one("FilePath")}, strings.Fields(line)...))
		}
	})
}
