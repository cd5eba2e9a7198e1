package gate

import (
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// The causes that only shell commands have.
const (
	CauseHooks         Cause = "skipped-hooks"
	CauseStash         Cause = "foreign-stash"
	CauseSharedInstall Cause = "shared-install"
	CausePersonOnly    Cause = "person-only"
	CauseLimit         Cause = "limit"
)

// commandJudge judges the effects of one shell command in order. Its Gate sees the
// branches and worktrees as the effects so far would leave them.
type commandJudge struct {
	*Gate
	text    string
	verdict Verdict

	checkouts    map[string]*checkout // by root: what the command has done to a worktree
	fresh        []*worktree.Tree     // worktrees that it adds; Repo is nil for a new repository
	config       []shell.Setting      // what it sets with git config
	stashed      []stash              // its own entries, the latest last
	popped       []int                // positions of the older stash entries that it took
	applied      bool                 // it has applied a stash entry
	kept         []string             // revisions that it gives to other refs
	gone         []string             // refs that it deletes
	losses       []loss               // what it removes or overwrites that is not its own
	stakes       []stake
	committed    bool // it has made a commit or a merge
	gitRuns      int
	listed       bool // it has listed the worktrees
	addedUnknown bool // it has added a worktree whose path is unknown
	wrote        bool // it may have changed some file

	sites     map[[3]string]*site
	folders   map[string]*folder
	worktrees map[string][]*worktree.Tree // by common git dir
	refs      map[[2]string]bool          // by common git dir and name
	passed    map[shell.Write]bool
	installs  map[shell.Install]bool    // those that were judged
	around    map[string]*worktree.Tree // by folder; nil outside any
	queue     []queued
	answers   map[string][]string      // of git, by directory and arguments
	statuses  map[string][]Uncommitted // the same for git status
}

// command judges shell text, and shows each effect to also until one is denied.
func (g *Gate) command(action Action, also func(shell.Effect)) Verdict {
	s := g.newCommandJudge(action.Command)
	start := shell.Start{Dir: g.Dir, Dialect: action.Dialect, Getenv: s.getenv, Repo: s.describeRepo, Alias: s.alias, AgentVars: g.layout().ShellVars}
	readOnly, parsed := !shell.MayRedirect(action.Command), false
	err := shell.Walk(action.Command, start, func(effect shell.Effect) {
		command, isCommand := effect.(shell.Command)
		readOnly, parsed = readOnly && isCommand && command.OnlyReads(), true
		if s.verdict.Decision != Deny {
			s.visit(effect)
			also(effect)
		}
	})
	s.flush()
	s.verdict.ReadOnly = readOnly && parsed && err == nil
	if err != nil {
		s.beyondLimits(err)
	}
	if s.askAboutLosses(); s.verdict.Decision != Deny && s.Ledger != nil {
		s.noteCarried()
	}
	if s.showStakes(); s.verdict.Reason == "" {
		s.verdict.Reason = "found nothing to refuse in this command"
	}
	return s.verdict
}

func (g *Gate) newCommandJudge(text string) *commandJudge {
	view := *g
	s := &commandJudge{
		Gate: &view, text: text,
		checkouts: map[string]*checkout{}, sites: map[[3]string]*site{}, folders: map[string]*folder{},
		answers: map[string][]string{}, statuses: map[string][]Uncommitted{}, refs: map[[2]string]bool{},
		passed: map[shell.Write]bool{}, worktrees: map[string][]*worktree.Tree{},
		installs: map[shell.Install]bool{}, around: map[string]*worktree.Tree{},
	}
	if g.Home != nil {
		home := *g.Home
		view.Home = &home
	}
	// Every place is shown to Policy before its branch is looked at.
	view.Policy = func(place worktree.Place) *Policy {
		s.assume(place.Tree)
		return g.Policy(place)
	}
	earlier := func() []string { return nil }
	if g.Created != nil {
		earlier = sync.OnceValue(g.Created)
	}
	view.Created = func() []string { return slices.Concat(earlier(), s.verdict.Creates) }
	return s
}

func (s *commandJudge) getenv(name string) string {
	if name == "HOME" {
		return s.UserHome
	}
	return os.Getenv(name)
}

func (s *commandJudge) visit(effect shell.Effect) {
	switch e := effect.(type) {
	case shell.Command:
		switch s.wrote = s.wrote || e.Opaque; e.Name {
		case "git":
			s.gitRuns++
			fallthrough
		case "rm", "Remove-Item":
			s.after(s.sweep(e))
		case "wtguard":
			s.after(s.ownCommand(e))
		}
	case shell.Write:
		s.shellWrite(e)
	case shell.Install:
		s.after(s.install(e))
	case shell.Git:
		s.after(s.git(e))
	}
}

// after adds a verdict behind those of the writes that are still queued.
func (s *commandJudge) after(v Verdict) {
	if v.Decision == Deny {
		s.flush()
	}
	s.add(v)
}

// add keeps the first of the strictest verdicts. A person who is asked sees
// every question, since one yes answers them all.
func (s *commandJudge) add(v Verdict) {
	now := &s.verdict
	now.Allowed = now.Allowed || v.Allowed
	switch {
	case v.Decision > now.Decision:
		now.Decision, now.Cause, now.Reason, now.Hints = v.Decision, v.Cause, v.Reason, v.Hints
	case v.Decision == Ask && now.Decision == Ask && v.Reason != now.Reason:
		if also := "and " + v.Reason; len(now.Hints) < 20 && !slices.Contains(now.Hints, also) {
			now.Hints = append(now.Hints, also)
		}
	case v.Allowed && now.Decision == Pass:
		now.Reason = v.Reason
	}
}

func (s *commandJudge) beyondLimits(err error) {
	policy := s.policyOf(s.Home)
	if policy == nil {
		return
	}
	hint := "split it into several simpler commands"
	if errors.Is(err, shell.ErrSize) {
		hint = "write long text to a file with a file tool, and keep the command short"
	}
	s.add(policy.enforce(deny(CauseLimit, err.Error()+", so it cannot be checked", hint)))
}

// shorten cuts text that goes into a message to one short line.
func shorten(text string) string {
	line, _, more := strings.Cut(shell.Display(text), "\n")
	if len(line) > 200 {
		line, more = strings.ToValidUTF8(line[:200], ""), true
	}
	if more {
		return line + " …"
	}
	return line
}
