package gate

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate/shell"
)

// reader takes an action apart into subjects, which do not have their Path yet.
type reader struct {
	action  Action
	past    bool // the files are no longer as the action found them
	forgets bool // no rule asks what came earlier in the line
	scene   *Scene
	visit   func(Subject)
	// listsRemovals reports whether it matters which files a removed folder holds.
	listsRemovals func(dir string) bool

	line    *line
	current Subject // of the last command, which the effects after it belong to
	running []deed  // that command and those around it
	staged  []string
	// recurses is set if that command has the option -r. Once it has run, nothing
	// else tells that it removed a folder.
	recurses bool
}

// line is what one call does that its later parts, or later calls, may ask about.
type line struct {
	shell    bool
	deeds    []deed
	switches []branchSwitch

	rules    *Rules // that the first deeds have been resolved for
	resolved int
	events   []lineEvent
	picked   map[question]*picked
}

// deed is a file that is changed, or a command that has ended.
type deed struct {
	kind               EventKind // of the change
	by                 []string  // the commands that make it
	file, command, dir string
	number, depth      int
}

// branchSwitch is a change of branch in the worktree around dir, or a worktree that
// is added at dir.
type branchSwitch struct {
	dir, branch  string
	known, added bool
}

func (r *reader) offer(s Subject) {
	s.deeds, s.switches = len(r.line.deeds), len(r.line.switches)
	r.visit(s)
}

// call visits the tool call itself.
func (r *reader) call() {
	r.line = &line{shell: r.action.Command != ""}
	r.current = Subject{Tool: r.action.Tool, Input: r.action.Input, aliases: r.action.Aliases, Scene: r.scene, line: r.line}
	if len(r.action.Command) >= longText && r.action.Input != nil {
		r.current.Input = remembering(r.action.Input)
	}
	s := r.current
	s.Unknown = (KeyCommand | KeyMessage).when(r.line.shell)
	if edit := r.action.Edit; edit != nil && edit.Remove {
		r.offer(s)
		r.remove(s, edit.Path, false)
		return
	} else if edit != nil {
		s.file = edit.Path
		s.Change = &Change{placed: !r.past && !edit.Fragment, read: func() (string, string) { return r.edited(edit) }}
	}
	if r.offer(s); s.file != "" {
		r.did(deed{kind: Changed, file: s.file})
	}
}

// effect visits one effect of the action's command.
func (r *reader) effect(effect shell.Effect) {
	switch e := effect.(type) {
	case shell.Command:
		r.command(e)
	case shell.Git:
		r.git(e)
	case shell.Write:
		r.write(e)
	}
}

func (r *reader) command(e shell.Command) {
	s := &r.current
	s.Command, s.dir, s.spellings, s.Excuses = e.String(), e.Dir, nil, nil
	s.Unknown = KeyCommand.when(!shell.Known(e.Name) || slices.ContainsFunc(e.Args, func(arg string) bool { return !shell.Known(arg) }))
	if e.Name == "git" && slices.Contains(e.Args, "commit") {
		s.Excuses, s.Unknown = argumentExcuses(e.Args), s.Unknown|KeyMessage // until git's own effect says it
	}
	r.recurses = slices.ContainsFunc(e.Args, func(arg string) bool {
		return arg == "--recursive" || strings.LastIndexByte(arg, '-') == 0 && strings.ContainsAny(arg, "rR")
	})
	if e.Number > 0 {
		r.end(e.Depth)
		for _, outer := range r.running {
			s.spellings = append(s.spellings, outer.command)
		}
		s.after, r.running = e.After, append(r.running, deed{command: s.Command, dir: e.Dir, number: e.Number, depth: e.Depth})
	}
	r.offer(*s)
}

// end files the commands from a depth on as ended. That comes after what they
// wrote, so a formatter does not outdate its own run.
func (r *reader) end(depth int) {
	for last := len(r.running) - 1; last >= 0 && r.running[last].depth >= depth; last-- {
		r.did(r.running[last])
		r.running = r.running[:last]
	}
}

