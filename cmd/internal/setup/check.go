package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wtguard/cmd/internal/config"
	"wtguard/githooks"
	"wtguard/worktree"
)

const runInstall = "run: wtguard install"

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
		const problem = "wtguard is not installed in this clone"
		if onPath() != "" && len(trees) > 0 && !slices.ContainsFunc(trees, func(t *worktree.Tree) bool { return !TeamHooksRun(t) }) {
			return Findings{{Side: SideGit, Problem: problem + "; only the team's Claude Code hooks run", Fix: []string{runInstall}}}, nil
		}
		return Findings{
			{Side: SideClaude, Problem: problem, Fix: []string{runInstall}},
			{Side: SideGit, Problem: problem, Fix: []string{runInstall}},
		}, nil
	}
	findings := Findings(append(checkClaude(repo, trees), checkExcluded(repo)...))
	coverage, err := githooks.Inspect(repo, trees)
	if err != nil {
		return nil, err
	}
	for _, c := range coverage {
		findings = append(findings, checkGit(c)...)
	}
	if i := slices.IndexFunc(coverage, func(c githooks.Coverage) bool { return c.LFS != 0 }); i >= 0 {
		findings = append(findings, lfsAdvice(coverage[i]))
	}
	if i := slices.IndexFunc(coverage, func(c githooks.Coverage) bool { return c.Generated != "" }); i >= 0 {
		findings = append(findings, huskyAdvice(coverage[i])) // once: the lines are committed for all worktrees
	}
	for _, problem := range config.Load(repo).Problems {
		fix := "correct or remove that key"
		if problem.Broken {
			fix = "mend the file; until then its last good version, if any, is in force"
		}
		findings = append(findings, Finding{Side: SidePolicy, Problem: problem.String(), Fix: []string{fix}, Advice: !problem.Broken})
	}
	return findings, nil
}

func checkGit(c githooks.Coverage) []Finding {
	if c.Folder == os.DevNull && c.Obstacle != "" {
		return []Finding{{
			Side: SideGit, Problem: "core.hooksPath is " + os.DevNull + ", which turns git's hooks off",
			Fix: []string{"unset it where this finds it: git config --show-origin core.hooksPath", "then " + runInstall},
		}}
	}
	var faults []string
	var missing []githooks.Name
	byFault := map[string][]githooks.Name{}
	manual := false
	for _, hook := range c.Hooks {
		manual = manual || hook.Fault == "" && hook.Command == nil
		for _, root := range c.Worktrees {
			if hook.Fault == "" && hook.Command != nil {
				if err := probeGit(hook, root); err != nil {
					hook.Fault = "no answer in " + root + ": " + err.Error()
				}
			}
		}
		if hook.Fault != "" {
			if byFault[hook.Fault] == nil {
				faults = append(faults, hook.Fault)
			}
			byFault[hook.Fault], missing = append(byFault[hook.Fault], hook.Name), append(missing, hook.Name)
		}
	}
	var findings []Finding
	if c.Obstacle != "" && len(missing) > 0 {
		faults = nil
		findings = append(findings, Finding{
			Side:    SideGit,
			Problem: fmt.Sprintf("git runs its hooks from %s, which %s, so install left it alone; not guarded: %s", c.Folder, c.Obstacle, join(missing)),
			Fix: append([]string{"add each line to that executable sh script, below its first line; without wtguard on the PATH it does nothing"},
				manualLines(c.Folder, missing)...),
		})
	}
	for _, fault := range faults {
		findings = append(findings, Finding{Side: SideGit, Problem: fmt.Sprintf("%s in %s: %s", join(byFault[fault]), c.Folder, fault), Fix: []string{runInstall}})
	}
	if manual && onPath() == "" {
		findings = append(findings, Finding{Side: SideGit, Problem: "the hooks in " + c.Folder + " look for wtguard on the PATH, where it is not", Fix: []string{"put it on the PATH"}})
	}
	return findings
}

func lfsAdvice(c githooks.Coverage) Finding {
	const refuses = "git lfs install says that the pre-push hook already exists, because wtguard's is in "
	if c.LFS == githooks.LFSBlocked {
		return Finding{
			Side: SideGit, Advice: true, Problem: refuses + c.Folder,
			Fix: []string{"the next commit or push adds the hooks of Git LFS; to do that now, " + runInstall},
		}
	}
	return Finding{
		Side: SideGit, Advice: true, Problem: refuses + c.Folder,
		Fix: []string{"nothing is needed: it runs the hook of Git LFS, which is in " + c.Folder + ".wtguard"},
	}
}

func huskyAdvice(c githooks.Coverage) Finding {
	lasting := slices.DeleteFunc(slices.Clone(githooks.Guards), func(n githooks.Name) bool { return n == githooks.ReferenceTransaction })
	return Finding{
		Side: SideGit, Advice: true,
		Problem: "husky rewrites " + c.Folder + " on each npm install, and a new worktree starts without it",
		Fix:     append([]string{"run wtguard install after either, or commit these lines, which last"}, manualLines(c.Generated, lasting)...),
	}
}

func manualLines(dir string, hooks []githooks.Name) []string {
	var lines []string
	for _, hook := range hooks {
		lines = append(lines, filepath.Join(dir, string(hook))+":", "  "+githooks.ManualLine(hook))
	}
	return lines
}
