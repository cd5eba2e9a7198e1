package notes_test

import (
	"strings"
	"testing"
	"time"

	"wtguard/notes"
)

func TestPatternsOfEarlierRecordsRestOnWhatWasTyped(t *testing.T) {
	t.Parallel()
	const preamble = "Workspace lisbon belongs to the orchestrator, which runs several agents in parallel.\nThe target branch is trunk; rename your branch before anything else.\n\n"
	for name, before := range map[string]string{
		"a tagged block":  "<system_instruction>" + preamble + "</system_instruction>\n",
		"a bare preamble": preamble,
		"a pasted log":    "```\n" + preamble + "```\n",
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t)
			for i, typed := range []string{"never log passwords", "stop adding emojis", "no, use tabs", "tabs, not spaces"} {
				// As a release that stored the whole prompt has written it.
				_, err := notes.Kind[notes.Capture]{Name: "capture", Version: 1}.Add(c.Store, at(i), notes.Capture{Text: before + typed})
				c.must(err)
			}
			patterns, err := c.Patterns(notes.Filter{})
			c.must(err)
			equal(t, "patterns", len(patterns), 3)
			equal(t, "the largest", strings.Join(patterns[0].Topic(), " "), "tabs")
		})
	}
}

func TestARepeatedPromptCountsOnce(t *testing.T) {
	t.Parallel()
	const text = "no, put the helper beside its test"
	said := func(text, session string, after time.Duration) notes.Capture {
		return notes.Capture{Text: text, Session: session, Time: at(0).Add(after + 7*time.Millisecond)}
	}
	long := strings.Repeat(text, 20)
	for name, test := range map[string]struct {
		p               notes.Pattern
		count, sessions int
	}{
		"sent again":           {notes.Pattern{said(text, "a", 0), said(text, "a", time.Minute)}, 1, 1},
		"with more to it":      {notes.Pattern{said(text, "a", 0), said(text+", in lib", "a", time.Minute)}, 1, 1},
		"in a resumed session": {notes.Pattern{said(text, "a", 0), said(text, "b", 0)}, 1, 1},
		"a template":           {notes.Pattern{said(long, "a", 0), said(long, "b", time.Hour)}, 1, 1},
		"said again later":     {notes.Pattern{said(text, "a", 0), said(text, "a", time.Hour)}, 2, 1},
		"in another session":   {notes.Pattern{said(text, "a", 0), said(text, "b", time.Minute)}, 2, 2},
		"added by hand":        {notes.Pattern{said(text, "", 0), said(text, "", 0)}, 2, 0},
	} {
		equal(t, name, [2]int{test.p.Count(), test.p.Sessions()}, [2]int{test.count, test.sessions})
	}
}
