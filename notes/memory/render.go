package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// defaultPolicy is shown with the first review of a turn, unless the repository has its own.
const defaultPolicy = `- Keep one note for each subject: merge a note into the one that already covers it.
- Discard what no later session will read, such as progress reports or what the code shows.
- Move steps and commands into the repository's documents, and leave a pointer at most.
- If a change above is not one you made, say so and leave it. Put back a line you dropped by mistake.`

// The size of a review and of its parts, in bytes. The diff gets what is left.
const (
	maxReview  = 4000
	maxPolicy  = 2000
	maxSimilar = 3
	maxName    = 100
	maxWarning = 300
	shortLine  = 200 // a line of a diff that does not fit whole
)

const answerForm = `"Memory:" followed by keep, merge, move or discard`

// NeedsPolicy reports whether [Review.Text] shows the policy. After [Session.Owe], that
// is so only for the first review of a turn.
func (r *Review) NeedsPolicy() bool { return !r.briefed }

// Text words the review, in at most 4,000 characters. policy may be "" for the
// default, settled comes from [Session.Owe], and printable makes stored text
// harmless.
func (r *Review) Text(policy string, settled bool, printable func(string) string) string {
	head, ask := "wtguard: you changed memory that is shared between sessions. The save went through; now review it.",
		"Tidy up if the policy calls for it, then go on with your task. In your last message, answer with "+answerForm+"."
	switch {
	case !r.own:
		head = "wtguard: shared memory changed while your call ran, and no session claims the change."
		ask = "If your call made it, tidy up as the policy says and answer with " + answerForm + ". If not, carry on."
	case settled:
		head = "wtguard: this is your follow-up to the memory review."
		ask = `It needs no further review. Unless you already have, answer with ` + answerForm + "."
	}
	short := func(text string, size int) string { return cut(strings.ReplaceAll(printable(text), "\n", " "), size) }
	var tail []string
	if len(r.unread) > 0 {
		tail = append(tail, "Warning: "+short(strings.Join(r.unread, ", "), maxName)+" will not be read: memory is no longer kept in that folder. "+
			"Move what you saved to "+short(r.movedTo, maxWarning))
	}
	if len(r.similar) > 0 {
		list := "On the same subject:"
		for _, l := range r.similar[:min(maxSimilar, len(r.similar))] {
			list += "\n  " + short(r.describe(l), shortLine)
		}
		tail = append(tail, list)
	}
	for _, warning := range r.warnings[:min(2, len(r.warnings))] {
		tail = append(tail, "Warning: "+short(warning, maxWarning))
	}
	if r.NeedsPolicy() {
		policy = cmp.Or(strings.TrimSpace(printable(strings.TrimPrefix(policy, "\ufeff"))), defaultPolicy)
		tail = append(tail, "Policy:\n"+cut(policy, maxPolicy))
	}
	rest := strings.Join(append(tail, ask), "\n\n")
	return head + "\n\n" + r.diff(maxReview-len(head)-len(rest)-len("\n\n\n"), short) + "\n" + rest
}

// describe names a similar note and its authors. It quotes the closest line,
// unless a diff has shown that to the agent.
func (r *Review) describe(l likeness) string {
	var writers []string
	if f := r.ledger.Files[l.note.path]; f != nil && !l.sameFile {
		writers = f.Writers
	}
	where, quote := l.note.name, ": "+l.excerpt
	for _, c := range r.ledger.Changes {
		for _, line := range c.Lines {
			if c.Path != l.note.path || line.Op != Added || !strings.HasSuffix(line.Text, l.excerpt) {
				continue
			}
			if who := r.ledger.author(c, line).Session; who != "" {
				writers = union(slices.Clone(writers), []string{who})
			}
			if c.Seq > r.first && !line.Git && !line.Front {
				quote = ""
			}
		}
	}
	if l.sameFile {
		where += fmt.Sprintf(", line %d", strings.Count(l.note.text[:max(0, strings.Index(l.note.text, l.excerpt))], "\n")+1)
	}
	switch own := slices.Contains(writers, r.session); {
	case len(writers) == 0:
		return where + " (author unknown)" + quote
	case !own:
		return where + " (written by " + labelOther + ")" + quote
	case len(writers) > 1:
		return where + " (written by you and " + labelOther + ")" + quote
	}
	return where + " (written by you)" + quote
}

// diff prints the rows that fit into room bytes: the most important first, and
// among equals some of each file.
func (r *Review) diff(room int, short func(string, int) string) string {
	type place struct {
		file, row, turn int
		rank            rank
	}
	var order []place
	rows, total := make([][]row, len(r.files)), 0
	for i, d := range r.files {
		var turns [rankOther + 1]int
		rows[i] = d.shown()
		for j, row := range rows[i] {
			turns[row.rank]++
			order = append(order, place{i, j, turns[row.rank], row.rank})
		}
		total += len(rows[i]) + d.unlisted
	}
	slices.SortStableFunc(order, func(a, b place) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.turn-b.turn) })

	const more = "… and %d more lines; see: wtguard memory log --patch\n"
	room -= len(more) + 8
	var out string
	for _, width := range []int{maxLineSize, shortLine} {
		printed, left, shown := make([][]string, len(r.files)), room, 0
		for _, p := range order {
			d := r.files[p.file]
			row, header := rows[p.file][p.row], ""
			text := fmt.Sprintf("%s [%s] %s\n", row.Op, row.label, short(row.Text, width))
			if printed[p.file] == nil {
				header = fmt.Sprintf("%s (%s)\n", short(d.name, maxName), d.kind)
			}
			if left -= len(header) + len(text); left < 0 {
				break
			}
			if header != "" {
				printed[p.file] = append([]string{header}, make([]string, len(rows[p.file]))...)
			}
			printed[p.file][p.row+1] = text
			shown++
		}
		if out = strings.Join(slices.Concat(printed...), ""); shown < total {
			out += fmt.Sprintf(more, total-shown)
		}
		if shown == len(order) || shown > 0 && order[shown].rank == rankOther {
			break
		}
	}
	return out
}
