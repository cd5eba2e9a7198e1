package config

import (
	"cmp"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"wtguard/gate"
	"wtguard/githooks"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// cacheFormat must change whenever a release would build a different cache from
// the same files, as one does that reads a later version of the rule file.
func cacheFormat() int { return 6<<8 | gate.LatestVersion() }

// smallFile is the size up to which a watched file is compared by content. Two
// quick changes to a ref can leave its size and time as they were.
const smallFile = 4096

type cache struct {
	format  int
	watched []string // a clone's are from its common git dir
	policy  *Policy
	rules   string // the table of the active rules, which a call need not decode
}

// code lists what is cached, for writing and for reading.
func (c *cache) code(f *fields) {
	if f.number(&c.format); c.format != cacheFormat() {
		return
	}
	p := c.policy
	for _, k := range keys {
		k.in(p).code(f)
	}
	f.texts(&c.watched)
	f.text(&p.Stamp, &p.Default.Name, &p.Default.Ref, &p.Default.Commit, &c.rules)
	f.flag(&p.Shared)
	list(f, &p.Origins, func(layer *Layer) { f.text((*string)(layer)) })
	list(f, &p.Problems, func(problem *Problem) {
		f.text(&problem.File, &problem.Message)
		f.number(&problem.Line)
		f.flag(&problem.Broken, &problem.Newer, &problem.Unfetched)
	})
}

func cachePath(repo *worktree.Repo) string { return repo.State().Path("cache", "policy") }

func readCache(path string) (c cache, ok bool) {
	data, _ := state.ReadFile(path)
	f := readFields(data)
	c.policy = new(Policy)
	if c.code(f); !f.complete() || c.format != cacheFormat() {
		return cache{}, false
	}
	c.policy.Gate.Rules = gate.RulesFromTable(c.rules)
	return c, true
}

// write is best effort: a folder that is read-only is only slower.
func (c *cache) write(path string) {
	c.format, c.rules = cacheFormat(), c.policy.Gate.Rules.Table()
	var f fields
	c.code(&f)
	_ = state.WriteCache(path, f.written)
}

// rebuild works the policy out anew and caches it. The last policy, if there is one,
// stands in if git cannot be asked.
func rebuild(repo *worktree.Repo, last cache) *Policy {
	// The stamp is taken before anything that it covers is relied on, so a change in
	// between makes the cache stale and never wrong. What it has to cover is known only
	// afterwards: where that is not the same as last time, it takes a second look.
	c, stale, partial := cache{watched: last.watched}, last.policy, isPartial(repo)
	var before string
	var branch Branch
	var err error
	covered := false
	for look := 0; look < 2 && !covered && err == nil; look++ {
		var refs []string
		before = stamp(repo, c.watched)
		branch, refs, err = findDefault(repo)
		watched := watchedFiles(refs, partial)
		covered, c.watched = slices.Equal(watched, c.watched), watched
	}
	if err == nil {
		if c.policy, err = build(repo, branch); err != nil && partial {
			c.policy, err = buildEarlier(repo, branch, cmp.Or(stale, new(Policy)).Default.Commit)
		}
	}
	if err != nil {
		if stale == nil {
			stale = defaults(ReadInstallation(repo).Branch)
			stale.applyUser()
			stale.applyClone(repo)
		}
		stale.Problems = append(stale.Problems, unreadable(Folder, err))
		return stale
	}
	if c.policy.Stamp = before; covered {
		c.write(cachePath(repo))
	}
	return c.policy
}

func watchedFiles(refs []string, partial bool) []string {
	files := append([]string{
		"config", "packed-refs", "reftable/tables.list",
		state.Name + "/" + localFile, state.Name + "/" + pendingFile,
	}, refs...)
	if partial {
		files = append(files, packFolder)
	}
	return files
}

// SourcesOf returns the files that a clone's policy was read from.
func SourcesOf(repo *worktree.Repo, policy *Policy) githooks.Sources {
	c, cached := readCache(cachePath(repo))
	return githooks.Sources{
		Files: c.watched, UserFolder: UserFolder(), UserFiles: []string{localFile, personalRules},
		Unchanged: func() bool { return cached && strings.HasPrefix(policy.Stamp, stamp(repo, c.watched)) },
	}
}

// stamp covers the user's config too, whose path depends on who asks.
func stamp(repo *worktree.Repo, files []string) string {
	var marks []byte
	for _, name := range files {
		marks = appendMark(marks, repo.CommonDir+string(filepath.Separator)+name, name != "config")
	}
	return hashOf(appendMark(marks, UserFile(), true))
}

// appendMark appends something that changes with a file or a folder: its size and
// time, or with byContent all of a small file.
func appendMark(marks []byte, path string, byContent bool) []byte {
	if info, err := os.Stat(path); err == nil && byContent && info.Mode().IsRegular() && info.Size() <= smallFile {
		data, _ := state.ReadFile(path)
		marks = append(append(marks, data...), '\n')
	} else if err == nil {
		marks = strconv.AppendInt(strconv.AppendInt(marks, info.Size(), 10), info.ModTime().UnixNano(), 10)
	}
	return append(marks, 0)
}

func hashOf(marks []byte) string {
	sum := fnv.New64a()
	_, _ = sum.Write(marks)
	return strconv.FormatUint(sum.Sum64(), 16)
}
