package gate

import (
	"path/filepath"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// install refuses a package manager whose folder of packages is a link into
// another worktree.
func (s *commandJudge) install(e shell.Install) Verdict {
	if e.Path == filepath.Join(e.Project, filepath.Base(e.Named)) || s.installs[e] {
		return Verdict{}
	}
	s.installs[e] = true
	there, policy := s.Owner(worktree.Locate(e.Path))
	here, _ := s.Owner(worktree.Locate(e.Project))
	if policy == nil || there.Tree == nil || there.Tree.Same(here.Tree) && s.freshAround(e.Project) == nil {
		return Verdict{}
	}
	if link := worktree.LocateLink(e.Named); link.Path == e.Path { // an environment that is named where it lies
		if s.mayWorkIn(there.Tree) != "" && !policy.ProtectsCheckout(there.Tree) || there.Tree.Same(s.Home) {
			return Verdict{}
		}
		return policy.unlessAllowed(e.Path, deny(CauseSharedInstall,
			e.Named+" is in "+describe(there.Tree)+", so "+e.Manager+" would change the packages there",
			"install into an environment of your own: python3 -m venv .venv && .venv/bin/pip install …"))
	}
	return policy.unlessAllowed(e.Path, deny(CauseSharedInstall,
		e.Named+" is a symlink into "+describe(there.Tree)+", so "+e.Manager+" would change the packages there",
		"remove the link, then install into a folder of your own: rm "+Quote(e.Named)))
}
