package shell

// Git is one run of git that changes something. Its words may have holes.
type Git struct {
	Dir      string // after -C, with links resolved; "" if unknown
	GitDir   string // from --git-dir or GIT_DIR; absolute, or ""
	WorkTree string // from --work-tree or GIT_WORK_TREE; absolute, or ""
	Sub      string // the subcommand, after aliases
	Args     []string
	Config   []Setting // from -c and the GIT_CONFIG_* variables
	// Bypass is the option or variable that keeps hooks from running or from
	// seeing an agent, such as "--no-verify" or "HUSKY=0". It is only set where
	// the subcommand runs hooks that guard something.
	Bypass string
	Skips  Skip // of Bypass
	// Checked says that the command looks at whether this run succeeds, with &&,
	// ||, if or set -e.
	Checked bool
	// Adds is what a [Commit] takes beside the index: with -a, or by naming paths.
	Adds *Change
	Op   GitOp
}

// Setting is a configuration key, in lower case, and its value.
type Setting struct{ Key, Value string }

// GitOp is what a [Git] does. A run that does several things, as
// `git checkout -B` does, is reported once for each.
type GitOp interface{ gitOp() }

// ChangeKind says what a [Change] does to a worktree.
type ChangeKind uint8

// The kinds of [Change].
const (
	Stage   ChangeKind = iota // the index alone, or the state of an operation in progress
	Shelve                    // moves changes into the stash
	Discard                   // throws away changes to tracked files
	Clean                     // removes untracked files
	Modify                    // puts other content into files
)

// Change changes a worktree's files or index, and no branch.
type Change struct {
	Kind  ChangeKind
	Paths []string // pathspecs; none means the whole worktree
	// Untracked marks a Shelve or a Stage that takes untracked files too.
	Untracked bool
	// Ignored marks a Clean or a Shelve that takes ignored folders too, but for those in Keeps.
	Ignored bool
	Keeps   []string
	// Overwrites marks a Modify that does not stop at uncommitted changes.
	Overwrites bool
	// Aborts marks a Stage that gives up an operation in progress.
	Aborts bool
	// OnlyIgnored marks a Clean that leaves other untracked files alone.
	OnlyIgnored bool
}

// Commit adds commits to the current branch: commit, cherry-pick, revert, am.
type Commit struct {
	Message string // from -m, or -F with known text
}

// Merge merges revisions into the current branch.
type Merge struct {
	Revs []string
	// Uncommitted marks a merge that leaves its commit to be made.
	Uncommitted bool
}

// Pull merges or rebases onto what the [Fetch] before it brought.
type Pull struct {
	Fetch
	Uncommitted bool // as for [Merge]
}

// Fetch sets FETCH_HEAD, and the local refs that its refspecs name.
type Fetch struct {
	Remote   string
	Refspecs []string
	Force    bool
	// UnderCheckout lets it move a branch that is checked out.
	UnderCheckout bool
}

// Rebase rewrites the current branch.
type Rebase struct {
	Upstream, Onto string
	Rewrites       bool // interactive, --root or --exec: more than catching up
}

// Reset moves the current branch to Target, unless Target turns out to be a path.
type Reset struct {
	Target string
	Hard   bool
}

// Switch checks out a branch or a commit.
type Switch struct {
	Target  string // "-" for the previous branch
	Start   string // where a new branch starts; "" for HEAD
	Create  bool   // the branch need not exist
	OnlyNew bool   // and must not
	Detach  bool
	Force   bool // local changes are thrown away
	OrPath  bool // `git checkout X`, where X is a file unless it is a revision
}

// MoveRef sets or deletes a ref.
type MoveRef struct {
	Ref        string // a full name, or HEAD
	To         string // a revision; "" deletes
	OnlyCreate bool   // fails if the ref exists
	OnlyMerged bool   // fails if the branch has commits that are not merged
}

// RenameBranch renames a branch.
type RenameBranch struct {
	From  string // "" for the current branch
	To    string
	Force bool // a branch called To is replaced
}

// Push is a push that is not a dry run.
type Push struct {
	Remote                           string
	Refspecs                         []string
	All, Mirror, Tags, Delete, Force bool
}

// Unstash applies or drops stash entries.
type Unstash struct {
	Entry       int // n of stash@{n}; -1 if it is unknown or named by its id
	Apply, Drop bool
	All         bool // git stash clear
}

// AddWorktree makes a worktree.
type AddWorktree struct {
	Path   string // absolute, with links resolved; "" if unknown
	Branch string // "" if detached
	Force  bool   // the branch may be checked out elsewhere
}

// RemoveWorktree removes or moves a worktree.
type RemoveWorktree struct {
	Name  string // as it was typed: git also takes the end of a worktree's path
	Path  string // Name as an absolute path, with links resolved
	Force bool
	Move  bool
}

// SetConfig changes git's configuration.
type SetConfig struct {
	Setting
	Unset  bool // Key may then be a whole section
	Global bool // the user's or the system's file
}

// NewRepo makes a repository, by init or clone.
type NewRepo struct {
	Path string // absolute, with links resolved
}

func (Change) gitOp()         {}
func (Commit) gitOp()         {}
func (Merge) gitOp()          {}
func (Pull) gitOp()           {}
func (Fetch) gitOp()          {}
func (Rebase) gitOp()         {}
func (Reset) gitOp()          {}
func (Switch) gitOp()         {}
func (MoveRef) gitOp()        {}
func (RenameBranch) gitOp()   {}
func (Push) gitOp()           {}
func (Unstash) gitOp()        {}
func (AddWorktree) gitOp()    {}
func (RemoveWorktree) gitOp() {}
func (SetConfig) gitOp()      {}
func (NewRepo) gitOp()        {}
