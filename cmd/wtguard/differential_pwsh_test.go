package main

import (
	"path"
	"slices"
	"strings"
	"testing"
)

// pwshLoop gives each script a scope, a location and preferences of its own.
const pwshLoop = `$start = $PWD.Path
while ($script = [Console]::ReadLine()) {
	Set-Location -LiteralPath $start
	try { & ([scriptblock]::Create([IO.File]::ReadAllText($script))) *>&1 | Out-String } catch { "$_" }
	'` + endOfScript + `'
}`

func TestVerdictsAgreeWithPowerShell(t *testing.T) {
	t.Parallel()
	realShell{
		program: "pwsh", tool: "PowerShell", generate: pwshCommand,
		args: []string{"-NoProfile", "-NonInteractive", "-Command", pwshLoop},
		env:  []string{"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off"},
	}.compare(t)
}

// pwshScript is a command in the making.
type pwshScript struct {
	dice
	before []string // statements that the words so far depend on
}

func pwshCommand(d dice) string {
	s := &pwshScript{dice: d}
	root := d.pick("{main}", "{main}", "{b}", "{out}/link", "../../..", "../b", "{a}", "{a}", ".", ".", "../a")
	after := ""
	if d.IntN(3) == 0 {
		move := d.pick("Set-Location ", "cd ", "sl -Path ", "Push-Location ", "pushd -LiteralPath ")
		s.before, root = append(s.before, move+s.path(root)), "."
		if strings.HasPrefix(strings.ToLower(move), "push") {
			if after = "; Pop-Location"; d.IntN(3) == 0 {
				s.before, after = append(s.before, "popd"), ""
			}
		}
	}
	command := s.wrapped(s.action(root))
	return strings.Join(append(s.before, command), d.pick("; ", "⏎", " # note⏎")) + after
}

// action returns a statement that acts on the worktree at root.
func (s *pwshScript) action(root string) string {
	in := func(names ...string) string { return s.path(root + "/" + s.pick(names...)) }
	old := func() string { return in("README.md", "src/app.go", "docs/guide.md") }
	fresh := func() string { return in("new.txt", "src/new file.go", "docs/new") }
	text := s.pick("x", "'a > b'", `"it's; rm x"`, "@'⏎'a' )⏎'@", "@\"⏎\"$(1)\"⏎\"@", "a, b", "{main}/README.md")
	switch s.IntN(14) {
	case 0:
		return s.cmdlet("Set-Content Add-Content", []string{"Path Pat LiteralPath LP", s.pick(old(), fresh()), "Value Va", text}, "-Encoding utf8", "-Force")
	case 1:
		return "echo " + text + " | " + s.cmdlet("Out-File Set-Content", []string{"Path LiteralPath", s.pick(old(), fresh())}, "-Enc ascii", "-Force")
	case 2:
		return "echo " + text + s.pick(" > ", " >> ", " *>", " 2>&1 >", " 2> ", " | Tee-Object ", " | Out-File -Append ", " | Out-File -NoClobber ") + s.pick(old(), fresh())
	case 3:
		return s.cmdlet("New-Item ni", []string{"Path Pa", s.pick(old(), fresh())}, s.pick("-ItemType File", "-Type f"), "-Force", "-Value x")
	case 4:
		return s.cmdlet("New-Item ni", []string{"Path", in("src", "lib", "docs/lib")}, "-Force") + " -ItemType Directory"
	case 5:
		return s.cmdlet("Remove-Item ri del rd erase Clear-Content", []string{"Path", s.pick(old(), in("docs/*.md", "src/*", "*.tmp", "READ??.md"))}, "-Force", "-Exclude *.md", "-Confirm:$false")
	case 6:
		return s.cmdlet("Remove-Item del", []string{"Path", in("src", "docs")}, "-fo", "-ea SilentlyContinue") +
			s.pick(" -Recurse", " -r", " -Rec:$true", " -Recurse -Include *.go", " -Recurse -Exclude *.go", " -Recurse -Filter *.md")
	case 7:
		return s.cmdlet("Copy-Item cpi copy", []string{"Path", s.path(s.pick("{out}/f.txt", "{out}/*.patch", "{sib}/README.md")), "Destination Des", s.pick(old(), fresh(), in("docs"))}, "-Force", "-Recurse")
	case 8:
		return s.cmdlet("Copy-Item Move-Item mi", []string{"Path LiteralPath", s.pick(old(), in("docs")), "Destination Dest", s.path(s.pick("{out}", "{out}/moved"))}, "-Force", "-PassThru")
	case 9:
		return s.cmdlet("Rename-Item ren", []string{"Path LiteralPath", s.pick(old(), in("docs")), "NewName New", "renamed"}, "-Force")
	case 10, 11:
		return s.pick("Get-ChildItem ", "gci ", "dir -Path ") + in("src", "docs", "docs/*.md", "src/*.md") +
			s.pick("", " -File", " -Directory", " -Filter *.go", " -Recurse -Include *.md", " -Exclude *.go", " -Recurse") +
			s.pick("", "", " | Sort-Object Name", " | Where-Object { $_.Name -like 'g*' }", " | ? { $_.Extension -ne '.md' -and $true }",
				" | ? Name -match '^(g|x)'", " | Where-Object Extension -notin '.md', '.txt'", " | ? { $_.Name.EndsWith('.go') -or $_.PSIsContainer }") +
			s.pick(" | Remove-Item", " | Remove-Item -WhatIf", " | Copy-Item -Destination {out}", " |⏎ Move-Item -Destination {out}", " | Get-Content",
				" | ForEach-Object { Add-Content $_.FullName x }", ` | % { Copy-Item $_ "$($_.DirectoryName)/$($_.BaseName).bak" }`)
	case 12:
		file := old()
		return s.pick("(Get-Content "+file+") -replace 'e', 'o' | Set-Content "+file, "if (Test-Path "+file+") { del "+file+" }",
			"if (-not (Test-Path "+file+")) { ni -Force "+file+" }", "Select-String -Path "+file+" -Pattern '>'")
	}
	return s.pick("touch ", "rm -f ", "1 | & 'tee' ", "cat ", "bash -c 'echo x > $0' ") + s.pick("README.md", "{main}/README.md", "'{b}/README.md'", "{out}/f.txt")
}