// git offers the command again without git's own options, so that a check on
// "git push" also sees `git -C web push`.
func (r *reader) git(e shell.Git) {
	s := r.current
	s.Command, s.dir = shell.Command{Name: "git " + e.Sub, Args: e.Args}.String(), e.Dir
	s.spellings = append(slices.Clip(s.spellings), r.current.Command)
	if last := len(r.running) - 1; last >= 0 && r.running[last].command != s.Command {
		plain := r.running[last]
		plain.command, plain.dir = s.Command, e.Dir
		r.running = append(r.running, plain)
	}
	if commit, ok := e.Op.(shell.Commit); ok {
		s.Message = strings.TrimSpace(shell.Display(commit.Message))
		if s.Excuses = slices.Concat(s.Excuses, CommitExcuses(commit.Message)); !r.past && !shell.Known(commit.Message) {
			s.Excuses = append(s.Excuses, fileExcuses(e)...)
		}
		s.Unknown = s.Unknown&^KeyMessage | KeyMessage.when(s.Message == "" || !shell.Known(commit.Message))
	}
	r.offer(s)
	switch op := e.Op.(type) {
	case shell.Commit:
		for _, file := range r.staged {
			s.file, s.Op = file, OpCommit
			r.offer(s)
		}
		r.staged = nil
	case shell.Change:
		r.gitChange(s, e, op)
	case shell.Switch:
		if !op.OrPath {
			to := branchSwitch{dir: e.Dir, known: shell.Known(op.Target) && op.Target != "-"}
			if !op.Detach {
				to.branch = op.Target
			}
			r.line.switches = append(r.line.switches, to)
		}
	case shell.AddWorktree:
		r.line.switches = append(r.line.switches, branchSwitch{op.Path, op.Branch, shell.Known(op.Branch), true})
	}
}

// gitChange follows the files that git add, rm and mv name.
func (r *reader) gitChange(s Subject, e shell.Git, op shell.Change) {
	for i, path := range op.Paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(e.Dir, path)
		}
		switch {
		case e.Dir == "" || !shell.Known(path):
		case e.Sub == "add" && (r.past || isFile(path)): // what a folder would add is for the git hooks to see
			r.staged = append(r.staged, path)
		case op.Kind == shell.Modify && (e.Sub == "rm" || e.Sub == "mv" && i < len(op.Paths)-1):
			r.remove(s, path, r.recurses)
		}
	}
}

// write leaves out what is no edit of a named file. Having a package manager keep
// its manifest is how that is tended.
func (r *reader) write(w shell.Write) {
	s := r.current
	if w.Op == shell.Remove {
		r.remove(s, w.Path, w.Recursive || w.Missing && r.recurses)
		return
	}
	if w.Folder || w.Op == shell.Mkdir || w.Op == shell.Touch || w.Manifest {
		return
	}
	s.file = w.Path
	if w.Text != "" {
		s.Change = &Change{read: func() (string, string) {
			if w.Op != shell.Create || r.past {
				return "", w.Text
			}
			return readFile(w.Path), w.Text
		}}
	}
	r.offer(s)
	r.changed(Changed, w.Path)
}

// remove offers a removal. That of a folder is no change: it is how the output of a
// build is cleared away.
func (r *reader) remove(s Subject, path string, recursive bool) {
	const most = 5000
	s.file, s.Op = path, OpDelete
	if r.offer(s); !recursive {
		r.changed(Removed, path)
		return
	}
	if r.listsRemovals == nil || !r.listsRemovals(path) {
		return
	}
	seen := 0
	_ = filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		if seen++; seen > most {
			return fs.SkipAll
		}
		if s.file = file; err == nil && !entry.IsDir() {
			r.offer(s)
		}
		return nil
	})
}

func (r *reader) did(d deed) {
	if !r.forgets {
		r.line.deeds = append(r.line.deeds, d)
	}
}

func (r *reader) changed(kind EventKind, file string) {
	if !r.forgets {
		r.did(deed{kind: kind, file: file, by: append(slices.Clip(r.current.spellings), r.current.Command)})
	}
}

// Reading is a call that was made at some other time, or is only an example.
type Reading struct {
	Subjects []Subject

	line  *line
	scene *Scene
}

// Read takes apart an action of a session that stood in dir. It does not look at
// the files that were written.
func (sc *Scene) Read(action Action, dir string) Reading {
	return sc.read(action, shell.Start{Dir: dir})
}

func (sc *Scene) read(action Action, start shell.Start) (call Reading) {
	r := reader{action: action, past: true, scene: sc, visit: func(s Subject) {
		if _, s.Path = sc.locate(s.file); s.Path == "" {
			s.Change = nil
		}
		call.Subjects = append(call.Subjects, s)
	}}
	if r.call(); action.Command != "" {
		start.Dir, start.Dialect = cmp.Or(action.Dir, start.Dir), action.Dialect
		_ = shell.Walk(action.Command, start, r.effect) // one beyond the limits was refused for that
	}
	r.end(0)
	call.line, call.scene = r.line, sc
	return call
}

// Recall is [Scene.Read] where no more is known than the paths. rel turns an
// absolute path into one from its worktree's root, or into "" if it is in none.
func Recall(action Action, dir string, rel func(path string) string) (subjects []Subject) {
	scene := &Scene{Locate: func(path string) (string, string) { return "", rel(path) }}
	return scene.Read(action, dir).Subjects
}
