package shell

import (
	"slices"
	"strings"
)

// inPlace reports the edit of sed -i and its kin, which rename a new file over
// the old one and so replace a link rather than follow it.
func (c *call) inPlace(name, added string) {
	op := Edit
	if c.lstat(name).kind == link {
		op = Replace
	}
	if t, ok := c.aim(c.name, op, name); ok && !t.Folder {
		t.Text = Display(c.budget.copied(added))
		c.report(t, hole)
	}
}

func (c *call) sed() {
	a := grammar("~ i|I|in-place? e|expression= f|file= line-length= follow-symlinks help|version").parse(c.sedArguments())
	if a.has("help") {
		return
	}
	scripts, files := a.values("e"), a.operands
	if !a.has("e", "f") {
		scripts, files = []string{a.operand(0)}, a.from(1)
	}
	added, outputs := sedScript(strings.Join(scripts, "\n"))
	for _, name := range outputs {
		c.write(Create, name)
	}
	if !a.has("i") {
		return
	}
	follow := a.has("follow-symlinks")
	for _, name := range files {
		if follow {
			name = c.realPath(name)
		}
		c.inPlace(name, added)
	}
}

// sedArguments drops the values that only one of GNU's and BSD's sed takes as the next
// argument: the suffix after BSD's -i and -I, and the length after GNU's -l.
func (c *call) sedArguments() []string {
	args := make([]string, 0, len(c.args))
	for i := 0; i < len(c.args); i++ {
		args = append(args, c.args[i])
		letters, isOption := strings.CutPrefix(c.args[i], "-")
		if !isOption || i+2 >= len(c.args) {
			continue
		}
		switch next, last := c.args[i+1], strings.TrimLeft(letters, "anErsuz"); {
		case last == "I" || strings.TrimLeft(last, "l") == "i" && c.isSuffix(next), last == "l" && strings.Trim(next, "0123456789") == "":
			i++
		}
	}
	return args
}

// isSuffix tells the suffix for a backup, such as .bak or orig, from a script or a file.
func (c *call) isSuffix(arg string) bool {
	word := len(arg) >= 3 && strings.Trim(arg, "abcdefghijklmnopqrstuvwxyz") == "" && arg[0] != 's'
	return arg == "" || (word || strings.IndexByte(".~_", arg[0]) >= 0) && !strings.Contains(arg, "/") && c.stat(arg).kind == absent
}

// sedScript returns the text that a script's s, a, i and c commands put in, and
// the files of its w commands.
func sedScript(script string) (added string, outputs []string) {
	var lines []string
	for script != "" {
		script = strings.TrimLeft(script, " \t\n;{}!,$~+0123456789I")
		if script == "" {
			break
		}
		command, rest := script[0], script[1:]
		switch command {
		case '/':
			_, script = delimited(rest, '/')
		case 's', 'y':
			if rest == "" {
				return strings.Join(lines, "\n"), outputs
			}
			_, after := delimited(rest[1:], rest[0])
			with, after := delimited(after, rest[0])
			lines = append(lines, unquote(strings.ReplaceAll(with, `\n`, "\n"), `/&\`))
			script = strings.TrimLeft(after, "gpiImMe0123456789")
		case 'a', 'i', 'c', 'w', 'r', '#':
			var text string
			text, script, _ = strings.Cut(strings.TrimLeft(rest, " \\\n"), "\n")
			if command == 'w' {
				outputs = append(outputs, text)
			} else if command != 'r' && command != '#' {
				lines = append(lines, text)
			}
		case 'b', 't', 'T', ':', '\\':
			script = strings.TrimLeftFunc(rest, func(r rune) bool { return r != ';' && r != '\n' })
		default:
			script = rest
		}
	}
	return strings.Join(lines, "\n"), outputs
}

// delimited cuts text at the first delimiter that no backslash quotes.
func delimited(text string, delimiter byte) (before, after string) {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case delimiter:
			return text[:i], text[i+1:]
		case '\\':
			i++
		}
	}
	return text, ""
}

func (c *call) awk() {
	a := grammar("+ i|include= f|file= e|source= v|assign= F|field-separator=").parse(c.args)
	script, files := a.value("e"), a.operands
	if !a.has("f", "e") {
		script, files = a.operand(0), a.from(1)
	}
	if slices.Contains(a.values("i"), "inplace") {
		for _, name := range files {
			if !strings.Contains(name, "=") {
				c.inPlace(name, "")
			}
		}
	}
	if strings.Contains(script, ">") || strings.Contains(script, "system") {
		c.awkScript(script, a.values("v"))
	}
	if len(files) == 0 && !a.has("F") {
		c.awkColumn(script)
	}
}
