package shell

import (
	"cmp"
	"path"
	"strconv"
	"strings"
)

// Every value of a script is a string. These use the byte that no path has.
const (
	listMark  = "\x00"    // stands before each item of a list
	ownFolder = "\x00cwd" // an argument that gives a command a folder to run in
)

// listItems returns the items of a list, or else the value alone.
func listItems(value string) (items []string, isList bool) {
	value, isList = strings.CutPrefix(value, listMark)
	return strings.Split(value, listMark), isList
}

// arguments evaluates a list that starts at i, in brackets or not, and returns
// the position after it. Of keyword arguments it keeps mode, as the second, and
// marks cwd.
func (s *inlineScript) arguments(i, depth int) ([]string, int) {
	if s.at(i).is("(") || s.at(i).is("[") {
		i++
	}
	var args []string
	for len(args) < 64 {
		for s.at(i).is("\n") && i < len(s.tokens) {
			i++
		}
		if s.at(i).is(")") || s.at(i).is("]") {
			break
		}
		keyword := ""
		if s.at(i).kind == identifier && (s.at(i+1).is("=") || s.at(i+1).is(":")) {
			keyword, i = s.at(i).text, i+2
		}
		value, end := s.expression(i, depth+1)
		next := s.skipArgument(end)
		switch {
		case keyword == "cwd" || s.at(i).is("{") && s.lang == javascript && s.mentions(i, next, "cwd"):
			args = append(args, ownFolder)
		case keyword == "" || hasWord("mode file files src dst path", keyword):
			args = append(args, value)
		}
		if i = next; !s.at(i).is(",") {
			break
		}
		i++
	}
	return args, i + 1
}

func (s *inlineScript) mentions(from, to int, name string) bool {
	for i := from; i < to; i++ {
		if s.at(i).is(name) {
			return true
		}
	}
	return false
}

// skipArgument returns the position of the comma or bracket that ends an argument.
func (s *inlineScript) skipArgument(i int) int {
	for depth := 0; i < len(s.tokens) && spend(&s.budget.matching, 8); i++ {
		switch t := s.tokens[i]; {
		case t.among("([{"):
			depth++
		case depth == 0 && (t.among(",;)]}") || t.text == "\n" && s.lang&(ruby|perl) != 0):
			return i
		case t.among(")]}"):
			depth--
		}
	}
	return len(s.tokens)
}

// expression evaluates terms that are joined by + or /. If anything else goes on
// after them, the value is unknown.
func (s *inlineScript) expression(i, depth int) (string, int) {
	value, i := s.term(i, depth)
	for len(value) < MaxSize && spend(&s.budget.matching, len(value)+8) {
		var next string
		switch t := s.at(i); {
		case t.is("+") || t.is(".") && s.lang == perl:
			next, i = s.term(i+1, depth)
			value += next
		case t.is("/") && s.lang == python:
			next, i = s.term(i+1, depth)
			value = s.under(value, next)
		case t.among(",;)]}\n") || t.is("or") && s.lang == perl || t.is("do"):
			return value, i
		default:
			return hole, i
		}
	}
	return hole, i
}

// term evaluates a string, a name, or a call that makes a path.
func (s *inlineScript) term(i, depth int) (value string, end int) {
	t := s.at(i)
	switch {
	case depth > 8 || !spend(&s.budget.matching, 64):
		return hole, i
	case t.kind == literal:
		value, end = t.text, i+1
	case t.kind == template:
		value, end = s.interpolate(t.text), i+1
	case t.is("("):
		args, after := s.arguments(i, depth)
		if value, end = hole, after; len(args) == 1 {
			value = args[0]
		}
	case t.is("["):
		args, after := s.arguments(i, depth)
		return listMark + strings.Join(args, listMark), after
	case t.kind == identifier:
		value, end = s.named(i, depth)
	default:
		return hole, i
	}
	for n := 0; n < 8 && s.at(end).is(".") && s.at(end+1).is("parent") && Known(value); n++ {
		value, end = path.Dir(s.slashed(s.under(s.dir, value))), end+2
	}
	for s.at(end).is(".") && hasWord("expanduser resolve absolute joinpath", s.at(end+1).text) && s.at(end+2).is("(") && len(value) < maxPath {
		method := s.at(end + 1).text
		var args []string
		args, end = s.arguments(end+2, depth)
		value = s.pathCall(method, append([]string{value}, args...))
	}
	return value, end
}

// named evaluates a variable or a dotted name, with its call or its index.
func (s *inlineScript) named(i, depth int) (string, int) {
	if value, ok := s.names[s.at(i).text]; ok && value != hole {
		return s.budget.copied(value), i + 1
	}
	if s.at(i).is("require") && s.at(i+4).is(".") {
		i += 5
	}
	for n := 0; n < 4 && s.lang != perl && s.at(i+1).is(".") && s.at(i+2).kind == identifier; n++ {
		i += 2
	}
	name := s.at(i).text
	switch next := s.at(i + 1); {
	case next.is("("):
		args, end := s.arguments(i+1, depth)
		if name == "new" {
			name = s.at(i - 2).text
		}
		if name == "join" && !hasWord("path File", s.at(i-2).text) && !s.at(i-2).is(")") && s.at(i-1).is(".") {
			return hole, end
		}
		return s.pathCall(name, args), end
	case next.is("[") && s.at(i+3).is("]"), next.is("{") && s.at(i+3).is("}"):
		return s.indexed(strings.TrimPrefix(name, "$"), s.at(i+2).text), i + 4
	case s.at(i - 2).is("env"):
		return s.value(name), i + 1
	}
	return hole, i + 1
}

func (s *inlineScript) indexed(name, index string) string {
	n, err := strconv.Atoi(index)
	if name == "ARGV" {
		n++
	}
	switch {
	case hasWord("environ env ENV", name):
		return s.budget.copied(s.value(index))
	case hasWord("argv ARGV", name) && err == nil && n > 0 && n < len(s.argv):
		return s.budget.copied(s.argv[n])
	}
	return hole
}

func (s *inlineScript) pathCall(name string, args []string) string {
	switch name {
	case "getcwd", "cwd":
		return s.dir
	case "home", "homedir":
		return s.value("HOME")
	case "Path", "PosixPath", "Pathname", "join", "joinpath", "resolve", "abspath", "realpath", "absolute", "str", "expanduser", "expand_path":
		joined := ""
		for _, arg := range args {
			if joined != "" && name == "join" && s.lang != python {
				joined = inside(joined, arg)
			} else {
				joined = s.under(joined, arg)
			}
			if len(joined) > maxPath {
				return hole
			}
		}
		if rest, ok := strings.CutPrefix(joined, "~/"); ok && strings.HasPrefix(name, "expand") {
			return inside(s.value("HOME"), rest)
		}
		return cmp.Or(joined, ".")
	}
	return hole
}

// interpolate fills in {name}, ${name}, #{name} or $name.
func (s *inlineScript) interpolate(text string) string {
	opening := "{"
	switch s.lang {
	case javascript:
		opening = "${"
	case ruby:
		opening = "#{"
	case perl:
		opening = "$"
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(text, opening)
		if b.WriteString(before); !found {
			return b.String()
		}
		var name string
		if s.lang == perl {
			text = strings.TrimLeftFunc(after, func(r rune) bool { return r < 0x80 && r != '$' && isNameByte(byte(r)) })
			name = "$" + after[:len(after)-len(text)]
		} else {
			name, text, _ = strings.Cut(after, "}")
		}
		b.WriteString(s.budget.copied(cmp.Or(s.names[name], hole)))
	}
}
