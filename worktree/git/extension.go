package git

import (
	"io"
	"os/exec"
)

// HasExtension reports whether a separate program, such as git-lfs for "lfs", is
// on the PATH. It runs nothing.
func HasExtension(name string) bool {
	_, err := exec.LookPath("git-" + name)
	return err == nil
}

// RunAttached runs git with its output going straight to the user.
func (r Runner) RunAttached(stdout, stderr io.Writer, args ...string) error {
	cmd, unused := r.command(args)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	return failure(args, unused, cmd.Run())
}
