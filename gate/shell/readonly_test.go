package shell_test

import (
	"strings"
	"testing"

	"wtguard/gate/shell"
)

func TestOnlyReads(t *testing.T) {
	for text, want := range map[string]bool{
		"ls -la": true, "git -C a status": true, "sed -n 1p a": true, "grep x $F": true, "wc -l a 2>&1 > /dev/null": true,
		"/bin/ls": true, "script/test": false, "./diff a b": false, "/home/dev/shop/bin/test": false,
		"make": false, "git $SUB": false, "git lfs pull": false, "sed -i s/a/b/ $F": false, "rm $F": false, "echo x >$F": false, "echo x >>$F": false,
	} {
		got := !shell.MayRedirect(text)
		err := shell.Walk(strings.ReplaceAll(text, "$", "$(date)"), shell.Start{Dir: t.TempDir()}, func(effect shell.Effect) {
			if command, ok := effect.(shell.Command); ok {
				got = got && command.OnlyReads()
			}
		})
		if got != want || err != nil {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
