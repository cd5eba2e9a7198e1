package gate

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// row is one line of the table of [Rules]: its keys and its uses as two hex digits
// each, its prefilters with tabs between them, and in a rule's first line the rule
// as JSON. A rule has a row for each alternative, and then one for each
// `ran` expression, with that expression's prefilter and the expression, quoted.
type row struct {
	filters string
	json    string // of its rule
	first   int32  // the number of its rule's first row
	index   uint16 // among the rows of its rule
	keys    Keys
	uses    use
}

// jsonSeparator is in no prefilter, as those hold no control characters but their own.
const jsonSeparator = "\x1e"

// use is a set of the purposes that a row serves.
type use uint8

const (
	onCall       use = 1 << iota // an agent's call, or the end of its turn
	onDelete                     // a file that an agent removes
	onStaged                     // a file that an agent's command names for a commit
	onCommit                     // what git holds
	onRange                      // the files of a range as a whole
	readsHistory                 // what the session has done has to be kept for it
	namesRule                    // it is the first of its rule
	recordsRuns                  // it stands for a `ran` expression
)

func (u use) when(set bool) use { return use(Keys(u).when(set)) }

func (s *Subject) use() use {
	switch {
	case s.Origin == FromCommit:
		return onCommit
	case s.Origin == FromRange:
		return onRange
	case s.Op == OpDelete:
		return onDelete
	case s.Op == OpCommit:
		return onStaged
	}
	return onCall
}

// uses says where one of the rule's alternatives runs. Only an agent has a session,
// and can be asked about.
func (r Rule) uses(c *Check) use {
	does := func(op Op) bool { return slices.Contains(c.Op, op) }
	unless := r.Check.Unless
	keys := c.Keys()
	runs := c.Ran != "" || slices.ContainsFunc(unless, func(u Check) bool { return u.Ran != "" })
	together := slices.ContainsFunc(unless, func(u Check) bool { return len(u.Changed) > 0 })
	history := runs || together || len(c.Changed) > 0 || keys.Has(KeyAt)
	committed := len(c.Op) == 0 && keys.InGit() || does(OpCommit) && (keys|KeyAdded).InGit()
	return onCall.when(len(c.Op) == 0 || does(OpCreate) || does(OpModify)) | onDelete.when(does(OpDelete)) | onStaged.when(does(OpCommit)) |
		onCommit.when(committed && !history && !r.Asks) | onRange.when(len(c.Changed) > 0 && together && !runs && !r.Asks) |
		readsHistory.when(history)
}

func writeRows(table *strings.Builder, rule Rule) {
	body, _ := json.Marshal(rule) // strings cannot fail
	write := func(keys Keys, uses use, filters ...prefilter) {
		fmt.Fprintf(table, "%02x%02x", uint8(keys), uint8(uses|namesRule.when(body != nil)))
		for i, filter := range filters {
			if i > 0 {
				table.WriteByte('\t')
			}
			table.WriteString(string(filter))
		}
		if body != nil {
			table.WriteString(jsonSeparator + string(body))
		}
		table.WriteByte('\n')
		body = nil
	}
	alternatives := rule.Check.Alternatives()
	if len(alternatives) == 0 {
		write(0, 0)
	}
	for _, c := range alternatives {
		write(c.Keys(), rule.uses(&c),
			regexpPrefilter(c.Tool), regexpPrefilter(c.Command), globPrefilter(c.Paths), regexpPrefilter(c.Added), globPrefilter(c.Changed))
	}
	for _, c := range slices.Concat(alternatives, rule.Check.Unless) {
		if c.Ran != "" {
			write(0, recordsRuns, regexpPrefilter(c.Ran), prefilter(strconv.Quote(c.Ran)))
		}
	}
}

// rows yields the rows that serve one of the uses. The table is split on the first call.
func (r *Rules) rows(uses use) iter.Seq[*row] {
	return func(yield func(*row) bool) {
		if r == nil {
			return
		}
		if r.split == nil {
			r.split = splitTable(r.table)
		}
		for i := range r.split {
			if at := &r.split[i]; at.uses&uses != 0 && !yield(at) {
				return
			}
		}
	}
}

func splitTable(table string) []row {
	rows := make([]row, 0, strings.Count(table, "\n"))
	var at row
	for line := range strings.Lines(table) {
		filters, json, found := strings.Cut(strings.TrimSuffix(line, "\n"), jsonSeparator)
		if len(filters) < len("0000") {
			continue
		}
		at.keys, at.uses, at.filters = Keys(hexByte(filters)), use(hexByte(filters[2:])), filters[4:]
		if at.index++; found {
			at.index, at.first, at.json = 0, int32(len(rows)), json
		}
		rows = append(rows, at)
	}
	return rows
}

func hexByte(digits string) byte {
	value := func(digit byte) byte { return digit&0xf + digit>>6*9 }
	return value(digits[0])<<4 | value(digits[1])
}

func unquote(quoted string, text *string) bool {
	var err error
	*text, err = strconv.Unquote(quoted)
	return err == nil
}

// mayMatch runs a row's prefilters. Those on added lines and on changed files come
// last, as each may have to read a file. The latter only spares the decoding, which a
// call of many files does not notice.
func (m *matcher) mayMatch(at *row, texts *[3]filtered) bool {
	var filter string
	filters := at.filters
	for _, text := range texts {
		if filter, filters, _ = strings.Cut(filters, "\t"); filter != "" && !text.passes(prefilter(filter)) {
			return false
		}
	}
	added, changed, _ := strings.Cut(filters, "\t")
	if added != "" && m.Change != nil && !m.Change.filtered(m.rules).passes(prefilter(added)) {
		return false
	}
	return changed == "" || m.rules.loaded[at.first] != nil || m.deeds > 16 || prefilter(changed).in(m.past().changedFiles())
}
