package command

import (
	"io/fs"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/hook"
)

func hookCommand() *cli.Command {
	return &cli.Command{
		Name:      "hook",
		Usage:     "handle an agent's event; the payload comes on standard input",
		ArgsUsage: "EVENT",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "agent", Usage: "the `ID` of the agent that sends it; without this, the payload tells"},
			&cli.BoolFlag{Name: "shared", Usage: "do nothing if this clone's own hooks, or the user's, get the event too"},
			&cli.BoolFlag{Name: "user", Usage: "do nothing if this clone's own hooks get the event too"},
		},
		Action: func(c *cli.Context) error {
			request := hook.Request{Client: clientNamed(c.String("agent")), Event: c.Args().First(), Shared: c.Bool("shared"), User: c.Bool("user")}
			if request.Client == nil && c.IsSet("agent") {
				return usageErrorf(c, "no agent is called %q", c.String("agent"))
			}
			return exitStatus(runHook(request))
		},
	}
}

func clientNamed(id string) agent.Client {
	for _, client := range all.Clients() {
		if client.Profile().ID == id {
			return client
		}
	}
	return nil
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
	for args = args[1:]; len(args) > 1; args = args[1:] {
		switch args[0] {
		case "--shared":
			request.Shared = true
		case "--user":
			request.User = true
		case "--agent":
			if args, request.Client = args[1:], clientNamed(args[1]); request.Client == nil {
				return request, false
			}
		default:
			return request, false
		}
	}
	if len(args) != 1 || strings.HasPrefix(args[0], "-") {
		return request, false
	}
	request.Event = args[0]
	return request, true
}

func runHook(request hook.Request) int { return hook.Run(request, os.Stdin, os.Stdout, os.Stderr) }
