package command

import (
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/hook"
	"wtguard/cmd/internal/setup"
	"wtguard/githooks"
	"wtguard/internal/probe"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

func githookCommand() *cli.Command {
	return &cli.Command{
		Name:      "githook",
		Usage:     "run the check behind a git hook",
		ArgsUsage: "NAME [ARG...]",
		Action: func(c *cli.Context) error {
			if args := c.Args().Slice(); isGitHook(args) {
				return exitStatus(runGitHook(args))
			}
			return usageErrorf(c, "NAME is one of %s", fmt.Sprint(githooks.Names))
		},
	}
}

func isGitHook(args []string) bool {
	return len(args) > 0 && slices.Contains(githooks.Names, githooks.Name(args[0]))
}

func runGitHook(args []string) int {
	git.StayOffline()
	name, args := githooks.Name(args[0]), args[1:]
	place, err := worktree.OfGitHook()
	check := func(stdin io.Reader) int {
		if name != githooks.PostCheckout {
			return hook.RunGit(name, args, stdin, os.Stderr)
		}
		if err == nil {
			err = setup.CoverNewWorktrees(place.Repo)
		}
		if err != nil {
			warn("this worktree may lack the agents' hooks: " + err.Error())
		}
		return 0 // or the checkout would count as failed
	}
	if err != nil || os.Getenv(probe.Variable) != "" {
		return check(os.Stdin)
	}
	call := githooks.Call{Hook: name, Args: args, Stdin: os.Stdin, Repo: place.Repo, Tree: place.Tree}
	return githooks.WithLFS(call, func() string { return config.ReadInstallation(place.Repo).Binary }, os.Stdout, os.Stderr, check)
}
