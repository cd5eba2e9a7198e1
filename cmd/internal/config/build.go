package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"wtguard/worktree"
	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// historyDepth is how many earlier versions of a broken committed file are
// searched for a good one.
const historyDepth = "20"

func build(repo *worktree.Repo, branch Branch) (*Policy, error) {
	policy := defaults(branch.Name)
	policy.Default = branch
	policy.guardDefaultRemote(repo)
	files, err := FilesAt(repo, branch.Commit)
	if err != nil {
		return nil, err
	}
	policy.Shared = len(files) > 0
	pending, err := livePending(repo, branch.Commit)
	if err != nil {
		policy.Problems = append(policy.Problems, Problem{File: pendingFile, Message: err.Error(), Broken: true})
	}
	files = overlay(files, pending)

	if i := slices.IndexFunc(files, func(f PolicyFile) bool { return f.Path == File }); i >= 0 {
		if !policy.add(File, files[i].Content) {
			lastCommitted(repo, branch.Commit, File, func(content []byte) bool {
				ok, _ := policy.apply(File, content)
				return ok
			})
		}
	}
	policy.applyLocal(repo)

	rules := parseRules(repo, branch.Commit, files)
	policy.Gate.Rules = Active(rules)
	for _, f := range rules {
		policy.Problems = append(policy.Problems, f.Problems...)
	}
	return policy, nil
}

// add is apply, and keeps the problems.
func (p *Policy) add(name string, content []byte) bool {
	ok, problems := p.apply(name, content)
	p.Problems = append(p.Problems, problems...)
	return ok
}

// lastCommitted offers the versions of a file to accept, newest first, until it
// takes one. A fresh clone has that history as well as an old one.
func lastCommitted(repo *worktree.Repo, tip, path string, accept func(content []byte) bool) {
	commits, _ := repo.Git().Lines("--literal-pathspecs", "rev-list", "--first-parent", "-n", historyDepth, tip, "--", path)
	for i := range commits {
		commits[i] += ":" + path
	}
	_ = repo.Git().Blobs(commits, maxFileSize, func(blob git.Blob) error {
		// Where it was deleted, having no file was the last good version.
		if blob.ID == "" || blob.Data != nil && accept(blob.Data) {
			return io.EOF
		}
		return nil
	})
}

// applyLocal applies the clone's own file. It has no history, so a copy of its
// last good version is kept.
func (p *Policy) applyLocal(repo *worktree.Repo) {
	path, lastGood := LocalFile(repo), repo.State().Path("config.last-good.toml")
	content, err := readLimited(path)
	if errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(lastGood)
		return
	}
	saved, _ := os.ReadFile(lastGood)
	if err != nil {
		p.Problems = append(p.Problems, Problem{File: path, Message: "cannot be read: " + err.Error(), Broken: true})
	} else if p.add(path, content) {
		if !bytes.Equal(saved, content) {
			_ = state.WriteFile(lastGood, content, 0o644)
		}
		return
	}
	p.apply(lastGood, saved)
}

// readLimited reads one byte more than a policy file may hold.
func readLimited(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxFileSize+1))
}
