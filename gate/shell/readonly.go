package shell

import (
	"path"
	"slices"
	"strings"
)

// OnlyReads reports whether the program is known to change no file, other than by the
// effects that are reported after it. Not being opaque is less: a write to a path that
// is unknown is never reported.
func (c Command) OnlyReads() bool {
	switch {
	case c.Opaque:
		return false
	case c.Name == "git":
		args := c.Args
		for len(args) > 2 && args[0] == "-C" {
			args = args[2:]
		}
		return len(args) > 0 && hasWord("status diff log show blame grep ls-files rev-parse branch", args[0])
	case hasWord("sed find sort", c.Name):
		return c.Dir != "" && !slices.ContainsFunc(c.Args, func(arg string) bool { return !Known(arg) })
	}
	return printer(c.Name) != nil || hasWord(readers, c.Name) || hasWord("cd printf test [ true false :", c.Name)
}

// mimicsReader reports whether a program only has the name of one that reads, as a
// project's script/test does.
func (c *call) mimicsReader() bool {
	dir, _ := path.Split(c.path)
	return dir != "" && !hasWord("/bin/ /usr/bin/ /usr/local/bin/ /opt/homebrew/bin/", dir) &&
		Command{Dir: c.knownDir(), Name: c.name, Args: c.args}.OnlyReads()
}

// MayRedirect reports whether a text may send output to a file. It looks only at the
// characters, and so errs towards yes.
func MayRedirect(text string) bool {
	for _, rest := range strings.Split(text, ">")[1:] {
		if !strings.HasPrefix(rest, "&1") && !strings.HasPrefix(rest, "&2") && !strings.HasPrefix(strings.TrimLeft(rest, " "), "/dev/null") {
			return true
		}
	}
	return false
}
