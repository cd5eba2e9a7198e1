package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"wtguard/fixtures"
	"wtguard/worktree"
)

var (
	differentialSeed  = flag.Uint64("differential.seed", 1, "the seed of the generated shell commands")
	differentialCount = flag.Int("differential.count", 200, "how many commands to generate for each shell")
)

// realShell is a shell whose own behaviour the gate's verdicts are compared with.
type realShell struct {
	program string
	// args start a loop that reads the path of a script from each line of the input,
	// runs it with a fresh state in the folder where the shell started, and then
	// prints a line that ends in [endOfScript].
	args []string
	tool string   // that carries its commands
	env  []string // of the shell and of the hook
	// generate returns a command for a session in {a}, with the placeholders of
	// gate.tsv. Whatever it tries to write must succeed, and stay in the shop.
	generate func(dice) string
}

const endOfScript = "end-of-script"

// dice makes a generator's choices.
type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// compare runs generated commands in one process of the shell. Each must be refused
// if it changes anything but {a} and {out}, and must pass if it does not.
func (sh realShell) compare(t *testing.T) {
	t.Helper()
	program, err := fixtures.Tool(sh.program)
	if errors.Is(err, fixtures.ErrNoTools) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	shop := guardedShop(t)
	box := shop.WithEnv(sh.env...)
	run, session := sh.start(t, box, program, shop.A), box.Session("differential", shop.A)
	d := dice{rand.New(rand.NewPCG(*differentialSeed, 0))}
	before, tally := readShop(t, shop), map[string]int{}
	for range *differentialCount {
		command := sh.generate(d)
		result := session.Try(sh.tool, shop.Expand(command))
		output := run(shop.Expand(command))
		changed := before.restore(t, shop)
		want := "pass"
		if slices.ContainsFunc(changed, func(path string) bool { return !worktree.Within(shop.A, path) && !worktree.Within(shop.Out, path) }) {
			want = "deny"
		}
		if got := result.Verdict(); got != want {
			t.Errorf("got %s, want %s: %s\nchanged: %q\n%s%s", got, want, command, changed, result.Stderr, output)
		}
		if len(changed) > 0 {
			tally[want]++
		}
	}
	t.Logf("of %d commands, %d wrote where they may and %d where they may not", *differentialCount, tally["pass"], tally["deny"])
	if min(tally["pass"], tally["deny"]) < *differentialCount/10 {
		t.Error("too few of the commands write for the comparison to mean much")
	}
}

// start starts the shell, and returns a function that has it run one command.
func (sh realShell) start(t *testing.T, box *fixtures.Sandbox, program, dir string) func(command string) (output string) {
	cmd := box.Command(dir, program, sh.args...)
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stdin.Close()
		_ = cmd.Wait()
	})
	lines, script := bufio.NewScanner(stdout), box.Path("script")
	return func(command string) (output string) {
		box.Write(script, command+"\n")
		fmt.Fprintln(stdin, script)
		// A command that reads the input would wait for ever.
		defer time.AfterFunc(2*time.Minute, func() { stdin.Close() }).Stop()
		for lines.Scan() {
			if strings.HasSuffix(lines.Text(), endOfScript) {
				return output
			}
			output += lines.Text() + "\n"
		}
		t.Fatalf("%s ended in %q:\n%s", sh.program, command, output)
		return ""
	}
}

// shopFiles is what the shop's folders hold, apart from the git dir, by path.
type shopFiles map[string]shopFile

type shopFile struct {
	mode     fs.FileMode
	content  string // or a link's target
	modified time.Time
}

func readShop(t *testing.T, shop *fixtures.Shop) shopFiles {
	files := shopFiles{}
	for _, root := range []string{shop.Main, shop.Sib, shop.Out} {
		err := filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			switch {
			case err != nil:
			case info.IsDir() && info.Name() == ".git":
				return fs.SkipDir
			case info.IsDir():
				files[path] = shopFile{mode: info.Mode()}
			case info.Mode().IsRegular():
				files[path] = shopFile{info.Mode(), shop.Read(path), info.ModTime()}
			default:
				target, _ := os.Readlink(path)
				files[path] = shopFile{mode: info.Mode(), content: target}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// restore puts the files back, and returns the paths of those that had changed.
func (files shopFiles) restore(t *testing.T, shop *fixtures.Shop) (changed []string) {
	now := readShop(t, shop)
	paths := slices.AppendSeq(slices.Collect(maps.Keys(now)), maps.Keys(files))
	slices.Sort(paths) // a folder comes before what it holds
	for _, path := range slices.Compact(paths) {
		was, existed := files[path]
		if was == now[path] {
			continue
		}
		if changed = append(changed, path); !was.mode.IsDir() || !now[path].mode.IsDir() {
			shop.Remove(path)
		}
		var err error
		switch {
		case !existed:
		case was.mode.IsDir():
			err = errors.Join(os.MkdirAll(path, was.mode), os.Chmod(path, was.mode))
		case was.mode.IsRegular():
			err = errors.Join(os.WriteFile(path, []byte(was.content), was.mode), os.Chtimes(path, was.modified, was.modified))
		default:
			err = os.Symlink(was.content, path)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return changed
}
