package githooks

import (
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// checkRuleFiles keeps an agent from committing a change to a rule that it made
// by a route which the gate could not see. What the policy branch or a protected
// one holds, a person has agreed to.
func (c *Call) checkRuleFiles() (verdicts []gate.Verdict, err error) {
	if !c.Agent || c.Policy.Rules.Unused() && !worktree.Exists(c.Tree.Path(gate.RulesFolder)) {
		return nil, nil
	}
	paths := []string{"--", ":(top,icase)" + gate.RulesFolder}
	for _, folder := range c.Policy.Layout.DirectiveFolders() {
		paths = append(paths, ":(top,icase)"+folder)
	}
	files, err := stagedFiles(c.git(), c.Tree, paths...)
	if err != nil {
		return nil, err
	}
	revs := []string{"HEAD", "", worktree.BranchPrefix + gate.PolicyBranch, "refs/remotes/origin/" + gate.PolicyBranch}
	for _, branch := range c.Policy.Protected {
		revs = append(revs, worktree.BranchPrefix+branch, "refs/remotes/origin/"+branch)
	}
	for _, file := range slices.DeleteFunc(files, func(f fileChange) bool { return strings.Contains(f.path, "\n") }) {
		names := make([]string, len(revs))
		for i, rev := range revs {
			names[i] = rev + ":" + file.path
		}
		var blobs []git.Blob
		if err := c.git().Blobs(names, maxBlob, func(blob git.Blob) error {
			blobs = append(blobs, blob)
			return nil
		}); err != nil {
			return verdicts, err
		}
		if slices.ContainsFunc(blobs[2:], func(agreed git.Blob) bool { return agreed.ID != "" && agreed.ID == file.blob }) {
			continue
		}
		v := c.Policy.JudgeRuleEdit(gate.RuleEdit{Path: file.path, Before: string(blobs[0].Data), After: string(blobs[1].Data), Known: true})
		if v.Decision != gate.Pass {
			v.Hints = slices.Insert(v.Hints, 0, "take it out of the commit: git restore --staged "+gate.Quote(":/"+file.path))
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, nil
}
