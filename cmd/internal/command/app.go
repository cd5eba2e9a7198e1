// Package command is wtguard's command line: one thin file for each command,
// which turns flags into a request and a result into text.
//
// Results go to standard output and everything else to standard error. The
// status is 0 for success, 1 for a finding or a failure, and 2 for wrong usage.
package command

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
)

// version is set by the linker in a release.
var version string

// Run runs a command line and returns the status to exit with.
func Run(args []string) int {
	if request, ok := hookRequest(args[1:]); ok {
		return runHook(request)
	}
	if len(args) > 1 && args[1] == "githook" && isGitHook(args[2:]) {
		return runGitHook(args[2:])
	}
	app := newApp()
	if last := len(args) - 1; args[last] == completeFlag {
		complete(app, args[1:last])
		return 0
	}
	return report(app.Run(slices.Concat(args[:1], flagsFirst(app, args[1:]))))
}

func newApp() *cli.App {
	app := &cli.App{
		Name:    "wtguard",
		Usage:   "enforce your rules on coding agents, and keep each in its own worktree",
		Version: currentVersion(),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "C", Usage: "run as if started in `DIR`", TakesFile: true},
		},
		Description: "Start with wtguard audit, which changes nothing, and then wtguard install.",
		Commands: slices.Concat(
			[]*cli.Command{
				auditCommand(), installCommand(), uninstallCommand(), statusCommand(), doctorCommand(), configCommand(),
				explainCommand(), allowCommand(),
			},
			rescueCommands(), notesCommands(), rulesCommands(), memoryCommands(),
			[]*cli.Command{completionCommand(), hookCommand(), githookCommand()},
		),
		Before:                    changeDirectory,
		Action:                    chooseCommand,
		OnUsageError:              wrongFlags,
		ExitErrHandler:            func(*cli.Context, error) {}, // only main exits
		DisableSliceFlagSeparator: true,
		Writer:                    os.Stdout,
		ErrWriter:                 os.Stderr,
	}
	prepare(app.Commands)
	return app
}

// prepare gives every command the same manners.
func prepare(commands []*cli.Command) {
	for _, cmd := range commands {
		cmd.OnUsageError = wrongFlags
		cmd.HideHelpCommand = true // "help" may be an argument
		for _, flag := range cmd.Flags {
			if flag, ok := flag.(*cli.BoolFlag); ok {
				flag.DisableDefaultText = true // it is always false
			}
		}
		if len(cmd.Subcommands) > 0 && cmd.Action == nil {
			cmd.Action = chooseCommand
		} else if action := cmd.Action; cmd.ArgsUsage == "" {
			cmd.Action = func(c *cli.Context) error {
				if c.Args().Present() && len(cmd.Subcommands) > 0 {
					return chooseCommand(c)
				} else if c.Args().Present() {
					return usageErrorf(c, "unexpected argument %q", c.Args().First())
				}
				return action(c)
			}
		}
		prepare(cmd.Subcommands)
	}
}

func changeDirectory(c *cli.Context) error {
	if dir := c.String("C"); dir != "" {
		if err := os.Chdir(dir); err != nil {
			return fmt.Errorf("-C: %w", err)
		}
	}
	return nil
}

// chooseCommand runs where a command should have been named.
func chooseCommand(c *cli.Context) error {
	if !c.Args().Present() {
		if c.Command.Name == c.App.Name {
			return cli.ShowAppHelp(c)
		}
		return cli.ShowSubcommandHelp(c)
	}
	var names []string
	for _, cmd := range c.Command.VisibleCommands() {
		names = append(names, cmd.Name)
	}
	name := c.Args().First()
	return usageErrorf(c, "unknown command %q; did you mean %q?", term.Line(name, 40), term.Closest(name, names))
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
