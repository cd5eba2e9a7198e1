package pattern

import (
	"cmp"
	"maps"
	"slices"
)

// Group sorts texts into patterns. It returns the indexes of each pattern's
// texts, ascending, and the patterns in the order of their first text. Every
// text is in exactly one, if only by itself.
//
// Each pattern has a centre, and every member is the [Same] as that centre, so
// a chain of texts that each resemble the next does not become one pattern.
// Which texts go together does not depend on their order.
func Group(texts []string) [][]int {
	g, nodeOf := newGraph(texts)
	centres := g.centres()
	var groups [][]int
	groupOf := map[int32]int{}
	for i, n := range nodeOf {
		at, ok := groupOf[centres[n]]
		if !ok || len(g.nodes[n].keys) == 0 { // without a key, a text has no subject
			at = len(groups)
			groupOf[centres[n]] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// maxCompared is how many subjects each is compared with. It keeps the work
// linear; the rarest keys are tried first, as they say the most.
const maxCompared = 64

// A node is one distinct subject, its terms replaced by numbers.
type node struct {
	terms, keys []int32
	texts       int
}

type graph struct {
	nodes   []node // simplest first
	weights []int  // by term
}

// newGraph also returns the node of each text.
func newGraph(texts []string) (*graph, []int32) {
	subjects, terms := numberedSubjects(texts)
	g, nodeOf, order := &graph{}, make([]int32, len(texts)), make([]int, len(texts))
	for _, term := range terms {
		g.weights = append(g.weights, weight(term))
	}
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(len(subjects[a])-len(subjects[b]), slices.Compare(subjects[a], subjects[b]))
	})
	for at, i := range order {
		if at == 0 || !slices.Equal(subjects[i], subjects[order[at-1]]) {
			g.nodes = append(g.nodes, node{terms: subjects[i], keys: keys(subjects[i], g.weight)})
		}
		g.nodes[len(g.nodes)-1].texts++
		nodeOf[i] = int32(len(g.nodes) - 1)
	}
	return g, nodeOf
}

func (g *graph) weight(term int32) int { return g.weights[term] }

// numberedSubjects returns all terms in order, and those of each text as indexes into them.
func numberedSubjects(texts []string) (subjects [][]int32, terms []string) {
	subjects, ids := make([][]int32, len(texts)), map[string]int32{}
	for i, text := range texts {
		own := Terms(text)
		subjects[i] = make([]int32, len(own))
		for j, term := range own {
			if _, known := ids[term]; !known {
				ids[term] = int32(len(ids))
			}
			subjects[i][j] = ids[term]
		}
	}
	terms = slices.Sorted(maps.Keys(ids))
	rank := make([]int32, len(terms))
	for i, term := range terms {
		rank[ids[term]] = int32(i)
	}
	for _, subject := range subjects {
		for j, id := range subject {
			subject[j] = rank[id]
		}
	}
	return subjects, terms
}

// centres returns the centre of each node. The nodes that resemble the most
// texts go first; each joins the closest centre so far, or becomes one.
func (g *graph) centres() []int32 {
	filed := make([][]int32, len(g.weights))
	order := make([]int32, len(g.nodes))
	for n := range g.nodes {
		order[n] = int32(n)
		g.file(filed, int32(n))
	}
	support := make([]int, len(g.nodes))
	for _, n := range order {
		slices.SortStableFunc(g.nodes[n].keys, func(a, b int32) int { return len(filed[a]) - len(filed[b]) })
		g.matches(filed, n, func(other int32, _ float64) { support[n] += g.nodes[other].texts })
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(support[b]-support[a], int(a-b)) })

	clear(filed)
	centres := make([]int32, len(g.nodes))
	for _, n := range order {
		centres[n] = n
		best := 0.0
		g.matches(filed, n, func(centre int32, closeness float64) {
			if closeness > best {
				centres[n], best = centre, closeness
			}
		})
		if centres[n] == n {
			g.file(filed, n)
		}
	}
	return centres
}

func (g *graph) file(filed [][]int32, n int32) {
	for _, key := range g.nodes[n].keys {
		filed[key] = append(filed[key], n)
	}
}

// matches calls found once for each filed node that is the same subject as n.
func (g *graph) matches(filed [][]int32, n int32, found func(other int32, closeness float64)) {
	candidates := make([]int32, 0, maxCompared)
	for _, key := range g.nodes[n].keys {
		candidates = append(candidates, filed[key][:min(len(filed[key]), maxCompared-len(candidates))]...)
	}
	slices.Sort(candidates)
	for _, other := range slices.Compact(candidates) {
		o := compare(g.nodes[n].terms, g.nodes[other].terms, g.weight)
		if o.same() {
			found(other, o.cosine())
		}
	}
}
