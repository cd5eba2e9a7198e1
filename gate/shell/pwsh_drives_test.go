//go:build !windows

package shell_test

import (
	"testing"

	"wtguard/gate/shell"
)

func TestPowerShellOnWindows(t *testing.T) {
	box := windowsDisk(t)
	for text, want := range map[string]string{
		`Remove-Item -Recurse C:\dev\shop\src`:                      "C:/dev/shop/src",
		`ni c:/dev/x, \dev\y, ..\shop\z, ~\h, $env:temp\t`:          "C:/dev/x C:/dev/y C:/dev/shop/z C:/Users/dev/h C:/Temp/t",
		`git status > NUL 2> $null; ni HKCU:\x; ri Env:\y`:          "",
		`cd D:\out; ni x; cd -; ni y`:                               "D:/out/x C:/dev/topic/y",
		`del C:\dev\shop\src\*.go`:                                  "C:/dev/shop/src/a.go",
		`gci C:\dev\shop -Recurse -File | % { ni "$_.bak" }`:        "C:/dev/shop/src/a.go.bak",
		`gci C:\dev -r -af | ? FullName -match '\\src\\' | del`:     "C:/dev/shop/src/a.go",
		`Copy-Item D:\out\g C:\dev\shop\`:                           "C:/dev/shop/g",
		`ren C:\dev\shop\src lib`:                                   "C:/dev/shop/src C:/dev/shop/lib",
		`ni (Join-Path (Split-Path $PWD) 'shop\x')`:                 "C:/dev/shop/x",
		`ni (Join-Path (Split-Path C:\dev) x)`:                      "C:/x",
		`[IO.File]::WriteAllText('C:\dev\shop\x', '')`:              "C:/dev/shop/x",
		`$env:dir = 'D:\out'; ni $env:DIR\x`:                        "D:/out/x",
		`Git -C C:\dev\shop merge topic`:                            "git:C:/dev/shop",
		`bash -c 'touch /c/dev/shop/x'`:                             "C:/dev/shop/x",
		`New-Item l -Type Junction -Target C:\dev\shop; ni .\l\new`: "C:/dev/topic/l C:/dev/shop/new",
	} {
		if got := onWindows(t, box, shell.PowerShell, text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
