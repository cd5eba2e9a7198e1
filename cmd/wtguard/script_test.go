package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"wtguard/fixtures"
)

// TestScripts runs fixtures/scripts/*.txt, each with real git and a private
// HOME. Beside testscript's own commands, a script has:
//
//	git ARGS                  exec git
//	repo DIR [INIT OPTIONS]   make a repository on main with one commit
//	shop                      make the layout of gate.tsv, as $MAIN $A $B $SIB $DET $ORIGIN $OTHER $OUT
//	commit FILE TEXT          commit one file here, with no hook running
//	write FILE TEXT           write a file; variables are expanded, and \n is a newline
//	[!] hook EVENT FIELDS     fire an event for session $SESSION, started here; ! expects a denial
//	[!] try TOOL INPUT FIELDS fire PreToolUse for a path or a command; ! expects a denial
//	[!] agent PROGRAM ARGS    run a program as the shell of session $SESSION would
//	exits STATUS PROGRAM ARGS run a program that has to end with that status
//	capture NAME              put the last standard output, trimmed, into a variable
//	need PROGRAM...           put other people's tools on the PATH, or skip; see fixtures.Tool
//
// FIELDS are those of fixtures.Session.Payload. The condition [git:X.Y] holds
// from that version of git on.
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(fixtures.Dir(), "scripts"),
		Setup: func(env *testscript.Env) error {
			box := fixtures.NewSandbox(scriptT{t, env.WorkDir})
			env.Values[testscriptT{}] = env.T()
			env.Vars = append(append(env.Vars, box.Env...), "SESSION=s1")
			return nil
		},
		Condition: func(condition string) (bool, error) {
			version, ok := strings.CutPrefix(condition, "git:")
			if !ok {
				return false, errors.New("unknown condition")
			}
			return fixtures.GitAtLeast(version), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"git":     func(ts *testscript.TestScript, neg bool, args []string) { expect(ts, neg, ts.Exec("git", args...)) },
			"repo":    func(ts *testscript.TestScript, _ bool, args []string) { sandbox(ts).Init(args[0], args[1:]...) },
			"shop":    scriptShop,
			"commit":  scriptCommit,
			"write":   scriptWrite,
			"hook":    scriptHook,
			"try":     scriptTry,
			"agent":   scriptAgent,
			"exits":   scriptExits,
			"capture": scriptCapture,
			"need":    scriptNeed,
		},
	})
}

type failer interface {
	Fatalf(format string, args ...any)
}

// scriptT lets fixtures build in a script's own folder.
type scriptT struct {
	failer
	dir string
}

func (scriptT) Helper()                            {}
func (s scriptT) TempDir() string                  { return s.dir }
func (s scriptT) Skipf(format string, args ...any) { s.Fatalf(format, args...) }

func sandbox(ts *testscript.TestScript) *fixtures.Sandbox {
	return fixtures.NewSandbox(scriptT{ts, ts.Getenv("WORK")})
}

func expect(ts *testscript.TestScript, neg bool, err error) {
	if (err != nil) != neg {
		ts.Fatalf("want failure: %v, got error: %v", neg, err)
	}
}

func expectStatus(ts *testscript.TestScript, want int, err error) {
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func scriptShop(ts *testscript.TestScript, _ bool, _ []string) {
	shop := fixtures.NewShop(scriptT{ts, ts.Getenv("WORK")})
	for _, name := range []string{"main", "a", "b", "sib", "det", "other", "out"} {
		ts.Setenv(strings.ToUpper(name), shop.Expand("{"+name+"}"))
	}
	ts.Setenv("ORIGIN", shop.Origin)
}

func unescape(text string) string { return strings.ReplaceAll(text, `\n`, "\n") }

func scriptCommit(ts *testscript.TestScript, _ bool, args []string) {
	sandbox(ts).Commit(ts.MkAbs("."), args[0], unescape(args[1])+"\n")
}

func scriptWrite(ts *testscript.TestScript, _ bool, args []string) {
	sandbox(ts).Write(ts.MkAbs(args[0]), unescape(args[1])+"\n")
}

func scriptHook(ts *testscript.TestScript, neg bool, args []string) {
	dir := ts.MkAbs(".")
	payload := sandbox(ts).Session(ts.Getenv("SESSION"), dir).Payload(args[0], args[1:]...)
	want := 0
	if neg {
		want = 2
	}
	expectStatus(ts, want, ts.Exec("sh", "-c", `printf %s "$1" | CLAUDE_PROJECT_DIR=$2 wtguard hook "$3"`,
		"sh", payload, cmp.Or(ts.Getenv("CLAUDE_PROJECT_DIR"), dir), args[0]))
}

func scriptTry(ts *testscript.TestScript, neg bool, args []string) {
	scriptHook(ts, neg, slices.Concat([]string{"PreToolUse"}, fixtures.ToolFields(args[0], args[1]), args[2:]))
	if stderr := ts.ReadFile("stderr"); neg && (fixtures.Result{Code: 2, Stderr: stderr}).Verdict() != "deny" {
		ts.Fatalf("the hook failed, which is no denial")
	}
}

func scriptAgent(ts *testscript.TestScript, neg bool, args []string) {
	expect(ts, neg, ts.Exec("env", append(fixtures.AgentEnv(ts.Getenv("SESSION")), args...)...))
}

func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	expectStatus(ts, want, ts.Exec(args[1], args[2:]...))
}

func scriptCapture(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

// testscriptT is the key of a script's own test among its values.
type testscriptT struct{}

func scriptNeed(ts *testscript.TestScript, _ bool, programs []string) {
	box := sandbox(ts)
	for _, program := range programs {
		path, err := fixtures.Tool(program)
		if errors.Is(err, fixtures.ErrNoTools) {
			ts.Value(testscriptT{}).(testscript.T).Skip(err)
		}
		ts.Check(err)
		box.Symlink(path, box.Path("tools", program))
	}
	ts.Setenv("PATH", box.Path("tools")+string(os.PathListSeparator)+ts.Getenv("PATH"))
}
