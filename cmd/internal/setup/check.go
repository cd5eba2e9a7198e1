package setup

import (
	"slices"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/cmd/internal/config"
	"wtguard/githooks"
	"wtguard/worktree"
)

const (
	runInstall = "run: wtguard install"
	mendedSoon = "the next Claude Code session mends that; to do it now, " + runInstall
)

// Side is a part of the guard.
type Side string

// The sides.
const (
	SideClaude Side = "claude"
	SideGit    Side = "git"
	SidePolicy Side = "policy"
)

// Finding is something wrong, and how to mend it.
type Finding struct {
	Side    Side     `json:"side"`
	Problem string   `json:"problem"`
	Fix     []string `json:"fix"`
	Advice  bool     `json:"advice,omitempty"` // the guard works for now all the same

	announce bool // advice that a starting session passes on, as it does each fault
}

// Findings is the result of a check.
type Findings []Finding

// Active reports whether nothing keeps a side from working.
func (fs Findings) Active(side Side) bool {
	return !slices.ContainsFunc(fs, func(f Finding) bool { return f.Side == side && !f.Advice })
}

// Check fires the installed hooks in the given worktrees, with a PATH as bare as
// that of a graphical git client. It runs no hook but wtguard's.
func Check(repo *worktree.Repo, trees []*worktree.Tree) (Findings, error) {
	if !config.Installed(repo) {
		problem := "wtguard is not installed in this clone"
		if worktree.Exists(preInstallFile(repo)) {
			problem += "; an install or uninstall was cut short, and running either one completes it"
		}
		if onPath() != "" && len(trees) > 0 && !slices.ContainsFunc(trees, func(t *worktree.Tree) bool { return !TeamHooksRun(t) }) {
			return Findings{{Side: SideGit, Problem: problem + "; only the team's Claude Code hooks run", Fix: []string{runInstall}}}, nil
		}
		return Findings{
			{Side: SideClaude, Problem: problem, Fix: []string{runInstall}},
			{Side: SideGit, Problem: problem, Fix: []string{runInstall}},
		}, nil
	}
	binary := config.ReadInstallation(repo).Binary
	findings := Findings(checkClient(claude.RunningVersion()))
	if findings == nil {
		findings = checkClient(askClientVersion())
	}
	findings = slices.Concat(findings,
		checkSurroundings(repo, trees, binary), checkClaude(repo, trees), checkExcluded(repo), checkReviewFiles(repo, trees, binary))
	coverage, err := githooks.Inspect(repo, trees)
	if err != nil {
		return nil, err
	}
	for _, c := range coverage {
		findings = append(findings, checkGit(c)...)
	}
	drifted := func(tree *worktree.Tree) bool { return githooks.Drift(tree, binary, gitHooksFor(repo)) != "" }
	if i := slices.IndexFunc(coverage, func(c githooks.Coverage) bool { return c.LFS != 0 }); i >= 0 {
		findings = append(findings, lfsAdvice(coverage[i]))
	}
	findings = append(findings, checkBinary(repo, binary)...)
	if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Side == SideGit }) && slices.ContainsFunc(trees, drifted) {
		findings = append(findings, Finding{
			Side: SideGit, Advice: true, Problem: "the git hooks are not as this version of wtguard writes them", Fix: []string{mendedSoon},
		})
	}
	if i := slices.IndexFunc(coverage, func(c githooks.Coverage) bool { return c.Generated != "" }); i >= 0 {
		findings = append(findings, huskyAdvice(coverage[i])) // once: the lines are committed for all worktrees
	}
	for _, problem := range config.Load(repo).Problems {
		findings = append(findings, Finding{Side: SidePolicy, Problem: problem.String(), Fix: []string{problem.Fix()}, Advice: !problem.Broken})
	}
	return findings, nil
}
