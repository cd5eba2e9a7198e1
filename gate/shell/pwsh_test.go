package shell_test

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"wtguard/gate/shell"
)

// powerShell returns the effects of one kind that text has in an empty folder.
func powerShell[E shell.Effect](t *testing.T, text string) (effects []E) {
	t.Helper()
	all, err := collect(text, shell.Start{Dir: t.TempDir(), Dialect: shell.PowerShell})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	for _, e := range all {
		if e, ok := e.(E); ok {
			effects = append(effects, e)
		}
	}
	return effects
}

func TestPowerShellCommands(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{
		`$pm = 'npm'; & $PM install "a b" $other`:    {"npm install a b …"},
		`& 'C:\Program Files\nodejs\npm.cmd' ci`:     {"npm ci"},
		"Write-Host 'npm install' # npm ci":          {"Write-Host npm install"},
		"remove-item x -Confirm:$false":              {"Remove-Item x -Confirm:False"},
		"del -r x":                                   {"del -r x", "Remove-Item -r x"},
		"rm -rf x":                                   {"rm -rf x"},
		"gh pr view --json a,b -q '.a'":              {"gh pr view --json a,b -q .a"},
		"npm `\r\n  test 2>&1 |\n  Out-Null":         {"npm test", "Out-Null"},
		"foreach ($p in 'a', 'b') { npm i $p }":      {"npm i a", "npm i b"},
		`bash -c 'npm ci'`:                           {"bash -c npm ci", "npm ci"},
		`Start-Process npm -ArgumentList 'run', 'x'`: {"Start-Process npm -ArgumentList run,x", "npm run x"},
		`$h = @{ npm = 'install'; v = (node -v) }`:   {"node -v"},
		"$later = { npm ci }":                        nil,
	} {
		var got []string
		for _, c := range powerShell[shell.Command](t, text) {
			got = append(got, c.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestPowerShellKnowsWhatHasSucceeded(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"check && ship":                                                true,
		"check; if ($?) { ship }":                                      true,
		"check; if ($?) { pack }; if ($?) { ship }":                    true,
		"check\nif ($LASTEXITCODE -eq 0) { pack; ship } else { exit }": true,
		"check; if ($LASTEXITCODE -ne 0) { exit 1 }; pack; ship":       true,
		"check; if (-not $?) { throw 'no' }; ship":                     true,
		"check; ship":   false,
		"check || ship": false,
		"check; if (!$?) { Write-Host no }; ship":     false,
		"check; if ($?) { pack } else { ship }":       false,
		"check; if ($?) { pack }; ship":               false,
		"$ErrorActionPreference = 'Stop'; check;ship": false, // which programs ignore
	} {
		commands := powerShell[shell.Command](t, text)
		i := slices.IndexFunc(commands, func(c shell.Command) bool { return c.Name == "ship" })
		if i < 0 || commands[i].After.Has(1) != want {
			t.Errorf("%q: ship must depend on check: %v; got %+v", text, want, commands)
		}
	}
}

func TestPowerShellWritesKeepTheirText(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, want string
		op         shell.Op
		whole      bool
	}{
		{"Set-Content f a, b", "a\nb\n", shell.Create, true},
		{"$x = 1; \"$x`t`$x \"\"q\"\"\" | Add-Content f -NoNewline", "1\t$x \"q\"", shell.Append, true},
		{"@'\r\n$x 'a'\r\n'@ > f", "$x 'a'\n", shell.Create, true},
		{"$x = 1; @\"\n$x \"$(date)\"\n\n\"@ | Out-File f", "1 \"…\"\n\n", shell.Create, false},
		{"make >> f", "", shell.Append, false},
		{"(Get-Content f) -replace 'log', 'print' | Set-Content f", "print", shell.Edit, false},
		{"[IO.File]::WriteAllText('f', 'a' + 'b', $utf8)", "ab", shell.Create, true},
	} {
		writes := powerShell[shell.Write](t, c.text)
		if len(writes) != 1 || writes[0].Text != c.want || writes[0].Op != c.op || writes[0].Whole != c.whole {
			t.Errorf("%q: got %+v; want %+v", c.text, writes, c)
		}
	}
}

func TestPowerShellNesting(t *testing.T) {
	t.Parallel()
	start := shell.Start{Dir: "/", Dialect: shell.PowerShell}
	for _, form := range [][3]string{
		{"(", "a", ")"}, {"& { ", "a", " }"}, {`a "$(`, "a", `)"`}, {"if ($a) { ", "a", " }"}, {"@{ a = ", "1", " }"},
		{"$a[", "1", "]"}, {"$a = ", "1", ""}, {"env ", "a", ""},
	} {
		most := (shell.MaxSize - 1) / len(form[0]+form[2])
		for depth, want := range map[int]error{shell.MaxNesting: nil, shell.MaxNesting + 1: shell.ErrNesting, most: shell.ErrNesting} {
			if _, err := collect(nest(form[0], form[1], form[2], depth), start); !errors.Is(err, want) {
				t.Errorf("%q %d deep: got %v, want %v", form[0], depth, err, want)
			}
		}
	}
	for _, text := range []string{`$a = 'iex $a'; iex $a`, strings.Repeat("pwsh -c ", 101) + "a", strings.Repeat("pwsh -c ", 100_000)} {
		if _, err := collect(text, start); !errors.Is(err, shell.ErrNesting) {
			t.Errorf("%.30q: got %v", text, err)
		}
	}
}

// TestPowerShellExplosions is TestExplosions for PowerShell.
func TestPowerShellExplosions(t *testing.T) {
	start := shell.Start{Dir: t.TempDir(), Dialect: shell.PowerShell}
	many := func(text string) string { return strings.Repeat(text, 100_000/len(text)) }
	for _, text := range []string{
		"$a = 'xxxxxxxx'; " + many(`$a = "$a$a"; `),
		"$a = 'x', 'y'; " + many("$a += $a; "),
		"$a = 'x', 'y'; " + many("$a = $a, $a; rm $a; "),
		"$a = 'x', 'y'; " + many("$a = Join-Path $a $a; "),
		"function f { f; f; f; f; f; f; f; f; f; f }; f",
		"$f = { & $f | % { & $f } }; & $f",
		nest("foreach ($i in 1,2,3,4,5,6,7,8,9) { ", "ni $i", " }", 20),
		"1" + many(",1") + " | % { " + many("rm a; ") + "}",
		"foreach ($i in 1" + many(",1") + ") { $a = { " + many("x") + " } }",
		"1" + many(",1") + many(" | echo"),
		"1" + many(",1") + many(" | tee f"),
		"(1" + many(",1") + ")" + many(".path"),
		"Set-Content (1" + many(",1") + ") '" + many("x") + "'",
		"Remove-Item (1" + many(",1") + ") -Exclude (2" + many(",2") + ")",
		"ni (" + many("'a',") + "'b'); " + many("ls | rm; "),
		many("md d; cd d; ") + "ls -r | rm",
		"'a'" + many(" + 'a'"),
		many("!") + "$a",
		"function f(" + many("$a,") + "$b) { f " + many("-a 1 ") + "}; f",
		"function f { f $args $args }; f " + many("x "),
		"1" + many(",1") + ` | ? { "` + many("x") + `" -match "$_(x{1,999}y){1}" }`,
		"$a = 1" + many(",1") + "; $a | ? { $_ -in $a }; $a | ? Name -in $a",
		"a" + many("; if ($?) { a }"),
		"if ($a) { a }" + many(" elseif ($a) { $b = 1 }"),
		"'" + many("({$(") + "' # " + many("("),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		last := ""
		err := shell.Walk(text+"\n$r = '/srv'; Set-Content $r/last x", start, func(e shell.Effect) {
			if w, ok := e.(shell.Write); ok {
				last = w.Path
			}
		})
		runtime.ReadMemStats(&after)
		if err != nil || !strings.HasSuffix(last, "last") {
			t.Errorf("%.50q: the last write is %.50q, error %v", text[len(text)-min(len(text), 50):], last, err)
		}
		if mib := (after.TotalAlloc - before.TotalAlloc) >> 20; mib > 256 {
			t.Errorf("%.50q allocates %d MiB", text[len(text)-min(len(text), 50):], mib)
		}
	}
}

func FuzzPowerShell(f *testing.F) { fuzzWalk(f, "shell_powershell.tsv", shell.PowerShell) }
