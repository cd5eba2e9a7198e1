package agent

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"wtguard/gate/shell"
	"wtguard/worktree"
)

// ShellChoice is how a client picks the shell of its [ShellTool]. No payload names that
// shell, but a hook has the client's environment. The zero value is bash.
type ShellChoice struct {
	Vars       []string // the first of these that names bash or zsh decides
	ElseZsh    bool     // if they name only other shells, it takes zsh where that is installed
	PowerShell bool     // on Windows it takes that
}

// Dialect returns the language of the commands that the client runs.
func (c ShellChoice) Dialect() shell.Dialect {
	if c.PowerShell && runtime.GOOS == "windows" {
		return shell.PowerShell
	}
	namesOther := false
	for _, name := range c.Vars {
		program := os.Getenv(name)
		if dialect := shell.DialectOf(program); dialect == shell.Zsh || strings.Contains(filepath.Base(program), "bash") {
			return dialect
		}
		namesOther = namesOther || program != ""
	}
	if namesOther && c.ElseZsh && (worktree.Exists("/bin/zsh") || worktree.Exists("/usr/bin/zsh")) {
		return shell.Zsh
	}
	return shell.Bash
}
