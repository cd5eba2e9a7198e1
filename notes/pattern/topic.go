package pattern

import (
	"cmp"
	"slices"
	"strings"

	"wtguard/notes/internal/spelling"
)

// Topic returns up to four words that most of the texts share, the most shared
// first and then the most telling, as the texts spell them.
func Topic(texts []string) []string {
	const most = 4
	var terms []string
	words, count := map[string]string{}, map[string]int{}
	for _, text := range texts {
		for _, term := range Terms(text) {
			if count[term]++; count[term] == 1 {
				terms = append(terms, term)
			}
		}
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !spelling.IsLetter(r) }) {
			if own := Terms(word); len(own) == 1 && words[own[0]] == "" {
				words[own[0]] = word
			}
		}
	}
	terms = slices.DeleteFunc(terms, func(term string) bool { return 2*count[term] <= len(texts) })
	slices.SortStableFunc(terms, func(a, b string) int { return cmp.Or(count[b]-count[a], weight(b)-weight(a)) })
	terms = terms[:min(len(terms), most)]
	for i, term := range terms {
		terms[i] = cmp.Or(words[term], pairFor(term), term)
	}
	return terms
}

// pairFor returns the first two words that the term stands for, if any do.
func pairFor(term string) string {
	for line := range strings.Lines(synonyms) {
		if words := strings.Split(strings.TrimSpace(line), ", "); len(words) > 1 && stem(words[0]) == term {
			return words[1]
		}
	}
	return ""
}
