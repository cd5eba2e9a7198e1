package command

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/stray"
)

func rescueCommands() []*cli.Command {
	return []*cli.Command{{
		Name:  "rescue",
		Usage: "move uncommitted changes from a protected branch's checkout to a worktree",
		Description: "The changes are saved under " + stray.BackupPrefix + ", merged into the worktree, and only\n" +
			"then removed from the protected checkout. On a conflict nothing changes.\n" +
			"Without a PATH, all are moved but those that gate.writable covers.",
		ArgsUsage: "[PATH...]",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "to", Usage: "the `WORKTREE` to move them to, by path, name or branch (default: this one)", TakesFile: true},
		},
		Action: rescue,
	}}
}

func rescue(c *cli.Context) error {
	place, policy, err := policyHere()
	if err != nil {
		return err
	}
	request := stray.Request{Stays: policy.Gate.IsWritable}
	if c.IsSet("to") {
		if request.To, err = namedWorktree(place.Repo, c.String("to")); err != nil {
			return err
		}
		if policy.Gate.ProtectsCheckout(request.To) {
			return withHints(fmt.Errorf("%s is itself a protected checkout", request.To.Root), targetHints(request.To, &policy.Gate)...)
		}
	}
	if request.From, request.Paths, err = rescueSource(place, request.To, &policy.Gate, c.Args().Slice()); err != nil {
		return err
	}
	if request.From == nil {
		fmt.Fprintln(c.App.Writer, "nothing to rescue: no protected checkout has stray changes")
		return nil
	}
	if request.To == nil {
		if request.To = place.Tree; request.To == nil || policy.Gate.ProtectsCheckout(request.To) {
			request.To = stray.Unfinished(request.From)
		}
		if request.To == nil || policy.Gate.ProtectsCheckout(request.To) {
			return usageError{withHints(errors.New("say which worktree the changes should go to"), targetHints(request.From, &policy.Gate)...)}
		}
	}
	result, err := stray.Rescue(request)
	if err != nil {
		return rescueFailure(request, result, err)
	}
	return printRescue(c.App.Writer, request, result)
}

// namedWorktree finds a worktree by its path, its branch, its folder's name or,
// last of all, a path inside it.
func namedWorktree(repo *worktree.Repo, name string) (*worktree.Tree, error) {
	place := worktree.Locate(name)
	inRepo := place.Tree != nil && place.Repo.Same(repo) && name != ""
	if inRepo && place.Rel == "." {
		return place.Tree, nil
	}
	branch := worktree.BranchPrefix + strings.TrimPrefix(name, worktree.BranchPrefix)
	found := repo.Checkouts(func(ref string) bool { return ref == branch })
	if len(found) == 0 {
		found = slices.DeleteFunc(repo.Trees(), func(tree *worktree.Tree) bool { return filepath.Base(tree.Root) != name })
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) == 0 && inRepo && worktree.Exists(place.Path) {
		return place.Tree, nil
	}
	if len(found) == 0 && repo.HasRef(branch) {
		return nil, withHints(fmt.Errorf("branch %s has no worktree", name),
			"to give it one: git worktree add FOLDER "+gate.Quote(strings.TrimPrefix(branch, worktree.BranchPrefix)))
	}
	problem := "is not a worktree of this repository"
	if len(found) > 1 {
		problem = "names several worktrees"
	}
	return nil, withHints(fmt.Errorf("%q %s", name, problem), "give one of the paths from: git worktree list")
}

// rescueSource returns the protected checkout that the command line means, and
// its paths from that checkout's root. It is nil if none has stray changes.
// A path in the current worktree, or in target, means the same path there.
func rescueSource(place worktree.Place, target *worktree.Tree, policy *gate.Policy, args []string) (*worktree.Tree, []string, error) {
	candidates := policy.ProtectedCheckouts(place.Repo)
	var named *worktree.Tree
	var paths []string
	for _, arg := range args {
		at := worktree.LocateLink(arg)
		if at.Tree == nil || !at.Repo.Same(place.Repo) || arg == "" {
			return nil, nil, fmt.Errorf("%q is in no worktree of this repository", arg)
		}
		if policy.ProtectsCheckout(at.Tree) {
			if named != nil && !named.Same(at.Tree) {
				return nil, nil, withHints(errors.New("the paths are in different checkouts"), "rescue from one at a time")
			}
			named = at.Tree
		} else if !at.Tree.Same(place.Tree) && !at.Tree.Same(target) {
			return nil, nil, withHints(fmt.Errorf("%s is in %s, which is not a protected checkout", arg, at.Tree.Root),
				"rescue takes changes only from a worktree that has a protected branch checked out")
		}
		paths = append(paths, at.Rel)
	}
	if named != nil {
		return named, paths, nil
	}
	if place.Tree != nil && policy.ProtectsCheckout(place.Tree) {
		candidates = []*worktree.Tree{place.Tree}
	}
	source, err := dirtyCheckout(candidates, policy, paths)
	if source == nil && err == nil && len(paths) > 0 {
		hints := []string{"a PATH starts from the current folder; ignored files are never moved"}
		for _, tree := range candidates {
			hints = append(hints, "to see what is there: git -C "+gate.Quote(tree.Root)+" status")
		}
		err = withHints(fmt.Errorf("%s has no uncommitted change in a protected checkout", paths[0]), hints...)
	}
	return source, paths, err
}

// dirtyCheckout returns the one candidate that has something to rescue, or nil.
func dirtyCheckout(candidates []*worktree.Tree, policy *gate.Policy, paths []string) (*worktree.Tree, error) {
	var dirty *worktree.Tree
	var hints []string
	for _, tree := range candidates {
		status, err := stray.Read(tree)
		if err != nil {
			return nil, err
		}
		if status.Operation != "" ||
			len(paths) == 0 && slices.ContainsFunc(status.Changes, func(c stray.Change) bool { return !policy.IsWritable(c.Path) }) ||
			slices.ContainsFunc(paths, func(path string) bool { return len(status.Matching(path)) > 0 }) {
			dirty, hints = tree, append(hints, "wtguard rescue "+gate.Quote(tree.Root))
		}
	}
	if len(hints) > 1 {
		return nil, withHints(errors.New("several protected checkouts have changes; name one, or files in it"), hints...)
	}
	return dirty, nil
}

func printRescue(w io.Writer, request stray.Request, result stray.Result) error {
	if result.Backup == "" {
		fmt.Fprintln(w, "nothing to rescue in "+term.Clean(request.From.Root))
		return nil
	}
	if len(result.Moved) > 0 {
		fmt.Fprintln(w, term.Clean(fmt.Sprintf("moved from %s to %s (%s):", request.From.Root, request.To.Root, request.To.Head())))
	}
	for _, change := range result.Moved {
		fmt.Fprintln(w, "  "+change.String())
	}
	fmt.Fprintln(w, "backup: "+result.Backup)
	if len(result.Left) == 0 {
		return nil
	}
	var hints []string
	next := "to move the rest, run the same command again"
	for _, left := range result.Left {
		if isWriteBarred(left.Cause) {
			next = outsideSandboxHint(request)
		}
		hints = append(hints, fmt.Sprintf("  %s: %v", stray.Printable(left.Path), left.Cause))
	}
	return withHints(fmt.Errorf("copied, but still changed in %s", request.From.Root), append(hints, next)...)
}
