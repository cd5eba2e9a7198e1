// Package capture turns what a person typed to an agent into stored captures, from a hook
// or from past sessions.
package capture

import (
	"wtguard/cmd/internal/agent"
	"wtguard/notes"
)

// DraftOf returns the capture that a prompt would make. The hook and an import
// both start from it, and so give one prompt one key.
func DraftOf(p agent.Prompt) notes.Draft {
	source := notes.FromPrompt
	if p.Rejected {
		source = notes.FromRejection
	}
	return notes.Draft{
		Capture:  notes.Capture{Time: p.Time, Text: p.Text, Session: p.Session, Branch: p.Branch, Source: source},
		PromptID: p.ID,
	}
}
