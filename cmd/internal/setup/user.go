package setup

import (
	"errors"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/cmd/internal/config"
	"wtguard/githooks"
	"wtguard/worktree"
)

// ErrNoAgent means that no agent was named, and none is on this machine.
var ErrNoAgent = errors.New("found no agent on this machine")

// InstallUser adds user-level hooks for the agents, or if there are none for those on
// this machine. A file that cannot be edited does not keep the others from it.
//
// repo, which may be nil, is the clone that the command runs in. If it is guarded, it gets
// at once what its next session would add for these agents.
func InstallUser(agents []agent.Agent, repo *worktree.Repo, options Options) error {
	if len(agents) == 0 {
		if agents = PresentAgents(); len(agents) == 0 {
			return ErrNoAgent
		}
	}
	binary, keepBinary, err := planBinary(nil)
	if err != nil {
		return err
	}
	var errs []error
	for _, a := range agents {
		changes, err := a.UserHooks().PlanInstall(a.Profile().Title, binary)
		if err == nil {
			err, keepBinary = apply(slices.Concat(keepBinary, changes), options), nil
		}
		errs = append(errs, err)
	}
	if repo != nil && lacksStandby(repo, config.ReadInstallation(repo).Binary) {
		errs = append(errs, carryOut(repo, options, func() ([]change, error) { return planMend(repo) }))
	}
	return errors.Join(errs...)
}

// UninstallUser removes the user-level hooks of the agents, or if there are none of all.
func UninstallUser(agents []agent.Agent, options Options) error {
	if len(agents) == 0 {
		agents = all.Agents()
	}
	var errs []error
	for _, a := range agents {
		changes, err := a.UserHooks().PlanUninstall(a.Profile().Title)
		errs = append(errs, err, apply(changes, options))
	}
	return errors.Join(errs...)
}

// CheckUser checks the user-level hooks and the personal rules, as far as that takes no repository.
func CheckUser() Findings {
	var findings Findings
	for _, a := range all.Agents() {
		findings.add(a, checkUserHooks(a, nil)...)
	}
	return append(findings, checkPolicy(config.Personal())...)
}

// checkUserHooks finds nothing for an agent without such hooks. trees are those of a
// guarded repository; the gate's hook is fired in the first.
func checkUserHooks(a agent.Agent, trees []*worktree.Tree) []agent.Problem {
	file, reinstall := a.UserHooks(), []string{runInstall + " --user --agent " + a.Profile().ID}
	text := hookfile.Read(file.Path)
	entries := file.Find(text)
	if err := file.Check(text); err != nil && (len(entries) > 0 || strings.Contains(text, " hook "+file.Flags[0])) {
		return []agent.Problem{{Text: file.Path + ":" + err.Error(), Fix: []string{"mend the file; until then none of its hooks runs"}}}
	}
	if len(entries) == 0 {
		return nil
	}
	problems := agent.TurnedOff(file.Format, file.Path)
	program := entries[0].Program
	hook, _ := file.GateEntry(text)
	switch missing := file.Missing(text); {
	case !worktree.Exists(program):
		problems = append(problems, agent.Problem{
			Text: "the hooks in " + file.Path + " run " + program + ", which is gone",
			Fix:  append(reinstall, "or remove them: wtguard uninstall --user"),
		})
	case len(missing) > 0:
		problems = append(problems, agent.Problem{Text: file.Path + " has no wtguard hook for " + join(missing), Fix: reinstall})
	case !file.Has(text, file.Handlers(program)):
		problems = append(problems, agent.Problem{Advice: true, Text: "the hooks in " + file.Path + " are not as this version of wtguard writes them", Fix: reinstall})
		fallthrough
	default:
		if len(trees) > 0 {
			problems = append(problems, runProbes(reinstall, agent.NewProbe(a.Traits(), hook, trees[0]))...)
		}
		if doubt := doubtAbout(nil, program); doubt != "" {
			problems = append(problems, agent.Problem{Advice: true, Text: "the user-level hooks run " + program + ", which " + doubt, Fix: []string{runInstall + " --user"}})
		}
	}
	return append(problems, a.Obstacles(trees)...)
}

// checkStandby names an agent with user-level hooks whose git commands no git hook sees.
func checkStandby(repo *worktree.Repo, binary string) (findings Findings) {
	for _, a := range all.Agents() {
		if !a.Traits().SkipsHookFiles || !a.UserHooks().Installed() {
			continue
		}
		problem := agent.Problem{Advice: true, Text: a.Profile().Title + "'s shell turns git's hook files off, so git commands inside a script go unchecked"}
		switch {
		case !githooks.RunsConfigHooks(repo):
			problem.Fix = []string{"upgrade to a git that runs hooks from its config, as 2.56 does, then " + runInstall}
		case githooks.NeedsStandby(repo, binary):
			problem.Fix = []string{mendedSoon}
		default:
			continue
		}
		findings.add(a, problem)
	}
	return findings
}
