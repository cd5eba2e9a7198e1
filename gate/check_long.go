package gate

import (
	"slices"
	"strings"
)

// longText is the size from which the answers about a text are kept. A command that
// names thousands of files is asked about again with each of them.
const longText = 1 << 10

// textAnswers is what has been worked out about one long text.
type textAnswers struct {
	text, folded string
	holds        map[prefilter]bool
	matches      map[string]bool // by expression
}

// about returns the answers for a long text. Those of the last few are kept: a command,
// its wrappers and the tool's input. To compare a string with itself takes no time.
func (r *Rules) about(text string) *textAnswers {
	i := slices.IndexFunc(r.long, func(a *textAnswers) bool { return a.text == text })
	if i < 0 {
		fresh := &textAnswers{text: text, holds: map[prefilter]bool{}, matches: map[string]bool{}}
		i, r.long = 0, slices.Insert(r.long[:min(len(r.long), 7)], 0, fresh)
	}
	return r.long[i]
}

// matches reports whether an expression matches a text.
func (r *Rules) matches(expr, text string) bool {
	if len(text) < longText {
		return r.regexp(expr).MatchString(text)
	}
	return remember(r.about(text).matches, expr, func() bool { return r.regexp(expr).MatchString(text) })
}

// filtered is a text that prefilters are run on.
type filtered struct {
	folded string
	holds  map[prefilter]bool // nil for a short text
}

func (r *Rules) filtered(text string) filtered {
	if len(text) < longText || r == nil {
		return filtered{folded: fold(text)}
	}
	a := r.about(text)
	if a.folded == "" {
		a.folded = fold(text)
	}
	return filtered{a.folded, a.holds}
}

func (f filtered) passes(filter prefilter) bool {
	if f.holds == nil {
		return filter.in(f.folded)
	}
	return remember(f.holds, filter, func() bool { return filter.in(f.folded) })
}

// filteredLines is [Rules.filtered] for the prefilters of `added`. A file can be too large
// to hold twice, so they are all run on one piece of it after another.
func (r *Rules) filteredLines(text string) filtered {
	const piece = 1 << 16
	if len(text) <= piece {
		return filtered{folded: fold(text)}
	}
	holds := map[prefilter]bool{}
	for row := range r.rows(^recordsRuns) {
		if fields := strings.Split(row.filters, "\t"); len(fields) > 3 && fields[3] != "" {
			holds[prefilter(fields[3])] = false
		}
	}
	for from := 0; from < len(text); from += piece {
		folded := fold(text[from:min(from+piece+piece/8, len(text))]) // a literal may lie across its end
		for filter, found := range holds {
			holds[filter] = found || filter.in(folded)
		}
	}
	return filtered{holds: holds}
}

// remembering returns an [Action.Input] that decodes each field once.
func remembering(input func(field string) (string, bool)) func(string) (string, bool) {
	values := map[string]*string{}
	return func(field string) (string, bool) {
		value := remember(values, field, func() *string {
			if text, ok := input(field); ok {
				return &text
			}
			return nil
		})
		if value == nil {
			return "", false
		}
		return *value, true
	}
}

func remember[K comparable, V any](answers map[K]V, key K, work func() V) V {
	answer, known := answers[key]
	if !known {
		answer = work()
		answers[key] = answer
	}
	return answer
}
