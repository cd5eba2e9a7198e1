package shell

// program is what is known about a command's name.
type program struct {
	run    func(*call)
	prints bool // run only tells the output: the program changes nothing
	opaque bool // it may write more than run reports
}

func (w *walker) program(name string) program {
	p, ok := w.programs[name]
	if !ok {
		if p = findProgram(name); w.programs == nil {
			w.programs = map[string]program{}
		}
		if len(w.programs) < 1000 {
			w.programs[name] = p
		}
	}
	return p
}

func findProgram(name string) program {
	if run := builtin(name); run != nil {
		return program{run: run}
	}
	if run := printer(name); run != nil {
		return program{run: run, prints: true}
	}
	if run := utility(name); run != nil {
		return program{run: run}
	}
	if hasWord(readers, name) {
		return program{}
	}
	if run := interpreter(name); run != nil {
		return program{run: run, opaque: true}
	}
	if found, whole := inTables(name); found {
		return program{run: (*call).fromTables, opaque: !whole}
	}
	return program{opaque: true}
}

// readers are programs that change no file.
const readers = "wc diff cmp comm stat file du df which type date sleep id whoami uname hostname printenv " +
	"jq tr nl od paste column fold rev seq expr md5sum sha1sum sha256sum shasum ps pgrep wait whence where autoload zmodload"

// utility returns the programs whose effects take more than a row of a table.
// Homebrew installs the GNU ones with a g in front.
func utility(name string) func(*call) {
	switch name {
	case "cp", "gcp", "scp":
		return (*call).cp
	case "mv", "gmv":
		return (*call).mv
	case "ln", "gln", "link":
		return (*call).ln
	case "install", "ginstall":
		return (*call).install
	case "zmv":
		return (*call).zmv
	case "rsync":
		return (*call).rsync
	case "rm", "grm":
		return (*call).rm
	case "chmod", "gchmod":
		return (*call).chmod
	case "tee", "sponge":
		return (*call).tee
	case "truncate", "gtruncate":
		return (*call).truncate
	case "dd":
		return (*call).dd
	case "mktemp", "gmktemp":
		return (*call).mktemp
	case "sort":
		return (*call).sort
	case "sed", "gsed":
		return (*call).sed
	case "awk", "gawk", "mawk", "nawk":
		return (*call).awk
	case "patch", "gpatch":
		return (*call).patch
	case "apply_patch", "applypatch":
		return (*call).applyPatch
	case "tar", "gtar", "bsdtar":
		return (*call).tar
	case "gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz", "zstd", "unzstd", "pigz":
		return (*call).compress
	case "curl":
		return (*call).curl
	case "wget":
		return (*call).wget
	case "find", "gfind":
		return (*call).find
	case "xargs", "gxargs":
		return (*call).xargs
	case "env":
		return (*call).env
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		return (*call).shell
	case "pwsh", "powershell":
		return (*call).powerShellCommand
	case "git":
		return (*call).git
	}
	return nil
}
