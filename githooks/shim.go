package githooks

import (
	"path/filepath"
	"slices"
	"strings"

	"wtguard/gate"
)

// A shim is a shebang, the guard block and, where a hook was there before, the
// chain block. Lines that somebody adds around them are theirs.
const (
	shebang    = "#!/bin/sh\n"
	guardBegin = "# >>> wtguard: written by `wtguard install`, removed by `wtguard uninstall`\n"
	guardEnd   = "# <<< wtguard\n"
	chainBegin = "# >>> the hook that was here before wtguard\n"
	chainEnd   = "# <<< the hook that was here before\n"
)

// keptSuffix makes the name of the folder that earlier hooks move to. It lies
// beside the hooks folder, so paths that climb out of it still lead where they did.
const keptSuffix = ".wtguard"

// A program that is missing, half written or killed must not stop a person from
// committing. Status 1 is its only refusal, and sh would run an empty file as a
// script that succeeds.
const findBinary = `wtguard() {
	if [ -x BINARY ] && [ -s BINARY ]; then BINARY "$@"
	elif (unset -f wtguard; [ -s "$(command -v wtguard)" ]); then command wtguard "$@"
	else (exit 127)
	fi
	case $? in 0) return 0 ;; 1) return 1 ;; esac
	if [ -e BINARY ]; then fault="does not run"; else fault="is gone"; fi
	echo "wtguard: "BINARY" $fault, so HOOK is not guarded; install wtguard again" >&2UNGUARDED
}
`

// Nor must it keep Git LFS from uploading, which wtguard would have seen to.
const uploadLFS = `
	[ ! -d "$(git rev-parse --git-common-dir)/lfs" ] || ! command -v git-lfs >/dev/null || git lfs pre-push "$3" "$4"`

// The shell looks for an update that may be of a protected branch. It reads a byte at a
// time, so it leaves a long transaction to wtguard.
const judgeUpdates = `if [ "$1" = prepared ]; then
	wt_count=0
	while read -r wt_update; do
		wt_count=$((wt_count + 1))
		case "$wt_count $wt_update" in
		"32 "*) ;;
		*" refs/heads/"*) ! wt_idle "${wt_update##* }" || continue ;;
		*) continue ;;
		esac
		{ printf '%s\n' "$wt_update"; cat; } | wtguard githook HOOK "$@" || exit
		break
	done
fi
`

const judgeUpdatesChained = `case "$1 $input" in
prepared*" refs/heads/"*) printf %s "$input" | ` + judgeUpdates + `[ $? = 0 ] || exit 1 ;;
esac
`

const judgeCommit = `{ read -r wt_head <"${GIT_DIR:-.git}/HEAD"; } 2>/dev/null && wt_idle "${wt_head#ref: }" || `

// The previous HEAD is all zeros only in a new worktree.
const newWorktreesOnly = `case $1 in *[!0]*) ;; *) wtguard githook HOOK "$@" ;; esac
`

const saveInput = "input=$(cat; echo .); input=${input%.}\n"

// The earlier hook runs under its own name, and finds its neighbours as links.
const chain = `kept=${0%/*}/../KEPT
for file in "${0%/*}"/* "${0%/*}"/.[!.]*; do
	name=${file##*/}
	case $name in *.sample | NAMES) continue ;; esac
	[ ! -e "$file" ] || [ -e "$kept/$name" ] || ln -s ../FOLDER/"$name" "$kept/$name" 2>/dev/null
done
[ ! -x "$kept/HOOK" ] || FEED"$kept/HOOK" "$@" || exit
`

func (n Name) readsInput() bool { return n == PrePush || n == ReferenceTransaction }

