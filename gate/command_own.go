package gate

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// ownCommand judges an agent's run of wtguard itself.
func (s *commandJudge) ownCommand(c shell.Command) Verdict {
	line := readOwn(c)
	name := line.Command
	if line.help {
		return Verdict{}
	}
	shown := shorten(c.String())
	switch name {
	case "allow", "uninstall":
		policy := s.policyOf(s.Home)
		if line.Folder != "" && (policy == nil || !line.user) { // the user's hooks serve every repository
			_, policy = s.Owner(worktree.Locate(line.Folder))
		}
		if policy == nil || name == "allow" && line.end {
			return Verdict{}
		}
		if name == "allow" && s.policyOf(s.Home) != nil {
			return s.askToAllow(line, shown)
		}
		return policy.enforce(deny(CausePersonOnly, "wtguard "+name+" turns the guard off, which only a person may do",
			"say what is in your way, and ask the person to run it in their own terminal: "+shown))
	case "rescue":
		v := s.putToPerson(line, "moving uncommitted changes out of a protected checkout: "+shown)
		if line.Operand != "" || line.Folder == "" {
			return v
		}
		return s.atStake(v, func() []string { return s.strayFiles(line.Folder) })
	case "rules promote", "rules demote", "rules archive":
		return s.putToPerson(line, "changing a rule's stage: "+shown)
	case "config set", "config unset":
		return s.putToPerson(line, "changing wtguard's configuration: "+shown)
	}
	return Verdict{}
}

// askToAllow puts an agent's wtguard allow to the person, with what it would open.
func (s *commandJudge) askToAllow(line ownLine, shown string) Verdict {
	if !shell.Known(strings.Join(line.Args, "")) {
		return deny(CausePersonOnly, "the person cannot be shown what this would allow: "+shown, "spell out its arguments")
	}
	deeds, span := "write", "for the rest of the session"
	if line.commit {
		deeds = "write and commit"
	}
	if line.span != "" {
		span = "for " + shorten(line.span)
	}
	v := s.putToPerson(line, "letting this session "+deeds+" where it is refused, "+span)
	return s.atStake(v, func() (places []string) {
		for _, path := range line.operands {
			if !filepath.IsAbs(path) {
				path = filepath.Join(cmp.Or(line.Folder, s.Dir), path)
			}
			places = append(places, s.describePath(path))
		}
		if len(places) == 0 {
			return []string{"everything in every worktree of this clone, protected ones too"}
		}
		return places
	})
}

func (s *commandJudge) describePath(path string) string {
	place, _ := s.Owner(worktree.Locate(path))
	switch {
	case place.Tree == nil || place.InGitDir:
		return place.Path
	case place.Rel == ".":
		place.Rel = "everything"
	}
	return place.Rel + " on " + place.Tree.Head().String() + ", in " + describe(place.Tree)
}

// putToPerson asks about a command that cannot ask by itself.
func (s *commandJudge) putToPerson(line ownLine, reason string) Verdict {
	s.verdict.Asked = append(s.verdict.Asked, line.Invocation)
	return Verdict{Decision: Ask, Cause: CausePersonOnly, Reason: reason}
}

// ownLine is what the gate needs of wtguard's command line.
type ownLine struct {
	Invocation
	operands                []string
	span                    string // the value of --for
	help, end, user, commit bool
}

func readOwn(c shell.Command) ownLine {
	line := ownLine{Invocation: Invocation{Dir: c.Dir, Args: c.Args, Folder: c.Dir}}
	var words []string
	for i := 0; i < len(c.Args); i++ {
		arg := c.Args[i]
		if !strings.HasPrefix(arg, "-") {
			words = append(words, arg)
			continue
		}
		if arg == "--" {
			words = append(words, c.Args[i+1:]...)
			break
		}
		flag, value, attached := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch flag {
		case "h", "help":
			line.help = !attached
		case "user":
			line.user = true
		case "end":
			line.end = !attached
		case "commit":
			on, err := strconv.ParseBool(value)
			line.commit = err != nil || on
		case "C", "for", "reason", "to", "cost", "transcripts":
			if !attached && i+1 < len(c.Args) {
				i++
				value = c.Args[i]
			}
		}
		switch {
		case flag == "to":
			line.To = value
		case flag == "for":
			line.span = value
		case flag != "C":
		case !shell.Known(value):
			line.Folder = ""
		case filepath.IsAbs(value):
			line.Folder = value
		case c.Dir != "":
			line.Folder = filepath.Join(c.Dir, value)
		}
	}
	line.operands = slices.Clone(words[min(len(words), 1):])
	words = append(words, "", "", "")
	if line.Command, line.Operand = words[0], words[1]; words[0] == "rules" || words[0] == "config" {
		line.Command, line.Operand = words[0]+" "+words[1], words[2]
	}
	return line
}
