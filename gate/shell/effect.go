package shell

import "strings"

// Effect is a [Command], a [Write], an [Install] or a [Git].
type Effect interface{ effect() }

func (Command) effect() {}
func (Write) effect()   {}
func (Install) effect() {}
func (Git) effect()     {}

// Command is a simple command, reported before the effects that it has. A
// wrapped one is reported once per layer: `sudo npm i`, then `npm i`.
type Command struct {
	Dir  string   // "" if unknown
	Name string   // the program, without its folder
	Args []string // after expansion; globs stay as they are unless the program writes
	// Opaque marks a program that may write files which are not reported.
	Opaque bool

	// Number counts the programs that the text runs, from 1. Depth is how many of
	// them are running this one, as sudo or sh -c would.
	Number, Depth int
	// After is the earlier programs that have succeeded if this one runs at all,
	// as && or set -e joins them to it.
	After *Span
}

// Span is the programs with a Number in (From, To], and those of the Outer span.
type Span struct {
	From, To int
	Outer    *Span
}

// Has reports whether the program with this number is in the span, which may be nil.
func (s *Span) Has(number int) bool {
	for ; s != nil; s = s.Outer {
		if s.From < number && number <= s.To {
			return true
		}
	}
	return false
}

// String returns the name and the arguments, joined by spaces and unquoted.
func (c Command) String() string {
	if len(c.Args) == 0 {
		return Display(c.Name)
	}
	return Display(c.Name + " " + strings.Join(c.Args, " "))
}

// Op is what a [Write] does to its path.
type Op uint8

// The first four act on what a symbolic link points to, the rest on the link.
const (
	Create  Op = iota // sets the content: >, cp, curl -o
	Append            // adds to the content: >>, tee -a
	Edit              // changes the content in place: sed -i, a formatter
	Touch             // changes the mode, owner or times, or makes an empty file
	Mkdir             // makes a folder that is not there yet
	Replace           // puts another entry in its place: the target of mv and ln
	Remove            // rm, rmdir, the source of mv
)

// Follows reports whether the operation goes through a link at its path.
func (op Op) Follows() bool { return op <= Touch }

// Write is a change to one file or folder.
type Write struct {
	// Path is absolute and has its links resolved, also those that the command
	// itself makes; the last element only if Op follows links.
	Path string
	// Named is the absolute path that the command used to get there.
	Named   string
	Op      Op
	Program string // "" for a redirection
	// Folder marks a path that is a folder, or is about to be one.
	Folder bool
	// Recursive marks a change to everything inside the folder as well. A Folder
	// that is written without it gets some files, whose names are unknown.
	Recursive bool
	// Missing marks a path where nothing exists yet.
	Missing bool
	// Partial marks a name that is not wholly known. The folder is certain, and
	// the last element of Path has "*" for each unknown part.
	Partial bool
	// Manifest marks a package manager's change to the file that lists the packages.
	Manifest bool
	// Text is what Create, Append or Replace writes, as far as it is known, with "…" for
	// the rest. Whole says that there is no rest. For an Edit by sed it is the text
	// that the script puts in.
	Text  string
	Whole bool
	// Source is the file on the disk that is copied or moved to Path, if any.
	Source string
	// SourceFolder is the same for a folder.
	SourceFolder string
	// MovedTo is where mv takes what it removes, with links resolved; "" if unknown.
	MovedTo string
}

// Install is a package manager changing a project's dependencies. The writes to
// its folder of packages and to the manifest follow as effects of their own.
type Install struct {
	Manager string
	Project string // the project's folder, with links resolved
	Named   string // the folder of packages, such as /app/node_modules
	Path    string // the same with links resolved
}
