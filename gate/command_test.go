package gate_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"wtguard/fixtures"
	"wtguard/gate"
	"wtguard/gate/shell"
	"wtguard/worktree"
)

// judgeShell judges a command for a session in home, with only shop guarded.
func judgeShell(shop *fixtures.Shop, home, command string) gate.Verdict {
	return judgeUnder(gate.Policy{}, shell.Bash, shop, home, command)
}

// judgeUnder is judgeShell with further settings.
func judgeUnder(policy gate.Policy, dialect shell.Dialect, shop *fixtures.Shop, home, command string) gate.Verdict {
	guarded := worktree.Locate(shop.Main).Repo
	policy.Protected, policy.Land = []string{"main", "master"}, gate.LandPerson
	g := &gate.Gate{
		Session: gate.Session{Home: worktree.Locate(home).Tree, Dir: home, UserHome: shop.Home},
		Policy: func(place worktree.Place) *gate.Policy {
			if place.Repo.Same(guarded) {
				return &policy
			}
			return nil
		},
	}
	return g.Judge(gate.Action{Tool: "Bash", Command: command, Dialect: dialect})
}

func TestRealCommandsPass(t *testing.T) {
	t.Parallel()
	data := fixtures.PublicData(t, "cases/real-commands.jsonl")
	shop := fixtures.NewShop(t)
	for line := range bytes.Lines(data) {
		var row struct{ Command string }
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		for name, dialect := range map[string]shell.Dialect{"bash": shell.Bash, "zsh": shell.Zsh} {
			if v := judgeUnder(gate.Policy{}, dialect, shop, shop.Sib, shop.Expand(row.Command)); v.Decision != gate.Pass {
				t.Errorf("%s: %s\n%s", name, row.Command, v.Message())
			}
		}
	}
}

// The generator's parts. In an action, F is a file, D a folder and N a new name;
// in a frame, @ is the command and # its depth. Every action succeeds and, where it writes,
// changes something, so the disk shows what it aimed at.
var (
	shellActions = []string{
		"echo x > F", "echo x >> F", "echo x > D/N", "echo x 2> D/N", "cat F > D/N", "wc -l < F", "cat F", "ls D",
		"echo x | tee -a F", "cp F D/N", "cp -R D/. {out}/N", "cp {out}/f.txt D", "mv F D/N", "rm F", "rm -f D/*.md", "rm -r D/sub",
		"touch D/N", "mkdir -p D/N/deep", "chmod +x F", "ln -s F D/N", "ln -s D/ {out}/N && rm {out}/N",
		"sed -i.bak s/^/x/ F", "sed -n p F", "sort -o D/N F", "dd if=F of=D/N", "install -m 644 F D/N",
		"tar -cf D/N -C D sub", "tar -cf - -C {out} f.txt | tar -xf - -C D", "awk '{ print > \"D/N\" }' F",
		"find D/ -name 'k*.md' -delete", "find D/ -name k.md -exec cp {} {out}/N \\;", "echo F | xargs rm",
		"for f in D/*.md; do echo x >> \"$f\"; done", "f=F; cp \"$f\" \"${f%.md}.txt\"", "touch D/N.{a,b}",
		"echo 'rm F'", ": # > F", "git -C D add -n .", "git -C D rm -qf k.md", "git -C D mv k.md N",
	}
	shellFrames = []string{
		"@", "@", "( @ )", "{ @; }", "true && { @; }", "false || { @; }", "if false; then @; fi", "if true; then @; fi",
		"x=$( @ )", "f#() { @; }; f#", "f#() { @; }", "for i in 1; do @; done", "case a in a) @;; esac", "case a in b) @;; esac",
		"bash <<'E#'\n@\nE#\n:", "cat <<'E#'\n@\nE#\n:", "env A=1 bash -c '@'", "eval '@'", "echo '@'", "echo '@' | bash",
	}
	shellMoves = []string{
		"", "", "", "cd {main}; ", "cd ../b && ", "(cd {main}); ", "pushd {sib}; ", "pushd {main}; popd; ", "cd {main}; cd -; ",
		"cd {out}/link; ", "cd {main}; cd nowhere; ", "cd {main} | cat; ", "d={b}; cd \"$d\" || exit; ",
	}
	shellFolders = []string{"t", "t", "./t/sub/..", "{a}/t", "{a}/t", "{main}/t", "{b}/t", "{sib}/t", "{out}/link/t", "{a}/up/../t", "{out}/mine"}
)

func generateShell(r *rand.Rand) string {
	pick := func(list []string) string { return list[r.IntN(len(list))] }
	var action strings.Builder
	template := pick(shellActions)
	for i, c := range template {
		switch {
		case i > 0 && template[i-1] == '-' || !strings.ContainsRune("FDN", c):
			action.WriteRune(c)
		case c == 'N':
			action.WriteString("new")
		case c == 'D':
			action.WriteString(pick(shellFolders))
		default:
			action.WriteString(pick(shellFolders) + "/k.md")
		}
	}
	command := pick(shellMoves) + action.String()
	if strings.Contains(command, "#") {
		command += "\n:"
	}
	for depth := range r.IntN(3) {
		frame := strings.ReplaceAll(pick(shellFrames), "#", string(rune('0'+depth)))
		if strings.Contains(frame, "'@'") {
			command = strings.ReplaceAll(command, "'", `'\''`)
		}
		command = strings.Replace(frame, "@", command, 1)
	}
	return command
}

// TestVerdictsMatchTheDisk runs generated commands for real. One is refused
// exactly if it changes a worktree other than the session's.
func TestVerdictsMatchTheDisk(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	shop := fixtures.NewShop(t)
	shop.Symlink(filepath.Join(shop.A, "t"), filepath.Join(shop.Out, "mine"))
	foreign := []string{shop.Main, shop.B, shop.Sib}
	for _, root := range append(foreign, shop.A) {
		shop.Commit(root, "t/k.md", "k\n")
	}
	r := rand.New(rand.NewPCG(1, 2))
	denied := 0
	const runs = 250
	for range runs {
		shop.Remove(filepath.Join(shop.Out, "new"))
		for _, root := range append(foreign, shop.A) {
			shop.Remove(filepath.Join(root, "t"))
			shop.Write(filepath.Join(root, "t/k.md"), "k\n")
			shop.Write(filepath.Join(root, "t/sub/s"), "s\n")
		}
		command := shop.Expand(generateShell(r))
		v := judgeShell(shop, shop.A, command)
		before := snapshot(t, foreign)
		result := shop.Run(shop.A, "", "bash", "-c", command)
		if changed := snapshot(t, foreign) != before; changed != (v.Decision == gate.Deny) {
			t.Errorf("changed another worktree: %v\n%s\n%s\n%s", changed, command, v.Message(), result.Stderr)
		} else if changed {
			denied++
		}
		if strings.Contains(command, "git -C") {
			for _, root := range append(foreign, shop.A) {
				shop.Git(root, "reset", "-q")
			}
		}
	}
	if denied < runs/5 || denied > runs*4/5 {
		t.Errorf("%d of %d commands were refused: the generator is one-sided", denied, runs)
	}
}

// snapshot describes the folder t of each root.
func snapshot(t *testing.T, roots []string) string {
	t.Helper()
	var b strings.Builder
	for _, root := range roots {
		err := filepath.WalkDir(filepath.Join(root, "t"), func(path string, d fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			info, err := d.Info()
			if err == nil {
				content, _ := os.ReadFile(path)
				b.WriteString(path + info.Mode().String() + string(content) + "\n")
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return b.String()
}
