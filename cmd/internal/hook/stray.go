package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/config"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/state"
	"wtguard/worktree/stray"
)

const (
	checkoutsFile = "checkouts.json"
	mostStrays    = 20 // named in one report
)

// checkouts is what a session has seen of the protected checkouts.
type checkouts struct {
	V      int                `json:"v"`
	Looked time.Time          `json:"looked"`
	Roots  map[string]watched `json:"roots"`
}

type watched struct {
	Seen stray.Watch `json:"seen,omitempty"`
	// Untold holds the quoted paths that the person was shown in a turn that
	// could not be prolonged to tell the agent.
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
	var forPerson, forAgent []string
	for _, reading := range l.readings {
		status, err := reading.Wait()
		if failed = errors.Join(failed, err); err != nil || compare && status.Operation != "" {
			continue
		}
		tree := status.Tree
		before, watching := known.Roots[tree.Root]
		seen, news := before.Seen.Next(status)
		now := watched{Seen: seen}
		if compare {
			fresh := c.uncovered(tree, news, since)
			if len(fresh) > 0 {
				forPerson = append(forPerson, c.strayReport(status, fresh, false))
			}
			if untold := before.untold(status, fresh); c.event.Continued {
				now.Untold = quotedPaths(untold)
			} else if len(untold) > 0 {
				forAgent = append(forAgent, c.strayReport(status, untold, true))
			}
		}
		changed = changed || !watching || !maps.Equal(before.Seen, now.Seen) || len(before.Untold) > 0
		known.Roots[tree.Root] = now
	}
	if !changed {
		return failed
	}

	// What is not on record would be reported again at every turn.
	data, _ := json.Marshal(known)
	if err := state.WriteCache(path, data); err != nil {
		return errors.Join(failed, err)
	}
	for _, report := range forPerson {
		c.reply.Notify(report)
	}
	for _, report := range forAgent {
		c.reply.Continue(report)
	}
	return failed
}

// uncovered returns the news that the gate would have refused at the time.
func (c *call) uncovered(tree *worktree.Tree, news []stray.News, since time.Time) []stray.Change {
	if len(news) == 0 || tree.Unborn() {
		return nil
	}
	allowances := config.Allowances(tree.Repo, since)
	var changes []stray.Change
	for _, item := range news {
		then := gate.Policy{Allowances: func() (running []gate.Allowance) {
			for _, a := range allowances {
				if item.Modified.Before(a.Until) {
					running = append(running, gate.Allowance{Paths: a.Paths})
				}
			}
			return running
		}}
		if !c.policy.Gate.IsWritable(item.Path) && !all.KeptInProject(tree, item.Path) && !then.Allows(tree.Path(item.Path)) {
			changes = append(changes, item.Change)
		}
	}
	return changes
}

// untold returns the changes that the agent has yet to hear of.
func (w watched) untold(status stray.Status, fresh []stray.Change) []stray.Change {
	if len(w.Untold) == 0 {
		return fresh
	}
	wanted := slices.Concat(w.Untold, quotedPaths(fresh))
	slices.Sort(wanted)
	return slices.DeleteFunc(slices.Clone(status.Changes), func(change stray.Change) bool {
		_, found := slices.BinarySearch(wanted, strconv.Quote(change.Path))
		return !found
	})
}

func quotedPaths(changes []stray.Change) []string {
	var paths []string
	for _, change := range changes {
		paths = append(paths, strconv.Quote(change.Path))
	}
	return paths
}

func (c *call) strayReport(status stray.Status, changes []stray.Change, toAgent bool) string {
	tree := status.Tree
	lines := []string{fmt.Sprintf("wtguard: new uncommitted changes in %s, on protected branch %s", tree.Root, tree.Head().Branch())}
	for _, change := range changes[:min(len(changes), mostStrays)] {
		lines = append(lines, "  "+change.String())
	}
	if more := len(changes) - mostStrays; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more", more))
	}
	lines = append(lines, "a person may have made them, or another session; nothing was reverted")

	target := c.home.Root
	if c.gate.Protected(c.home) {
		var command string
		command, target = gate.NewWorktree(tree)
		lines = append(lines, "to give them a worktree: "+command)
		if toAgent {
			lines = append(lines, "in a sandbox git cannot add one: use the EnterWorktree tool, and give its folder to --to")
		}
	}
	// A bare rescue would take along what was there before, which is somebody's work.
	command := "wtguard rescue --to " + gate.Quote(target)
	if len(changes) > mostStrays || slices.ContainsFunc(changes, func(c stray.Change) bool { return stray.Printable(c.Path) != c.Path }) {
		if command = "wtguard rescue -C " + gate.Quote(tree.Root) + " --to " + gate.Quote(target); len(changes) < len(status.Changes) {
			command += " PATH..."
		}
	} else {
		for _, change := range changes {
			command += " " + gate.Quote(tree.Path(change.Path))
		}
	}
	if !toAgent {
		return strings.Join(append(lines, "to move them: "+command), "\n  ")
	}
	return strings.Join(append(lines, "if your commands made them, move them: "+command,
		"if not, leave them as they are and say so"), "\n  ")
}
