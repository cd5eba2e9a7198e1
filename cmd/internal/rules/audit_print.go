package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/all"
	"wtguard/cmd/internal/instructions"
	"wtguard/cmd/internal/term"
	"wtguard/gate"
	"wtguard/notes/rule"
)

// Audit prints the rules that were broken, and what to do next. With all it also
// lists the others.
func (p Printer) Audit(a *Audit, all bool) {
	if len(a.Rows) == 0 {
		p.nothingToAudit(a)
		return
	}
	broken := a.rows(func(row AuditRow) bool { return row.Breaches > 0 })
	asked := a.rows(func(row AuditRow) bool { return row.Occasions > 0 })
	kept := a.rows(func(row AuditRow) bool { return row.HasCheck && len(row.hits) == 0 })
	prose := a.rows(func(row AuditRow) bool { return !row.HasCheck && row.entry.Stage != rule.Archived })
	p.say(a.headline())
	p.auditTable(a, "broken", broken)
	p.auditTable(a, "would ask", asked)
	if all {
		p.auditList("Not seen broken", kept)
		p.auditList("Without a check", prose)
	}
	fmt.Fprintln(p.W)
	if a.Sessions == 0 {
		p.say(a.noHistory())
	} else if len(kept) > 0 {
		p.say(a.neverBroken(kept, len(broken)+len(asked) == 0))
	}
	p.nextSteps(a, broken, asked)
	if n := len(prose); n > 0 {
		p.say(strconv.Itoa(n) + choose(n == 1, " rule has", " rules have") + " no check. To write one: " + p.style.Cyan("wtguard rules draft ID"))
		p.reviewCommands(a.Agents)
	}
	if a.unguarded {
		p.say("To add the hooks, without which no rule is enforced: " + p.style.Cyan("wtguard install"))
	}
	if !all && len(kept)+len(prose) > 0 {
		p.say(p.style.Dim("To list every rule with its ID: wtguard audit --all"))
	}
}

// reviewCommands names the commands that have one of the agents write checks.
func (p Printer) reviewCommands(agents []agent.Agent) {
	for _, a := range agents {
		if profile := a.Profile(); profile.ReviewCommand != "" {
			p.say("To have " + profile.Title + " write them, type there: " + p.style.Cyan(profile.ReviewCommand))
		}
	}
}

// AuditSummary prints the first lines of an audit, if there is a rule to audit.
func (p Printer) AuditSummary(a *Audit) {
	const most = 3
	if len(a.Rows) == 0 {
		return
	}
	fmt.Fprintln(p.W)
	p.say(a.headline())
	broken := a.rows(func(row AuditRow) bool { return row.Breaches > 0 })
	if p.auditTable(a, "broken", broken[:min(most, len(broken))]); len(broken) > 0 {
		fmt.Fprintln(p.W)
	}
	p.say("For the whole audit, and how to enforce a rule: wtguard audit")
}

func (p Printer) say(line string) { fmt.Fprintln(p.W, line) }

func (p Printer) nothingToAudit(a *Audit) {
	if len(a.Found.Files) > 0 {
		p.say("Found no rule in " + a.files() + ".")
	} else {
		p.say("Found no instruction file. Looked for " + instructions.LookedFor + ".")
	}
	p.say("Write a rule in CLAUDE.md or AGENTS.md, such as \"Run `make test` before every commit.\", and run this again.")
}

func (a *Audit) files() string {
	files := slices.Clone(a.Found.Files)
	for i := range files {
		files[i] = term.Line(files[i], 60)
	}
	switch len(files) {
	case 0:
		return a.ruleFolders()
	case 1, 2:
		return strings.Join(files, " and ")
	}
	return files[0] + " and " + strconv.Itoa(len(files)-1) + " more files"
}

// ruleFolders names where the rules lie that no instruction file holds, or is "".
func (a *Audit) ruleFolders() string {
	var folders []string
	for _, row := range a.Rows {
		if row.entry.Written == nil {
			folders = append(folders, choose(row.entry.Personal(), "your own rules", gate.RulesFolder))
		}
	}
	slices.Sort(folders)
	return strings.Join(slices.Compact(folders), " and ")
}

func (a *Audit) headline() string {
	all, line := a.rows(func(AuditRow) bool { return true }), a.files()
	if folders := a.ruleFolders(); len(a.Found.Files) > 0 && folders != "" {
		line += ", with " + folders
	}
	line += ": " + term.Quantity(len(all), "rule") + ", " + strconv.Itoa(len(a.rows(func(row AuditRow) bool { return row.HasCheck }))) + " with a check."
	if a.Sessions == 0 {
		return line
	}
	return line + " Replayed " + choose(a.LeftOut > 0, "the latest ", "") + term.Quantity(a.Sessions, "session") + ", " + period(a.First, a.Last) + "."
}

// period leaves out the year where it is this one.
func period(first, last time.Time) string {
	layout := "2 Jan 2006"
	if first.Year() == time.Now().Year() {
		layout = "2 Jan"
	}
	return strings.Join(slices.Compact([]string{first.Local().Format(layout), last.Local().Format(layout)}), " to ")
}

func (a *Audit) noHistory() string {
	when := ""
	if !a.since.IsZero() {
		when = " since " + day(a.since)
	}
	if len(a.transcripts) > 0 {
		return "Found no session" + when + " in " + term.Clean(strings.Join(a.transcripts, ", ")) + "; transcripts are an agent's .jsonl files."
	}
	return "Found no session of this repository" + when + " in " + term.Clean(strings.Join(all.TranscriptFolders(), " or ")) + ".\nIf they are elsewhere: wtguard audit PATH"
}