// cmdlet spells a call. Each pair of values has the spellings of a parameter and its argument.
func (s *pwshScript) cmdlet(names string, values []string, options ...string) string {
	var named, positional []string
	for pair := range slices.Chunk(values, 2) {
		if s.IntN(2) == 0 {
			positional = append(positional, pair[1])
		} else {
			named = append(named, "-"+s.pick(strings.Fields(pair[0])...)+s.pick(" ", " ", ":")+pair[1])
		}
	}
	for _, option := range append(options, s.pick("-WhatIf", "-wi", "-WhatIf:$false", "", "", "")) {
		if s.IntN(2) == 0 {
			named = append(named, option)
		}
	}
	words := positional
	for _, word := range slices.DeleteFunc(named, func(word string) bool { return word == "" }) {
		words = slices.Insert(words, s.IntN(len(words)+1), word)
	}
	name := s.pick(strings.Fields(names)...)
	return s.pick(name, name, strings.ToLower(name), "& '"+name+"'") + " " + strings.Join(words, s.pick(" ", " ", " `⏎ "))
}

// path spells a path as one word.
func (s *pwshScript) path(name string) string {
	dir, base := path.Split(name)
	slash := func(text string) string { return strings.ReplaceAll(text, "/", s.pick("/", `\`)) }
	variable := "v" + string(rune('a'+len(s.before)))
	switch choice := s.IntN(8); {
	case choice < 2 || dir == "":
		return strings.ReplaceAll(slash(name), " ", "` ")
	case choice == 2:
		return "'" + slash(name) + "'"
	case choice == 3:
		return "(Join-Path '" + slash(dir) + "' " + s.pick("", "-ChildPath ") + `"` + base + `")`
	case choice == 4:
		return "('" + slash(dir) + "' + '" + base + "')"
	case choice == 5:
		s.before = append(s.before, "$env:"+variable+" = '"+path.Dir(name)+"'")
		return `"` + s.pick("$env:"+variable, "${env:"+variable+"}") + slash("/") + base + `"`
	case choice == 6:
		s.before = append(s.before, "$"+variable+` = "`+slash(name)+`"`)
		return s.pick("$"+variable, `"$`+strings.ToUpper(variable)+`"`, "$($"+variable+")")
	}
	s.before = append(s.before, "$"+variable+"='"+path.Dir(name)+"'")
	return "$" + variable + slash("/") + strings.ReplaceAll(base, " ", "' '")
}

// wrapped puts a statement where it runs, or where it does not.
func (s *pwshScript) wrapped(statement string) string {
	if s.IntN(2) == 0 {
		return statement
	}
	return strings.Replace(s.pick(
		"if ($true) { BODY }", "if (1 -eq 2) { BODY } else { 'no' }", "if ($false) { 1 }⏎else {⏎BODY⏎}", "try { BODY } finally { 'done' }",
		"foreach ($i in 1, 2) { BODY; break }", "foreach ($i in @()) { BODY }", "& { BODY }", "$later = { BODY }", "$null = $(BODY)",
		"function Step { BODY }; Step", "function Step { BODY }",
		"function Step($a, [switch]$Go) { if ($Go) { BODY } }; Step 1", "function Step { param($a, $b) if ($b -eq 2) { BODY } }; Step -a 1 2",
		"<# BODY #>", "return; BODY", "Get-Date; if ($?) { BODY }", "1 | % { BODY }",
	), "BODY", statement, 1)
}
