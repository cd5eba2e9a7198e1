package gate

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// covers reports whether a glob matches path or a folder above it. One whose last
// element is a bare "*" stays at that depth.
func covers(glob, path string) bool {
	if folder, ok := strings.CutSuffix(glob, "/"); ok {
		return matches(folder+"/**", path)
	}
	if matches(glob, path) || strings.HasPrefix(path, glob+"/") {
		return true
	}
	return glob != "" && glob != "*" && !strings.HasSuffix(glob, "/*") && doublestar.MatchUnvalidated(glob+"/**", path)
}

// pathsCover reports whether a glob covers path and none excludes it. Globs that
// only exclude cover all the rest.
func pathsCover(globs []string, path string) bool { return coveredBy(covers, globs, path) }

// changeCovered is [pathsCover] for the files of a history, which are asked about
// again and again.
func (r *Rules) changeCovered(globs []string, path string) bool {
	return coveredBy(func(glob, path string) bool {
		covered, known := r.covered[[2]string{glob, path}]
		if !known {
			if covered = covers(glob, path); r.covered == nil || len(r.covered) > 1<<15 {
				r.covered = map[[2]string]bool{}
			}
			r.covered[[2]string{glob, path}] = covered
		}
		return covered
	}, globs, path)
}

func coveredBy(covers func(glob, path string) bool, globs []string, path string) bool {
	covered, narrowed := false, false
	for _, glob := range globs {
		glob, excludes := cleanGlob(glob)
		hit := covers(glob, path) || glob == "" && path == "."
		if hit && excludes {
			return false
		}
		covered, narrowed = covered || hit, narrowed || !excludes
	}
	return covered || !narrowed
}

func cleanGlob(glob string) (clean string, excludes bool) {
	glob, excludes = strings.CutPrefix(glob, "!")
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), excludes
}
