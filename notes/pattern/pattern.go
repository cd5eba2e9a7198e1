// Package pattern tells which texts are about the same thing.
//
// A text's subject is its [Terms]: the stems that are left once grammar and the
// words of correcting ("no", "use", "stop", "again") are gone. [Same] compares
// two subjects and needs nothing else, so an index can ask it about any pair;
// [Group] sorts many texts into patterns; [Similarity] ranks longer texts.
package pattern

import (
	"math"
	"slices"
)

// Version changes whenever Terms does. An index of terms stores it, and is
// rebuilt when it differs.
const Version = 3

// Weights of terms. A word that all programming talk has says little, and one
// that names an area says where a correction applies, not what it asks.
const (
	specificWeight = 4
	areaWeight     = 2
	genericWeight  = 1
)

func weight(term string) int {
	if w, ok := vocabulary().weights[term]; ok {
		return w
	}
	return specificWeight
}

// proseWeight is weight for longer texts, whose subject an area can well be.
func proseWeight(term string) int {
	if w := weight(term); w != areaWeight {
		return w
	}
	return specificWeight
}

// overlap is what two subjects weigh, and what they share.
type overlap struct {
	a, b, shared int
	terms        int // how many are shared
	heaviest     int // the weight of the most telling of those
}

// compare merges two sorted lists of terms.
func compare[T string | int32](a, b []T, weight func(T) int) overlap {
	var o overlap
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
			o.a += weight(a[0])
			a = a[1:]
		case len(a) == 0 || b[0] < a[0]:
			o.b += weight(b[0])
			b = b[1:]
		default:
			w := weight(a[0])
			o.a, o.b, o.shared, o.terms = o.a+w, o.b+w, o.shared+w, o.terms+1
			o.heaviest = max(o.heaviest, w)
			a, b = a[1:], b[1:]
		}
	}
	return o
}

func (o overlap) cosine() float64 {
	if o.shared == 0 {
		return 0
	}
	return float64(o.shared) / math.Sqrt(float64(o.a)*float64(o.b))
}

func (o overlap) same() bool {
	switch o.heaviest {
	case specificWeight:
		return o.cosine() >= 0.4
	case areaWeight:
		return o.cosine() >= 0.6
	}
	return o.terms >= 2 && o.cosine() >= 0.7
}

// Same reports whether two corrections, given as their [Terms], have one
// subject. It is symmetric but not transitive.
func Same(a, b []string) bool { return compare(a, b, weight).same() }

// Related is the [Similarity] from which two texts of a few sentences or
// paragraphs are likely to be on one subject.
const Related = 0.25

// Similarity scores two texts, given as their [Terms], from 0 (nothing shared)
// to 1 (the same terms).
func Similarity(a, b []string) float64 { return compare(a, b, proseWeight).cosine() }

// Keys returns the terms to file a subject under, and to look it up by: two
// subjects that are the [Same] have a key in common.
func Keys(terms []string) []string { return keys(terms, weight) }

func keys[T string | int32](terms []T, weight func(T) int) []T {
	var telling []T
	rest := 0 // their weight
	for _, term := range terms {
		if w := weight(term); w > genericWeight {
			telling, rest = append(telling, term), rest+w
		}
	}
	// Generic words alone can match only where they are about half the weight.
	if generic := len(terms) - len(telling); generic >= 2 && 10*generic*genericWeight >= 9*rest {
		return slices.Clone(terms)
	}
	return telling
}
