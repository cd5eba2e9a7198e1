package setup

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent/claude"
	"wtguard/gate"
	"wtguard/worktree"
)

// checkClient judges the version in what Claude Code has said of itself.
func checkClient(said string) []Finding {
	version, gap := claude.Shortfall(said)
	if gap == "" {
		return nil
	}
	return []Finding{{
		Side: SideClaude, Problem: "Claude Code " + version + " is too old: " + gap,
		Fix: []string{"upgrade to " + claude.OldestSupported + " or later: claude update"},
	}}
}

// checkSurroundings finds what keeps the guard from holding although its own files
// are in order. It runs no program.
func checkSurroundings(repo *worktree.Repo, trees []*worktree.Tree, binary string) []Finding {
	var findings []Finding
	add := func(side Side, problem string, fix ...string) {
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Problem == problem }) {
			findings = append(findings, Finding{Side: side, Problem: problem, Fix: fix})
		}
	}
	managed := claude.ManagedSettings()
	if file, key := claude.HookBan(managed); key == "disableAllHooks" {
		add(SideClaude, file+" sets "+key+", so only the git hooks hold", "ask your administrator to remove that key")
	} else if key != "" {
		add(SideClaude, file+" sets "+key+", so Claude Code loads no hooks of a project, and only the git hooks hold",
			"ask your administrator to lift that, or to copy the hooks in "+claude.LocalSettings+" to the managed settings")
	}
	primary := repo.Primary()
	if primary != nil && repo.MarkedBare() {
		add(SideGit, "core.bare is true, although "+primary.Root+" is a checkout, so git refuses to work there",
			"run: git config --file "+gate.Quote(bareConfigFile(repo))+" core.bare false")
	}
	for _, tree := range trees {
		if file, rule := claude.HiddenBySandbox(tree, managed, binary); rule != "" {
			add(SideGit, "the sandbox hides "+binary+" from git hooks, so an agent's commits and pushes go unchecked: "+file+" denies reading "+rule,
				"add that program's path to sandbox.filesystem.allowRead there, or move it and "+runInstall)
		}
	}
	if primary != nil {
		trees = append([]*worktree.Tree{primary}, trees...)
	}
	for _, tree := range trees {
		if worktree.Exists(tree.Path(".jj/repo")) {
			add(SideGit, tree.Root+" is also a jj repository: jj runs no git hooks and detaches HEAD, so neither its branches nor that checkout are protected",
				"protect the branch on the remote, and give agents a clone without jj; or stop using jj here and remove "+tree.Path(".jj"))
		}
	}
	return findings
}

// bareConfigFile returns the file that sets core.bare.
func bareConfigFile(repo *worktree.Repo) string {
	own := filepath.Join(repo.CommonDir, "config.worktree")
	if text, _, _ := readOptional(own); strings.Contains(strings.ToLower(text), "bare") {
		return own
	}
	return filepath.Join(repo.CommonDir, "config")
}
