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

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/config"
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

func questionsIn(dir state.Dir) string { return dir.Path("rules", "asked") }

func (a Asker) file(dir state.Dir) string {
	sum := sha256.Sum256([]byte(a.Session + "\x00" + a.Agent))
	return filepath.Join(questionsIn(dir), hex.EncodeToString(sum[:8])+".json")
}

// Ask files the question about a command that changes a rule's stage, the configuration
// or the allowances, and returns what the person should see of that change.
func (a Asker) Ask(command gate.Invocation, dir string) (shown string, err error) {
	place := worktree.Locate(cmp.Or(command.Folder, dir))
	q := question{Time: time.Now(), Args: digestOf(command.Args)}
	switch group, verb, _ := strings.Cut(command.Command, " "); group {
	case "config":
		if policy := config.For(place); policy != nil {
			if now, err := policy.Get(command.Operand); err == nil {
				shown = "in force now: " + gate.OneLine(now.Key+" = "+now.Literal(), 500)
			}
		}
	case "rules":
		s := &Set{repo: place.Repo, Tree: place.Tree}
		if err := s.loadFiles(); err != nil {
			return "", err
		}
		e, _ := s.Find(command.Operand)
		if e == nil || e.File.Rule == nil { // the command will say why
			return "", nil
		}
		q.Rules, shown = []string{e.Digest()}, describeMove(Move{Verb: Verb(verb), Entry: e, Target: rule.Stage(command.To)})
	case "allow":
	default:
		return "", nil
	}
	return shown, state.Update(a.file(config.StateAt(place)), func(filed *questions) error {
		// A command that is asked twice, after a no, still runs once.
		filed.List = slices.DeleteFunc(filed.List, func(old question) bool { return old.expired() || slices.Equal(old.Args, q.Args) })
		filed.V, filed.Session, filed.List = 1, a.Session, append(filed.List, q)
		return nil
	})
}

func describeMove(m Move) string {
	e, to := m.Entry, m.To()
	if to == "" {
		return ""
	}
	heading := e.ID + ", from " + e.Shown() + " to " + string(to) + ": " + Effect(e.Rule, to)
	return strings.Join(append([]string{heading, gate.OneLine(e.Directive, rule.MaxDirective)}, rule.FormatCheck(e.Check)...), "\n  ")
}

// CancelQuestions voids the agent's questions. It has gone on to another command, so one
// that is still on file was answered with no.
func (a Asker) CancelQuestions(dir state.Dir) {
	path := a.file(dir)
	if _, err := os.Lstat(path); err == nil { // cheaper than a removal that fails
		_ = os.Remove(path) // it expires anyway
	}
}

// Answer is a person's yes.
type Answer struct {
	Session string   // whose question it was
	Rules   []string // the digests of those that the person saw
}

// TakeQuestion uses up the question that the gate put to the person about these very
// arguments, and fails if there is none. deed says what the command does.
func TakeQuestion(place worktree.Place, shell agent.Shell, args []string, deed string) (answer Answer, err error) {
	dir := questionsIn(config.StateAt(place))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		err := state.Update(filepath.Join(dir, entry.Name()), func(filed *questions) error {
			i := slices.IndexFunc(filed.List, func(q question) bool { return !q.expired() && slices.Equal(q.Args, digestOf(args)) })
			if i < 0 || shell.Session != "" && shell.Session != filed.Session {
				return os.ErrNotExist
			}
			answer = Answer{filed.Session, filed.List[i].Rules}
			filed.List = slices.Delete(filed.List, i, i+1)
			return nil
		})
		if err == nil {
			return answer, nil
		}
	}
	if !shell.Profile().Asks {
		return Answer{}, refuse("only a person may "+deed, "have them run this command in a terminal of their own")
	}
	return Answer{}, refuse("only a person may "+deed+", and nobody was asked about this command",
		"run it by itself as a plain shell command, with nothing in variables, bare globs or scripts, so that the gate can ask",
		"or have the person run it in a terminal of their own")
}

// TakeAnswer is [TakeQuestion] for a change of stage. It fails unless the question
// was about the rule as it is now.
func (s *Set) TakeAnswer(args []string, e *Entry) error {
	answer, err := TakeQuestion(worktree.Place{Repo: s.repo, Tree: s.Tree}, s.Shell, args, "change a rule's stage")
	if err == nil && !slices.Contains(answer.Rules, e.Digest()) {
		return refuse(e.ID+" has changed since the person was asked", "run the command again, by itself, so that they see the rule as it is now")
	}
	return err
}

// PruneQuestions removes the files of agents that have asked nothing for a day.
func PruneQuestions(kept state.Dir) {
	dir := questionsIn(kept)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
