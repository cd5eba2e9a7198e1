package notes

import (
	"slices"
	"strings"
)

// trimPreambles removes, in place, the opening lines that three or more texts have
// before different words. An orchestrator puts such lines before every prompt.
func trimPreambles(texts []string) {
	const sharedBy, shortest = 3, 100 // texts; bytes
	long := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.LastIndexByte(text, '\n') < shortest })
	slices.Sort(long)
	long = slices.Compact(long)
	preamble := map[string]int{} // its length, by text
	for i := range len(long) - sharedBy + 1 {
		first, last := long[i], long[i+sharedBy-1]
		n := 0
		for n < min(len(first), len(last)) && first[n] == last[n] {
			n++
		}
		// A prompt that is sent again with more to it is no preamble of itself.
		if end := strings.LastIndexByte(first[:n], '\n'); end >= shortest && n < len(first) {
			for _, text := range long[i : i+sharedBy] {
				preamble[text] = max(preamble[text], end)
			}
		}
	}
	for i, text := range texts {
		texts[i] = strings.TrimSpace(text[preamble[text]:])
	}
}
