package correction

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// Typed returns a prompt without what a client, an editor or wtguard put into it.
// It is empty if a program wrote the whole message. What the person pasted stays.
func Typed(prompt string) string {
	return without(prompt, func(i Ignored) bool { return i.Reason == reasonMachine })
}

// OwnWords is [Typed] without pasted logs, documents and blocks of code. A name or
// a phrase that is quoted within a sentence stays.
func OwnWords(prompt string) string {
	return without(prompt, func(i Ignored) bool {
		switch text := prompt[i.Start:i.End]; i.Reason {
		case reasonCode, reasonQuote:
			return text[0] == '>' || strings.Contains(text, "\n")
		case reasonCommand:
			return false
		}
		return true
	})
}

func without(prompt string, drop func(Ignored) bool) string {
	var kept []byte
	at := 0
	for _, ignored := range strip(prompt) {
		if !drop(ignored) {
			continue
		}
		kept, at = append(kept, prompt[at:ignored.Start]...), ignored.End
		if at < len(prompt) && strings.IndexByte(" \r\n", prompt[at]) >= 0 {
			kept = bytes.TrimRight(kept, " \t\r\n")
		}
	}
	if at == 0 {
		return strings.TrimSpace(prompt)
	}
	return strings.TrimSpace(string(kept) + prompt[at:])
}

// machineOpenings begin the messages that reach a prompt hook or a transcript as
// the user's, although nobody typed them. The whole message is ignored, whatever it quotes.
var machineOpenings = []string{
	"<task-notification", "<teammate-message", "<agent-message", "<command-", "<local-command-", "<bash-",
	"[SYSTEM", "[Subagent ", "Another Claude session sent a message",
	"This session is being continued from", "Caveat: The messages below", "Base directory for this skill:",
	"Stop hook feedback:", "Operation stopped by hook:", "Implement the following plan:", "# AGENTS.md instructions for",
}

// requestHeadings stand between an editor's account of its open files and what was typed.
var requestHeadings = []string{"\n## My request for Codex:", "\n## My request:"}

// isRolePrompt reports whether a message casts the agent in a role and has no
// speaker, as the prompt of a script does: "You are a code reviewer. Never …".
func isRolePrompt(message string) bool {
	const opening, long = 300, 800 // bytes
	if !hasAnyPrefix(message, []string{"You are ", "You will ", "Your "}) {
		return false
	}
	words := strings.FieldsFunc(message[:min(len(message), opening)], func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) < 6 || slices.Contains(words, "I") || slices.Contains(words, "i") {
		return false
	}
	switch words[1] + " " + words[2] {
	case "are a", "are an", "are the":
		return !slices.Contains([]string{"bit", "little", "lot", "one"}, words[3]) && !slices.ContainsFunc(words[3:6], isAbuse)
	case "are tasked", "are acting", "are Claude", "task is", "role is":
		return true
	case "will be":
		return words[3] == "given"
	}
	return words[1] == "are" && len(message) > long
}

// isAbuse reports whether a word is what a person calls an agent in anger.
func isAbuse(word string) bool {
	return slices.Contains(strings.Fields("worst idiot moron fool liar joke mess disaster disgrace stupid dumb lazy useless terrible horrible awful fucking damn"), strings.ToLower(word))
}

// tagged returns the end of the block that a tag opens at a position, or -1. It tells
// what programs add, such as <system-reminder>, from markup that a person speaks of.
func (s *stripper) tagged(at int) (end int, reason string) {
	if tag, closes := strings.CutPrefix(s.text[at:], "</"); closes && wrapsTyped(tagName(tag)) {
		return s.past(at, ">"), reasonMachine
	}
	tag := tagName(s.text[at+1:])
	if wrapsTyped(tag) {
		return s.past(at, ">"), reasonMachine
	}
	before := strings.TrimRight(s.text[:at], " \t")
	opensLine := before == "" || before[len(before)-1] == '\n' || len(s.ignored) > 0 && s.ignored[len(s.ignored)-1].End == len(before)
	isClients := hasAnyPrefix(tag, []string{"system-", "system_", "ide_"}) || opensLine && strings.ContainsAny(tag, "-_")
	n := strings.Index(s.whole[at:], "</"+tag+">")
	switch end = at + n + len("</"+tag+">"); {
	case tag == "":
		return -1, ""
	case n < 0 && isClients && endsLine(s.text[s.past(at, ">"):]) && opensLine: // it was cut short
		return len(s.whole), reasonMachine
	case n < 0:
		return -1, ""
	case isClients, opensLine && endsLine(s.whole[end:]):
		return end, reasonMachine
	}
	return end, reasonCode
}

func tagName(s string) string {
	end := 0
	for end < len(s) && (isAlnum(s[end]) || s[end] == '-' || s[end] == '_') {
		end++
	}
	return s[:end]
}

func endsLine(rest string) bool {
	rest = strings.TrimLeft(rest, " \t\r")
	return rest == "" || rest[0] == '\n'
}

// wrapsTyped reports whether a tag is one that a client puts around the prompt itself.
func wrapsTyped(tag string) bool {
	return slices.Contains([]string{"user_query", "user_request", "user_message", "user_prompt", "user_input"}, strings.ReplaceAll(strings.ToLower(tag), "-", "_"))
}
