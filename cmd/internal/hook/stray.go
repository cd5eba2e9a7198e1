package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"wtguard/cmd/internal/activity"
	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/state"
	"wtguard/worktree/stray"
)

const checkoutsFile = "checkouts.json"

// checkouts is what a session has seen of the protected checkouts.
type checkouts struct {
	V      int                `json:"v"`
	Looked time.Time          `json:"looked"`
	Roots  map[string]watched `json:"roots"`
}

type watched struct {
	Seen stray.Watch `json:"seen,omitempty"`
	// Told holds the quoted paths that have been reported, while they stay changed.
	Told map[string]bool `json:"told,omitempty"`
	// Untold holds those that the agent is to hear of with its next prompt.
	Untold []string `json:"untold,omitempty"`
}

// startBaseline lets git status run beside the steps that follow.
func startBaseline(c *call) error {
	// Resumed or compacted, a session has yet to report what its last turn left.
	if c.event.Start == agent.Fresh || !worktree.Exists(c.session().Path(checkoutsFile)) {
		c.baseline = c.startStatus()
	}
	return nil
}

func keepBaseline(c *call) error {
	if c.baseline == nil {
		return nil
	}
	return strayError(c.watchCheckouts(c.baseline, false))
}

func reportStrayChanges(c *call) error { return strayError(c.watchCheckouts(c.startStatus(), true)) }

// statusRun is a git status of each protected checkout.
type statusRun struct {
	began    time.Time
	readings []*stray.Reading
}

func (c *call) startStatus() *statusRun {
	return &statusRun{began: time.Now(), readings: stray.Start(c.policy.Gate.ProtectedCheckouts(c.home.Repo))}
}

func strayError(err error) error {
	if err != nil {
		return fmt.Errorf("stray changes are not being watched for: %w", err)
	}
	return nil
}

// watchCheckouts compares a look with the one before. The first of a session is
// its baseline, and reports nothing.
func (c *call) watchCheckouts(l *statusRun, compare bool) error {
	path := c.session().Path(checkoutsFile)
	unlock, err := state.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	known, _ := state.Read[checkouts](path)
	if compare = compare && known.V == 1 && known.Roots != nil; !compare {
		known = checkouts{V: 1, Roots: map[string]watched{}}
	}
	since := known.Looked
	known.Looked = l.began
	// The time of the last look matters only to tell which allowances have run since.
	changed := !compare || len(config.Allowances(c.home.Repo, since)) > 0

	var failed error
	var reports strayReports
	writing := sync.OnceValue(func() activity.Writing { return c.actor.Writing(c.home.Repo) })
	for _, reading := range l.readings {
		status, err := reading.Wait()
		if failed = errors.Join(failed, err); err != nil || compare && status.Operation != "" {
			continue
		}
		tree := status.Tree
		before, watching := known.Roots[tree.Root]
		seen, news := before.Seen.Next(status)
		now := watched{Seen: seen, Told: map[string]bool{}, Untold: before.Untold}
		for key := range seen {
			if before.Told[key] {
				now.Told[key] = true
			}
		}
		if compare {
			c.reportNews(&reports, &now, status, c.uncovered(tree, news, since, writing), writing)
		}
		changed = changed || !watching || !maps.Equal(before.Seen, now.Seen)
		known.Roots[tree.Root] = now
	}
	if !changed {
		return failed
	}

	// What is not on record would be reported again at every turn.
	if err := known.write(path); err != nil {
		return errors.Join(failed, err)
	}
	for _, report := range reports.forPerson {
		c.reply.Notify(report)
	}
	for _, report := range reports.forAgent {
		c.reply.Continue(report)
	}
	return failed
}

// uncovered returns the news that the gate would have refused at the time. Where only
// people or other sessions may write, that is what this session may have made itself.
func (c *call) uncovered(tree *worktree.Tree, news []stray.News, since time.Time, writing func() activity.Writing) []stray.News {
	open := c.policy.Gate.Direct == gate.DirectAnyone
	if len(news) == 0 || tree.Unborn() || open && c.gate.Protected(c.settled) {
		return nil
	}
	allowances := config.Allowances(tree.Repo, since)
	return slices.DeleteFunc(news, func(item stray.News) bool {
		if c.policy.Gate.IsWritable(item.Path) || all.KeptInProject(tree, item.Path) {
			return true
		}
		toOthers := open
		for _, a := range allowances {
			then := gate.Policy{Allowances: func() []gate.Allowance { return []gate.Allowance{{Paths: a.Paths}} }}
			if item.Modified.Before(a.Until) && then.Allows(tree.Path(item.Path)) {
				if a.Session == "" || a.Session == c.event.Session {
					return true
				}
				toOthers = true
			}
		}
		if !toOthers && c.policy.Gate.Direct != gate.DirectPerson {
			return false
		}
		at := item.Time(tree)
		return !writing().InTurn(at) && !writing().InBackground(at) || toOthers && c.ledger.OtherMayHaveWritten(tree, item.Path, at)
	})
}

// tellOfStrays gives the agent, with a prompt, what the end of its last turn could not.
func tellOfStrays(c *call) error {
	path := c.session().Path(checkoutsFile)
	if data, _ := state.ReadFile(path); !bytes.Contains(data, []byte(`"untold":`)) {
		return nil
	}
	unlock, err := state.Lock(path)
	if err != nil {
		return strayError(err)
	}
	defer unlock()
	known, _ := state.Read[checkouts](path)
	for _, reading := range c.startStatus().readings {
		status, err := reading.Wait()
		if err != nil {
			continue // the end of the turn says so
		}
		untold := known.Roots[status.Tree.Root].Untold
		slices.Sort(untold)
		if changes := slices.DeleteFunc(slices.Clone(status.Changes), func(change stray.Change) bool {
			_, found := slices.BinarySearch(untold, strconv.Quote(change.Path))
			return !found
		}); len(changes) > 0 {
			c.reply.Tell(c.strayReport(status, changes, true))
		}
	}
	for root, w := range known.Roots {
		w.Untold = nil
		known.Roots[root] = w
	}
	return strayError(known.write(path))
}

func (known checkouts) write(path string) error {
	data, _ := json.Marshal(known)
	return state.WriteCache(path, data)
}
