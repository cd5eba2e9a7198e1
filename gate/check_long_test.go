package gate

import (
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// allocated returns the bytes that f allocates, which stand for its work.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestEachFileOfALongCommandCostsTheSame(t *testing.T) {
	root, lib := t.TempDir(), []string{"lib/"}
	judge := func(files int) (hits int, bytes uint64) {
		rules := NewRules(
			Rule{ID: "npm", Check: Check{Command: "^npm i"}},
			Rule{ID: "typed", Check: Check{Paths: lib, Input: map[string]string{"command": "never$"}}},
			Rule{ID: "generated", Check: Check{Paths: lib, Changed: []string{"gen/"}}},
			Rule{ID: "tested", Check: Check{Paths: lib, Command: "^sed", Unless: []Check{{Changed: []string{"tests/"}}, {Ran: "^make"}}}})
		var command strings.Builder
		for i := range files {
			command.WriteString(" lib/File" + strconv.Itoa(i))
		}
		text := "sed -i s/a/b/" + command.String() + " tests/t lib/last"
		scene := &Scene{
			Root: root, Locate: func(path string) (string, string) { return Inside(root, path) },
			History: func() (History, bool) { return nil, true }, Differing: func(string) ([]string, bool) { return nil, true },
		}
		bytes = allocated(func() {
			input := func(string) (string, bool) { return strings.Clone(text), true }
			for _, s := range scene.Read(Action{Command: text, Input: input}, root).Subjects {
				found, _ := rules.Match(&s, 0)
				hits += len(found)
			}
		})
		return hits, bytes
	}
	_, few := judge(500)
	hits, many := judge(2000)
	if hits != 2000 || many > 6*few {
		t.Errorf("%d hits, want 2000; 4 times the files take %d times the memory", hits, many/few)
	}
}

func TestLargeFiles(t *testing.T) {
	rules := NewRules(Rule{ID: "todo", Check: Check{Added: `(?i)todo\(`}})
	match := func(text string) []Hit {
		hits, _ := rules.Match(&Subject{Path: "f", Change: NewChange(func() (string, string) { return "", text })}, 0)
		return hits
	}
	across := strings.Repeat("Some Text Here.\n", 1<<12)[:1<<16-2] + "TODO(x)\n" // two pieces of the prefilter
	if hits := match(across); len(hits) != 1 || hits[0].Line != 1<<12 {
		t.Errorf("got %+v, want a hit on line %d", hits, 1<<12)
	}
	if hits := match(strings.Repeat("TODO(x)\n", 2*mostHits)); len(hits) != mostHits {
		t.Errorf("%d hits, want %d", len(hits), mostHits)
	}
	text := strings.Repeat("a\n", 1<<20)
	if bytes := allocated(func() { match(text) }); bytes > uint64(len(text))/2 {
		t.Errorf("%d bytes for a file of %d", bytes, len(text))
	}
}
