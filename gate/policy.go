package gate

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"wtguard/worktree"
)

// PolicyBranch is where changes of policy wait to be merged.
const PolicyBranch = "wtguard/policy"

// Policy is what one repository asks of the gate.
type Policy struct {
	Protected []string // globs of branch names
	Writable  []string // globs of paths, from a worktree's root
	Remotes   []string // globs of the remotes that are guarded on push; nil for all
	Outside   Outside
	Land      Land
	Mode      Mode
	Direct    Direct
	NoVerify  NoVerify

	Rules  *Rules // those on trial or stable
	Layout Layout

	// Allowances returns the allowances that are running. It may be nil.
	Allowances func() []Allowance
	// Session is the one that is judged, whose own allowances count.
	Session string
	// Unattended says that nobody would answer a question of that session.
	Unattended bool
}

// Outside says whether a session in a worktree may write where no guarded
// repository is.
type Outside string

// The values of Outside.
const (
	OutsidePass Outside = "pass"
	OutsideDeny Outside = "deny"
)

// Land says who may merge into a protected branch locally and push it.
type Land string

// The values of Land.
const (
	LandPerson Land = "person" // an agent has to ask
	LandAnyone Land = "anyone"
	LandRemote Land = "remote" // nobody: the branch moves only by pulling
)

// Direct says who may edit and commit directly on a protected branch. Empty
// means [DirectNobody].
type Direct string

// The values of Direct.
const (
	DirectNobody Direct = "nobody"
	DirectPerson Direct = "person"
	DirectAnyone Direct = "anyone" // agents too
)

// NoVerify says whether an agent may skip the repository's own git hooks. Empty
// means [NoVerifyDeny].
type NoVerify string

// The values of NoVerify.
const (
	NoVerifyDeny NoVerify = "deny"
	NoVerifyPass NoVerify = "pass"
)

// Mode says whether refusals are enforced.
type Mode string

// The values of Mode.
const (
	ModeBlock Mode = "block"
	ModeWarn  Mode = "warn"
)

// Protects reports whether ref, a full name, is a protected branch of repo.
func (p *Policy) Protects(repo *worktree.Repo, ref string) bool {
	branch, ok := strings.CutPrefix(ref, worktree.BranchPrefix)
	return ok && slices.ContainsFunc(p.Protected, func(glob string) bool {
		glob = strings.TrimPrefix(glob, worktree.BranchPrefix)
		return matches(glob, branch) || matches(strings.ToLower(glob), strings.ToLower(branch)) && repo.FoldsCase()
	})
}

// ProtectsCheckout reports whether tree has a protected branch checked out or
// is rebasing one.
func (p *Policy) ProtectsCheckout(tree *worktree.Tree) bool {
	return p.Protects(tree.Repo, tree.Head().Ref)
}

// ProtectedCheckouts returns the worktrees that have a protected branch checked
// out. One that is rebasing it is not among them.
func (p *Policy) ProtectedCheckouts(repo *worktree.Repo) []*worktree.Tree {
	return repo.Checkouts(func(ref string) bool { return p.Protects(repo, ref) })
}

// GuardsRemote reports whether protected branches are guarded on a push to a
// remote, given by its name or its address.
func (p *Policy) GuardsRemote(repo *worktree.Repo, remote string) bool {
	listed := func(name string) bool {
		return slices.ContainsFunc(p.Remotes, func(glob string) bool { return matches(glob, name) })
	}
	return p.Remotes == nil || listed(remote) || slices.ContainsFunc(repo.RemotesAt(remote), listed)
}

// IsWritable reports whether rel, from a worktree's root, may be written in any
// worktree.
func (p *Policy) IsWritable(rel string) bool {
	return slices.ContainsFunc(p.Writable, func(glob string) bool {
		return covers(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), rel)
	})
}

// enforce applies the policy's mode to a verdict.
func (p *Policy) enforce(v Verdict) Verdict {
	if p.Mode == ModeWarn && v.Decision > Warn {
		v.Decision = Warn
	}
	return v
}

func matches(glob, name string) bool {
	return glob == name || doublestar.MatchUnvalidated(glob, name)
}
