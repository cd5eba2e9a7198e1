package setup

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/config"
	"wtguard/githooks"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// unmended is what [Mend] could not put right in one worktree, and has told.
type unmended struct {
	Symptoms []string `json:"symptoms"`
	Problems []string `json:"problems"`
}

// Mend puts back what install may write, in a clone where it has run. tell
// receives what was done, and once each fault that is left. It only reads a few
// files while all is well, or as it was the last time.
func Mend(tree *worktree.Tree, tell func(message string)) error {
	repo := tree.Repo
	if !config.Installed(repo) {
		return nil
	}
	path := repo.State().Path("cache", "unmended.json")
	known, _ := state.Read[map[string]unmended](path) // by worktree
	found := symptoms(tree)
	if slices.Equal(found, known[tree.Root].Symptoms) {
		return nil
	}
	var left unmended
	if len(found) > 0 {
		if err := repair(tree, tell); errors.Is(err, state.ErrBusy) {
			return nil // another session or an install is at it
		} else if errors.Is(err, fs.ErrPermission) { // which the next session would meet again
			tell(err.Error() + "\n  once that is solved, " + runInstall)
		} else if err != nil {
			return errors.New(err.Error() + "\n  once that is solved, " + runInstall)
		}
		left.Symptoms = symptoms(tree)
	}
	if len(left.Symptoms) > 0 {
		findings, err := Check(repo, []*worktree.Tree{tree})
		if err != nil {
			return err
		}
		left.Problems = announce(findings, known, tell)
	}
	next := map[string]unmended{tree.Root: left}
	for root, u := range known {
		// A fault of the clone that has gone here has gone everywhere, and is news if it returns.
		if root != tree.Root && worktree.Exists(root) && !slices.Equal(u.Symptoms, known[tree.Root].Symptoms) {
			next[root] = u
		}
	}
	data, _ := json.Marshal(next)
	return state.WriteCache(path, data)
}

// symptoms lists the signs that a session in tree is not guarded as install would
// have it. They are for comparing, not for showing.
func symptoms(tree *worktree.Tree) []string {
	repo := tree.Repo
	binary := config.ReadInstallation(repo).Binary
	signs := []string{githooks.Drift(tree, binary, gitHooksFor(repo))}
	if !worktree.Exists(binary) || !isLasting(repo, binary) {
		signs = append(signs, "program "+binary)
	}
	if lacksStandby(repo, binary) {
		signs = append(signs, "no standby hooks")
	}
	for _, installer := range implementing[agent.CloneInstaller]() {
		signs = append(signs, installer.Drift(tree, programAt(binary))...)
	}
	for _, f := range checkSurroundings(repo, []*worktree.Tree{tree}) {
		signs = append(signs, f.Problem)
	}
	return slices.DeleteFunc(signs, func(sign string) bool { return sign == "" })
}

func repair(tree *worktree.Tree, tell func(string)) error {
	lost := githooks.Lost(tree)
	var done []string
	err := carryOut(tree.Repo, Options{wait: time.Second, Report: func(what string) {
		done = append(done, "done: "+strings.ReplaceAll(what, "\n", "\n  "))
	}}, func() ([]change, error) { return planMend(tree.Repo) })
	if len(done) > 0 {
		heading := "brought the installation up to date"
		if lost != "" {
			heading = "mended: " + lost
		}
		tell(heading + "\n  " + strings.Join(done, "\n  "))
	}
	return err
}

func planMend(repo *worktree.Repo) ([]change, error) {
	if !config.Installed(repo) { // an uninstall has held the lock
		return nil, nil
	}
	binary := config.ReadInstallation(repo).Binary
	var keepBinary []change
	if !worktree.Exists(binary) || !isLasting(repo, binary) {
		var err error
		if binary, keepBinary, err = planBinary(repo); err != nil {
			return nil, err
		}
	}
	plan := gitPlan(repo, binary)
	plan.Mend = true
	gitSide, err := plan.Changes(repo)
	if err != nil {
		return nil, err
	}
	hooks, commands, _ := planAgents(repo, binary) // the check names a file that cannot be edited
	routine := slices.Concat(planRecord(repo, binary), planExclude(repo), commands)
	for i := range routine {
		routine[i].What = "" // each new worktree may need them, which is no news
	}
	return withPreInstall(repo, slices.Concat(keepBinary, routine, hooks, gitSide)), nil
}

// announce tells the findings that are news in this clone, and returns the
// problems of all that are worth telling.
func announce(findings Findings, known map[string]unmended, tell func(string)) (problems []string) {
	const mostLines = 3
	for _, f := range findings {
		if f.Side == SidePolicy || f.Advice && !f.announce { // the session reports on the policy by itself
			continue
		}
		problems = append(problems, f.Problem)
		if slices.ContainsFunc(slices.Collect(maps.Values(known)), func(u unmended) bool { return slices.Contains(u.Problems, f.Problem) }) {
			continue
		}
		if len(f.Fix) > mostLines {
			f.Fix = []string{"for the way out, run: wtguard doctor"}
		}
		tell(f.Problem + "\n  " + strings.Join(f.Fix, "\n  "))
	}
	return problems
}
