package term

import (
	"slices"
	"strings"

	"github.com/xrash/smetrics"
)

// Closest returns the choice that a mistyped word most likely stands for. Of dotted
// names the last part counts most: a right key in the wrong table is a common slip.
func Closest[T ~string](word T, choices []T) T {
	typed := strings.ToLower(string(word[:min(len(word), 100)]))
	last := func(name string) string { return name[strings.LastIndex(name, ".")+1:] }
	distance := func(choice T) int {
		return 2*smetrics.WagnerFischer(last(typed), last(string(choice)), 1, 1, 2) + smetrics.WagnerFischer(typed, string(choice), 1, 1, 2)
	}
	return slices.MinFunc(choices, func(a, b T) int { return distance(a) - distance(b) })
}
