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

	"wtguard/cmd/internal/agent/claude"
	"wtguard/githooks"
	"wtguard/worktree"
)

const probeTimeout = 20 * time.Second

// probeGit runs a hook with input that gets past the shim's own filter.
func probeGit(h githooks.Hook, dir string) error {
	out, err := fire(dir, "0 0 refs/heads/probe\n", append(h.Command, "prepared"))
	return answered(out, githooks.ProbeAnswer, err)
}

// probeClaude asks for a write to the guard's own state, which no policy allows.
func probeClaude(handler claude.Handler, repo *worktree.Repo, tree *worktree.Tree) error {
	command := append([]string{handler.Command}, handler.Args...)
	if len(handler.Args) == 0 {
		command = []string{"sh", "-c", handler.Command}
	}
	out, err := fire(tree.Root, claude.WritePayload(tree.Root, repo.State().Path("probe")), command)
	return answered(out, "the guard's wiring", err)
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

func fire(dir, stdin string, command []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	cmd.Env = append(os.Environ(), githooks.ProbeVariable+"=1", "CLAUDE_PROJECT_DIR="+dir)
	if runtime.GOOS != "windows" {
		cmd.Env = append(cmd.Env, "PATH="+barePath())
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

// askClientVersion returns what the Claude Code on the PATH says of itself, or "".
func askClientVersion() string {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, "claude", "--version")
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	return string(out)
}

// onPath returns the program that the name wtguard runs, or "".
func onPath() string {
	path, err := exec.LookPath("wtguard")
	if err != nil || !filepath.IsAbs(path) {
		return ""
	}
	return path
}
