package githooks

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree/git"
	"wtguard/worktree/tally"
)

// checkRules runs the checks of active rules. They wait for the message, whose
// trailers may excuse the commit.
func (c *Call) checkRules() ([]gate.Verdict, error) {
	switch {
	case c.Tree == nil:
	case c.Hook == PreCommit:
		return c.checkRuleFiles()
	case len(c.Args) == 0:
	case c.Hook == CommitMsg && !c.checksEarly():
		return c.checkContent(c.Args[0])
	case c.Hook == PrepareCommitMsg && c.checksEarly():
		if madeByCommit() {
			if verdicts, err := c.checkRuleFiles(); len(verdicts) > 0 || err != nil {
				return verdicts, err
			}
		}
		return c.checkContent(c.Args[0])
	}
	return nil, nil
}

// checksEarly reports whether the checks run in prepare-commit-msg, which --no-verify
// does not skip. They do for an agent that may use that option, if no editor is going to
// change the message. That hook also runs for replayed commits, which are not checked.
func (c *Call) checksEarly() bool {
	editor := os.Getenv("GIT_EDITOR")
	return c.Agent && c.Policy.NoVerify == gate.NoVerifyPass && (editor == ":" || editor == "true") &&
		!c.Tree.Head().Rebasing && (madeByCommit() || len(c.mergeHeads()) > 0)
}

// madeByCommit recognises git commit, the one command that tells its hooks the author.
func madeByCommit() bool { return os.Getenv("GIT_AUTHOR_DATE") != "" }

func (c *Call) checkContent(messageFile string) (verdicts []gate.Verdict, err error) {
	rules := c.Policy.Rules
	if !rules.AnyInGit(func(gate.Keys) bool { return true }) {
		return nil, nil
	}
	var set changeSet
	if set.message, err = c.readMessage(messageFile); err != nil {
		return nil, err
	}
	if set.excuses = gate.CommitExcuses(set.message); writtenByGit(set.message, len(c.mergeHeads()) > 0) {
		set.message = ""
	}
	if rules.AnyInGit(func(k gate.Keys) bool { return k != gate.KeyMessage }) {
		set.files, err = stagedFiles(c.git(), c.Tree, findRenames...)
	}
	scan := &Scan{Git: c.git(), Rules: rules, Tree: c.Tree}
	if err == nil {
		err = scan.judge(0, set)
	}
	return c.conclude(scan, "nothing was committed, and your changes are as you left them; your message is kept in "+messageFile), err
}

// readMessage returns a commit message as git is going to store it.
func (c *Call) readMessage(file string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", fmt.Errorf("read the message: %w", err)
	}
	message := string(data)
	// Git strips comments only after an editor, and says so when there is none.
	if os.Getenv("GIT_EDITOR") != ":" {
		if i := strings.Index(message, " ------------------------ >8 ------------------------\n"); i >= 0 {
			message = message[:strings.LastIndexByte(message[:i], '\n')+1]
		}
		message, err = c.commentStripper(string(data)).WithStdin(strings.NewReader(message)).Line("stripspace", "--strip-comments")
	}
	return strings.TrimSpace(strings.ReplaceAll(message, "\r\n", "\n")), err
}

// commentStripper tells git stripspace which character core.commentChar=auto has
// chosen. Git does not say, but its comments always have one line of that alone.
func (c *Call) commentStripper(message string) git.Runner {
	run := c.git()
	for _, line := range slices.Backward(strings.Split(strings.ReplaceAll(message, "\r\n", "\n"), "\n")) {
		if len(line) != 1 || !strings.ContainsAny(line, "#;@!$%^&|:") {
			continue
		}
		if line != "#" {
			if setting, _ := run.Line("config", "core.commentChar"); strings.EqualFold(setting, "auto") {
				return run.WithConfig("core.commentChar", line)
			}
		}
		break
	}
	return run
}

// writtenByGit reports whether a message is git's own, which only quotes the
// names of branches or the messages of other commits.
func writtenByGit(message string, merge bool) bool {
	return merge && strings.HasPrefix(message, "Merge ") || slices.ContainsFunc([]string{
		"Merge branch '", "Merge remote-tracking branch '", "Squashed commit of the following:", `Revert "`,
	}, func(opening string) bool { return strings.HasPrefix(message, opening) })
}

// conclude counts a scan and returns its verdicts.
func (c *Call) conclude(scan *Scan, kept string) []gate.Verdict {
	hits := make([]gate.Hit, len(scan.Findings))
	for i, finding := range scan.Findings {
		hits[i] = finding.Hit
	}
	verdicts := c.Policy.Verdicts(hits)
	var counted []tally.Hit
	for i, v := range verdicts {
		rule := v.Hits[0].Rule
		counted = append(counted, tally.Hit{Rule: rule.ID, Check: rule.Check.Digest(), Trial: !rule.Blocks, Source: string(c.Hook)})
		if v.Decision == gate.Deny {
			verdicts[i].Hints = append(verdicts[i].Hints, kept)
		}
	}
	if c.Agent {
		counted = tally.Unseen(c.Repo.State(), counted)
	}
	_ = tally.Record(c.Repo.State(), uint8(gate.KeyPaths|gate.KeyAdded|gate.KeyMessage), counted...) // a count must not stop a commit
	return verdicts
}
