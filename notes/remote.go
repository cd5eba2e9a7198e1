package notes

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"wtguard/internal/brokenref"
	"wtguard/worktree/git"
)

// remoteRefs, with a remote's name, is the ref of its tip as last seen. Outside
// refs/notes and refs/remotes, no refspec of the user's moves or prunes it.
const remoteRefs = "refs/wtguard/remotes/"

// remote is the other side of a sync.
type remote struct {
	target string // as git is told
	name   string // as people are told
	url    string // that pushes go to
	ref    string
	git    git.Runner
}

func (s *Store) remote(target, dir string) (remote, error) {
	r := remote{target: target, name: target, git: s.git}
	if dir != "" {
		r.git = git.At(dir).WithEnv("GIT_DIR="+s.commonDir).WithConfig("core.hooksPath", os.DevNull)
	}
	names, err := r.git.Lines("remote")
	if err != nil {
		return r, err
	}
	if target == "" && len(names) == 1 {
		r.target, r.name = names[0], names[0]
	} else if target == "" {
		r.target, r.name = "origin", "origin"
	}
	switch {
	case slices.Contains(names, r.target):
		r.ref = remoteRefs + r.target
		r.git = r.git.WithConfig("remote."+r.target+".mirror", "false")
		r.url, err = r.git.Line("remote", "get-url", "--push", "--all", "--", r.target)
		return r, err
	case strings.ContainsAny(target, `/:\`):
		r.name, r.url, r.ref = withoutCredentials(target), target, remoteRefs+"url-"+Short(digest(target))
		return r, nil
	case len(names) == 0:
		return r, errors.New("this repository has no remote to sync with\n  add one with: git remote add origin URL")
	}
	return r, fmt.Errorf("there is no remote named %s\n  name one of: %s", r.target, strings.Join(names, ", "))
}

func withoutCredentials(url string) string {
	scheme, rest, ok := strings.Cut(url, "://")
	host, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(host, '@'); ok && at >= 0 {
		return scheme + "://" + rest[at+1:]
	}
	return url
}

// fetch returns the remote's tip, or "" if it has no records. It touches no
// ref but r.ref, and not FETCH_HEAD, by which the git hooks tell a pull.
func (r remote) fetch() (string, error) {
	// A reflog would otherwise keep the URL, with any password in it.
	err := r.git.WithEnv("GIT_REFLOG_ACTION=wtguard").Run("fetch", "--quiet", "--no-tags", "--no-prune", "--no-filter", "--no-write-fetch-head",
		"--no-recurse-submodules", "--no-auto-gc", "--refmap=", "--", r.target, "+"+RecordsRef+":"+r.ref)
	if failure, ok := errors.AsType[*git.Error](err); ok && strings.Contains(failure.Stderr, "couldn't find remote ref") {
		return "", r.remember("")
	}
	if err != nil {
		return "", fmt.Errorf("fetch from %s: %w", r.name, err)
	}
	return r.git.Line("rev-parse", "--verify", r.ref+"^{commit}")
}

// push moves the remote from tip to commit. The side ref moves first: if this
// process is killed, a later forget had better warn in vain than not at all.
func (r remote) push(commit, tip string) error {
	if err := r.remember(commit); err != nil {
		return err
	}
	err := r.git.WithConfig("advice.pushUpdateRejected", "false").Run("push", "--quiet", "--no-verify",
		"--no-follow-tags", "--recurse-submodules=no", "--", r.target, commit+":"+RecordsRef)
	if err != nil {
		_ = r.remember(tip) // the next fetch does so too
	}
	return err
}

func (r remote) remember(tip string) error {
	if tip == "" {
		return r.git.Run("update-ref", "-d", r.ref)
	}
	return r.git.Run("update-ref", r.ref, tip)
}

// brokenRefs returns wtguard's refs outside the notes that git cannot follow. They
// fail the user's own fetch and gc. Unless whole is set, only the tips are read.
func (s *Store) brokenRefs(whole bool) []string {
	broken := brokenref.Find(s.git, s.commonDir, "refs/wtguard")
	if !whole {
		return broken
	}
	tips, _ := s.refs(remoteRefs)
	for _, ref := range slices.Sorted(maps.Keys(tips)) {
		if !slices.Contains(broken, ref) && git.ExitCode(s.git.Run("rev-list", "--objects", "--quiet", tips[ref])) > 0 {
			broken = append(broken, ref)
		}
	}
	return broken
}

// dropBrokenRefs deletes them. What they named is gone already, and the next sync
// fetches a remote's records again.
func (s *Store) dropBrokenRefs(whole bool) {
	for _, ref := range s.brokenRefs(whole) {
		s.dropStaleLocks(staleLockAge, ref)
		if brokenref.Delete(s.git, s.commonDir, ref) == nil {
			s.warn(fmt.Errorf("removed %s, whose objects git no longer has", ref))
		}
	}
}

// remotesHolding returns the remotes that had one of the records when last seen.
func (s *Store) remotesHolding(records []Record) ([]string, error) {
	refs, err := s.refs(remoteRefs)
	var holders []string
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		notes, err := s.listNotes(refs[ref])
		if err != nil || slices.ContainsFunc(notes, func(n note) bool { // in doubt, warn
			return slices.ContainsFunc(records, func(r Record) bool { return r.ID == n.blob })
		}) {
			holders = append(holders, strings.TrimPrefix(ref, remoteRefs))
		}
	}
	return holders, err
}
