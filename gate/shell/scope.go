package shell

import "mvdan.cc/sh/v3/syntax"

// walker follows one command.
type walker struct {
	start  Start
	visit  func(Effect)
	budget budget
	err    error
	disk   disk

	scope
	vars     map[string]variable
	history  []binding // earlier values, to undo a subshell's assignments
	locals   []binding // earlier values, to undo when a function returns
	funcs    map[string]*syntax.Stmt
	programs map[string]program
	patterns map[string]compiled
	traps    []string

	stdin       string  // what the current command can read
	piped       string  // the output of the last <(command)
	stdinFile   string  // the file that was last opened with <
	stdout      *output // nil if nobody looks
	wished      string  // where a cd that failed wanted to go
	checked     bool    // what follows depends on the current command's status
	opaque      bool    // a program has run that may have made any file
	after       *Span   // the programs that the current command depends on
	started     int     // programs so far
	running     int     // programs that are running the current one
	depth       int
	calls       int // functions being run
	sourced     int // bytes of the nested scripts being run
	temporaries int // names that mktemp made
}

// scope is the state, apart from variables, that a subshell keeps to itself.
type scope struct {
	dialect  Dialect
	dir      string // as $PWD shows it, or a hole
	previous string // $OLDPWD
	pushed   *pushedDir
	params   []string // $0, $1 …; nil if unknown
	epoch    int      // variables of another epoch are unseen unless exported
	jump     jump
	shellOptions
}

type pushedDir struct {
	dir   string
	below *pushedDir
}

// jump is a pending exit, return, break or continue.
type jump uint8

const (
	noJump jump = iota
	continuing
	breaking
	returning
	exiting
)

// subshell runs f and forgets what it did to the shell's state.
func (w *walker) subshell(f func() status) status {
	saved, mark, locals, traps := w.scope, len(w.history), len(w.locals), w.traps
	w.traps = nil
	result := f()
	w.runTraps()
	w.undo(mark)
	w.scope, w.locals, w.traps = saved, w.locals[:locals], traps
	if result == lost {
		return failed
	}
	return result
}

// apart is a subshell whose status is unsure, as that of most programs is.
func (w *walker) apart(f func()) {
	w.subshell(func() status { f(); return unsure })
}

// either runs branches of which one will run, each from the present state.
// Afterwards whatever one of them changed is unknown.
func (w *walker) either(branches ...func()) {
	saved, mark := w.scope, len(w.history)
	var changed []string
	var ends []scope
	for _, branch := range branches {
		w.perhaps(branch)
		if w.jump == noJump {
			ends = append(ends, w.scope)
			for _, b := range w.history[mark:] {
				changed = append(changed, b.name)
			}
		}
		w.undo(mark)
		w.scope = saved
	}
	for _, name := range changed {
		w.set(name, hole)
	}
	for i, end := range ends {
		if i == 0 {
			w.scope = end
		} else if end.dir != w.dir {
			w.dir, w.pushed = hole, nil
		}
	}
}

// nested runs f one level deeper.
func (w *walker) nested(f func() status) status {
	if w.depth >= maxNesting {
		w.err = errNesting
	}
	if w.err != nil {
		return unsure
	}
	w.depth++
	defer func() { w.depth-- }()
	return f()
}

// process runs text as the whole of a shell's work.
func (w *walker) process(text string) status {
	return w.subshell(func() status { return w.follow(text) })
}

func (w *walker) runTraps() {
	traps := w.traps
	w.traps = nil
	for _, text := range traps {
		w.jump = noJump
		w.nested(func() status { return w.follow(text) })
	}
}
