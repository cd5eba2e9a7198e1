package gate

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/worktree"
)

// PersonalPrefix starts the id of a rule that is one person's own. The name of no
// team's rule may hold a colon, so neither can take the other's place.
const PersonalPrefix = "user:"

// IsPersonal reports whether id is that of a personal rule.
func IsPersonal(id string) bool { return strings.HasPrefix(id, PersonalPrefix) }

// orPersonal returns the policy whose rules hold where a repository's own is this.
// Either may be nil.
func (g *Gate) orPersonal(policy *Policy) *Policy {
	if policy != nil || g.Personal == nil {
		return policy
	}
	return g.Personal()
}

// inUserLayer reports whether one of the paths lies among the user's own settings and
// rules. It looks for those only if a name suggests it.
func (g *Gate) inUserLayer(paths ...string) bool {
	return g.UserPaths != nil && slices.ContainsFunc(paths, func(path string) bool {
		lower := strings.ToLower(path)
		return (strings.Contains(lower, "wtguard") || strings.HasSuffix(lower, ".toml")) &&
			slices.ContainsFunc(g.UserPaths(), func(own string) bool { return worktree.Within(own, filepath.Clean(path)) })
	})
}

// holdsUserLayer reports whether some of those lie below a folder.
func (g *Gate) holdsUserLayer(dir string) bool {
	return g.UserPaths != nil && slices.ContainsFunc(g.UserPaths(), func(own string) bool { return worktree.Within(dir, own) && worktree.Exists(own) })
}

// refuseUserLayer needs no repository with wtguard: those files reach into every one,
// and no commit stands between an agent and their being in force.
func (g *Gate) refuseUserLayer(reason string) Verdict {
	v := deny(CauseWiring, reason+" the person's own wtguard settings and rules, which hold in all their repositories",
		"to change a key, put it to them: wtguard config set KEY VALUE --user",
		"to propose a rule: wtguard rules draft --user --from FILE")
	if policy := g.orPersonal(g.policyOf(g.Home)); policy != nil {
		return policy.enforce(v)
	}
	return v
}
