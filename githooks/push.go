package githooks

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// checkPush reads git's lines "LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID".
func (c *Call) checkPush() ([]gate.Verdict, error) {
	var verdicts []gate.Verdict
	lines := bufio.NewScanner(c.Stdin)
	for lines.Scan() {
		f := strings.Fields(lines.Text())
		n := len(f) // the local ref is as it was typed, and may hold spaces
		if n < 4 || !c.Policy.Protects(c.Repo, f[n-2]) || !c.guardsRemote() {
			continue
		}
		if move, judged := c.classifyPush(strings.Join(f[:n-3], " "), f[n-3], f[n-2], f[n-1]); judged {
			verdicts = append(verdicts, c.judge(move, nil)...)
		}
	}
	if err := lines.Err(); err != nil {
		return verdicts, fmt.Errorf("read the pushed refs: %w", err)
	}
	return verdicts, nil
}

// guardsRemote reads the hook's arguments, the remote's name and its address.
func (c *Call) guardsRemote() bool {
	if len(c.Args) < 2 {
		return true
	}
	remote := c.Args[0]
	if place := worktree.Locate(c.Args[1]); worktree.Exists(c.Args[1]) {
		if place.Repo.Same(c.Repo) && place.Rel == "." {
			return true // this very clone
		}
		if remote == c.Args[1] {
			remote = place.Path
		}
	}
	return c.Policy.GuardsRemote(c.Repo, remote)
}

func (c *Call) classifyPush(source, commit, ref, remoteCommit string) (move gate.Move, judged bool) {
	if source == "HEAD" && c.Tree != nil {
		source = cmp.Or(c.Tree.Head().Ref, source)
	}
	move = gate.Move{Branch: shortName(ref), Source: shortName(source)}
	switch {
	case git.IsZero(remoteCommit), commit == remoteCommit: // the first push, or nothing to do
		return move, false
	case git.IsZero(commit):
		move.Kind = gate.PushDelete
	case !c.git().IsAncestor(remoteCommit, commit) && c.git().IsAncestor(commit, ref):
		move.Kind = gate.PushForce
	case c.git().IsAncestor(remoteCommit, commit) && c.remoteOf(ref).holds(commit):
		return move, false // bringing a fork up to date with what has landed elsewhere
	case c.git().IsAncestor(commit, ref): // by whatever name, it has landed here
		move.Kind = gate.PushOwn
	default:
		move.Kind = gate.PushOther
	}
	return move, true
}
