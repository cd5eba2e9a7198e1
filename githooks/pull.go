package githooks

import (
	"os"
	"slices"
	"strings"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// remoteBranch is what remotes are known to hold for one local branch.
type remoteBranch struct {
	git   git.Runner
	local string   // the branch's full name
	tips  []string // commits
}

// remoteOf collects the tips of ref's upstream, of its namesakes on other
// remotes, and of what was just fetched for it. FETCH_HEAD is needed because
// `git fetch origin main:main` moves the branch before origin/main, and
// `git pull URL` never moves origin/main.
func (c *Call) remoteOf(ref string) remoteBranch {
	r := remoteBranch{git: c.git(), local: ref}
	names := []string{shortName(ref)}
	patterns := []string{"refs/remotes/*/" + names[0]}
	upstream, _ := r.git.Line("for-each-ref", "--format=%(upstream) %(upstream:remoteref)", ref)
	if f := strings.Fields(upstream); len(f) == 2 && strings.HasPrefix(f[0], "refs/remotes/") {
		patterns, names = append(patterns, f[0]), append(names, shortName(f[1]))
	}
	copies, _ := r.git.Lines(append([]string{"for-each-ref", "--format=%(objectname) %(refname)"}, patterns...)...)
	for _, line := range copies {
		if tip, name, _ := strings.Cut(line, " "); !c.pushedUnguarded(name) {
			r.tips = append(r.tips, tip)
		}
	}

	// The action alone proves nothing: `git pull . feat` sets it too.
	pulling := strings.HasPrefix(os.Getenv("GIT_REFLOG_ACTION"), "pull")
	names = append(names, "HEAD") // the remote's default branch
	var urls []string
	for line := range strings.Lines(c.readGitFile("FETCH_HEAD")) {
		entry := parseFetched(line)
		if !slices.Contains(names, entry.branch) && (!pulling || !entry.forMerge) {
			continue
		}
		if urls == nil {
			urls = c.remoteURLs()
		}
		if slices.Contains(urls, plainURL(entry.url)) {
			r.tips = append(r.tips, entry.commit)
		}
	}
	return r
}

// pushedUnguarded reports whether a remote-tracking ref holds what this clone has
// pushed to a remote that is not guarded. That has not landed anywhere.
func (c *Call) pushedUnguarded(ref string) bool {
	remote, _, _ := strings.Cut(strings.TrimPrefix(ref, "refs/remotes/"), "/")
	if c.Policy.GuardsRemote(c.Repo, remote) {
		return false
	}
	latest, _ := c.git().Line("log", "--walk-reflogs", "--max-count=1", "--no-show-signature", "--format=%gs", ref, "--")
	return latest == "update by push"
}

// gave reports whether every commit comes from the remote: it is a tip, or lies
// between the branch and a tip that a later fetch has moved on.
func (r remoteBranch) gave(commits ...string) bool {
	return !slices.ContainsFunc(commits, func(commit string) bool {
		return !slices.Contains(r.tips, commit) && (!r.holds(commit) || r.git.IsAncestor(commit, r.local))
	})
}

func (r remoteBranch) holds(commit string) bool {
	return slices.ContainsFunc(r.tips, func(tip string) bool { return r.git.IsAncestor(commit, tip) })
}

// rebasedTo reports whether commit is the local branch rebased onto a tip: it
// adds to the tip only copies of the branch's own commits.
func (r remoteBranch) rebasedTo(commit string) bool {
	if !slices.ContainsFunc(r.tips, func(tip string) bool { return r.git.IsAncestor(tip, commit) }) {
		return false
	}
	beyondTips := func(rev string) ([]string, error) {
		return r.git.Lines(append([]string{"rev-list", "--no-commit-header", "--format=%at %ae %s", rev, "--not"}, r.tips...)...)
	}
	own, _ := beyondTips(r.local)
	added, err := beyondTips(commit)
	return err == nil && !slices.ContainsFunc(added, func(line string) bool { return !slices.Contains(own, line) })
}

type fetched struct {
	commit, branch, url string
	forMerge            bool
}

// parseFetched reads "ID \t [not-for-merge] \t [branch 'NAME' of ]URL". A bare
// URL stands for the remote's HEAD.
func parseFetched(line string) fetched {
	f := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 3)
	if len(f) != 3 {
		return fetched{}
	}
	entry := fetched{commit: f[0], forMerge: f[1] == "", branch: "HEAD", url: f[2]}
	if what, url, ok := strings.Cut(f[2], "' of "); ok {
		entry.branch, entry.url = "", url
		if name, isBranch := strings.CutPrefix(what, "branch '"); isBranch {
			entry.branch = name
		}
	}
	return entry
}

// remoteURLs returns those of the configured remotes that are not this clone.
func (c *Call) remoteURLs() []string {
	lines, _ := c.git().Lines("remote", "--verbose")
	urls := []string{}
	for _, line := range lines {
		_, rest, _ := strings.Cut(line, "\t")
		url, _, ok := strings.Cut(rest, " (fetch)")
		if ok && (url != "." || c.Tree == nil) {
			urls = append(urls, plainURL(url))
		}
	}
	return urls
}

// plainURL drops what git leaves out of a URL in FETCH_HEAD, and resolves a path.
func plainURL(url string) string {
	url = strings.TrimSuffix(strings.TrimRight(strings.TrimPrefix(url, "file://"), "/"), ".git")
	scheme, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		scheme, rest = "", url
	}
	host, _, _ := strings.Cut(rest, "/")
	if !hasScheme && !strings.Contains(host, ":") {
		return worktree.Resolve(url)
	}
	return scheme + "://" + rest[strings.LastIndex(host, "@")+1:]
}
