package instructions

import (
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// Date looks at this many commits that changed an instruction file, and at this much
// of their content. Beyond that a rule is dated too late, so it is never held against
// a session that could not know it.
const (
	maxCommits = 300
	maxHistory = 16 << 20
)

// version is an instruction file as a commit left it.
type version struct {
	source, blob string
	time         time.Time
}

// Date sets Since for the rules with a check: the author time of the earliest commit
// in which an instruction file held the same wording, or the same check.
func Date(tree *worktree.Tree, rules []Rule) {
	folders := map[string]string{} // by source
	var wanted []*Rule
	var meanings []string
	for i := range rules {
		r := &rules[i]
		if strings.HasPrefix(r.Source, "~/") || !filepath.IsLocal(r.Source) {
			continue
		}
		if folders[r.Source] = r.folder; !r.HasCheck() {
			continue
		}
		wanted, meanings = append(wanted, r), append(meanings, r.meaning())
		// Rules are often moved between these.
		for _, name := range []string{"CLAUDE.md", "claude.md", "AGENTS.md", ".claude/CLAUDE.md"} {
			folders[path.Join(r.folder, name)] = r.folder
		}
	}
	if len(wanted) == 0 {
		return
	}
	// A partial clone would otherwise fetch what it lacks.
	runner := tree.Git().WithEnv("GIT_NO_LAZY_FETCH=1")
	versions := history(runner, slices.Sorted(maps.Keys(folders)))
	names := make([]string, len(versions))
	for i, v := range versions {
		names[i] = v.blob
	}
	known, next, size := extractor{seen: map[string]bool{}}, 0, 0
	_ = runner.Blobs(names, maxSize, func(blob git.Blob) error { // what git cannot tell stays zero
		v := versions[next]
		next++
		held, _ := known.parse(v.source, folders[v.source], blob.Data)
		for _, old := range held {
			meaning := old.meaning()
			for i, r := range wanted {
				if r.Since.IsZero() && (r.ID == old.ID || meanings[i] == meaning) {
					r.Since = v.time
				}
			}
		}
		if size += len(blob.Data); size > maxHistory || !slices.ContainsFunc(wanted, func(r *Rule) bool { return r.Since.IsZero() }) {
			return errors.New("enough")
		}
		return nil
	})
	for _, r := range wanted {
		if r.Since.IsZero() && size > maxHistory {
			r.Since = versions[len(versions)-1].time
		}
	}
}

// meaning identifies a check, apart from the commands that the rest of its file
// offers in place of a required one.
func (r Rule) meaning() string {
	check := r.Check
	if r.requires() != "" {
		check.Unless, check.Ran = nil, r.requires()
	}
	return check.Digest()
}

// history returns the versions of some files, the oldest first.
func history(runner git.Runner, sources []string) (versions []version) {
	fields, _ := runner.WithConfig("log.follow", "false").WithConfig("log.showRoot", "true").Fields(slices.Concat([]string{
		"--literal-pathspecs", "log", "-z", "--format=%at", "--raw", "--no-abbrev", "--no-renames", "--no-show-signature",
		"--max-count=" + strconv.Itoa(maxCommits), "HEAD", "--",
	}, sources)...)
	var at time.Time
	for i := 0; i < len(fields); i++ {
		// A change is ":MODE MODE ID ID STATUS", and then its path.
		change := strings.Fields(fields[i])
		if len(change) != 5 || i+1 == len(fields) {
			seconds, _ := strconv.ParseInt(strings.TrimSpace(fields[i]), 10, 64)
			at = time.Unix(seconds, 0)
			continue
		}
		if i++; !git.IsZero(change[3]) {
			versions = append(versions, version{fields[i], change[3], at})
		}
	}
	slices.SortStableFunc(versions, func(a, b version) int { return a.time.Compare(b.time) })
	return versions
}
