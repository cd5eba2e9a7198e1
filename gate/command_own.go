package gate

import (
	"path/filepath"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// ownCommand judges an agent's run of wtguard itself.
func (s *commandJudge) ownCommand(c shell.Command) Verdict {
	line := readOwn(c)
	name := line.words[0]
	if name == "rules" {
		name += " " + line.words[1]
	}
	if line.help {
		return Verdict{}
	}
	shown := shorten(c.String())
	switch name {
	case "allow", "uninstall":
		policy := s.policyOf(s.Home)
		if line.dir != "" {
			_, policy = s.Owner(worktree.Locate(line.dir))
		}
		if policy == nil || name == "allow" && line.end {
			return Verdict{}
		}
		return policy.enforce(deny(CausePersonOnly, "wtguard "+name+" turns the guard off, which only a person may do",
			"say what is in your way, and ask the person to run it in their own terminal: "+shown))
	case "rescue", "rules promote", "rules demote", "rules archive":
		s.verdict.Asked = append(s.verdict.Asked, Invocation{Dir: c.Dir, Args: c.Args})
		what := "changing a rule's stage: "
		if name == "rescue" {
			what = "moving uncommitted changes out of a protected checkout: "
		}
		return Verdict{Decision: Ask, Cause: CausePersonOnly, Reason: what + shown}
	}
	return Verdict{}
}

// ownLine is what the gate needs of wtguard's command line.
type ownLine struct {
	dir       string   // after -C; "" if unknown
	words     []string // at least two, which may be empty
	help, end bool
}

func readOwn(c shell.Command) ownLine {
	line := ownLine{dir: c.Dir}
	for i := 0; i < len(c.Args); i++ {
		arg := c.Args[i]
		if !strings.HasPrefix(arg, "-") {
			line.words = append(line.words, arg)
			continue
		}
		if arg == "--" {
			line.words = append(line.words, c.Args[i+1:]...)
			break
		}
		flag, value, attached := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch flag {
		case "h", "help":
			line.help = !attached
		case "end":
			line.end = !attached
		case "C", "for", "reason", "to":
			if !attached && i+1 < len(c.Args) {
				i++
				value = c.Args[i]
			}
		}
		switch {
		case flag != "C":
		case !shell.Known(value):
			line.dir = ""
		case filepath.IsAbs(value):
			line.dir = value
		case c.Dir != "":
			line.dir = filepath.Join(c.Dir, value)
		}
	}
	line.words = append(line.words, "", "")
	return line
}
