package setup

import (
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/githooks"
	"wtguard/worktree"
)

const (
	runInstall = agent.RunInstall
	mendedSoon = agent.MendedSoon
)

// Side is a part of the guard: an agent's hooks, by its id, or one of the constants.
type Side string

// The sides that are no agent's.
const (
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
		return checkUninstalled(repo, trees), nil
	}
	binary := config.ReadInstallation(repo).Binary
	findings := slices.Concat(checkSurroundings(repo, trees), checkAgents(repo, trees, binary), checkStandby(repo, binary))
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
	return append(findings, checkPolicy(config.Load(repo))...), nil
}

// checkPolicy names the files that are broken or doubtful. policy may be nil.
func checkPolicy(policy *config.Policy) (findings Findings) {
	if policy == nil {
		return nil
	}
	for _, problem := range policy.Problems {
		findings = append(findings, Finding{Side: SidePolicy, Problem: problem.String(), Fix: []string{problem.Fix()}, Advice: !problem.Broken})
	}
	return findings
}

// checkUninstalled knows that a committed policy is enough for hooks from elsewhere.
func checkUninstalled(repo *worktree.Repo, trees []*worktree.Tree) Findings {
	problem := "wtguard is not installed in this clone"
	if worktree.Exists(preInstallFile(repo)) {
		problem += "; an install or uninstall was cut short, and running either one completes it"
	}
	var unguarded []Side
	var running []string
	var others Findings
	for _, a := range all.Agents() {
		team, shares := a.(agent.TeamInstaller)
		hooked := a.UserHooks().Installed()
		switch {
		case hooked && config.Resolve(repo).Shared:
			running = append(running, "your "+a.Profile().Title+" hooks")
			others.add(a, checkUserHooks(a, trees)...)
		case shares && onPath() != "" && len(trees) > 0 && config.Resolve(repo).Shared &&
			!slices.ContainsFunc(trees, func(t *worktree.Tree) bool { return !team.TeamHooksRun(t) }):
			running = append(running, "the team's "+a.Profile().Title+" hooks")
		case hooked || inClones(a):
			unguarded = append(unguarded, sideOf(a))
			others.add(a, checkUserHooks(a, nil)...)
		}
	}
	if len(running) > 0 {
		problem += "; only " + join(running) + " run"
	}
	var findings Findings
	for _, side := range append(unguarded, SideGit) {
		findings = append(findings, Finding{Side: side, Problem: problem, Fix: []string{runInstall}})
	}
	return slices.Concat(findings, others, checkPolicy(config.Personal()))
}

func checkAgents(repo *worktree.Repo, trees []*worktree.Tree, binary string) (findings Findings) {
	for _, a := range all.Agents() {
		personal := checkUserHooks(a, trees)
		if installer, ok := a.(agent.CloneInstaller); ok {
			probes, problems := installer.Inspect(repo, trees, programAt(binary), func() string { return askVersion(a.Traits().Command) })
			findings.add(a, slices.Concat(problems, runProbes([]string{runInstall}, probes...), checkExcluded(repo, installer.Footprint(repo)))...)
			for i := range personal {
				personal[i].Advice = true // this clone does not depend on them
			}
		}
		findings.add(a, personal...)
	}
	return findings
}

func join[T ~string](names []T) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ", ")
}
