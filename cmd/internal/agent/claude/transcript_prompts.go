package claude

import (
	"cmp"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"

	"github.com/tidwall/gjson"
)

// machineOpenings start the texts that the client files as the user's own.
var machineOpenings = []string{
	"<task-notification>", "<command-", "<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>",
	"<teammate-message", "[Request interrupted by user", "Stop hook feedback:",
	"This session is being continued from a previous conversation",
}

// attachedOpenings start the blocks that the client adds to a typed prompt.
var attachedOpenings = []string{"<system-reminder>", "<ide_", "[Request interrupted by user"}

// rejectionOpenings start the result of a tool call that a person rejected.
var rejectionOpenings = []string{
	"The user doesn't want to proceed with this tool use.",
	"Permission for this tool use was denied.",
}

func opensWith(text string, openings []string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(text, opening) })
}

// textOf returns content that is a string, or else its text blocks.
func textOf(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var texts []string
	for _, block := range blocks(content, "text") {
		if text := block.Get("text").Str; !opensWith(text, attachedOpenings) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// feedbackIn returns what the person said in rejecting a tool call, given its
// result. Other results may quote the same words, so the opening decides.
func feedbackIn(result gjson.Result) string {
	text := textOf(result)
	if !opensWith(text, rejectionOpenings) {
		return ""
	}
	_, said, _ := strings.Cut(text, "he user said:")
	for _, addition := range []string{"\n\nNote: The user's next message", "<system-reminder>"} {
		said, _, _ = strings.Cut(said, addition)
	}
	return strings.TrimSpace(said)
}

func typed(text string) []agent.Prompt {
	if text == "" || opensWith(text, machineOpenings) {
		return nil
	}
	return []agent.Prompt{{Text: text}}
}

func rejection(feedback string) []agent.Prompt {
	if feedback == "" {
		return nil
	}
	return []agent.Prompt{{Text: feedback, Rejected: true}}
}

// prompts returns what a person typed in this row, without its moment.
func (r row) prompts() (found []agent.Prompt) {
	switch r.kind {
	case "attachment":
		a := r.attachment
		if a.Get("type").Str == "queued_command" && !r.sidechain && !r.machine && !a.Get("isMeta").Bool() &&
			isHuman(a.Get("origin")) && cmp.Or(a.Get("commandMode").Str, "prompt") == "prompt" {
			return typed(textOf(a.Get("prompt")))
		}
	case "user":
		results := blocks(r.content, "tool_result")
		for _, result := range results {
			if result.Get("is_error").Bool() {
				found = append(found, rejection(feedbackIn(result.Get("content")))...)
			}
		}
		if len(found) == 0 {
			found = rejection(r.feedback)
		}
		if len(results) == 0 && !r.sidechain && !r.machine {
			found = append(found, typed(textOf(r.content))...)
		}
		for i := range found {
			found[i].ID = r.promptID
		}
	}
	return found
}