func (a *Audit) neverBroken(kept []AuditRow, alone bool) string {
	n := len(kept)
	line := strconv.Itoa(n) + choose(n == 1, " rule with a check was", " rules with a check were") + " never broken"
	if alone {
		line = "No rule with a check was broken"
	}
	// Silence is no evidence where there was nothing to try a check on.
	if untried := len(slices.DeleteFunc(slices.Clone(kept), func(row AuditRow) bool { return row.Checked > 0 })); untried > 0 {
		line += choose(untried == n, ", or had any occasion to be", " ("+strconv.Itoa(untried)+" had no occasion to be)")
	}
	return line + "."
}

func (p Printer) nextSteps(a *Audit, broken, asked []AuditRow) {
	from := ""
	for _, path := range a.transcripts {
		from += " --transcripts " + term.Clean(gate.Quote(path))
	}
	if len(broken)+len(asked) > 0 {
		p.say("To read what happened: " + p.style.Cyan("wtguard rules test "+slices.Concat(broken, asked)[0].ID+from))
	}
	offered := a.rows(AuditRow.offered)
	others := slices.DeleteFunc(slices.Concat(broken, asked), func(row AuditRow) bool { return row.entry.Stage != rule.Candidate })
	switch {
	case len(offered) > 0:
		if slices.ContainsFunc(offered, func(row AuditRow) bool { return !row.recent }) {
			from = " --since " + day(a.First) + from
		}
		which := strconv.Itoa(len(offered)) + " of them"
		if len(offered) == len(broken) {
			which = choose(len(broken) == 1, "it", "these "+strconv.Itoa(len(broken)))
		}
		p.say("To enforce " + which + ": " + p.style.Cyan("wtguard rules review"+from))
	case len(others) > 0:
		p.say("To put one on trial: " + p.style.Cyan("wtguard rules promote "+others[0].ID+from))
	}
}

// auditTable prints a line for each rule: how often, in how many sessions, when, and what.
func (p Printer) auditTable(a *Audit, title string, rows []AuditRow) {
	if len(rows) == 0 {
		return
	}
	counts, countWidth := make([]string, len(rows)), len(title)
	for i, row := range rows {
		if counts[i] = strconv.Itoa(len(row.hits)); len(row.entry.Check.Unless) > 0 {
			counts[i] += " of " + strconv.Itoa(row.Checked)
		}
		countWidth = max(countWidth, len(counts[i]))
	}
	p.say("\n" + p.style.Dim(fmt.Sprintf("%*s  sessions", countWidth, title)))
	for i, line := range p.ruleLines(rows, countWidth+len("  999  123456  ")) {
		count := fmt.Sprintf("%*s", countWidth, counts[i])
		p.say(fmt.Sprintf("%s  %3d  %s  %s", p.style.Bold(count), rows[i].Sessions, p.style.Yellow(a.sparkline(rows[i])), line))
	}
}

func (p Printer) auditList(title string, rows []AuditRow) {
	if len(rows) > 0 {
		p.say("\n" + p.style.Dim(title))
	}
	for _, line := range p.ruleLines(rows, 2) {
		p.say("  " + line)
	}
}

// ruleLines returns each rule's id, place and words in columns. Words that do not fit
// beside the rest go on a line of their own.
func (p Printer) ruleLines(rows []AuditRow, indent int) (lines []string) {
	const leastRoom = 44
	idWidth, placeWidth := 0, 0
	places := make([]string, len(rows))
	for i, row := range rows {
		if row.Line > 0 {
			places[i] = term.Line(row.entry.origin(), 200)
		}
		idWidth, placeWidth = max(idWidth, len(row.ID)), max(placeWidth, min(utf8.RuneCountInString(places[i]), 32))
	}
	for i, row := range rows {
		line := p.style.Cyan(fmt.Sprintf("%-*s", idWidth, row.ID)) + "  " + p.style.Dim(fmt.Sprintf("%-*s", placeWidth, places[i]))
		words := row.Directive
		if row.Stage != stageWritten {
			words = "(" + row.Stage + ") " + words
		}
		room := p.width - indent - idWidth - max(placeWidth, utf8.RuneCountInString(places[i])) - 4
		if room < min(leastRoom, utf8.RuneCountInString(words)) {
			line, room = line+"\n"+strings.Repeat(" ", indent-2), p.width-indent
		}
		lines = append(lines, line+"  "+term.Line(words, room))
	}
	return lines
}

// sparkline shows when in the replayed time a rule was hit. It is blank where the rule
// had not been written yet.
func (a *Audit) sparkline(row AuditRow) string {
	var parts [6]int
	span := a.Last.Sub(a.First) + 1
	part := func(t time.Time) int { return int(float64(t.Sub(a.First)) / float64(span) * float64(len(parts))) }
	for _, hit := range row.hits {
		parts[min(part(hit.Time), len(parts)-1)]++
	}
	bars, most := []rune("▁▂▃▄▅▆▇█"), slices.Max(parts[:])
	line := make([]rune, len(parts))
	for i, n := range parts {
		if line[i] = bars[(n*(len(bars)-1)+most-1)/most]; n == 0 && row.Since != nil && row.Since.After(a.First) && i < part(*row.Since) {
			line[i] = ' '
		}
	}
	return string(line)
}

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
