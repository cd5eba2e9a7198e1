package command

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"wtguard/cmd/internal/term"
)

type timeUnit struct {
	name   string
	short  []string
	length time.Duration
}

// timeUnits are the units of an age, the longest first.
var timeUnits = []timeUnit{
	{"year", []string{"y"}, 365 * 24 * time.Hour},
	{"month", []string{"mo"}, 30 * 24 * time.Hour},
	{"week", []string{"w"}, 7 * 24 * time.Hour},
	{"day", []string{"d"}, 24 * time.Hour},
	{"hour", []string{"h"}, time.Hour},
	{"minute", []string{"m", "min"}, time.Minute},
	{"second", []string{"s", "sec"}, time.Second},
}

// timeAgo returns an age such as "3 days ago".
func timeAgo(t, now time.Time) string {
	for _, unit := range timeUnits[:len(timeUnits)-1] {
		if n := int(now.Sub(t) / unit.length); n >= 2 {
			return term.Quantity(n, unit.name) + " ago"
		}
	}
	if t.After(now.Add(time.Minute)) {
		return "in the future"
	}
	return "just now"
}

func sinceFlag() cli.Flag { return sinceFlagFor("only captures after `WHEN`") }

func sinceFlagFor(usage string) cli.Flag {
	return &cli.StringFlag{Name: "since", Usage: usage + ": 7d, \"2 weeks ago\", yesterday or 2026-01-31"}
}

// sinceOption returns the time that --since names, or the zero time.
func sinceOption(c *cli.Context) (time.Time, error) {
	if !c.IsSet("since") {
		return time.Time{}, nil
	}
	since, ok := parseSince(c.String("since"), time.Now())
	if !ok {
		return since, usageErrorf(c, "--since %q is not a time; give one like 7d, \"2 weeks ago\" or 2026-01-31", c.String("since"))
	}
	return since, nil
}

func parseSince(text string, now time.Time) (time.Time, bool) {
	text = strings.TrimSpace(text)
	for _, layout := range []string{time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04"} {
		if t, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return t, true
		}
	}
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch text = strings.ToLower(text); text {
	case "today":
		return midnight, true
	case "yesterday":
		return midnight.AddDate(0, 0, -1), true
	}
	if age, err := time.ParseDuration(text); err == nil {
		return now.Add(-age), age >= 0
	}
	// Git writes "2.weeks.ago" too.
	name := strings.TrimLeft(text, "0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(name)])
	name = strings.Trim(strings.TrimSuffix(name, "ago"), " .")
	for _, unit := range timeUnits {
		if err == nil && (strings.TrimSuffix(name, "s") == unit.name || slices.Contains(unit.short, name)) {
			const longest = 200 * 365 * 24 * time.Hour // a Duration overflows not far beyond
			return now.Add(-min(time.Duration(n), longest/unit.length) * unit.length), true
		}
	}
	return time.Time{}, false
}
