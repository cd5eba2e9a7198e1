package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/worktree"
)

// personalRules is their folder in the user's.
const personalRules = "rules"

// PersonalRuleFile returns the path of a personal rule, or "" if the user has no home.
func PersonalRuleFile(id string) string {
	return inUserFolder(personalRules, strings.TrimPrefix(id, gate.PersonalPrefix)+".toml")
}

// UserPaths returns the files and folders of the user's layer, as they are named and
// as they resolve: each may be a link into a repository of dotfiles.
func UserPaths() (paths []string) {
	if UserFolder() == "" {
		return nil
	}
	for _, path := range []string{UserFolder(), UserFile(), inUserFolder(personalRules), string(UserState())} {
		paths = append(paths, path, worktree.Resolve(path))
	}
	return paths
}

// Personal returns the policy of the user's layer alone, or nil if they have no rules.
// Its rules hold in every repository, and its keys only where wtguard is.
//
// It has a cache of its own, so that no repository holds anything of a personal rule.
// Without such rules it costs one stat, and writes nothing.
func Personal() *Policy {
	folder := appendMark(nil, inUserFolder(personalRules), false)
	if len(folder) == 1 {
		return nil
	}
	if c, ok := readCache(personalCache()); ok && c.policy.Stamp == personalStamp(folder, c.watched) {
		return c.policy
	}
	// As for a clone, the stamp is taken before what it covers is read.
	c := cache{watched: personalFiles(), policy: defaults("")}
	c.policy.Stamp = personalStamp(folder, c.watched)
	c.policy.applyUser()
	c.policy.setRules(readPersonalRules(c.watched))
	c.write(personalCache())
	return c.policy
}

func personalCache() string { return UserState().Path("cache", "policy") }

// personalStamp looks at each file, since to edit one in place leaves its folder as it was.
func personalStamp(folderMark []byte, files []string) string {
	marks := appendMark(append(slices.Clip(folderMark), UserFolder()...), UserFile(), false)
	for _, path := range files {
		marks = appendMark(marks, path, false)
	}
	return hashOf(marks)
}

// personalFiles leaves out the hidden files that editors keep beside an open one.
func personalFiles() (paths []string) {
	folder := inUserFolder(personalRules)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), ".toml") && name[0] != '.' {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// PersonalRules returns the user's rule files at every stage, sorted by path.
func PersonalRules() []RuleFile { return readPersonalRules(personalFiles()) }

// readPersonalRules keeps a copy of each file's last good version, as they have no history.
func readPersonalRules(paths []string) (rules []RuleFile) {
	copies := UserState().Path("rules", "last-good")
	for _, path := range paths {
		name := filepath.Base(path)
		file, err := readFile(path)
		f := parseRuleFile(file, gate.PersonalPrefix, name, func(accept func([]byte) bool) {
			if saved, err := readFile(filepath.Join(copies, name)); err == nil {
				accept(saved.Content)
			}
		})
		if err != nil {
			f.Problems = []Problem{unreadable(path, err)}
		} else if !Broken(f.Problems) {
			keepCopy(filepath.Join(copies, name), file.Content)
		}
		rules = append(rules, f)
	}
	saved, _ := os.ReadDir(copies)
	for _, entry := range saved { // or a later rule of that name would fall back on it
		if name := entry.Name(); name[0] != '.' && !worktree.Exists(inUserFolder(personalRules, name)) {
			_ = os.Remove(filepath.Join(copies, name))
		}
	}
	return rules
}

// withPersonalRules adds the user's rules to those of a clone.
func (p *Policy) withPersonalRules() *Policy {
	if personal := Personal(); personal != nil {
		p.Gate.Rules, p.Stamp = p.Gate.Rules.With(personal.Gate.Rules), p.Stamp+"+"+personal.Stamp
		for _, problem := range personal.Problems {
			if !slices.Contains(p.Problems, problem) { // both have read the user's config
				p.Problems = append(p.Problems, problem)
			}
		}
	}
	return p
}

// ChangePersonal writes or deletes the file of a personal rule, which is in force at
// once. The change's Path is that of [PersonalRuleFile].
func ChangePersonal(change Change) (err error) {
	switch {
	case change.Path == "":
		return ErrNoHome
	case change.Delete:
		err = os.Remove(change.Path)
	default:
		err = writeOwnFile(change.Path, []byte(change.Content))
	}
	// Two quick changes can leave a file's size and time as they were.
	if failure := os.Remove(personalCache()); !errors.Is(failure, fs.ErrNotExist) {
		err = errors.Join(err, failure)
	}
	Personal() // so that no hook has to write the cache
	return err
}
