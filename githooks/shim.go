package githooks

import (
	"path/filepath"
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

// A missing binary must not stop a person from committing.
const findBinary = `wtguard() {
	if [ -x BINARY ]; then BINARY "$@"
	elif (unset -f wtguard; command -v wtguard) >/dev/null; then command wtguard "$@"
	else echo "wtguard: "BINARY" is gone, so HOOK is not guarded; install wtguard again" >&2UNGUARDED
	fi
}
`

// Nor must it keep Git LFS from uploading, which wtguard would have seen to.
const uploadLFS = `
	[ ! -d "$(git rev-parse --git-common-dir)/lfs" ] || ! command -v git-lfs >/dev/null || git lfs pre-push "$3" "$4"`

// One rebase fires reference-transaction a hundred times, so the shell decides
// whether there is a branch to judge.
const branchesOnly = `if [ "$1" = prepared ]; then
	branches=
	while read -r update; do
		case $update in *" refs/heads/"*) branches="$branches$update
" ;; esac
	done
	[ -z "$branches" ] || printf %s "$branches" | wtguard githook HOOK "$@" || exit
fi
`

const branchesOnlyChained = `case "$1 $input" in
prepared*" refs/heads/"*) printf %s "$input" | wtguard githook HOOK "$@" || exit ;;
esac
`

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
		run = branchesOnlyChained
	case hook == ReferenceTransaction:
		run = branchesOnly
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
	names := make([]string, len(Names))
	for i, name := range Names {
		names[i] = string(name)
	}
	folder := filepath.Base(dir)
	return guard + chainBegin + strings.NewReplacer(
		"KEPT", gate.Quote(folder+keptSuffix), "FOLDER", gate.Quote(folder),
		"NAMES", strings.Join(names, " | "), "HOOK", string(hook), "FEED", feed,
	).Replace(chain) + chainEnd
}

// splitShim returns the text around a shim's blocks. ok is false for any other file.
func splitShim(text string) (before, after string, ok bool) {
	before, rest, ok := strings.Cut(text, guardBegin)
	end := guardEnd
	if strings.Contains(rest, chainEnd) {
		end = chainEnd
	}
	_, after, closed := strings.Cut(rest, end)
	return strings.TrimSuffix(before, saveInput), after, ok && closed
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
	run := "wtguard githook " + string(hook) + ` "$@" || exit`
	if hook.readsInput() {
		run = `t=$(mktemp); cat >"$t"; exec <"$t" 3<"$t"; rm "$t"; wtguard githook ` + string(hook) + ` "$@" <&3 || exit`
	}
	return "if command -v wtguard >/dev/null 2>&1; then " + run + "; fi"
}
