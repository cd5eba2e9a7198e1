package rules

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// An agent's command cannot ask anybody, so the gate asks before it runs and
// leaves a question on file. If the command then runs at all, the answer was yes.

// questionLife allows for a person who reads before answering.
const questionLife = 10 * time.Minute

// questions is what was put to the person for one agent.
type questions struct {
	V       int        `json:"v"`
	Session string     `json:"session"`
	List    []question `json:"questions"`
}

type question struct {
	Time  time.Time `json:"time"`
	Args  []string  `json:"args"`  // their digest, as a reason may hold a secret
	Rules []string  `json:"rules"` // the digest of the one that the arguments name
}

func (q question) expired() bool {
	age := time.Since(q.Time)
	return age > questionLife || age < -time.Minute
}

func digestOf(args []string) []string {
	sum := sha256.Sum256([]byte(strings.Join(args, "\x00")))
	return []string{hex.EncodeToString(sum[:])}
}

// Asker is a session, or one of its subagents.
type Asker struct{ Session, Agent string }

func (a Asker) file(repo *worktree.Repo) string {
	sum := sha256.Sum256([]byte(a.Session + "\x00" + a.Agent))
	return repo.State().Path("rules", "asked", hex.EncodeToString(sum[:8])+".json")
}

// Ask files the question about a command, if that changes a rule's stage, and
// returns what the person should see of the rule.
func (a Asker) Ask(command gate.Invocation, dir string) (shown string, err error) {
	line := readMove(command.Args, cmp.Or(command.Dir, dir))
	place := worktree.Locate(line.dir)
	if line.verb == "" || place.Repo == nil {
		return "", nil
	}
	s := &Set{repo: place.Repo, Tree: place.Tree}
	if err := s.loadFiles(); err != nil {
		return "", err
	}
	e, _ := s.Find(line.id)
	if e == nil || e.File.Rule == nil { // the command will say why
		return "", nil
	}
	q := question{Time: time.Now(), Args: digestOf(command.Args), Rules: []string{e.Digest()}}
	var lines []string
	if to := line.verb.Towards(e.Stage, line.target); to != "" {
		lines = append(lines, e.ID+", from "+e.Shown()+" to "+string(to)+": "+Effect(e.Rule, to), "  "+gate.OneLine(e.Directive, rule.MaxDirective))
		for _, line := range rule.FormatCheck(e.Check) {
			lines = append(lines, "  "+line)
		}
	}
	return strings.Join(lines, "\n"), state.Update(a.file(place.Repo), func(filed *questions) error {
		// A command that is asked twice, after a no, still runs once.
		filed.List = slices.DeleteFunc(filed.List, func(old question) bool { return old.expired() || slices.Equal(old.Args, q.Args) })
		filed.V, filed.Session, filed.List = 1, a.Session, append(filed.List, q)
		return nil
	})
}

// moveLine is a command line that changes a rule's stage.
type moveLine struct {
	dir, id string
	verb    Verb // empty for any other command
	target  rule.Stage
}

// readMove reads the arguments of wtguard, started in dir.
func readMove(args []string, dir string) moveLine {
	line := moveLine{dir: dir}
	var words []string
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			words = append(words, args[i])
			continue
		}
		flag, value, attached := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		if !attached && i+1 < len(args) && slices.Contains([]string{"C", "to", "cost", "reason", "transcripts"}, flag) {
			i++
			value = args[i]
		}
		switch {
		case flag == "to":
			line.target = rule.Stage(value)
		case flag == "C" && filepath.IsAbs(value):
			line.dir = value
		case flag == "C":
			line.dir = filepath.Join(dir, value)
		}
	}
	if len(words) >= 3 && words[0] == "rules" && slices.Contains([]Verb{Promote, Demote, Archive}, Verb(words[1])) {
		line.verb, line.id = Verb(words[1]), words[2]
	}
	return line
}

// CancelQuestions voids the agent's questions. It has gone on to another command, so one
// that is still on file was answered with no.
func (a Asker) CancelQuestions(repo *worktree.Repo) {
	path := a.file(repo)
	if _, err := os.Lstat(path); err == nil { // cheaper than a removal that fails
		_ = os.Remove(path) // it expires anyway
	}
}

// TakeAnswer uses up the question that the gate put to the person about these
// very arguments, and fails unless there is one for the rule as it is now.
func (s *Set) TakeAnswer(args []string, e *Entry) error {
	paths, _ := os.ReadDir(s.repo.State().Path("rules", "asked"))
	var asked *question
	for _, entry := range paths {
		if filepath.Ext(entry.Name()) != ".json" || asked != nil {
			continue
		}
		err := state.Update(s.repo.State().Path("rules", "asked", entry.Name()), func(filed *questions) error {
			i := slices.IndexFunc(filed.List, func(q question) bool { return !q.expired() && slices.Equal(q.Args, digestOf(args)) })
			if session := claude.AgentSession(); i < 0 || session != "" && session != filed.Session {
				return os.ErrNotExist
			}
			asked, filed.List = new(filed.List[i]), slices.Delete(filed.List, i, i+1)
			return nil
		})
		if err != nil {
			asked = nil
		}
	}
	switch {
	case asked == nil:
		return refuse("only a person may change a rule's stage, and nobody was asked about this command",
			"run it by itself as a plain shell command, with nothing in variables or scripts, so that the gate can ask",
			"or have the person run it in a terminal of their own: wtguard rules review")
	case !slices.Contains(asked.Rules, e.Digest()):
		return refuse(e.ID+" has changed since the person was asked", "run the command again, by itself, so that they see the rule as it is now")
	}
	return nil
}

// PruneQuestions removes the files of agents that have asked nothing for a day.
func PruneQuestions(repo *worktree.Repo) {
	dir := repo.State().Path("rules", "asked")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
