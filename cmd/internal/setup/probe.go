package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/githooks"
	"wtguard/internal/probe"
)

const probeTimeout = 20 * time.Second

// probeGit runs a hook with input that gets past the shim's own filter.
func probeGit(h githooks.Hook, dir string) error {
	out, err := fire(dir, "0 0 refs/heads/probe\n", append(h.Command, "prepared"), nil)
	return answered(out, probe.Answer, err)
}

// runProbes returns a problem for each hook that does not refuse what it must.
func runProbes(fix []string, probes ...agent.Probe) (problems []agent.Problem) {
	for _, p := range probes {
		out, err := fire(p.Dir, p.Payload, p.Command, p.Env)
		if err = answered(out, "the guard's wiring", err); err != nil {
			problems = append(problems, agent.Problem{Text: "the " + p.Event + " hook does not answer: " + err.Error(), Fix: fix})
		}
	}
	return problems
}

func answered(out, want string, err error) error {
	switch first, _, _ := strings.Cut(strings.TrimSpace(out), "\n"); {
	case strings.Contains(out, want):
		return nil
	case strings.Contains(out, " is gone, so "):
		return errors.New("the wtguard binary is gone")
	case strings.Contains(out, " does not run, so "):
		return errors.New("the wtguard binary is damaged")
	case first != "":
		return fmt.Errorf("it printed %q", first)
	case err != nil:
		return err
	}
	return errors.New("it let the test through")
}

func fire(dir, stdin string, command, env []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	cmd.Env = append(append(os.Environ(), probe.Variable+"=1"), env...)
	if runtime.GOOS != "windows" {
		cmd.Env = append(cmd.Env, "PATH="+barePath())
	} else if filepath.IsAbs(command[0]) { // git gives a hook the programs that lie beside its sh
		cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(command[0])+";"+os.Getenv("PATH"))
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// barePath keeps the folder of git, as git does for the hooks that it runs.
func barePath() string {
	path := "/usr/bin:/bin"
	if git, err := exec.LookPath("git"); err == nil {
		path = filepath.Dir(git) + ":" + path
	}
	return path
}

// askVersion returns what the program on the PATH says of itself, or "".
func askVersion(program string) string {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	return string(out)
}

// onPath returns the program that the name wtguard runs, or "".
func onPath() string { return lookPath("wtguard") }

func lookPath(program string) string {
	path, err := exec.LookPath(program)
	if err != nil || !filepath.IsAbs(path) {
		return ""
	}
	return path
}
