package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/gate"
	"wtguard/worktree"
)

// checkSurroundings finds what keeps the git hooks from holding although their own files
// are in order. It runs no program.
func checkSurroundings(repo *worktree.Repo, trees []*worktree.Tree) []Finding {
	var findings []Finding
	add := func(problem string, fix ...string) {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Problem == problem }) {
			findings = append(findings, Finding{Side: SideGit, Problem: problem, Fix: fix})
		}
	}
	primary := repo.Primary()
	if primary != nil && repo.MarkedBare() {
		add("core.bare is true, although "+primary.Root+" is a checkout, so git refuses to work there",
			"run: git config --file "+gate.Quote(bareConfigFile(repo))+" core.bare false")
	}
	if primary != nil {
		trees = append([]*worktree.Tree{primary}, trees...)
	}
	for _, tree := range trees {
		if worktree.Exists(tree.Path(".jj/repo")) {
			add(tree.Root+" is also a jj repository: jj runs no git hooks and detaches HEAD, so neither its branches nor that checkout are protected",
				"protect the branch on the remote, and give agents a clone without jj; or stop using jj here and remove "+tree.Path(".jj"))
		}
	}
	return findings
}

// bareConfigFile returns the file that sets core.bare.
func bareConfigFile(repo *worktree.Repo) string {
	own := filepath.Join(repo.CommonDir, "config.worktree")
	if text, _, _ := hookfile.ReadOptional(own); strings.Contains(strings.ToLower(text), "bare") {
		return own
	}
	return filepath.Join(repo.CommonDir, "config")
}
