package shell

import (
	"slices"
	"strings"
)

// Skip says which hooks a [Git.Bypass] keeps from working. A greater one reaches further.
type Skip uint8

// The values of Skip.
const (
	SkipVerify  Skip = iota // those that --no-verify does
	SkipManaged             // those that a hook manager runs
	SkipGuard               // the guard's own
)

// hookSwitches are the variables that turn hooks off, and the values that do;
// none means any value but 0.
var hookSwitches = []struct {
	name, values string
	skips        Skip
}{
	{"WTGUARD_ALLOW", "", SkipGuard},
	{"HUSKY", "0", SkipManaged},
	{"SKIP", "wtguard", SkipGuard},
	{"HUSKY_SKIP_HOOKS", "1 true", SkipManaged},
	{"LEFTHOOK", "0 false", SkipManaged},
	{"OVERCOMMIT_DISABLE", "", SkipManaged},
	{"SKIP_SIMPLE_GIT_HOOKS", "1", SkipManaged},
}

// defaultAgentVars stands in for [Start.AgentVars].
// CLAUDECODE is not one: agents unset it to start another session.
var defaultAgentVars = []string{"CLAUDE_CODE_CHILD_SESSION", "CLAUDE_CODE_SESSION_ID"}

const guardedEvents = "pre-commit pre-merge-commit prepare-commit-msg commit-msg pre-push reference-transaction"

// parseHooked parses the arguments of a subcommand that runs hooks, and notes
// what would keep them from working.
func (g *gitCall) parseHooked(options grammar) arguments {
	a := (options + " ~ no-verify verify").parse(g.Args)
	for _, o := range a.options {
		switch o.name {
		case "no-verify":
			if g.Bypass = "--no-verify"; !slices.Contains(g.Args, g.Bypass) && g.Sub == "commit" {
				g.Bypass = "-n (--no-verify)"
			}
		case "verify":
			g.Bypass = ""
		}
	}
	for _, s := range g.Config {
		if s.AffectsHooks() {
			g.bypass("-c "+s.Key, SkipGuard)
		}
	}
	for _, s := range hookSwitches {
		if value, ok := g.exported(s.name); ok && (hasWord(s.values, value) || s.values == "" && value != "" && value != "0") {
			g.bypass(s.name+"="+Display(value), s.skips)
		}
	}
	markers := g.start.AgentVars
	if markers == nil {
		markers = defaultAgentVars
	}
	for _, name := range markers {
		if v := g.vars[name]; v.unset || v.assigned && hasWord("= =0", "="+g.value(name)) {
			g.bypass("unsetting "+name, SkipGuard)
		}
	}
	return a
}

// bypass keeps the one that reaches furthest.
func (g *gitCall) bypass(how string, skips Skip) {
	if skips >= g.Skips {
		g.Bypass, g.Skips = how, skips
	}
}

// AffectsHooks reports whether the setting decides which hooks run.
func (s Setting) AffectsHooks() bool {
	if rest, ok := strings.CutPrefix(s.Key, "hook."); ok {
		// From git 2.56, hook.EVENT.enabled switches all of an event's hooks.
		if event, ok := strings.CutSuffix(rest, ".enabled"); ok && hasWord(guardedEvents, event) {
			return !s.isTrue()
		}
	}
	return s.Key == "core.hookspath" || s.Key == "hook.wtguard" || strings.HasPrefix(s.Key, "hook.wtguard.") ||
		strings.HasPrefix(s.Key, "hook.wtguard-")
}

// AffectsCheckout reports whether the setting parts a repository from its
// primary checkout.
func (s Setting) AffectsCheckout() bool {
	return s.Key == "core.bare" && s.Value != "" && !hasWord("false no off 0", strings.ToLower(s.Value)) ||
		s.Key == "core.worktree" && s.Value != ""
}

func (s Setting) isTrue() bool { return hasWord("true yes on 1", strings.ToLower(s.Value)) }