// guardScript returns the shell text that runs wtguard for a hook. With chained,
// the hook's input is in $input.
func guardScript(hook Name, binary string, chained bool) string {
	run := `wtguard githook HOOK "$@" || exit` + "\n"
	unguarded := ""
	switch {
	case hook == ReferenceTransaction && chained:
		run = readSummary + judgeUpdatesChained
	case hook == ReferenceTransaction:
		run = readSummary + judgeUpdates
	case hook == PreCommit: // which also guards the files of rules
		run = readSummary + "[ ! -e " + gate.RulesFolder + " ] && " + judgeCommit + run
	case hook == PrepareCommitMsg:
		run = readSummary + judgeCommit + run
	case hook == CommitMsg:
		run = readSummary + `wt_idle "" || ` + run
	case hook == PostCheckout:
		run = newWorktreesOnly
	case hook == PrePush && chained:
		run = `printf %s "$input" | ` + run
	case hook == PrePush:
		unguarded = uploadLFS
	}
	return strings.NewReplacer("UNGUARDED", unguarded, "BINARY", gate.Quote(filepath.ToSlash(binary)), "HOOK", string(hook)).Replace(findBinary + run)
}

// shimBlocks returns what follows the shebang of a shim in the folder dir.
func shimBlocks(hook Name, binary, dir string, chained bool) string {
	guard := guardBegin + guardScript(hook, binary, chained) + guardEnd
	if !chained {
		return guard
	}
	feed := ""
	if hook.readsInput() {
		guard, feed = saveInput+guard, `printf %s "$input" | `
	}
	folder := filepath.Base(dir)
	return guard + chainBegin + strings.NewReplacer(
		"KEPT", gate.Quote(folder+keptSuffix), "FOLDER", gate.Quote(folder),
		"NAMES", joinNames(Names, " | "), "HOOK", string(hook), "FEED", feed,
	).Replace(chain) + chainEnd
}

func joinNames(hooks []Name, separator string) string {
	names := make([]string, len(hooks))
	for i, name := range hooks {
		names[i] = string(name)
	}
	return strings.Join(names, separator)
}

// shimText is a hook file, taken apart.
type shimText struct {
	kind          shimKind
	before, after string // what is around wtguard's blocks
}

type shimKind int

const (
	notShim   shimKind = iota
	wholeShim          // it runs wtguard
	cutShim            // its end is missing
	chainOnly          // uninstall left it for the sake of somebody's added lines
)

func parseShim(text string) shimText {
	before, rest, guards := strings.Cut(text, guardBegin)
	if !guards {
		before, rest, chains := strings.Cut(text, chainBegin)
		if _, after, closed := strings.Cut(rest, chainEnd); chains && closed {
			return shimText{chainOnly, strings.TrimSuffix(before, saveInput), after}
		}
		// A bare shebang is a whole script, and how some people turn a hook off.
		if strings.TrimSpace(text) != strings.TrimSpace(shebang) &&
			slices.ContainsFunc([]string{guardBegin, saveInput + guardBegin}, func(start string) bool { return strings.HasPrefix(shebang+start, text) }) {
			return shimText{kind: cutShim, before: shebang}
		}
		return shimText{kind: notShim, before: shebang}
	}
	before = strings.TrimSuffix(before, saveInput)
	end := guardEnd
	if strings.Contains(rest, chainBegin) {
		end = chainEnd
	}
	if _, after, closed := strings.Cut(rest, end); closed && (after == "" || !strings.HasPrefix(chainBegin, after)) {
		return shimText{wholeShim, before, after}
	}
	return shimText{kind: cutShim, before: before}
}

// withoutGuard returns a shim's text with only the guard block taken out.
func withoutGuard(text string) string {
	before, rest, _ := strings.Cut(text, guardBegin)
	_, after, _ := strings.Cut(rest, guardEnd)
	return before + after
}

// ManualLine returns the line to add to a hook that install will not write to.
// It does nothing for someone without wtguard, and leaves the hook its input.
func ManualLine(hook Name) string {
	run := "wtguard githook " + string(hook) + ` "$@"`
	if hook.readsInput() {
		run = `t=$(mktemp); cat >"$t"; exec <"$t" 3<"$t"; rm "$t"; ` + run + " <&3"
	}
	return "if command -v wtguard >/dev/null 2>&1; then " + run + ` || { [ $? != 1 ] || exit 1; echo "wtguard does not run" >&2; }; fi`
}
