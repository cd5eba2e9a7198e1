package command

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves each flag in front of the arguments of the command that it
// belongs to, because urfave/cli stops looking for flags at the first argument.
func flagsFirst(app *cli.App, args []string) []string {
	var global, path, flags, operands []string
	current := &cli.Command{Subcommands: app.Commands}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			operands = append(operands, args[i+1:]...)
			i = len(args)
		case isCount(arg) && takesValue(current.Flags, "-n"):
			flags = append(flags, "-n", strings.TrimLeft(arg, "-n"))
		case len(arg) > 1 && arg[0] == '-':
			list, known := &flags, current.Flags
			if takesValue(app.Flags, arg) || strings.HasPrefix(arg, "-C=") {
				list, known = &global, app.Flags
			}
			*list = append(*list, arg)
			if takesValue(known, arg) {
				if i++; i == len(args) { // last, where it is reported as lacking its value
					return slices.Concat(path, []string{arg})
				}
				*list = append(*list, args[i])
			}
		case len(operands) == 0 && current.Command(arg) != nil:
			path, current = append(path, arg), current.Command(arg)
		default:
			operands = append(operands, arg)
		}
	}
	if len(operands) > 0 && len(path) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(global, path, flags, operands)
}

// isCount recognises git's short forms of -n 5, which are -n5 and -5.
func isCount(arg string) bool {
	rest, dashed := strings.CutPrefix(arg, "-")
	digits := strings.TrimPrefix(rest, "n")
	return dashed && digits != "" && strings.Trim(digits, "0123456789") == ""
}

// takesValue reports whether arg is a flag that consumes the next word.
func takesValue(flags []cli.Flag, arg string) bool {
	return slices.ContainsFunc(flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), strings.TrimLeft(arg, "-"))
	})
}
