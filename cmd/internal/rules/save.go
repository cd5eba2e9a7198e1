package rules

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/notes/rule"
	"wtguard/worktree/git"
	"wtguard/worktree/state"
)

// revision is a new version of a rule.
type revision struct {
	rule.Rule
	text    string
	was     *Entry // nil for a new rule
	subject string // of the commit

	// Its record is one of these.
	drafted *rule.Drafted
	staged  *rule.StageChange
}

// save puts a revision in force, commits it and records it. It fails if the rule
// has changed since the set was read, so that a yes holds only for what was
// shown. It returns things that the user should be told.
func (s *Set) save(r revision) (notices []string, err error) {
	if gate.IsPersonal(r.ID) {
		err = changePersonal(r.ID, r.was, r.text, &personalRecord{V: 1, Time: s.now.UTC(), Drafted: r.drafted, Staged: r.staged})
	} else {
		notices, err = s.saveForTeam(r)
	}
	if err == nil {
		err = s.load()
	}
	if err == nil {
		s.weigh()
	}
	return notices, err
}

func (s *Set) saveForTeam(r revision) (notices []string, err error) {
	unlock, err := state.Lock(s.pendingSaveFile())
	if err != nil {
		return nil, err
	}
	defer unlock()
	policy := config.Load(s.repo)
	if err := s.unchanged(policy, r.ID, r.was); err != nil {
		return nil, err
	}
	changes := []config.Change{{Path: rule.File(r.ID), Content: r.text}}
	switch foreign := s.foreignDirectiveFile(policy, r.ID); {
	case foreign == "":
		md := config.Change{Path: rule.DirectiveFile(r.ID), Delete: true}
		if r.Stage.Active() && r.Source == "" { // or an instruction file says it already
			md.Delete, md.Content = false, rule.Markdown(r.ID, r.Directive)
		}
		changes = append(changes, md)
	case r.Stage.Active() && r.Source == "":
		notices = append(notices, foreign+" is the team's own file and stays as it is, so only sessions with wtguard get this directive")
	}
	u := pendingSave{V: 1, Time: s.now, Path: rule.File(r.ID), Text: r.text, Subject: r.subject, Drafted: r.drafted, Staged: r.staged}
	if err := state.Write(s.pendingSaveFile(), u); err != nil {
		return nil, err
	}
	more, err := config.CommitPending(s.repo, r.subject, changes...)
	if notices = append(notices, more...); errors.Is(err, config.ErrBranchBehind) {
		notices = append(notices, err.Error())
	} else if err != nil {
		return notices, err
	}
	if r.Stage.Active() && !policy.Shared && !config.Installed(s.repo) {
		notices = append(notices, "not installed in this repository, so no hook enforces the rule yet; run: wtguard install")
	}
	if err := s.conclude(u); err != nil {
		return notices, fmt.Errorf("the change is in force, but its record could not be stored: %w", err)
	}
	return notices, nil
}

// unchanged fails unless the file of a rule is as it was read. was is nil if there
// was none.
func (s *Set) unchanged(policy *config.Policy, id string, was *Entry) error {
	files, err := config.Files(s.repo, policy)
	if err != nil {
		return err
	}
	return unchangedAmong(files, rule.File(id), id, was)
}

func unchangedAmong(files []config.PolicyFile, path, id string, was *Entry) error {
	i := slices.IndexFunc(files, func(f config.PolicyFile) bool { return strings.EqualFold(f.Path, path) })
	switch {
	case i >= 0 && files[i].Path != path:
		return refuse(id+" differs from "+files[i].Path+" only by case", "choose another name with --id")
	case i >= 0 != (was != nil) || i >= 0 && !bytes.Equal(files[i].Content, was.File.Content):
		return refuse(id+" has just been changed by somebody else", "look at it again: wtguard rules show "+id)
	}
	return nil
}

// foreignDirectiveFile returns the path of a file on the default branch that lies
// where a rule's Markdown would, and that wtguard did not write.
func (s *Set) foreignDirectiveFile(policy *config.Policy, id string) (found string) {
	commit := policy.Default.Commit
	if commit == "" {
		return ""
	}
	// A link or a file in place of a folder must not be replaced by one.
	entries, _ := s.repo.Git().Fields("ls-tree", "-rz", "--full-tree", commit, "--", gate.AgentFolder)
	for _, entry := range entries {
		_, path, _ := strings.Cut(entry, "\t")
		if path == gate.AgentFolder || path == gate.DirectivesFolder {
			return path
		}
		if strings.EqualFold(path, rule.DirectiveFile(id)) {
			found = path
		}
	}
	if found == rule.DirectiveFile(id) {
		_ = s.repo.Git().Blobs([]string{commit + ":" + found}, 1<<20, func(blob git.Blob) error {
			if bytes.Contains(blob.Data, []byte(gate.DirectiveMark)) {
				found = ""
			}
			return nil
		})
	}
	return found
}

// problemsError names everything that is wrong with a file.
func problemsError(problems []config.Problem, hints ...string) error {
	lines := make([]string, len(problems))
	for i, problem := range problems {
		lines[i] = problem.String()
	}
	return refuse(lines[0], append(lines[1:], hints...)...)
}
