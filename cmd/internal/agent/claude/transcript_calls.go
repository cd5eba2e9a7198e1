package claude

import (
	"github.com/tidwall/gjson"

	"wtguard/cmd/internal/agent"
)

// failureOpenings start the result of a command that ran. Any other error is taken
// for a refusal, as those have no end of wordings.
var failureOpenings = []string{"Exit code", "Error: Exit code", "Command failed", "Command timed out"}

func outcomeOf(result gjson.Result) agent.Outcome {
	if !result.Get("is_error").Bool() {
		return agent.Succeeded
	}
	if text := textOf(result.Get("content")); opensWith(text, failureOpenings) {
		return agent.CommandOutcome(true, text)
	}
	return agent.Refused
}

// playCalls notes the calls and the results in a row, and the end of a turn.
func (r row) playCalls(p *agent.Playback) {
	switch r.kind {
	case "assistant":
		for _, use := range blocks(r.content, "tool_use") {
			p.Called(use.Get("id").Str, callOf(agent.Tool{Name: use.Get("name").Str, Input: use.Get("input"), Dir: r.dir}))
		}
	case "user":
		results := blocks(r.content, "tool_result")
		for _, result := range results {
			id := result.Get("tool_use_id").Str
			p.Overwrote(id, r.result.Get("originalFile").Str)
			p.Ended(id, outcomeOf(result))
		}
		if len(results) == 0 && !r.machine {
			p.EndTurn()
		}
	}
}
