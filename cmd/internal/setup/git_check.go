package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"wtguard/githooks"
)

func checkGit(c githooks.Coverage) []Finding {
	if c.Folder == os.DevNull && c.Obstacle != "" {
		return []Finding{{
			Side: SideGit, Problem: "core.hooksPath is " + os.DevNull + ", which turns git's hooks off",
			Fix: []string{"unset it where this finds it: git config --show-origin core.hooksPath", "then " + runInstall},
		}}
	}
	var findings []Finding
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
		switch {
		case hook.DisabledBy != "":
			findings = append(findings, Finding{
				Side: SideGit, Problem: hook.DisabledBy + " is false, which turns wtguard's " + string(hook.Name) + " hook off",
				Fix: []string{"unset it where this finds it: git config --show-origin " + hook.DisabledBy},
			})
		case hook.Optional:
			findings = append(findings, Finding{
				Side: SideGit, Advice: true, Fix: []string{mendedSoon},
				Problem: "the committed lines guard commits and pushes, but " + c.Folder + " lacks the " + string(hook.Name) + " hook, which sees other moves of a branch",
			})
		case hook.Fault != "":
			if byFault[hook.Fault] == nil {
				faults = append(faults, hook.Fault)
			}
			byFault[hook.Fault], missing = append(byFault[hook.Fault], hook.Name), append(missing, hook.Name)
		}
	}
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
		Fix:     append([]string{"an agent's session puts the shims back when it starts, as wtguard install does; or commit these lines, which last"}, manualLines(c.Generated, lasting)...),
	}
}

func manualLines(dir string, hooks []githooks.Name) []string {
	var lines []string
	for _, hook := range hooks {
		lines = append(lines, filepath.Join(dir, string(hook))+":", "  "+githooks.ManualLine(hook))
	}
	return lines
}
