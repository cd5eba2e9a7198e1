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

// Layer is one source of policy. The names are printed.
type Layer string

// The layers. A later one wins, key by key.
const (
	LayerDefault Layer = "default"
	LayerUser    Layer = "user"    // the user's folder, for all their repositories
	LayerShared  Layer = "shared"  // the default branch
	LayerPending Layer = "pending" // this clone's changes to that
	LayerClone   Layer = "clone"   // this clone's own file
)

// Overrides reports whether a key that is set in l hides the same key in other.
func (l Layer) Overrides(other Layer) bool {
	order := []Layer{LayerDefault, LayerUser, LayerShared, LayerPending, LayerClone}
	return slices.Index(order, l) > slices.Index(order, other)
}

// historyDepth is how many earlier versions of a broken committed file are
// searched for a good one.
const historyDepth = "20"

// build lays the layers over each other. It leaves out the personal rules, which
// have a cache of their own.
func build(repo *worktree.Repo, branch Branch) (*Policy, error) {
	files, err := FilesAt(repo, branch.Commit)
	if err != nil {
		return nil, err
	}
	policy := defaults(branch.Name)
	policy.Default, policy.Shared = branch, len(files) > 0
	policy.guardDefaultRemote(repo)
	policy.applyUser()

	pending, err := livePending(repo, branch.Commit)
	if err != nil {
		policy.Problems = append(policy.Problems, Problem{File: pendingFile, Message: err.Error(), Broken: true})
	}
	below := *policy
	policy.applyShared(repo, files)
	policy.applyPending(below, pending)
	policy.applyClone(repo)
	policy.setRules(parseRules(repo, branch.Commit, overlay(files, pending)))
	return policy, nil
}

func (p *Policy) setRules(files []RuleFile) {
	p.Gate.Rules = Active(files)
	for _, f := range files {
		p.Problems = append(p.Problems, f.Problems...)
	}
}

// add is apply, and keeps the problems.
func (p *Policy) add(layer Layer, file PolicyFile) bool {
	ok, problems := p.apply(layer, file)
	p.Problems = append(slices.Clip(p.Problems), problems...)
	return ok
}

func (p *Policy) applyShared(repo *worktree.Repo, files []PolicyFile) {
	if file, found := findFile(files, File); found && !p.add(LayerShared, file) {
		lastCommitted(repo, p.Default.Commit, File, func(content []byte) bool {
			ok, _ := p.apply(LayerShared, PolicyFile{Path: File, Content: content})
			return ok
		})
	}
}

// applyPending puts a pending config file in the place of the committed one, so that
// it can also take a key out. below is the policy without either.
func (p *Policy) applyPending(below Policy, pending []pendingChange) {
	i := slices.IndexFunc(pending, func(c pendingChange) bool { return c.Path == File })
	if i < 0 {
		return
	}
	next := below
	if !next.add(LayerPending, PolicyFile{Path: File, Content: []byte(pending[i].Content)}) {
		p.Problems = next.Problems
		return
	}
	for i, k := range keys {
		if next.Origins[i] == LayerPending && p.Origins[i] == LayerShared && k.literal(&next) == k.literal(p) {
			next.Origins[i] = LayerShared
		}
	}
	*p = next
}

const lastGoodConfig = "config.last-good.toml"

func (p *Policy) applyUser() {
	if path := UserFile(); path != "" {
		p.applyFile(LayerUser, path, UserState().Path(lastGoodConfig))
	}
}

func (p *Policy) applyClone(repo *worktree.Repo) {
	p.applyFile(LayerClone, LocalFile(repo), repo.State().Path(lastGoodConfig))
}

// applyFile applies a file that has no history, and so keeps a copy of its last
// good version.
func (p *Policy) applyFile(layer Layer, path, lastGood string) {
	if _, err := os.Stat(path); err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(lastGood)
		}
		return
	}
	file, err := readFile(path)
	if err != nil {
		p.Problems = append(p.Problems, unreadable(path, err))
	} else if p.add(layer, file) {
		keepCopy(lastGood, file.Content)
		return
	}
	saved, _ := readFile(lastGood)
	p.apply(layer, saved)
}

func keepCopy(path string, content []byte) {
	if saved, _ := os.ReadFile(path); !bytes.Equal(saved, content) {
		_ = state.WriteFile(path, content, 0o644) // the folder may be read-only
	}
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
