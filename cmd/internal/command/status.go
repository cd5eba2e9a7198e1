package command

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/audit"
	"wtguard/cmd/internal/config"
	"wtguard/cmd/internal/setup"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/worktree/git"
)

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:  "status",
		Usage: "show whether the guard is on and what it has refused, each worktree, and each active rule",
		Flags: []cli.Flag{jsonFlag()},
		Action: func(c *cli.Context) error {
			place, err := here()
			if err != nil {
				return err
			}
			catchUp(place.Repo)
			git.StayOffline() // to show what the hooks see
			status, err := setup.StatusOf(place, time.Now())
			if err != nil {
				return err
			}
			clone := overviewOf(place, status.Policy)
			if c.Bool("json") {
				return writeJSON(c.App.Writer, struct {
					*setup.Status
					cloneOverview
				}{status, clone})
			}
			printStatus(c.App.Writer, status)
			clone.print(c.App.Writer)
			return nil
		},
	}
}

func printStatus(w io.Writer, s *setup.Status) {
	field := func(label, value string) {
		if value != "" {
			printField(w, label, term.Clean(value))
		}
	}
	printSides(w, s.Findings, false)
	if s.Worktree != "" {
		head := "detached"
		if s.Branch != "" {
			head = "branch " + s.Branch
		}
		if s.Protected {
			head = "protected " + head
		}
		field("worktree", s.Worktree+" ("+head+")")
	}
	field("protected", protectedSummary(s.Policy))
	field("policy", strings.Join(s.Sources, ", then "))
	if len(s.Pending) > 0 {
		field("pending", firstFew(s.Pending)+": in force here; merge "+config.PolicyBranch+" to share")
	}
	if len(s.Differing) > 0 {
		field("differs", firstFew(s.Differing)+": this worktree's version is not in force")
	}
	for _, a := range s.Allowances {
		field("allowed", describeAllowance(a))
	}
	field("last 30 days", describeRecord(s.Record))
	if last := s.Record.LastOverride; last != nil {
		field("overridden", last.Time.Local().Format("2006-01-02 15:04")+": "+term.Line(last.Reason, 100))
	}
	printFindings(w, s.Findings)
}

func protectedSummary(policy *config.Policy) string {
	if len(policy.Gate.Protected) == 0 {
		return "no branch"
	}
	summary := fmt.Sprintf("%s (land = %q)", strings.Join(policy.Gate.Protected, ", "), policy.Gate.Land)
	if policy.Gate.Direct != gate.DirectNobody {
		summary += fmt.Sprintf("; direct = %q", policy.Gate.Direct)
	}
	if policy.Gate.NoVerify == gate.NoVerifyPass {
		summary += `; no_verify = "pass"`
	}
	if policy.Gate.Mode == gate.ModeWarn {
		summary += `; mode = "warn", so nothing is blocked`
	}
	return summary
}

func firstFew(paths []string) string {
	const most = 3
	if len(paths) <= most {
		return strings.Join(paths, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
}

func describeRecord(s audit.Summary) string {
	var causes []string
	for _, c := range s.Causes {
		causes = append(causes, fmt.Sprintf("%d %s", c.Count, c.Cause))
	}
	text := fmt.Sprintf("%d denied", s.Denied)
	if len(causes) > 0 {
		text += " (" + strings.Join(causes, ", ") + ")"
	}
	for _, part := range []struct {
		count int
		label string
	}{{s.Asked, "asked"}, {s.Warned, "warned"}, {s.Overridden, "overridden"}, {s.Allowed, "written under wtguard allow"}} {
		if part.count > 0 {
			text += fmt.Sprintf(", %d %s", part.count, part.label)
		}
	}
	return text
}
