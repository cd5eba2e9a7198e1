package gate

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
	"wtguard/worktree/git"
)

// mostAnswers bounds the questions that one command puts to git.
const mostAnswers = 48

// ask runs git to learn something that a verdict depends on. Usual commands need
// no answer, and none gets more than a few dozen.
func (s *commandJudge) ask(dir string, args ...string) []string {
	return s.remember(func() []string {
		lines, _ := git.At(dir).Lines(args...)
		return lines
	}, dir, args...)
}

// remember returns the answer to a question about dir, which find works out once.
func (s *commandJudge) remember(find func() []string, dir string, question ...string) []string {
	key := dir + "\x00" + strings.Join(question, "\x00")
	lines, known := s.answers[key]
	if !known && len(s.answers) < mostAnswers {
		lines = find()
		s.answers[key] = lines
	}
	return lines
}

// trees returns a repository's worktrees, on the branches that they will have.
func (s *commandJudge) trees(repo *worktree.Repo) []*worktree.Tree {
	trees, known := s.worktrees[repo.CommonDir]
	if !known {
		trees = repo.Trees()
		s.worktrees[repo.CommonDir] = trees
	}
	for _, tree := range trees {
		s.assume(tree)
	}
	return trees
}

// holder returns the other worktree that has a branch checked out, or nil.
func (s *commandJudge) holder(at *site, ref string) *worktree.Tree {
	for _, tree := range s.trees(at.repo) {
		if tree.Head().Ref == ref && !tree.Same(at.tree) {
			return tree
		}
	}
	return nil
}

func (s *commandJudge) hasRef(at *site, ref string) bool {
	key := [2]string{at.repo.CommonDir, ref}
	has, known := s.refs[key]
	if !known {
		has = at.repo.HasRef(ref)
		s.refs[key] = has
	}
	return has
}

func (s *commandJudge) onSomeRemote(at *site, branch string) bool {
	return s.hasRef(at, "refs/remotes/origin/"+branch) ||
		len(s.ask(at.repo.CommonDir, "for-each-ref", "--count=1", "refs/remotes/*/"+branch)) > 0
}

// setting returns the values that a key of git's configuration will have.
func (s *commandJudge) setting(at *site, e shell.Git, key string) []string {
	var values []string
	for _, line := range s.ask(at.repo.CommonDir, "config", "--get-regexp", `^(push|remote|branch)\.`) {
		if name, value, _ := strings.Cut(line, " "); strings.EqualFold(name, key) {
			values = append(values, value)
		}
	}
	for _, list := range [][]shell.Setting{s.config, e.Config} {
		for _, setting := range list {
			if strings.EqualFold(setting.Key, key) {
				values = append(values, setting.Value)
			}
		}
	}
	return values
}

func last(values []string) string {
	if len(values) == 0 {
		return ""
	}
	return values[len(values)-1]
}

func (s *commandJudge) treeAround(dir string) *worktree.Tree {
	tree, known := s.around[dir]
	if !known {
		if parent := filepath.Dir(dir); parent != dir && !worktree.Exists(dir) {
			tree = s.treeAround(parent)
		} else {
			tree = s.locateDir(dir).Tree
		}
		s.around[dir] = tree
	}
	return tree
}

// describeRepo and alias answer the questions of [shell.Start].
func (s *commandJudge) describeRepo(dir string) (shell.Repo, bool) {
	tree := s.freshAround(dir)
	if tree == nil {
		tree = s.treeAround(dir)
	}
	if tree == nil {
		return shell.Repo{}, false
	}
	if tree.Repo == nil {
		return shell.Repo{Root: tree.Root}, true
	}
	s.assume(tree)
	return shell.Repo{Root: tree.Root, GitDir: tree.GitDir, CommonDir: tree.Repo.CommonDir, Branch: tree.Head().Branch()}, true
}

func (s *commandJudge) alias(dir, name string) string {
	for _, setting := range slices.Backward(s.config) {
		if strings.EqualFold(setting.Key, "alias."+name) {
			return setting.Value
		}
	}
	return last(s.ask(dir, "config", "--get", "alias."+name))
}
