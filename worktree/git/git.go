// Package git runs the git command. No other package does.
//
// A git hook inherits GIT_DIR and GIT_INDEX_FILE, and with those set
// `git -C elsewhere` answers for the wrong repository. So a [Runner] is made
// either by [At], which drops them, or by [Inherited], which keeps them.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Runner runs git in one directory. It is a value: the With methods return a
// changed copy.
type Runner struct {
	dir     string
	inherit bool
	env     []string
	config  []string
	stdin   io.Reader
}

// At returns a Runner for the repository at dir, whatever repository the
// environment names.
func At(dir string) Runner { return Runner{dir: dir} }

// Inherited returns a Runner that sees what the git that started this process
// sees, including the temporary index of `git commit -a`.
func Inherited() Runner { return Runner{inherit: true} }

// WithEnv adds NAME=value pairs to git's environment.
func (r Runner) WithEnv(pairs ...string) Runner {
	r.env = slices.Concat(r.env, pairs)
	return r
}

// WithConfig sets a configuration key, as `git -c` does.
func (r Runner) WithConfig(key, value string) Runner {
	r.config = slices.Concat(r.config, []string{"-c", key + "=" + value})
	return r
}

// WithStdin feeds in to git.
func (r Runner) WithStdin(in io.Reader) Runner {
	r.stdin = in
	return r
}

// Run runs git and discards its output.
func (r Runner) Run(args ...string) error {
	_, err := r.output(args...)
	return err
}

// output returns what git printed, also when it fails.
func (r Runner) output(args ...string) ([]byte, error) {
	cmd, stderr := r.unlessOffline().command(args)
	out, err := cmd.Output()
	return out, failure(args, stderr, err)
}

// Line returns git's output without its final newline.
func (r Runner) Line(args ...string) (string, error) {
	out, err := r.output(args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// Lines returns git's output, split at newlines.
func (r Runner) Lines(args ...string) ([]string, error) {
	out, err := r.output(args...)
	return split(out, "\n"), err
}

// Fields returns the output of a command that was given -z, split at NULs.
func (r Runner) Fields(args ...string) ([]string, error) {
	out, err := r.output(args...)
	return split(out, "\x00"), err
}

// Test runs a command that answers yes with status 0 and no with status 1.
func (r Runner) Test(args ...string) (bool, error) {
	err := r.Run(args...)
	if ExitCode(err) == 1 {
		return false, nil
	}
	return err == nil, err
}

// stream hands git's output to read as it arrives. If read returns before the
// end of it, git is stopped and its status ignored.
func (r Runner) stream(read func(io.Reader) error, args ...string) error {
	cmd, stderr := r.unlessOffline().command(args)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return failure(args, stderr, err)
	}
	readErr := read(out)
	if n, _ := out.Read(make([]byte, 1)); n > 0 {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return readErr
	}
	if err := cmd.Wait(); err != nil {
		return failure(args, stderr, err)
	}
	return readErr
}

func (r Runner) command(args []string) (*exec.Cmd, *bytes.Buffer) {
	cmd := exec.Command("git", slices.Concat(r.config, args)...)
	cmd.Dir = r.dir
	env := os.Environ()
	if !r.inherit {
		env = slices.DeleteFunc(env, namesRepository)
	}
	// Callers read git's messages, which a locale would translate.
	cmd.Env = slices.Concat(env, []string{"LANGUAGE=en"}, r.env)
	cmd.Stdin = r.stdin
	stderr := new(bytes.Buffer)
	cmd.Stderr = stderr
	return cmd, stderr
}

// namesRepository reports whether an environment entry ties git to one
// repository, or changes how the paths given to it are read.
func namesRepository(pair string) bool {
	switch name, _, _ := strings.Cut(pair, "="); name {
	case "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH",
		"GIT_NAMESPACE", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_IMPLICIT_WORK_TREE",
		"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS":
		return true
	}
	return false
}

func split(out []byte, sep string) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), sep), sep)
}

// Error is a git command that failed.
type Error struct {
	command string // the subcommand, such as "push"
	Stderr  string
	err     error
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s: %v", e.command, e.err)
	}
	return fmt.Sprintf("git %s: %s", e.command, strings.TrimPrefix(e.Stderr, "fatal: "))
}

func (e *Error) Unwrap() error { return e.err }

// ExitCode returns the status of the git command behind err: 0 for nil, and
// -1 if git did not run to its end.
func ExitCode(err error) int {
	if err == nil {
		return 0
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return -1
}

func failure(args []string, stderr *bytes.Buffer, err error) error {
	if err == nil {
		return nil
	}
	e := &Error{Stderr: strings.TrimSpace(stderr.String()), err: err}
	if i := slices.IndexFunc(args, func(a string) bool { return !strings.HasPrefix(a, "-") }); i >= 0 {
		e.command = args[i]
	}
	return e
}
