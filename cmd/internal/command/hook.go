package command

import (
	"io/fs"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/hook"
)

func hookCommand() *cli.Command {
	return &cli.Command{
		Name:      "hook",
		Usage:     "handle a Claude Code event; the payload comes on standard input",
		ArgsUsage: "EVENT",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "shared", Usage: "do nothing if this clone's own hooks get the event too"},
		},
		Action: func(c *cli.Context) error {
			return exitStatus(runHook(hook.Request{Event: claude.EventName(c.Args().First()), Shared: c.Bool("shared")}))
		},
	}
}

// hookRequest recognises the command lines that install writes, so that a hook
// does not pay for building the whole command tree.
func hookRequest(args []string) (request hook.Request, ok bool) {
	if len(args) == 0 {
		// A client that does not know "args" runs the bare command.
		info, err := os.Stdin.Stat()
		return request, err == nil && info.Mode()&fs.ModeCharDevice == 0
	}
	if args[0] != "hook" {
		return request, false
	}
	if request.Shared = len(args) == 3 && args[1] == "--shared"; request.Shared {
		args = args[1:]
	}
	if len(args) != 2 || strings.HasPrefix(args[1], "-") {
		return request, false
	}
	request.Event = claude.EventName(args[1])
	return request, true
}

func runHook(request hook.Request) int { return hook.Run(request, os.Stdin, os.Stdout, os.Stderr) }
