//go:build !windows

package shell_test

import (
	"strings"
	"testing"

	"wtguard/fixtures"
	"wtguard/gate/shell"
)

// onWindows returns the files that text writes and the folders that it changes with
// git, from C:\dev\topic.
func onWindows(t *testing.T, box *fixtures.Sandbox, dialect shell.Dialect, text string) string {
	t.Helper()
	getenv := func(name string) string { return map[string]string{"HOME": `C:\Users\dev`, "TEMP": `C:\Temp`}[name] }
	effects, err := collect(text, shell.OnWindows(shell.Start{Dir: box.Path("C:/dev/topic"), Dialect: dialect, Getenv: getenv}, box.Root))
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, effect := range effects {
		switch e := effect.(type) {
		case shell.Write:
			paths = append(paths, e.Path)
		case shell.Git:
			paths = append(paths, "git:"+e.Dir)
			if change, ok := e.Op.(shell.Change); ok {
				paths = append(paths, change.Paths...)
			}
		}
	}
	return strings.ReplaceAll(strings.Join(paths, " "), box.Root+"/", "")
}

func windowsDisk(t *testing.T) *fixtures.Sandbox {
	t.Helper()
	box := fixtures.NewSandbox(t)
	t.Setenv("TMPDIR", `C:\Temp`)
	for _, name := range []string{"C:/dev/shop/src/a.go", "C:/dev/topic/f", "D:/out/g"} {
		box.Write(box.Path(name), "")
	}
	return box
}

func TestGitBash(t *testing.T) {
	box := windowsDisk(t)
	for text, want := range map[string]string{
		`rm -rf /c/dev/shop/src`:                      "C:/dev/shop/src",
		`echo x > /tmp/x 2>/dev/null`:                 "C:/Temp/x",
		`echo x 2>nul`:                                "C:/dev/topic/nul",
		`curl -so NUL x.test; go build -o nul`:        "",
		`touch /usr/local/x; cd /etc && touch y`:      "",
		`touch 'c:\dev\shop\x' C:/dev/y "D:\\out\\z"`: "C:/dev/shop/x C:/dev/y D:/out/z",
		`touch C:\dev\shop\x`:                         "C:/dev/topic/C\uf03adevshopx",
		`touch '..\shop\x' ~/y "$TEMP/z"`:             "C:/dev/shop/x C:/Users/dev/y C:/Temp/z",
		`cd /d/out && touch x; cd -; touch y`:         "D:/out/x C:/dev/topic/y",
		`cd "C:\dev\shop" && rm src/*.go`:             "C:/dev/shop/src/a.go",
		`rm "C:\dev\shop\src"/*.go /d/out/*`:          "C:/dev/shop/src/a.go D:/out/g",
		`cp 'D:\out\g' /c/dev/shop`:                   "C:/dev/shop/g",
		`rsync f C:/dev/shop/; rsync f host:dir`:      "C:/dev/shop/f",
		`tar -xf a.tar -C /d -C 'C:\dev\shop'`:        "C:/dev/shop",
		`touch "$(dirname 'C:\dev\shop\src')/x"`:      "C:/dev/shop/x",
		`touch "${PWD%/*}/shop/x"`:                    "C:/dev/shop/x",
		`d=$(mktemp -d); touch "$d/x"`:                "C:/Temp/tmp.XXX1XXX C:/Temp/tmp.XXX1XXX/x",
		`ln -s /c/dev/shop l; touch l/x`:              "C:/dev/topic/l C:/dev/shop/x",
		`python -c "open(r'C:\dev\shop\x', 'w')"`:     "C:/dev/shop/x",
		`RM.EXE f; Touch g; prettier.cmd --write h`:   "C:/dev/topic/f C:/dev/topic/g C:/dev/topic/h",
		`./install.cmd a b`:                           "",
		`git rm 'src\a.go' /c/dev/topic/f`:            "git:C:/dev/topic src/a.go C:/dev/topic/f",

		`"C:\Program Files\Git\cmd\git.exe" -C /c/dev/shop merge topic`: "git:C:/dev/shop",
	} {
		if got := onWindows(t, box, shell.Bash, text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}
