package claude

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/worktree"
)

// Inspect returns the gate's handler that a session in each tree would load.
func (a Agent) Inspect(repo *worktree.Repo, trees []*worktree.Tree, program agent.Program, version func() string) (probes []agent.Probe, problems []agent.Problem) {
	add := func(text, fix string) { problems = append(problems, agent.Problem{Text: text, Fix: []string{fix}}) }
	if problems = checkVersion(RunningVersion()); problems == nil {
		problems = checkVersion(version())
	}
	problems = append(problems, checkSurroundings(trees, program)...)
	if len(trees) == 0 {
		add("this clone has no worktree to hold the settings", "add one with git worktree add, then "+agent.RunInstall)
	}
	format := projectFormat()
	for _, tree := range trees {
		file := LocalSettingsOf(tree)
		problems = append(problems, agent.TurnedOff(format, file, tree.Path(LocalSettings), tree.Path(SharedSettings), userSettings())...)
		text := hookfile.Read(file)
		hook, wired := format.GateEntry(text)
		switch err := format.Check(text); {
		case err != nil:
			add(file+":"+err.Error(), "mend the file; Claude Code ignores all of it until then")
		case !wired && isTracked(file):
			add(file+" is tracked, and install does not put a path of this machine into a tracked file",
				"untrack it with git rm --cached "+LocalSettings+", commit that, then "+agent.RunInstall)
		case !wired:
			add(file+" does not run wtguard", agent.RunInstall)
		default:
			if missing := format.Missing(text); len(missing) > 0 {
				add(file+" has no wtguard hook for "+strings.Join(missing, ", "), agent.RunInstall)
			}
			probe := agent.NewProbe(a.Traits(), hook, tree)
			probe.Env = []string{"CLAUDE_PROJECT_DIR=" + tree.Root}
			probes = append(probes, probe)
		}
	}
	return probes, append(problems, checkReviewFiles(repo, trees, program)...)
}

// Drift looks at the files that a session in tree loads, and at what surrounds them.
func (Agent) Drift(tree *worktree.Tree, program agent.Program) []string {
	var signs []string
	if file := LocalSettingsOf(tree); !projectFormat().Has(hookfile.Read(file), localHandlers(program.Path)) {
		signs = append(signs, file)
	}
	if file := reviewFileOf(tree); reviewOutdated(file, program) {
		signs = append(signs, file)
	}
	if file := spareReviewFile(tree.Repo); file != "" && (reviewOutdated(file, program) || isSomebodysOwn(file)) {
		signs = append(signs, file)
	}
	for _, problem := range slices.Concat(checkVersion(RunningVersion()), checkSurroundings([]*worktree.Tree{tree}, program)) {
		signs = append(signs, problem.Text)
	}
	return signs
}

// LocalHooksRun goes by the folder that the session was started in, which decides what
// it loads. Other agents read no other worktree's settings.
func (Agent) LocalHooksRun(dir string, borrowed bool) bool {
	dir = cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), dir)
	if runsGate(filepath.Join(dir, LocalSettings)) {
		return true
	}
	tree := worktree.Locate(dir).Tree
	return tree != nil && !borrowed && loadsProjectSettings(RunningVersion()) &&
		SharesSettings(ProjectOf(tree)) && runsGate(filepath.Join(ProjectOf(tree), LocalSettings))
}

// Obstacles finds an administrator's ban on hooks.
func (Agent) Obstacles([]*worktree.Tree) []agent.Problem { return checkBan(ManagedSettings()) }

func checkBan(managed []SettingsFile) []agent.Problem {
	switch file, key := HookBan(managed); key {
	case "":
		return nil
	case "disableAllHooks":
		return []agent.Problem{{Text: file + " sets " + key + ", so only the git hooks hold", Fix: []string{"ask your administrator to remove that key"}}}
	default:
		return []agent.Problem{{
			Text: file + " sets " + key + ", so Claude Code loads no hooks of a project, and only the git hooks hold",
			Fix:  []string{"ask your administrator to lift that, or to copy the hooks in " + LocalSettings + " to the managed settings"},
		}}
	}
}

// checkSurroundings finds what keeps the guard from holding although its own files are
// in order.
func checkSurroundings(trees []*worktree.Tree, program agent.Program) []agent.Problem {
	managed := ManagedSettings()
	problems := checkBan(managed)
	for _, tree := range trees {
		if file, rule := HiddenBySandbox(tree, managed, program.Path); rule != "" {
			problems = append(problems, agent.Problem{
				Git:  true,
				Text: "the sandbox hides " + program.Path + " from git hooks, so an agent's commits and pushes go unchecked: " + file + " denies reading " + rule,
				Fix:  []string{"add that program's path to sandbox.filesystem.allowRead there, or move it and " + agent.RunInstall},
			})
		}
	}
	return problems
}
