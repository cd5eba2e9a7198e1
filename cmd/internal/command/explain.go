package command

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/hook"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/gate/shell"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name:        "explain",
		Usage:       "say whether an agent in this directory may write a file or run a command, and why",
		Description: "Nothing is run or written. The status is 1 if the verdict is deny.",
		ArgsUsage:   "PATH | --command CMD",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "command", Usage: "judge the shell command `CMD` in place of a write to PATH"},
			&cli.BoolFlag{Name: "powershell", Usage: "read CMD as PowerShell"},
			jsonFlag(),
		},
		Action: explain,
	}
}

type explanation struct {
	Verdict string     `json:"verdict"`
	Cause   gate.Cause `json:"cause,omitempty"`
	Reason  string     `json:"reason"`
	Hints   []string   `json:"hints,omitempty"`
}

func explain(c *cli.Context) error {
	var action gate.Action
	switch {
	case c.String("command") != "" && c.NArg() == 0:
		action = gate.Action{Tool: "Bash", Command: c.String("command"), Dialect: all.Default().Profile().Shell.Dialect()}
	case !c.IsSet("command") && c.NArg() == 1 && c.Args().First() != "":
		action = gate.Action{Tool: "Write", Edit: &gate.Edit{Path: c.Args().First(), Fragment: true}}
	default:
		return usageErrorf(c, "give one PATH, or --command CMD")
	}
	if c.Bool("powershell") && action.Command != "" {
		action.Tool, action.Dialect = "PowerShell", shell.PowerShell
	}
	place, err := here()
	if err != nil {
		return err
	}
	if policy := config.For(place.Owner()); policy != nil {
		warnOfProblems(policy.Problems)
	} else if config.For(place) == nil {
		warn("not installed in this repository; to guard it, run: wtguard install")
	}
	v := hook.Gate(place.Path).Judge(action)
	if c.Bool("json") {
		err = writeJSON(c.App.Writer, explanation{v.Decision.String(), v.Cause, v.Reason, v.Hints})
	} else {
		printVerdict(c.App.Writer, v)
	}
	if err == nil && v.Decision == gate.Deny {
		return errFinding
	}
	return err
}

func printVerdict(w io.Writer, v gate.Verdict) {
	style := term.StyleFor(w)
	paint := [...]func(string) string{gate.Pass: style.Green, gate.Warn: style.Yellow, gate.Ask: style.Yellow, gate.Deny: style.Red}
	fmt.Fprintf(w, "%s: %s\n", paint[v.Decision](v.Decision.String()), term.Clean(v.Reason))
	for _, hint := range v.Hints {
		fmt.Fprintln(w, "  "+term.Clean(hint))
	}
}
