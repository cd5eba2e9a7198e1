package gate

import (
	"slices"
	"strconv"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// stakeLines is how many lines the questions about one command may take with what they
// list. Claude Code shows ten, and a rule may have a question of its own.
const stakeLines = 8

// stake is what a question is about. It is listed only if the question is put.
type stake struct {
	reason string // of the question
	list   func() []string
}

// atStake returns v, and notes what to show the person with it if it is a question.
func (s *commandJudge) atStake(v Verdict, list func() []string) Verdict {
	if v.Decision == Ask && len(s.stakes) < stakeLines {
		s.stakes = append(s.stakes, stake{v.Reason, list})
	}
	return v
}

// showStakes puts the questions first, each with its list, and then the advice.
func (s *commandJudge) showStakes() {
	v := &s.verdict
	if v.Decision != Ask || len(s.stakes) == 0 {
		return
	}
	questions, advice := []string{v.Reason}, []string(nil)
	for _, hint := range v.Hints {
		if reason, ok := strings.CutPrefix(hint, "and "); ok {
			questions = append(questions, reason)
		} else {
			advice = append(advice, hint)
		}
	}
	var lines []string
	for i, reason := range questions {
		if i > 0 {
			lines = append(lines, "and "+reason)
		}
		lines = append(lines, bullets(s.listFor(reason), stakeLines/len(questions)-1)...)
	}
	v.Hints = slices.Concat(lines, advice)
}

func (s *commandJudge) listFor(reason string) (items []string) {
	for _, stake := range s.stakes {
		if stake.reason == reason {
			items = append(items, stake.list()...)
		}
	}
	return items
}

// bullets lists items in at most so many lines.
func bullets(items []string, most int) (lines []string) {
	for i, item := range items[:max(min(len(items), most), 0)] {
		line := "- " + OneLine(item, 100)
		if more := len(items) - most; i == most-1 && more > 0 {
			line += " (and " + strconv.Itoa(more) + " more)"
		}
		lines = append(lines, line)
	}
	return lines
}

// logLines lists the commits that git log gives for the revisions, by id and subject.
func logLines(repo *worktree.Repo, revs ...string) []string {
	lines, _ := repo.Git().Lines(slices.Concat([]string{"log", "--no-show-signature", "--ignore-missing", "--format=%h %s"}, revs, []string{"--"})...)
	return lines
}

// landing notes the commits that revs have beyond base as what a landing is about.
func (s *commandJudge) landing(v Verdict, at *site, base string, revs ...string) Verdict {
	if v.Decision != Ask {
		return v
	}
	args := []string{"--not", base, "--not"}
	for _, rev := range revs {
		if rev == "FETCH_HEAD" && s.checkout(at.tree).fetched != nil { // which the disk does not have yet
			continue
		}
		if rev = s.revision(at, rev); rev != "" {
			args = append(args, rev)
		}
	}
	var unmade []string
	if s.committed {
		unmade = []string{"what this command commits or merges before that"}
	}
	return s.atStake(v, func() []string { return append(unmade, logLines(at.repo, args...)...) })
}

// pulled returns the revisions that stand for what a pull from a remote would bring.
func pulled(at *site, op shell.Fetch) (revs []string) {
	for _, refspec := range op.Refspecs {
		from, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		if !at.isOwnPath(op.Remote) {
			from = remotesPrefix + op.Remote + "/" + from
		}
		revs = append(revs, from)
	}
	return revs
}

// losing notes the commits that a question is about.
func (s *commandJudge) losing(v Verdict, repo *worktree.Repo, lost []worktree.Commit) Verdict {
	return s.atStake(v, func() []string {
		ids := make([]string, len(lost))
		for i, commit := range lost {
			ids[i] = commit.ID
		}
		shown := min(len(ids), stakeLines)
		return append(logLines(repo, append([]string{"--no-walk=unsorted"}, ids[:shown]...)...), ids[shown:]...)
	})
}

// strayFiles lists the changes that wtguard rescue would move if it is given no path.
func (s *commandJudge) strayFiles(dir string) (paths []string) {
	place, policy := s.Owner(worktree.Locate(dir))
	if policy == nil {
		return nil
	}
	for _, tree := range policy.ProtectedCheckouts(place.Repo) {
		for _, change := range s.changes(everythingIn(tree)) {
			if !policy.IsWritable(change.Path) {
				paths = append(paths, change.Path)
			}
		}
	}
	return paths
}
