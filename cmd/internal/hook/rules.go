package hook

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/rules"
	"wtguard/gate"
	"wtguard/worktree/state"
	"wtguard/worktree/tally"
)

// In a session's folder.
const (
	directivesFile = "directives.json"
	stampFile      = "directives.stamp" // of the policy that it was last briefed on
)

// briefed is what a session has been told of the rules.
type briefed struct {
	V     int         `json:"v"`
	Known rules.Known `json:"known"`
}

// deliverDirectives tells a session or a subagent that starts the directives that
// it does not have yet, and withdraws those that it should not have.
func deliverDirectives(c *call) error {
	active := c.activeRules()
	known := c.loaded(active)
	if c.event.Kind != agent.SessionStart {
		c.brief(active, known)
		return nil
	}
	told, _ := state.Read[briefed](c.session().Path(directivesFile))
	// A resumed session has its earlier context back, if the client kept any.
	if c.event.Start == agent.Resumed && c.event.Conversation.Mark() > 0 {
		for id, text := range told.Known {
			known[id] = cmp.Or(known[id], text)
		}
	}
	if err := c.keepBriefing(told.Known, c.brief(active, known)); err != nil || c.policy.Gate.Rules.Unused() {
		return err
	}
	return c.keepStamp()
}

// updateDirectives tells a running session what has changed since it was briefed.
// It runs on each prompt, and so reads no more than a stamp unless the policy is new.
func updateDirectives(c *call) error {
	session := c.session()
	stamp, _ := state.ReadFile(session.Path(stampFile))
	if string(stamp) == c.policy.Stamp || stamp == nil && c.policy.Gate.Rules.Unused() {
		return nil
	}
	active := c.activeRules()
	told, _ := state.Read[briefed](session.Path(directivesFile))
	known := told.Known
	if _, err := os.Stat(session.Path()); err != nil { // it started before wtguard was installed
		known = c.loaded(active)
	}
	if err := c.keepBriefing(told.Known, c.brief(active, known)); err != nil {
		return err
	}
	return c.keepStamp()
}

// activeRules returns the rules to brief the agent on. One that does not load the folder of
// directives cannot be counted on to load the instruction file that a rule is written in.
func (c *call) activeRules() []gate.Rule {
	active := c.policy.Gate.Rules.All()
	if c.agent.Profile().Directives == "" {
		active = slices.Clone(active)
		for i := range active {
			active[i].Written = false
		}
	}
	return active
}

// loaded returns the directives that the client loads by itself.
func (c *call) loaded(active []gate.Rule) rules.Known {
	if c.agent.Profile().Directives == "" {
		return rules.Known{}
	}
	return rules.Loaded(c.home, active)
}

func (c *call) brief(active []gate.Rule, known rules.Known) (after rules.Known) {
	text, after := rules.Briefing(active, known, c.agent.Profile().ContextLimit)
	if text != "" {
		c.reply.Tell(text)
	}
	return after
}

func (c *call) keepBriefing(before, after rules.Known) error {
	if maps.Equal(before, after) {
		return nil
	}
	return state.Write(c.session().Path(directivesFile), briefed{V: 1, Known: after})
}

func (c *call) keepStamp() error {
	return state.WriteCache(c.session().Path(stampFile), []byte(c.policy.Stamp))
}

func remindOfReview(c *call) error {
	if c.event.Start == agent.Compacted || probing() { // the person is not starting anything
		return nil
	}
	tally.Trim(c.home.Repo.State())
	rules.PruneQuestions(c.state())
	line, err := rules.Reminder(c.home.Repo, c.policy, c.agent.Profile().ReviewCommand)
	if line != "" {
		c.reply.Notify(line)
	}
	return err
}

// recordRules counts what the checks did, and keeps the questions about changes
// of stage on file.
func recordRules(c *call, v gate.Verdict) (err error) {
	action, _ := c.action()
	if v.Checked != 0 || len(v.Hits) > 0 {
		countHits(c, v)
	}
	if v.Decision != gate.Deny {
		rememberStart(c, action)
	}
	asker := rules.Asker{Session: c.event.Session, Agent: c.event.Subagent}
	if len(v.Asked) == 0 && action.Command != "" {
		asker.CancelQuestions(c.state())
	}
	for _, command := range v.Asked {
		shown, failure := asker.Ask(command, c.dirOf(action))
		if err = errors.Join(err, failure); shown != "" {
			c.reply.Ask(shown)
		}
	}
	return err
}

func countHits(c *call, v gate.Verdict) {
	var hits []tally.Hit
	for i, hit := range v.Hits {
		if rule := hit.Rule; i == 0 || rule != v.Hits[i-1].Rule {
			hits = append(hits, tally.Hit{
				Rule: rule.ID, Check: rule.Check.Digest(), Trial: !rule.Blocks, Source: c.source(), Session: c.event.Session,
			})
		}
	}
	if c.policy != nil || len(hits) > 0 { // without wtguard, a call that passes leaves no trace
		_ = tally.Record(c.state(), uint8(v.Checked), hits...) // a git dir may be read-only
	}
}
