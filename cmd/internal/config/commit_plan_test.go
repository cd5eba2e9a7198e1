package config

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"wtguard/notes/rule"
)

// stage proposes a rule's two files as the commands do. No stage deletes it.
func (p proposer) stage(id string, stage rule.Stage) []string {
	p.t.Helper()
	notices, err := p.tryStage(id, stage)
	if err != nil {
		p.t.Fatal(err)
	}
	return notices
}

func (p proposer) tryStage(id string, stage rule.Stage) ([]string, error) {
	r := rule.Rule{ID: id, Stage: stage, Directive: "Mind " + id + "."}
	return CommitPending(p.repo, strings.TrimSpace(id+" "+string(stage)),
		Change{Path: rule.File(id), Content: r.TOML(), Delete: stage == ""},
		Change{Path: rule.DirectiveFile(id), Content: r.Directive, Delete: !stage.Active()})
}

func (p proposer) expectCommits(subjects ...string) {
	p.t.Helper()
	if got := p.Git(p.dir, "log", "--reverse", "--format=%s", "main.."+PolicyBranch); got != strings.Join(subjects, "\n") {
		p.t.Fatalf("the branch has %q, want %q", got, subjects)
	}
}

// expectRules takes "ID STAGE" for each rule in force.
func (p proposer) expectRules(want ...string) {
	p.t.Helper()
	policy := Load(p.repo)
	files, err := Rules(p.repo, policy)
	var got []string
	for _, f := range files {
		got = append(got, f.ID+" "+string(f.Rule.Stage))
	}
	if err != nil || len(policy.Problems) > 0 || strings.Join(got, ",") != strings.Join(want, ",") {
		p.t.Fatalf("in force: %q, %v, %v; want %q", got, err, policy.Problems, want)
	}
}

// push fails unless the remote's branch can be fast-forwarded.
func (p proposer) push() {
	p.t.Helper()
	if p.Git(p.dir, "remote") == "" {
		p.Git(p.Root, "init", "-q", "--bare", "origin.git")
		p.Git(p.dir, "remote", "add", "origin", p.Path("origin.git"))
	}
	p.Git(p.dir, "push", "-q", "origin", PolicyBranch)
}

func (p proposer) onBranch(work func()) {
	p.t.Helper()
	p.Git(p.dir, "switch", "-q", PolicyBranch)
	work()
	p.Git(p.dir, "switch", "-q", "main")
}

func TestOneCommitForEachPendingRule(t *testing.T) {
	p := newProposer(t)
	p.stage("a", rule.Candidate)
	p.stage("b", rule.Candidate)
	p.stage("a", rule.Trial)
	p.stage("a", rule.Stable)
	p.expectCommits("b candidate", "a stable")
	p.Commit(p.dir, "unrelated", "x")
	p.stage("c", rule.Trial)
	p.expectCommits("b candidate", "a stable", "c trial")
	p.stage("a", "")
	p.expectCommits("b candidate", "c trial")
	p.stage("b", "")
	p.stage("c", "")
	p.expectCommits()
	if left, err := Pending(p.repo, Load(p.repo)); len(left) > 0 || err != nil {
		t.Errorf("still pending: %v, %v", left, err)
	}
}

func TestDeletingAMergedRuleIsPending(t *testing.T) {
	p := newProposer(t)
	p.stage("a", rule.Trial)
	p.Git(p.dir, "merge", PolicyBranch)
	p.stage("a", "")
	p.expectCommits("a")
	p.expectRules()
}

func TestPushedBranchOnlyGrows(t *testing.T) {
	p := newProposer(t)
	p.stage("a", rule.Candidate)
	p.stage("b", rule.Trial)
	p.push()
	p.Commit(p.dir, "unrelated", "x")
	p.stage("a", rule.Trial)
	p.stage("a", rule.Stable)
	p.stage("b", "")
	p.expectCommits("a candidate", "b trial", "a stable", "Withdraw the change to the rule b")
	p.push()
	if !PolicyBranchCurrent(p.repo, Load(p.repo)) {
		t.Error("the branch counts as behind")
	}
	p.squash(PolicyBranch)
	p.expectRules("a stable")
	if notices := p.stage("a", rule.Trial); len(notices) != 1 || !strings.Contains(notices[0], "--force-with-lease") {
		t.Errorf("after a squash: %q", notices)
	}
	p.expectCommits("a trial")
}

