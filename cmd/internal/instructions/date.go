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
	"unicode"

	"wtguard/worktree"
	"wtguard/worktree/git"
)

// maxCommits is how many of the commits that changed an instruction file Date looks at.
// An older rule is dated too late, so it is never held against a session that could
// not know it.
const maxCommits = 1000

// version is an instruction file as a commit left it.
type version struct {
	blob string
	time time.Time
}

// Date sets Since for the rules with a check: the author time of the earliest commit
// in which an instruction file held their words, in any markup. A rule that has been
// reworded counts from then, since the later date accuses nobody wrongly.
func Date(tree *worktree.Tree, rules []Rule) {
	sources := map[string]bool{}
	var undated []*Rule
	for i, r := range rules {
		if strings.HasPrefix(r.Source, "~/") || !filepath.IsLocal(r.Source) {
			continue
		}
		if sources[r.Source] = true; !r.HasCheck() {
			continue
		}
		undated = append(undated, &rules[i])
		for _, name := range mainFiles {
			sources[path.Join(folderOf(r.Source), name)] = true
		}
	}
	if len(undated) == 0 {
		return
	}
	// A partial clone would otherwise fetch what it lacks.
	runner := tree.Git().WithEnv("GIT_NO_LAZY_FETCH=1")
	versions := history(runner, slices.Sorted(maps.Keys(sources)))
	names := make([]string, len(versions))
	for i, v := range versions {
		names[i] = v.blob
	}
	_ = runner.Blobs(names, maxSize, func(blob git.Blob) error { // what git cannot tell stays zero
		text := letters(linkTarget().ReplaceAllString(worktree.Text(blob.Data), ""))
		undated = slices.DeleteFunc(undated, func(r *Rule) bool {
			held := !slices.ContainsFunc(r.words, func(words string) bool { return !strings.Contains(text, words) })
			if held {
				r.Since = versions[0].time
			}
			return held
		})
		if versions = versions[1:]; len(undated) == 0 {
			return errors.New("all are dated")
		}
		return nil
	})
}

// linkTarget is the markup with letters in it, which a passage lacks.
var linkTarget = lazily(`\]\([^()\s]*\)`)

// letters returns text without what wrapping, punctuation and most markup change.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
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
			versions = append(versions, version{change[3], at})
		}
	}
	slices.SortStableFunc(versions, func(a, b version) int { return a.time.Compare(b.time) })
	return versions
}
