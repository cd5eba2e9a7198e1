package memory

import (
	"cmp"
	"math"
	"slices"

	"wtguard/notes/pattern"
)

// These bound the work for one note, so that the whole is linear. Below them, every
// two notes that share a term are compared.
const (
	maxCandidates = 32   // earlier notes that it is compared with, by its text and again by its head
	maxPostings   = 1000 // entries of the index that are read to choose those
)

// duplicates returns the pairs of notes on one subject, the closest first.
func (lib *library) duplicates() []Duplicate {
	notes := slices.DeleteFunc(slices.Clone(lib.notes), func(n *note) bool { return n.index })
	byText, byHead := newTermIndex(len(notes)), newTermIndex(len(notes))
	var pairs []Duplicate
	for _, n := range notes {
		earlier := slices.Concat(byText.add(n.terms), byHead.add(n.head))
		slices.Sort(earlier)
		for _, i := range slices.Compact(earlier) {
			if score := n.resembles(notes[i]); score >= pattern.Related {
				pairs = append(pairs, Duplicate{[2]string{notes[i].name, n.name}, float64(int(score*100)) / 100})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b Duplicate) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return pairs
}

// termIndex is an inverted index of texts, which it numbers from 0.
type termIndex struct {
	postings map[string][]int
	weights  []float64 // of one term in each text
	scores   []float64 // all zero between calls
}

func newTermIndex(texts int) *termIndex {
	return &termIndex{postings: map[string][]int{}, scores: make([]float64, texts)}
}

// add enters a text, and returns the earlier ones that are likeliest to resemble it.
// Its rarest terms are looked up first, as they say the most.
func (x *termIndex) add(terms []string) (likely []int) {
	lists := make([][]int, len(terms))
	for i, term := range terms {
		lists[i] = x.postings[term]
		x.postings[term] = append(x.postings[term], len(x.weights))
	}
	x.weights = append(x.weights, 1/math.Sqrt(float64(len(terms))))
	slices.SortStableFunc(lists, func(a, b []int) int { return len(a) - len(b) })
	room := maxPostings
	for _, list := range lists {
		list = last(list, room)
		room -= len(list)
		for _, text := range list {
			if x.scores[text] == 0 {
				likely = append(likely, text)
			}
			x.scores[text] += x.weights[text]
		}
	}
	slices.SortFunc(likely, func(a, b int) int { return cmp.Compare(x.scores[b], x.scores[a]) })
	for _, text := range likely {
		x.scores[text] = 0
	}
	return likely[:min(len(likely), maxCandidates)]
}
