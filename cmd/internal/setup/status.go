package setup

import (
	"time"

	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/worktree"
)

// recordSpan is how far back the status sums up refusals and overrides.
const recordSpan = 30 * 24 * time.Hour

// Status is the state of the guard, as seen from one worktree.
type Status struct {
	Installed bool          `json:"installed"`
	Claude    bool          `json:"claude_active"`
	Git       bool          `json:"git_active"`
	Agents    []AgentStatus `json:"agents"`
	Findings  Findings      `json:"findings,omitempty"`

	Worktree  string `json:"worktree,omitempty"`
	Branch    string `json:"branch,omitempty"`
	Protected bool   `json:"protected"`

	Policy     *config.Policy     `json:"-"`
	Sources    []string           `json:"sources"`
	Pending    []string           `json:"pending,omitempty"`   // in force here, not yet on the default branch
	Differing  []string           `json:"differing,omitempty"` // in this worktree, not in force
	Allowances []config.Allowance `json:"allowances,omitempty"`
	Record     audit.Summary      `json:"last_30_days"`
}

// StatusOf gathers the status. It fires the hooks of that one worktree.
func StatusOf(place worktree.Place, now time.Time) (*Status, error) {
	repo := place.Repo
	s := &Status{
		Installed:  config.Installed(repo),
		Policy:     config.Resolve(repo),
		Allowances: config.Allowances(repo, now),
		Record:     audit.Summarize(audit.Since(repo.State(), now.Add(-recordSpan))),
	}
	trees := repo.Trees()
	// What cannot be read is among the policy's problems, and so among the findings.
	files, _ := config.Files(repo, s.Policy)
	pending, _ := config.Pending(repo, s.Policy)
	for _, change := range pending {
		s.Pending = append(s.Pending, change.Path)
	}
	s.Sources = config.Sources(repo, s.Policy, files)
	if tree := place.Tree; tree != nil {
		trees = []*worktree.Tree{tree}
		s.Worktree, s.Branch, s.Protected = tree.Root, tree.Head().Branch(), s.Policy.Gate.ProtectsCheckout(tree)
		s.Differing = config.Proposals(tree, files)
	}
	var err error
	s.Findings, err = Check(repo, trees)
	s.Claude, s.Git = s.Findings.Active("claude"), s.Findings.Active(SideGit)
	s.Agents = s.Findings.Agents()
	return s, err
}