func TestOwnCommitsStayWhereTheyAre(t *testing.T) {
	p := newProposer(t)
	p.stage("a", rule.Candidate)
	p.stage("b", rule.Candidate)
	p.onBranch(func() {
		p.Write(p.repo.Primary().Path(rule.File("b")), "by hand")
		p.Git(p.dir, "commit", "-qa", "--amend", "-m", "mine")
	})
	p.stage("a", rule.Trial)
	p.stage("a", rule.Stable)
	p.expectCommits("a candidate", "mine", "a stable")
	if got := p.Git(p.dir, "show", PolicyBranch+":"+rule.File("b")); got != "by hand" {
		t.Errorf("the edit was undone: %s", got)
	}
	p.stage("b", rule.Trial)
	p.stage("a", "")
	p.expectCommits("a candidate", "mine", "Withdraw the change to the rule a", "b trial")
}

func TestCommitsOfTheFirstReleaseAreFolded(t *testing.T) {
	p := newProposer(t)
	p.stage("a", rule.Candidate)
	p.push()
	p.stage("a", rule.Trial)
	p.Git(p.dir, "remote", "remove", "origin")
	stored, _ := storedPending(p.repo)
	p.Write(pendingPath(p.repo), strings.NewReplacer(`"commits"`, `"x"`, `"message"`, `"y"`).Replace(p.Read(pendingPath(p.repo))))
	if _, err := CatchUp(p.repo); err != nil || p.Git(p.dir, "rev-parse", PolicyBranch) != stored.Tip {
		t.Fatalf("a branch that lacks nothing was moved: %v", err)
	}
	p.stage("b", rule.Candidate)
	p.expectCommits("a trial", "b candidate")
}

func TestCutPendingFileIsRestored(t *testing.T) {
	p := newProposer(t)
	p.stage("merged", rule.Trial)
	p.squash(PolicyBranch)
	p.stage("a", rule.Stable)
	p.stage("merged", "")
	p.stage("b", rule.Trial)
	p.onBranch(func() {
		p.Commit(p.dir, rule.File("c"), rule.Rule{Stage: rule.Stable, Directive: "Nobody agreed."}.TOML())
	})
	tip, whole := p.Git(p.dir, "rev-parse", PolicyBranch), p.Read(pendingPath(p.repo))
	for _, left := range []string{"", "{}", "\x00\x00\x00", whole[:20], whole[:len(whole)/2], whole[:len(whole)-3]} {
		p.Write(pendingPath(p.repo), left)
		p.expectRules("a stable", "b trial")
	}
	p.Write(pendingPath(p.repo), "")
	if notices, err := CatchUp(p.repo); err != nil || len(notices) != 1 || p.Git(p.dir, "rev-parse", PolicyBranch) != tip {
		t.Fatalf("got %q, %v", notices, err)
	}
	p.Git(p.dir, "branch", "-D", PolicyBranch)
	p.expectRules("a stable", "b trial")
	whole = p.Read(pendingPath(p.repo))
	p.Write(pendingPath(p.repo), whole[:len(whole)-3])
	p.expectRules("a stable", "b trial")
}

func TestBranchCatchesUp(t *testing.T) {
	p := newProposer(t)
	ref := p.repo.CommonDir + "/" + policyRef
	p.stage("a", rule.Candidate)
	p.onBranch(func() { _, _ = p.tryStage("a", rule.Stable) })
	p.expectCommits("a candidate")
	p.Write(ref+".lock", "")
	if err := os.Chtimes(ref+".lock", longAgo(), longAgo()); err != nil {
		t.Fatal(err)
	}
	if _, err := CatchUp(p.repo); err != nil {
		t.Fatal(err)
	}
	p.expectCommits("a stable")
	for _, broken := range []string{"", strings.Repeat("12", 20) + "\n"} {
		p.Write(ref, broken)
		p.stage("b", rule.Trial)
		p.expectCommits("a stable", "b trial")
	}
}

func longAgo() time.Time { return time.Now().Add(-time.Hour) }

func TestCommitsAreSignedIfGitIsToldTo(t *testing.T) {
	p := newProposer(t)
	if _, err := exec.LookPath("ssh-keygen"); err != nil {
		t.Skip(err)
	}
	p.stage("a", rule.Trial)
	key := p.Path("key")
	for name, value := range map[string]string{
		"commit.gpgSign": "yes", "gpg.format": "ssh", "user.signingKey": key, "gpg.ssh.allowedSignersFile": key + ".allowed",
	} {
		p.Git(p.dir, "config", name, value)
	}
	if _, err := p.tryStage("b", rule.Stable); !errors.Is(err, ErrBranchBehind) {
		t.Fatalf("without the key: %v", err)
	}
	p.expectRules("a trial", "b stable")
	p.Must(p.Root, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
	p.Write(key+".allowed", "* "+p.Read(key+".pub"))
	if _, err := CatchUp(p.repo); err != nil {
		t.Fatal(err)
	}
	if got := p.Git(p.dir, "log", "--format=%G?", "main.."+PolicyBranch); got != "G\nG" {
		t.Errorf("signatures: %q", got)
	}
	p.Git(p.dir, "merge", "--verify-signatures", PolicyBranch)
}
