package githooks

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wtguard/worktree"
	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// Git LFS writes its hooks whenever it is first used, into empty slots only. At a
// shim it gives up on all of them without a word, and a push then uploads no
// file. So wtguard has LFS write them elsewhere, and puts them in place.

// lfsHooks ends with the hook whose absence starts the work, so that a run which
// was killed is taken up again.
func lfsHooks() []Name { return []Name{"post-merge", "post-commit", PostCheckout, PrePush} }

// lfsMark is in every hook that Git LFS writes.
const lfsMark = "This repository is configured for Git LFS"

// lfsFolder is its folder in the common git dir.
const lfsFolder = "lfs"

// usesLFS reports whether Git LFS has been at work in the clone.
func usesLFS(repo *worktree.Repo) bool {
	return worktree.Exists(filepath.Join(repo.CommonDir, lfsFolder)) || repo.LocalConfig(nil, "lfs", "repositoryformatversion") != ""
}

// hasLFSFilter reports whether `git lfs install` has been run for this user or clone.
func hasLFSFilter(repo *worktree.Repo) bool {
	return repo.Git().Run("config", "--get-regexp", `^filter\.lfs\.`) == nil
}

// blocksLFS reports whether the slot holds a shim that runs no other hook.
func (s slot) blocksLFS() bool {
	text := readText(s.path)
	return parseShim(text).kind == wholeShim && (!strings.Contains(text, chainBegin) || !worktree.Exists(s.kept()))
}

// lfsLacksHooks reports whether a shim has kept Git LFS out of a hooks folder.
func lfsLacksHooks(repo *worktree.Repo, dir string) bool {
	return usesLFS(repo) && (slotFor(dir, PrePush).blocksLFS() ||
		slotFor(dir, PostCheckout).blocksLFS() && strings.Contains(readText(slotFor(dir, PrePush).kept()), lfsMark))
}

// missedUploads returns a warning if the pre-push shim is one that let a push go
// without the files of Git LFS, as those of the first release did, or "".
func missedUploads(repo *worktree.Repo, dir string) string {
	push := slotFor(dir, PrePush)
	stored, _ := os.ReadDir(filepath.Join(repo.CommonDir, lfsFolder, "objects"))
	if len(stored) == 0 || !push.blocksLFS() || strings.Contains(readText(push.path), "git lfs pre-push") {
		return ""
	}
	return "earlier pushes from this clone uploaded no Git LFS files; if you made any, run: git lfs push --all REMOTE"
}

// addLFSHooks puts each hook of Git LFS into its slot, or behind the shim there.
// Like LFS, it replaces no other hook.
func addLFSHooks(repo *worktree.Repo, dir, binary string) error {
	written := repo.State().Path("cache", "lfs-hooks")
	_ = os.RemoveAll(written) // left by a killed run
	defer os.RemoveAll(written)
	if err := repo.Git().WithConfig("core.hooksPath", written).Run("lfs", "update"); err != nil {
		return err
	}
	for _, hook := range lfsHooks() {
		text, err := os.ReadFile(filepath.Join(written, string(hook)))
		if err != nil {
			return err
		}
		if err := slotFor(dir, hook).addBehind(text, binary); err != nil {
			return err
		}
	}
	return nil
}

// addBehind makes a hook run in this slot, unless somebody else's does.
func (s slot) addBehind(text []byte, binary string) error {
	switch {
	case !worktree.Exists(s.path):
		return state.WriteFile(s.path, text, 0o755)
	case !s.hasShim():
		return nil
	case !worktree.Exists(s.kept()):
		if err := errors.Join(s.makeKeptFolder(), state.WriteFile(s.kept(), text, 0o755)); err != nil {
			return err
		}
	}
	return s.place(binary)
}

// WithLFS runs the check behind a git hook, and sees to it that Git LFS works as
// if no shim were in its way. binary names the program that shims run. It returns
// the status to exit with.
func WithLFS(call Call, binary func() string, stdout, stderr io.Writer, check func(stdin io.Reader) int) int {
	dir := localFolder(call.Repo, call.Tree)
	if !lfsLacksHooks(call.Repo, dir) {
		return check(call.Stdin)
	}
	// The shim that is running was read before this, and will not run the hook added here.
	standIn := slices.Contains(lfsHooks(), call.Hook) && slotFor(dir, call.Hook).blocksLFS()
	if git.HasExtension("lfs") {
		missed := missedUploads(call.Repo, dir)
		if tryLFSHooks(call.Repo, dir, binary) && missed != "" {
			fmt.Fprintln(stderr, "wtguard: "+missed)
		}
	} else if standIn = standIn && hasLFSFilter(call.Repo); standIn {
		fmt.Fprintln(stderr, "wtguard: this clone uses Git LFS, and git-lfs is not on the PATH")
		return 1
	}
	if !standIn {
		return check(call.Stdin)
	}
	var input bytes.Buffer
	if call.Hook.readsInput() {
		_, _ = input.ReadFrom(call.Stdin) // a pipe from git, which has died if this fails
	}
	if status := check(bytes.NewReader(input.Bytes())); status != 0 {
		return status
	}
	if call.git().WithStdin(&input).RunAttached(stdout, stderr, slices.Concat([]string{"lfs", string(call.Hook)}, call.Args)...) != nil {
		return 1
	}
	return 0
}

// tryLFSHooks is [addLFSHooks] from a git hook. After a failure the next hook
// tries again, and doctor reports it meanwhile.
func tryLFSHooks(repo *worktree.Repo, dir string, binary func() string) bool {
	unlock, err := state.LockWithin(repo.State().Path("install"), time.Second)
	if err != nil {
		return false
	}
	defer unlock()
	program := binary()
	return program != "" && addLFSHooks(repo, dir, program) == nil
}

// planLFS gives Git LFS the hooks that it could not write to a folder.
func planLFS(repo *worktree.Repo, f folder, binary string) []Change {
	if !lfsLacksHooks(repo, f.path) || !git.HasExtension("lfs") {
		return nil
	}
	what := strings.TrimSpace("add the hooks of Git LFS to " + f.path + "\n  " + missedUploads(repo, f.path))
	return []Change{{what, func() error { return addLFSHooks(repo, f.path, binary) }}}
}
