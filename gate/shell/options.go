package shell

import "strings"

// grammar describes a program's options, separated by spaces:
//
//	f|force          a flag and its other spellings; it is known by the first
//	t|target=        takes a value: -t X, -tX, --target X, --target=X
//	i|in-place?      takes a value only if it is attached: -i.bak, --in-place=.bak
//	out:o|output=    is known by the role before the colon
//
// Flags that are not listed are skipped, so only those that matter or that take
// a value need to be. These words change how the arguments are read:
//
//	"+"  options end at the first operand
//	"~"  a long option may be cut short, as GNU programs and git allow
//	"-"  options have one dash and are never bundled, as in Go
type grammar string

type option struct{ name, value string }

// arguments is a command line, taken apart.
type arguments struct {
	options  []option
	operands []string
	dashes   int // how many operands came before "--"; -1 without one
}

// find returns an option's name and its suffix: '=', '?' or 0.
func (g grammar) find(spelling string, long bool) (name string, suffix byte, ok bool) {
	abbreviates := long && len(spelling) > 1 && hasWord(string(g), "~")
	for spec := range strings.FieldsSeq(string(g)) {
		var end byte
		if last := spec[len(spec)-1]; last == '=' || last == '?' {
			spec, end = spec[:len(spec)-1], last
		}
		role, spellings, hasRole := strings.Cut(spec, ":")
		if !hasRole {
			spellings = spec
			role, _, _ = strings.Cut(spec, "|")
		}
		for s := range strings.SplitSeq(spellings, "|") {
			if s == spelling {
				return role, end, true
			}
			if abbreviates && !ok && strings.HasPrefix(s, spelling) {
				name, suffix, ok = role, end, true
			}
		}
	}
	return name, suffix, ok
}

func (g grammar) parse(args []string) arguments {
	a := arguments{dashes: -1}
	for len(args) > 0 {
		arg := args[0]
		switch {
		case arg == "--":
			a.dashes = len(a.operands)
			a.operands = append(a.operands, args[1:]...)
			return a
		case len(arg) < 2 || arg[0] != '-':
			if len(a.operands) == 0 && hasWord(string(g), "+") {
				a.operands = args
				return a
			}
			a.operands, args = append(a.operands, arg), args[1:]
		case arg[1] == '-' || hasWord(string(g), "-"):
			args = a.long(g, strings.TrimLeft(arg, "-"), args[1:])
		default:
			args = a.bundle(g, arg[1:], args[1:])
		}
	}
	return a
}

// long and bundle read one argument's options and return the arguments left.
func (a *arguments) long(g grammar, arg string, rest []string) []string {
	spelling, value, attached := strings.Cut(arg, "=")
	name, suffix, ok := g.find(spelling, true)
	if suffix == '=' && !attached && len(rest) > 0 {
		value, rest = rest[0], rest[1:]
	}
	if ok && (suffix != 0 || value != "false") {
		a.options = append(a.options, option{name, value})
	}
	return rest
}

func (a *arguments) bundle(g grammar, letters string, rest []string) []string {
	for i := range min(len(letters), 32) {
		name, suffix, ok := g.find(letters[i:i+1], false)
		if !ok {
			continue
		}
		if suffix == 0 {
			a.options = append(a.options, option{name: name})
			continue
		}
		value := letters[i+1:]
		if value == "" && suffix == '=' && len(rest) > 0 {
			value, rest = rest[0], rest[1:]
		}
		a.options = append(a.options, option{name, value})
		break
	}
	return rest
}

// has reports whether any of the options was given.
func (a arguments) has(names ...string) bool {
	for _, o := range a.options {
		for _, name := range names {
			if o.name == name {
				return true
			}
		}
	}
	return false
}

func (a arguments) values(name string) []string {
	var values []string
	for _, o := range a.options {
		if o.name == name {
			values = append(values, o.value)
		}
	}
	return values
}

// value returns the last value of an option, or "".
func (a arguments) value(name string) string {
	if values := a.values(name); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// operand returns the operand at i, or "".
func (a arguments) operand(i int) string {
	if i < 0 || i >= len(a.operands) {
		return ""
	}
	return a.operands[i]
}

// from returns the operands from i on.
func (a arguments) from(i int) []string { return a.operands[min(i, len(a.operands)):] }
