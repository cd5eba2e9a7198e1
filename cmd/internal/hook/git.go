package hook

import (
	"fmt"
	"io"
	"os"
	"time"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/internal/probe"
	"wtguard/worktree"
)

// probing reports whether doctor has fired this hook. No record is kept of such a call.
func probing() bool { return os.Getenv(probe.Variable) != "" }

// RunGit handles a git hook and returns the status to exit with. A check that
// cannot be carried out is reported and lets git go on.
func RunGit(name githooks.Name, args []string, stdin io.Reader, stderr io.Writer) int {
	if probing() {
		fmt.Fprintln(stderr, probe.Answer)
		return 1
	}
	place, err := worktree.OfGitHook()
	if err != nil {
		return 0 // a global hook also runs while `git init` is still at work
	}
	policy := config.For(place)
	if policy == nil {
		return 0
	}
	shell := all.Shell()
	policy.Gate.Layout = all.Layout()
	call := &githooks.Call{
		Hook: name, Args: args, Stdin: stdin,
		Repo: place.Repo, Tree: place.Tree, Policy: &policy.Gate, Agent: shell.IsAgent(),
	}
	if call.Agent {
		call.Unasked = func(move gate.Move, at time.Time) bool {
			return activity.ShellCalls(place.Repo, shell).Unasked(move, at)
		}
		call.Typed = func() bool { return activity.Typed(place.Repo, shell) }
		policy.Gate.Session, policy.Gate.Unattended = shell.Session, !shell.Profile().Asks
	}
	call.Summarize(config.SourcesOf(place.Repo, policy))
	verdicts, err := call.Check()
	if err != nil {
		fmt.Fprintf(stderr, "wtguard: %s could not be checked: %v\n", name, err)
	}
	status := 0
	for _, v := range verdicts {
		if announce(call, shell.Session, v, stderr) {
			status = 1
		}
	}
	if status != 0 {
		fmt.Fprintln(stderr, "  "+overrideHint(call.Agent)+brokenConfigNote(place.Repo, policy))
	}
	return status
}

func overrideAsked() bool { return os.Getenv("WTGUARD_ALLOW") == "1" }

// announce prints and records a verdict, and reports whether it stops git.
func announce(call *githooks.Call, session string, v gate.Verdict, stderr io.Writer) (stops bool) {
	overridden := v.Decision == gate.Deny && overrideAsked() && !call.Agent
	stops = v.Decision == gate.Deny && !overridden
	if !stops && call.Repeats(v) {
		return false
	}
	entry, _ := audit.Of(v, string(call.Hook), session)
	message := v.Message()
	if overridden {
		entry.Outcome, message = audit.Overridden, "wtguard: overridden by WTGUARD_ALLOW, and logged: "+v.Reason
	}
	fmt.Fprintln(stderr, term.Clean(message))
	if err := audit.Record(call.Repo.State(), entry); err != nil && overridden {
		fmt.Fprintln(stderr, "wtguard: the override could not be logged:", err)
	}
	return stops
}

func overrideHint(agent bool) string {
	switch {
	case !agent:
		return "to do it anyway, once: WTGUARD_ALLOW=1 git ..."
	case overrideAsked():
		return "WTGUARD_ALLOW has no effect in an agent's shell; a person can use it in their own terminal"
	}
	return "if it has to be done this way, ask the person"
}
