package hook

import (
	"errors"
	"fmt"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/capture"
	"wtguard/notes"
)

// captureCorrections stores what the person typed in this event, if it corrects
// the agent. Whatever happens here, the prompt goes through.
func captureCorrections(c *call) (err error) {
	if !c.policy.Capture.Enabled {
		return nil
	}
	for _, prompt := range c.event.Prompts {
		err = errors.Join(err, c.capture(prompt))
	}
	return err
}

func (c *call) capture(prompt agent.Prompt) error {
	prompt.Time = time.Now()
	draft := capture.DraftOf(prompt)
	store := func() *notes.Store { return notes.Open(c.home.Repo.CommonDir, func(err error) { c.warn(err.Error()) }) }
	var earlier notes.Recurrence
	var uncounted error
	threshold := c.policy.Capture.Threshold
	result := draft.Judge(threshold, c.event.Conversation.Last, func() int {
		draft.Locate(c.home)
		earlier, uncounted = store().Recurrence(draft)
		return earlier.Count
	})
	if !result.Captured(threshold) || c.event.Conversation.Scheduled(prompt.Text) {
		return nil
	}
	draft.Commit = c.home.Git().Commit("HEAD")
	added, err := store().AddPromptly(draft)
	if err != nil {
		return fmt.Errorf("this correction was not stored: %w\n  the prompt went through; once that is mended, catch up with: wtguard notes import", err)
	}
	if added.New {
		c.reply.Tell(acknowledgement(added.ID, earlier))
		c.reply.Notify(receipt(added.ID, earlier))
	}
	if uncounted != nil {
		return fmt.Errorf("look for earlier corrections: %w", uncounted)
	}
	return nil
}

// receipt is the one line that the person sees of a capture.
func receipt(id string, earlier notes.Recurrence) string {
	line := "wtguard: noted your correction as " + notes.Short(id)
	if earlier.Count > 0 {
		line += " (" + notes.Recurrence{Count: earlier.Count + 1, AtLeast: earlier.AtLeast}.String() + " so far)"
	}
	return line
}

func acknowledgement(id string, earlier notes.Recurrence) string {
	id = notes.Short(id)
	often := "This is the first time it has come up."
	if earlier.Count > 0 {
		often = "This has now come up " + notes.Recurrence{Count: earlier.Count + 1, AtLeast: earlier.AtLeast}.String() + "."
	}
	return fmt.Sprintf("wtguard: the user's message reads as a correction and was saved as capture %s. %s "+
		"Acknowledge the correction in a few words and act on it. Consider whether a rule should follow: "+
		"if it holds beyond this task, offer to draft one (`wtguard rules draft %s`), and leave that to the user. "+
		"If it was no correction, say nothing of this.", id, often, id)
}
