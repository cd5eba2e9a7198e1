package gate

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// The causes that concern rules.
const (
	CauseRule       Cause = "rule"        // a check has hit
	CauseRuleChange Cause = "rule-change" // an agent would change a rule itself
)

// checker runs the rules on one action.
type checker struct {
	*Gate
	reader  reader
	home    *Policy
	edited  *guarded // the file of a file tool's call
	folders map[string]guarded
	scenes  map[*Policy]*Scene

	mayExcuse bool

	verdict Verdict
	hits    []Hit
	excused []string // the rules that the person is being asked about
	checked Keys
}

// guarded is a place and the policy there, which may be nil.
type guarded struct {
	worktree.Place
	policy   *Policy
	personal bool // its repository, if any, does not have wtguard
}

func (g *Gate) newChecker() *checker {
	return &checker{Gate: g, home: g.orPersonal(g.policyOf(g.Home))}
}

// at returns a place with the policy whose rules hold there.
func (c *checker) at(place worktree.Place, policy *Policy) guarded {
	return guarded{place, c.orPersonal(policy), policy == nil}
}

// checkRules runs the rules on an action as a whole. The effects of a command are
// for the caller to hand to [checker.effect], as it walks the command anyway.
func (g *Gate) checkRules(action Action) *checker {
	c := g.newChecker()
	if c.mayExcuse = mentionsExcuse(action); action.Edit != nil {
		edit := *action.Edit
		edit.Path = g.absolute(edit.Path)
		action.Edit = &edit
		place, policy := g.lastOwner.Place, g.lastOwner.policy
		if place.Path != edit.Path {
			place, policy = g.Owner(g.locate(edit.Path, edit.Remove))
		}
		c.edited = new(c.at(place, policy))
		c.guardFile(c.edited.Path, edit.Result)
	}
	c.reader = reader{action: action, visit: c.subject, listsRemovals: c.guardsRemovals}
	c.reader.forgets = c.home == nil || !c.home.Rules.NeedHistory()
	c.reader.call()
	return c
}

func (c *checker) effect(effect shell.Effect) {
	c.guardEffect(effect)
	c.reader.effect(effect)
}

// mergeInto returns v with what the rules say added, unless it denies already.
func (c *checker) mergeInto(v Verdict) Verdict {
	if v.Decision == Deny {
		return v
	}
	c.verdict, v = v, c.verdict
	c.add(v)
	c.verdict.Hits, c.verdict.Checked = c.hits, c.checked
	return c.verdict
}

// subject holds a file to the rules of its repository, and a command to those of
// the repository that it runs in. Outside any, the session's own apply, though
// not to paths and lines; but a session that is in none has its folder for a root.
func (c *checker) subject(s Subject) {
	policy := c.home
	if s.Op != "" && !c.mayMatter(s.file, s.use()) {
		return
	}
	if s.file != "" {
		if at := c.locateFile(s.file); at.Repo != nil {
			if policy = at.policy; at.Tree != nil && !at.InGitDir {
				s.Path = at.Rel
			}
		} else if c.Home == nil && policy != nil {
			s.Path = Below(worktree.Resolve(c.Dir), at.Path)
		}
		if s.Path == "" {
			s.Change = nil
		}
	} else if s.dir != "" && (c.Home == nil || s.dir != c.Home.Root) {
		if at := c.locateFolder(s.dir); at.Repo != nil {
			policy = at.policy
		}
	}
	if policy != nil && !policy.Rules.Unused() {
		c.match(policy, s)
	}
}

func (c *checker) match(policy *Policy, s Subject) {
	s.Scene = c.scene(policy)
	hits, applied := policy.Rules.Find(&s, 0)
	if policy == c.home && applied {
		c.checked |= s.Keys()
	}
	c.askAboutExcuses(policy, &s, hits)
	// A rule is named once for an action, however often it is broken.
	hits = slices.DeleteFunc(hits, func(hit Hit) bool {
		return hit.Outcome != Broken || slices.ContainsFunc(c.hits, func(h Hit) bool { return h.Rule == hit.Rule })
	})
	for _, v := range policy.Verdicts(hits) {
		c.hits = append(c.hits, v.Hits...)
		c.add(v)
	}
}

// mayMatter reports whether the repository around a path has a rule for this use.
func (c *checker) mayMatter(path string, uses use) bool {
	policy := c.locateFile(path).policy
	return policy != nil && policy.Rules.anyRow(uses, nil)
}

func (c *checker) guardsRemovals(dir string) bool { return c.mayMatter(dir, onDelete) }

func (c *checker) locateFolder(dir string) guarded {
	at, known := c.folders[dir]
	if !known {
		if filepath.Dir(dir) != dir && !worktree.Exists(dir) { // it belongs to whatever is around it
			at = c.locateFile(dir)
		} else {
			at = c.at(c.Owner(c.Home.Locate(dir)))
		}
		if c.folders == nil {
			c.folders = map[string]guarded{}
		}
		c.folders[dir] = at
	}
	return at
}

// locateFile walks to .git once for each folder. A command's writes come with
// their links resolved.
func (c *checker) locateFile(path string) guarded {
	if c.edited != nil {
		return *c.edited
	}
	at := c.locateFolder(filepath.Dir(path))
	at.Path, at.Rel = path, strings.TrimPrefix(at.Rel+"/"+filepath.Base(path), "./")
	return at
}

func (c *checker) add(v Verdict) { c.verdict.add(v) }
