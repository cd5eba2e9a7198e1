package config

import (
	"errors"
	"testing"

	"wtguard/fixtures"
	"wtguard/worktree"
)

func TestMain(m *testing.M) { fixtures.Isolate(m.Run) }

const proposed = Folder + "/memory-policy.md"

type proposer struct {
	*fixtures.Sandbox
	t    *testing.T
	dir  string
	repo *worktree.Repo
}

func newProposer(t *testing.T) proposer {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	dir := s.Init("shop")
	return proposer{s, t, dir, worktree.Locate(dir).Repo}
}

func (p proposer) propose(content string) []string {
	p.t.Helper()
	notices, err := CommitPending(p.repo, "change", Change{Path: proposed, Content: content, Delete: content == ""})
	if err != nil {
		p.t.Fatal(err)
	}
	return notices
}

func (p proposer) squash(rev string) {
	p.t.Helper()
	p.Git(p.dir, "merge", "--squash", rev)
	p.Git(p.dir, "commit", "-m", "squash")
}

func (p proposer) expect(content string, pending bool) {
	p.t.Helper()
	files, err := Files(p.repo, Load(p.repo))
	files = append(files, PolicyFile{})
	if err != nil || string(files[0].Content) != content || files[0].Pending != pending {
		p.t.Fatalf("in force: %q, pending %v, %v; want %q, pending %v", files[0].Content, files[0].Pending, err, content, pending)
	}
}

func TestPolicyBranchMergesAfterAnEarlierSquash(t *testing.T) {
	p := newProposer(t)
	p.propose("one\n")
	p.expect("one\n", true)
	if status := p.Git(p.dir, "status", "--porcelain"); status != "" {
		t.Errorf("the working tree changed: %s", status)
	}
	p.squash(PolicyBranch)
	p.expect("one\n", false)
	if notices := p.propose("two\n"); len(notices) > 0 {
		t.Errorf("got %q", notices)
	}
	p.squash(PolicyBranch)
	p.expect("two\n", false)
	p.propose("")
	p.expect("", false)
	p.Git(p.dir, "merge", PolicyBranch)
	p.expect("", false)
}

func TestPendingOutlivesAMergeOfItsOwnEarlierVersion(t *testing.T) {
	p := newProposer(t)
	p.propose("one\n")
	first := p.Git(p.dir, "rev-parse", PolicyBranch)
	p.propose("two\n")
	p.squash(first)
	p.expect("two\n", true)
}

func TestPendingYieldsToSomebodyElsesVersion(t *testing.T) {
	p := newProposer(t)
	p.propose("mine\n")
	p.Commit(p.dir, "unrelated", "x")
	p.expect("mine\n", true)
	p.Commit(p.dir, proposed, "theirs\n")
	p.expect("theirs\n", false)
}

func TestRevertedChangeStaysReverted(t *testing.T) {
	p := newProposer(t)
	p.propose("one\n")
	p.squash(PolicyBranch)
	p.Git(p.dir, "revert", "--no-edit", "HEAD")
	p.expect("", false)
}

func TestOwnCommitsOnThePolicyBranchAreKept(t *testing.T) {
	p := newProposer(t)
	p.propose("one\n")
	p.Git(p.dir, "switch", PolicyBranch)
	own := p.Commit(p.dir, "by-hand", "x")
	if _, err := CommitPending(p.repo, "change", Change{Path: proposed, Content: "two\n"}); !errors.Is(err, ErrBranchBehind) {
		t.Fatalf("with the branch checked out: %v", err)
	}
	p.Git(p.dir, "switch", "main")
	p.expect("two\n", true)
	p.Commit(p.dir, "unrelated", "x")
	if notices := p.propose("three\n"); len(notices) != 1 || p.Git(p.dir, "for-each-ref", "--contains", own) == "" {
		t.Errorf("the commit is lost, or that was not said: %q", notices)
	}
}

func TestDefaultBranch(t *testing.T) {
	p := newProposer(t)
	expect := func(want string) {
		t.Helper()
		if policy := Load(p.repo); policy.Default.Name != want || !policy.Gate.Protects(p.repo, "refs/heads/"+want) {
			t.Fatalf("got %+v, protecting %q; want %s", policy.Default, policy.Gate.Protected, want)
		}
	}
	expect("main")
	p.Git(p.dir, "branch", "-m", "trunk")
	expect("trunk")
	p.Git(p.dir, "update-ref", "refs/remotes/origin/release/2", "HEAD")
	p.Git(p.dir, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release/2")
	expect("release/2")
}
