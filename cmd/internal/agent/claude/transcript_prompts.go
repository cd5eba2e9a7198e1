package claude

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"wtguard/cmd/internal/agent"

	"github.com/tidwall/gjson"
)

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

func rejection(feedback string) []agent.Prompt {
	if feedback == "" {
		return nil
	}
	return []agent.Prompt{{Text: feedback, Rejected: true}}
}

// prompts returns what this row files as a person's words, without its moment.
func (r row) prompts() (found []agent.Prompt) {
	switch r.kind {
	case "attachment":
		a := r.attachment
		if a.Get("type").Str == "queued_command" && !r.sidechain && !r.machine && !a.Get("isMeta").Bool() &&
			isHuman(a.Get("origin")) && cmp.Or(a.Get("commandMode").Str, "prompt") == "prompt" {
			return []agent.Prompt{{Text: textOf(a.Get("prompt"))}}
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
			found = append(found, agent.Prompt{Text: textOf(r.content)})
		}
		for i := range found {
			found[i].ID = r.promptID
		}
	}
	return found
}

// schedulingTools take a prompt that the client sends later, as if it were typed.
var schedulingTools = []string{"CronCreate", "ScheduleWakeup"}

// schedules reports whether a line calls one of them with a prompt, or is an earlier firing of it.
func schedules(line []byte, prompt string) bool {
	mentions := func(word string) bool { return bytes.Contains(line, []byte(word)) }
	if !mentions("isMeta") && !slices.ContainsFunc(schedulingTools, mentions) {
		return false
	}
	r := parseRow(gjson.ParseBytes(line))
	if r.kind == "user" {
		return r.machine && strings.TrimSpace(textOf(r.content)) == prompt
	}
	return slices.ContainsFunc(blocks(r.content, "tool_use"), func(call gjson.Result) bool {
		return slices.Contains(schedulingTools, call.Get("name").Str) && strings.TrimSpace(call.Get("input.prompt").Str) == prompt
	})
}
