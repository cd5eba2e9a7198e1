package winpath_test

import (
	"testing"

	"wtguard/internal/winpath"
)

func TestTranslation(t *testing.T) {
	t.Parallel()
	const dir, temp, same = `c:\dev\shop`, `C:\Users\dev\Temp`, "="
	for _, c := range []struct{ name, windows, gitBash, fileTool string }{
		{`src\app.go`, "C:/dev/shop/src/app.go", same, same},
		{`.\..\b/`, "C:/dev/shop/./../b/", same, same},
		{`.env`, "C:/dev/shop/.env", same, same},
		{`d:\x\y`, "D:/x/y", same, same},
		{`C:/x`, "C:/x", same, same},
		{`D:\`, "D:/", same, same},
		{`\\?\c:\x`, "C:/x", same, same},
		{`\\.\C:\x`, "C:/x", same, same},
		{`\\nas\code\x`, "//nas/code/x", same, same},
		{`\\nas\code`, "//nas/code/", same, same},
		{`\\?\UNC\nas\code\x`, "//nas/code/x", same, same},
		{`\\.\pipe\x`, "", same, same},
		{`/c/dev/shop/src`, "C:/c/dev/shop/src", "C:/dev/shop/src", "C:/dev/shop/src"},
		{`/D`, "C:/D", "D:/", "D:/"},
		{`/cygdrive/d/x`, "C:/cygdrive/d/x", "D:/x", "D:/x"},
		{`/tmp/x`, "C:/tmp/x", "C:/Users/dev/Temp/x", same},
		{`/tmp`, "C:/tmp", "C:/Users/dev/Temp", same},
		{`/tmpfiles/x`, "C:/tmpfiles/x", "", same},
		{`/usr/bin/x`, "C:/usr/bin/x", "", same},
		{`/dev/null`, "C:/dev/null", "", same},
		{`C:devf`, "C:/dev/shop/devf", "C:/dev/shop/C\uf03adevf", same},
		{`D:x`, "D:/x", "C:/dev/shop/D\uf03ax", same},
		{`C:`, "C:/dev/shop/", "C:/", same},
		{`nul`, "", "C:/dev/shop/nul", same},
		{`src\NUL:`, "", "C:/dev/shop/src/NUL\uf03a", same},
		{`com1`, "", "C:/dev/shop/com1", same},
		{`null`, "C:/dev/shop/null", same, same},
		{`.git.\config `, "C:/dev/shop/.git/config", "C:/dev/shop/.git./config ", same},
		{`f.txt:stream:$DATA`, "C:/dev/shop/f.txt", "C:/dev/shop/f.txt\uf03astream\uf03a$DATA", same},
	} {
		for reader, got := range map[string][2]string{
			"Abs":      {winpath.Abs(c.name, dir), same},
			"GitBash":  {winpath.GitBash(c.name, dir, temp), c.gitBash},
			"FileTool": {winpath.FileTool(c.name, dir), c.fileTool},
		} {
			want := got[1]
			if want == same {
				want = c.windows
			}
			if got[0] != want {
				t.Errorf("%s(%s) = %q, want %q", reader, c.name, got[0], want)
			}
		}
	}
}

func TestTheFolderMayBeAShareOrUnknown(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{
		{`x`, `\\nas\code`, "//nas/code/x"},
		{`\x`, `\\nas\code\shop`, "//nas/code/x"},
		{`x`, `D:\`, "D:/x"},
		{`x`, "", ""},
		{`\x`, "", ""},
		{`c:\x`, "", "C:/x"},
	} {
		if got := winpath.Abs(c[0], c[1]); got != c[2] {
			t.Errorf("%s in %s is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
