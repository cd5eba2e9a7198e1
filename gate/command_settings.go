package gate

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// resultOf returns what a file would hold after a write.
func resultOf(w shell.Write) func() (string, bool) {
	return func() (string, bool) {
		switch {
		case w.Op == shell.Remove:
			return "", true
		case w.Whole && w.Op == shell.Append:
			return readFile(w.Path) + w.Text, true
		case w.Source != "":
			return readFile(w.Source), true
		}
		return w.Text, w.Whole
	}
}

// unseenSettings judges a rewrite of a settings file whose result cannot be known.
// It is refused where it could turn the guard off and the command gives cause: it
// speaks of hooks, or overwrites the file with no sign of having read it.
func (s *commandJudge) unseenSettings(w shell.Write) Verdict {
	if s.Settings == nil || !s.Settings.Is(w.Path) || w.Op == shell.Touch || w.Op == shell.Remove || w.Whole || w.Source != "" {
		return Verdict{}
	}
	policy := s.settingsPolicy(w.Path)
	if policy == nil {
		return Verdict{}
	}
	text := strings.ReplaceAll(s.text, filepath.Dir(filepath.Dir(w.Path)), "")
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	reads := w.Op == shell.Edit || strings.Count(text, filepath.Base(w.Path)) > 1 || mentions("jq ", "json.load", "JSON.parse", "read")
	suspect := !reads || mentions("wtguard", "hooks") || mentions(s.layout().hookWords()...)
	if !mentions(s.layout().offWords()...) && (!suspect || s.Settings.Harm(w.Path, "") == "") {
		return Verdict{}
	}
	return policy.enforce(deny(CauseWiring, "this change to "+w.Path+" could turn the guard off, and its result cannot be seen beforehand",
		"make the change with a file tool, which passes if wtguard's entries stay"))
}

// removesSettings refuses to remove a folder with the user's hooks in it.
func (s *commandJudge) removesSettings(w shell.Write) Verdict {
	user, ok := s.Settings.(UserSettings)
	if !ok || w.Op != shell.Remove || !w.Folder {
		return Verdict{}
	}
	for _, file := range user.UserFiles() {
		if (worktree.Within(w.Path, file) || worktree.Within(w.Path, worktree.Resolve(file))) && user.Harm(file, "") != "" {
			return s.settingsPolicy(file).enforce(deny(CauseWiring, w.Program+" would remove "+file+", which runs the guard", leaveWiring))
		}
	}
	return Verdict{}
}

// cleanedSettings returns the file of local settings that cleaning ignored files
// would remove, or "".
func (s *commandJudge) cleanedSettings(at *site, op shell.Change) string {
	if !op.Ignored || at.files == nil || s.Settings == nil {
		return ""
	}
	for _, rel := range at.policy.Layout.localSettings() {
		file := at.files.Path(rel)
		keeps := func(glob string) bool {
			return strings.Contains(glob, path.Dir(rel)) || strings.Contains(glob, "settings")
		}
		reaches := func(target string) bool { return worktree.Within(filepath.Join(at.dir, target), file) }
		if !slices.ContainsFunc(op.Keeps, keeps) && (slices.ContainsFunc(op.Paths, reaches) || len(op.Paths) == 0 && reaches(".")) && s.Settings.Shared(file) {
			return rel
		}
	}
	return ""
}
