package shell_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"wtguard/gate/shell"
)

func nest(opening, middle, closing string, depth int) string {
	return strings.Repeat(opening, depth) + middle + strings.Repeat(closing, depth)
}

func TestNesting(t *testing.T) {
	t.Parallel()
	for _, form := range [][3]string{
		{"( ", "a", " )"},
		{"{ ", "a", "; }"},
		{"a $(", "a", ")"},
		{`a "$(`, "a", `)"`},
		{"a <(", "a", ")"},
		{"if a; then ", "a", "; fi"},
		{"while a; do ", "a", "; done"},
		{"case $a in a) ", "a", ";; esac"},
		{"${a:-", "a", "}"},
		{"$((", "1", "))"},
		{"eval ", "a", ""},
		{"env ", "a", ""},
	} {
		most := (shell.MaxSize - 1) / len(form[0]+form[2])
		for depth, want := range map[int]error{shell.MaxNesting: nil, shell.MaxNesting + 1: shell.ErrNesting, most: shell.ErrNesting} {
			if _, err := collect(nest(form[0], form[1], form[2], depth), shell.Start{Dir: "/"}); !errors.Is(err, want) {
				t.Errorf("%q %d deep: got %v, want %v", form[0], depth, err, want)
			}
		}
	}
	for _, text := range []string{
		"echo '" + strings.Repeat("$((({ ", 50_000) + "'",
		"cat <<'E'\n" + strings.Repeat("$(", 50_000) + "\nE",
		strings.Repeat("a && ", 20_000) + "a",
		"if a; then a; " + strings.Repeat("elif a; then a; ", 5_000) + "fi",
	} {
		if _, err := collect(text, shell.Start{Dir: "/"}); err != nil {
			t.Errorf("%.30q does not nest: %v", text, err)
		}
	}
}

func TestSize(t *testing.T) {
	t.Parallel()
	for size, want := range map[int]error{shell.MaxSize: nil, shell.MaxSize + 1: shell.ErrSize} {
		for _, dialect := range []shell.Dialect{shell.Bash, shell.Zsh, shell.PowerShell} {
			if _, err := collect(strings.Repeat("a", size), shell.Start{Dialect: dialect}); !errors.Is(err, want) {
				t.Errorf("%d bytes of dialect %d: got %v, want %v", size, dialect, err, want)
			}
		}
	}
}

func inZsh(text string) string { return "zsh -c '" + text + "'" }

// TestExplosions checks that commands which would expand without end take bounded
// work, measured in bytes allocated, and that what follows them is still seen.
func TestExplosions(t *testing.T) {
	dir := t.TempDir()
	many := func(text string) string { return strings.Repeat(text, 100_000/len(text)) }
	for _, text := range []string{
		"a=xxxxxxxx; " + many("a=$a$a; "),
		"a=(x y); " + many(`a=("${a[@]}" "${a[@]}"); `),
		"a='x y'; " + many(`a="$a $a"; rm $a; `),
		"a=xxxxxxxx; " + many("a=${a//x/$a}; "),
		"set -- x; " + many(`set -- "$@" "$@"; `),
		"rm " + strings.Repeat("{a,b}", 90),
		"rm " + many("{a,"),
		"rm {1..999999999999}{1..999999999999}",
		"f() { f; f; f; f; f; f; f; f; f; f; }; f",
		"f() { f | f & }; f",
		`a='eval "$a"'; f() { g; }; g() { f; }; f`,
		nest("for i in {1..99}; do ", "touch $i", "; done", 20),
		"for i in {1..9999}; do " + many("rm a; ") + "done",
		"echo x > f; " + many("cat f f > g; cat g g > f; "),
		"printf '" + many("x") + "%s' {1..9999} > f",
		"touch {1..3000}; " + many("rm -f *x*; "),
		"touch {1..3000}; " + many("find . -exec touch {}x {} +; "),
		"a=" + strings.Repeat("a", 4000) + "; " + many("b=${a%%*a*a*a*b}; "),
		"ln -s a b; ln -s b a; " + many("touch a/x; "),
		many("mkdir d; cd d; "),
		"echo $((" + many("1+") + "1))",
		`python3 -c "a='xx';` + many("a=a+a;") + `"`,
		`python3 -c "a=[` + strings.Repeat("'x',", 60) + `]` + "\n" + many("for p in a: open(p,'w');") + `"`,
		`python3 -c "` + many("open(") + `"`,
		"echo '" + many("x ") + "' | xargs -I{} rm " + many("{}"),
		inZsh("a=(x y); " + many("a=($a $a); ")),
		inZsh("a=(x y); " + many("a=(${^a}${^a}); ")),
		inZsh("a=xx; " + many("a=${a:gs/x/xxx/}; b=$a[1,-1]; ")),
		inZsh("a=x,x; " + many("a=${(j:,x,:)${(s:,:)a}}; ")),
		inZsh("rm " + strings.Repeat("(a|b)", 500)),
		inZsh("mkdir -p " + strings.Repeat("d/", 50) + "; " + many("rm **/**/**/**/**/x; ")),
		inZsh(many("for a (b) ") + "rm a"),
		inZsh(many("for a in b; ") + "rm a"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		last := ""
		err := shell.Walk(text+"\nR=/srv; bash -c \"touch $R/last\"", shell.Start{Dir: dir}, func(e shell.Effect) {
			if w, ok := e.(shell.Write); ok {
				last = w.Path
			}
		})
		runtime.ReadMemStats(&after)
		if err != nil || !strings.HasSuffix(last, "last") {
			t.Errorf("%.50q: the last write is %.50q, error %v", text, last, err)
		}
		if mib := (after.TotalAlloc - before.TotalAlloc) >> 20; mib > 256 {
			t.Errorf("%.50q allocates %d MiB", text, mib)
		}
	}
}
