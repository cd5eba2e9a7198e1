package shell_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wtguard/fixtures"
	"wtguard/gate/shell"
)

// analyze runs text in a folder that holds d/f, and the link l to d.
func analyze[E shell.Effect](t *testing.T, text string) (dir string, effects []E) {
	t.Helper()
	box := fixtures.NewSandbox(t)
	box.Write(box.Path("d/f"), "f\n")
	box.Symlink("d", box.Path("l"))
	getenv := func(name string) string { return map[string]string{"HOME": box.Home, "TOKEN": "secret"}[name] }
	all, err := collect(text, shell.Start{Dir: box.Root, Getenv: getenv})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	for _, e := range all {
		if e, ok := e.(E); ok {
			effects = append(effects, e)
		}
	}
	return box.Root, effects
}

func TestCommandsAreUnwrappedAndExpanded(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{
		"cd web && npm install zod":             {"cd web", "npm install zod"},
		"echo 'npm install'":                    {"echo npm install"},
		"CI=1 sudo -u x env A=b /usr/bin/npm i": {"sudo -u x env A=b /usr/bin/npm i", "env A=b /usr/bin/npm i", "npm i"},
		`bash -c "npm ci"`:                      {"bash -c npm ci", "npm ci"},
		"pm=npm; $pm i $(cat list)":             {"cat list", "npm i …"},
		"python3 -m pip download x":             {"python3 -m pip download x", "pip download x"},
		"find . -exec grep x {} +":              {"find . -exec grep x {} +", "grep x …"},
		"list | xargs -n1 npm view":             {"list", "xargs -n1 npm view", "npm view …"},
		"for p in a b; do npm i $p; done":       {"npm i a", "npm i b"},
		"wc d/*":                                {"wc d/*"},
		"export A=1 B":                          {"export A=1 B"},
		"login $TOKEN":                          {"login …"},
	} {
		_, commands := analyze[shell.Command](t, text)
		var got []string
		for _, c := range commands {
			got = append(got, c.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestWritesKeepTheirText(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text, want string
		whole      bool
	}{
		{"echo -n a  b > f", "a b", true},
		{`printf '%s=%d\n' a 1 b 2 >> f`, "a=1\nb=2\n", true},
		{"x=1; cat > f <<EOF\n$x \\$x\nEOF", "1 $x\n", true},
		{"x=1; cat > f <<'EOF'\n$x \\$x\nEOF", "$x \\$x\n", true},
		{"cat <<-EOF | tee f\n\tindented\n\tEOF", "indented\n", true},
		{"{ echo a; date; echo b; } > f", "a\n…b\n", false},
		{"echo a > g; cp g f", "a\n", true},
		{"make > f", "", false},
		{"echo a 2> f", "", false},
		{": > f", "", true},
		{`sed -i 's/log(/print(/g' d/f`, "print(", false},
		{`python3 -c "Path('f').write_text('a\n')"`, "a\n", true},
	} {
		_, writes := analyze[shell.Write](t, c.text)
		if len(writes) == 0 {
			t.Errorf("%q: no write", c.text)
		} else if w := writes[len(writes)-1]; w.Text != c.want || w.Whole != c.whole {
			t.Errorf("%q: got %q, whole %v; want %q, %v", c.text, w.Text, w.Whole, c.want, c.whole)
		}
	}
}

func TestWritesSayWhatIsDoneWhere(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]shell.Write{
		"echo >> l/f":      {Path: "d/f", Named: "l/f", Op: shell.Append, Text: "\n", Whole: true},
		"rm -r l":          {Path: "l", Named: "l", Op: shell.Remove, Program: "rm"},
		"rm -r l/":         {Path: "d", Named: "l", Op: shell.Remove, Program: "rm", Folder: true, Recursive: true},
		"mkdir -p d n":     {Path: "n", Named: "n", Op: shell.Mkdir, Program: "mkdir", Folder: true, Missing: true},
		"touch d/$X.log":   {Path: "d/*.log", Named: "d/*.log", Op: shell.Touch, Program: "touch", Partial: true},
		"tar -xf a -C l":   {Path: "d", Named: "l", Op: shell.Create, Program: "tar", Folder: true},
		"gofmt -w ./d/...": {Path: "d", Named: "d", Op: shell.Edit, Program: "gofmt", Folder: true, Recursive: true},
	} {
		dir, writes := analyze[shell.Write](t, text)
		want.Path, want.Named = filepath.Join(dir, want.Path), filepath.Join(dir, want.Named)
		if len(writes) != 1 || writes[0] != want {
			t.Errorf("%s\n got %+v\nwant %+v", text, writes, want)
		}
	}
}

func TestGitOperations(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]shell.GitOp{
		"git status; git log -p":                  nil,
		"git commit -am one --message=two":        {shell.Commit{Message: "one\n\ntwo"}},
		"git commit -F - <<< wip":                 {shell.Commit{Message: "wip\n"}},
		"git commit -m \"$(cat <<E\nwip\nE\n)\"":  {shell.Commit{Message: "wip"}},
		"git checkout -B x y":                     {shell.MoveRef{Ref: "refs/heads/x", To: "y"}, shell.Switch{Target: "x", Create: true}},
		"git checkout d":                          {shell.Switch{Target: "d", OrPath: true}},
		"git switch --track origin/a/b":           {shell.Switch{Target: "a/b", Create: true}},
		"git push -fu -o x up a:b":                {shell.Push{Remote: "up", Refspecs: []string{"a:b"}, Force: true}},
		"git stash pop --index 'stash@{2}'":       {shell.Unstash{Entry: 2, Apply: true, Drop: true}},
		"git stash apply 1234567":                 {shell.Unstash{Entry: -1, Apply: true}},
		"git config --global Core.HooksPath /tmp": {shell.SetConfig{Setting: shell.Setting{Key: "core.hookspath", Value: "/tmp"}, Global: true}},
	} {
		_, runs := analyze[shell.Git](t, text)
		var got []shell.GitOp
		for _, run := range runs {
			got = append(got, run.Op)
		}
		if fmt.Sprintf("%#v", got) != fmt.Sprintf("%#v", want) {
			t.Errorf("%s\n got %#v\nwant %#v", text, got, want)
		}
	}
}

func FuzzWalk(f *testing.F) { fuzzWalk(f, "*.tsv", shell.Bash) }

func FuzzZsh(f *testing.F) { fuzzWalk(f, "shell_zsh.tsv", shell.Zsh) }

// fuzzWalk starts from the rows of the verdict tables that match a pattern.
func fuzzWalk(f *testing.F, pattern string, dialect shell.Dialect) {
	tables, _ := filepath.Glob(filepath.Join(fixtures.Dir(), pattern))
	for _, table := range tables {
		for _, row := range fixtures.Cases(f, filepath.Base(table)) {
			f.Add(strings.NewReplacer("⏎", "\n", "{main}", "d", "{out}", "l").Replace(row.Input))
		}
	}
	box := fixtures.NewSandbox(f)
	box.Write(box.Path("w/d/f"), "f\n")
	box.Symlink("d", box.Path("w/l"))
	f.Fuzz(func(t *testing.T, text string) {
		_ = shell.Walk(text, shell.Start{Dir: box.Path("w"), Dialect: dialect}, func(e shell.Effect) {
			if w, ok := e.(shell.Write); ok && (!filepath.IsAbs(w.Path) || filepath.Clean(w.Path) != w.Path || !shell.Known(w.Path)) {
				t.Errorf("%q writes %q, which is not a clean, known path", text, w.Path)
			}
		})
		if entries, _ := os.ReadDir(box.Path("w")); len(entries) != 2 {
			t.Fatalf("%q changed the disk: %v", text, entries)
		}
	})
}

// collect returns the effects of text as a list.
func collect(text string, start shell.Start) ([]shell.Effect, error) {
	var effects []shell.Effect
	err := shell.Walk(text, start, func(e shell.Effect) { effects = append(effects, e) })
	return effects, err
}
