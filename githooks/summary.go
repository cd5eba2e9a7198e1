package githooks

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate"
	"wtguard/internal/probe"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

// One rebase runs a hundred hooks, and pack-refs several for each branch. So a shim
// starts wtguard only if there may be something to judge, which it reads from a summary
// of the policy. The summary is data, a key and a value on each line:
//
//	ref PATTERN   such a branch may be protected
//	hook NAME     this hook has work on any branch
//	git FILE      the summary is stale unless it is newer than this file of the git dir
//	user FILE     the same in the user's folder
//	end FOLDER    the user's folder, if there is one
//
// One that is stale, missing, cut short or damaged starts wtguard, which writes it anew.
const readSummary = `wt_idle() {
	wt_git=${GIT_DIR:-.git} wt_user=${XDG_CONFIG_HOME:-${HOME-}/.config}/wtguard
	[ ! -e "$wt_git/commondir" ] || wt_git=$wt_git/../..
	[ -e "$wt_user" ] || wt_user=
	wt_summary=$wt_git/wtguard/cache/summary
	[ -z "${` + probe.Variable + `-}" ] && [ -x BINARY ] && [ "$wt_summary" -nt BINARY ] || return 1
	while read -r wt_key wt_value; do
		case $wt_key in
		ref) case $1 in $wt_value) return 1 ;; esac; continue ;;
		hook) [ "$wt_value" != HOOK ] || return 1; continue ;;
		git) wt_value=$wt_git/$wt_value ;;
		user) wt_value=$wt_user/$wt_value ;;
		end) [ "$wt_value" = "$wt_user" ]; return ;;
		*) return 1 ;;
		esac
		[ ! -e "$wt_value" ] || [ "$wt_summary" -nt "$wt_value" ] || return 1
	done 2>/dev/null <"$wt_summary"
	return 1
}
`

// Sources is what a policy was read from.
type Sources struct {
	Files      []string // from the common git dir, with slashes
	UserFolder string
	UserFiles  []string // from UserFolder

	// Unchanged reports whether they still are as they were then.
	Unchanged func() bool
}

// Summarize leaves the shims a summary of the call's policy. It is best effort: without
// one, git is only slower.
func (c *Call) Summarize(from Sources) {
	summary := c.Repo.State().Path("cache", "summary")
	_ = os.Remove(summary) // a new file has a new time, and is not flushed as one that replaces another is
	file, err := state.OpenFile(summary, os.O_WRONLY|os.O_APPEND, 0o644)
	if err != nil {
		return
	}
	defer file.Close()
	if _, err := file.WriteString(c.summary(from)); err != nil {
		return
	}
	// Git writes a file's next content to its lock, which it renames later with its time unchanged.
	locked := func(name string) bool { return worktree.Exists(filepath.Join(c.Repo.CommonDir, name+".lock")) }
	if slices.ContainsFunc(from.Files, locked) || !from.Unchanged() {
		_ = os.Remove(summary)
	}
}

func (c *Call) summary(from Sources) string {
	var text strings.Builder
	add := func(key string, values ...string) {
		for _, value := range values {
			text.WriteString(key + " " + value + "\n")
		}
	}
	foldsCase := c.Repo.FoldsCase()
	for _, glob := range c.Policy.Protected {
		add("ref", worktree.BranchPrefix+shellPattern(shortName(glob), foldsCase))
	}
	if worktree.Exists(filepath.Join(c.Repo.CommonDir, "reftable")) {
		add("ref", worktree.BranchPrefix+".invalid") // which is all that the file HEAD says there
	}
	if !c.Policy.Rules.Unused() || usesLFS(c.Repo) {
		add("hook", string(PreCommit))
	}
	if c.Policy.Rules.AnyInGit(nil) {
		add("hook", string(CommitMsg))
	}
	if c.Policy.NoVerify == gate.NoVerifyPass {
		add("hook", string(PrepareCommitMsg))
	}
	// A folder's time tells of a file that comes or goes there, and the config's of a change to
	// reftable or a deleted branch. The shell reads a byte at a time, so the list is kept short.
	watched := []string{state.Name, lfsFolder}
	for _, name := range from.Files {
		switch folder, _, _ := strings.Cut(name, "/"); {
		case strings.HasPrefix(name, "refs/remotes/"):
			watched = append(watched, path.Dir(name))
		case folder != state.Name && folder != "reftable", worktree.Exists(filepath.Join(c.Repo.CommonDir, name)):
			watched = append(watched, name)
		}
	}
	slices.Sort(watched)
	add("git", slices.Compact(watched)...)
	if !worktree.Exists(from.UserFolder) {
		return text.String() + "end\n"
	}
	add("user", append(from.UserFiles, ".")...)
	add("end", from.UserFolder)
	return text.String()
}

// shellPattern returns a pattern for sh that matches at least what a glob does.
func shellPattern(glob string, foldsCase bool) string {
	var pattern strings.Builder
	for _, r := range glob {
		lower := r | 0x20
		switch letter := 'a' <= lower && lower <= 'z'; {
		case letter && foldsCase:
			pattern.WriteString("[" + string(lower) + string(lower&^0x20) + "]")
		case letter, '0' <= r && r <= '9', strings.ContainsRune("./_-", r):
			pattern.WriteRune(r)
		default:
			return strings.TrimSuffix(pattern.String(), "/") + "*" // a/** matches a too
		}
	}
	return pattern.String()
}
