package term

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"

	"wtguard/internal/gitsh"
)

// Page runs write with its output going through the user's pager if out is a
// terminal, and straight to out otherwise. Leaving the pager early is no error.
func Page(out *os.File, write func(io.Writer) error) error {
	pager := cmp.Or(os.Getenv("GIT_PAGER"), os.Getenv("PAGER"), "less")
	if _, err := exec.LookPath("less"); !IsTerminal(out) || pager == "cat" || pager == "less" && err != nil {
		return buffered(out, write)
	}
	cmd := exec.Command(gitsh.Path(), "-c", pager)
	cmd.Env = append(os.Environ(), "LESS="+cmp.Or(os.Getenv("LESS"), "FRX"))
	cmd.Stdout, cmd.Stderr = out, os.Stderr
	in, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return buffered(out, write)
	}
	err = buffered(in, write)
	_ = in.Close()
	_ = cmd.Wait()
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
}

func buffered(out io.Writer, write func(io.Writer) error) error {
	w := bufio.NewWriter(out)
	err := write(w)
	return cmp.Or(err, w.Flush())
}

// Edit opens a file in the user's editor and waits for it.
func Edit(path string) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	cmd := exec.Command(gitsh.Path(), "-c", editor+` "$@"`, editor, path)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("run the editor %q: %w", editor, err)
	}
	return nil
}
