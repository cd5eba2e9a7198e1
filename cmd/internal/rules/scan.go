package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Checked is the outcome of running the rules on a diff.
type Checked struct {
	githooks.Scan
	Source   string // where the rules came from
	Problems []config.Problem
	InRange  bool
}

// CheckStaged runs the rules in force on the index.
func CheckStaged(place worktree.Place) (*Checked, error) {
	if place.Tree == nil {
		return nil, refuse("there is no index here", "run it in a worktree, or use --range A..B")
	}
	policy := config.Resolve(place.Repo)
	// Under another tool's git hook, the environment names the index to read.
	c := &Checked{Scan: githooks.Scan{Git: git.Inherited(), Rules: policy.Gate.Rules, Tree: place.Tree}, Source: "in force", Problems: policy.Problems}
	return c, c.Staged(place.Tree)
}

// CheckAll runs the rules in force on every tracked file. A CI checkout of one
// commit has no default branch, and is held to the rules of that commit.
func CheckAll(place worktree.Place) (*Checked, error) {
	if place.Tree == nil {
		return nil, refuse("there are no files here", "run it in a worktree, or use --range A..B")
	}
	policy, run := config.Resolve(place.Repo), place.Tree.Git()
	c := &Checked{Scan: githooks.Scan{Git: run, Rules: policy.Gate.Rules, Tree: place.Tree}, Source: "in force", Problems: policy.Problems}
	if head := run.Commit("HEAD"); head != "" && policy.Default.Commit == "" {
		if err := c.loadRules(place.Repo, head, "HEAD"); err != nil {
			return nil, err
		}
	}
	return c, c.Tracked(place.Tree)
}

// loadRules takes the team's rules from a commit, which the user knows by name.
func (c *Checked) loadRules(repo *worktree.Repo, commit, name string) error {
	files, err := config.RulesAt(repo, commit)
	if err != nil {
		return fmt.Errorf("read the rules as of %s: %w", name, err)
	}
	c.Source = "as of " + name
	if personal := config.PersonalRules(); len(config.Active(personal).All()) > 0 {
		files, c.Source = append(files, personal...), c.Source+", and your own"
	}
	c.Rules = config.Active(files)
	for _, file := range files {
		c.Problems = append(c.Problems, file.Problems...)
	}
	return nil
}

// CheckRange runs the rules as of base on what tip adds. So a change cannot
// loosen the rules that it is held to, and nothing has to be installed.
func CheckRange(place worktree.Place, base, tip string) (*Checked, error) {
	run := place.Repo.Git()
	if place.Tree != nil { // where HEAD means this worktree's
		run = place.Tree.Git()
	}
	const fetchAll = "in CI, fetch the whole history (git fetch --unshallow, or fetch-depth: 0), and name a branch as origin/main"
	commits := []string{base, cmp.Or(tip, "HEAD")}
	for i, rev := range commits {
		if commits[i] = run.Commit(rev); commits[i] == "" || strings.HasPrefix(rev, "-") {
			return nil, refuse(fmt.Sprintf("%q is not a commit in this clone", rev), fetchAll)
		}
	}
	fork, _ := run.Line("merge-base", commits[0], commits[1])
	if fork == "" {
		if shallow, _ := run.Line("rev-parse", "--is-shallow-repository"); shallow == "true" {
			return nil, refuse("this clone is too shallow to tell what the range adds", fetchAll)
		}
		fork = commits[0]
	}
	c := &Checked{Scan: githooks.Scan{Git: run}, InRange: true}
	if err := c.loadRules(place.Repo, commits[0], base); err != nil {
		return nil, err
	}
	if place.Tree != nil && commits[1] == run.Commit("HEAD") {
		c.Tree = place.Tree
	}
	return c, c.Range(commits[0], fork, commits[1])
}

// Blocked reports whether a stable rule was hit.
func (c *Checked) Blocked() bool { return c.count(true) > 0 }

func (c *Checked) count(blocking bool) (n int) {
	for _, finding := range c.Findings {
		if finding.Rule.Blocks == blocking {
			n++
		}
	}
	return n
}

// Incomplete fails if a rule could not be run because this release is too old for
// it. To pass then would turn the rule off in silence.
func (c *Checked) Incomplete() error {
	if i := slices.IndexFunc(c.Problems, func(p config.Problem) bool { return p.Newer }); i >= 0 {
		return refuse(c.Problems[i].File+" could not be checked, as it needs a newer wtguard", "upgrade the wtguard that runs here")
	}
	return nil
}

// Summary says how many rules were loaded and what they found.
func (c *Checked) Summary() string {
	all, applying, offered := c.Rules.All(), 0, gate.KeyPaths|gate.KeyAdded
	if c.InRange {
		offered |= gate.KeyMessage
	}
	for _, r := range all {
		if r.InGit(offered) || c.InRange && r.InRange() {
			applying++
		}
	}
	summary := fmt.Sprintf("%s loaded (%s), %d with a check that applies here: %s, %s",
		term.Quantity(len(all), "rule"), c.Source, applying, term.Quantity(c.count(true), "violation"), term.Quantity(c.count(false), "warning"))
	if len(c.Excused) > 0 {
		summary += ", " + term.Quantity(len(c.Excused), "exception")
	}
	return summary
}
