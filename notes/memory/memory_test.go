package memory

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wtguard/fixtures"
	"wtguard/gate"
	"wtguard/worktree"
	"wtguard/worktree/state"
)

func newWatch(t *testing.T) (*fixtures.Sandbox, *Watch) {
	box := fixtures.NewSandbox(t)
	return box, &Watch{
		State: state.Dir(box.Path("state")), Roots: []Root{{Dir: box.Path("memory"), Loaded: true}},
		Format: Format{"MEMORY.md", 200, 25_000, func(text string) (string, string) { return text, "" }},
	}
}

func (w *Watch) session(id string) Session {
	return Session{Author{Session: id}, w.State, func() *Watch { return w }}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// In whatever order the steps of several sessions fall, and whether or not they
// are announced, each is given its own line and no other. "fact 1" is a part of
// "fact 10", and all edit the same place.
func TestInterleavedEdits(t *testing.T) {
	for seed := range uint64(15) {
		box, w := newWatch(t)
		random, path := rand.New(rand.NewPCG(seed, 0)), box.Path("memory/MEMORY.md")
		box.Write(path, "# Memory\n")
		var steps [][]func()
		for _, n := range []int{1, 10, 100, 2} {
			s, line := w.session(fmt.Sprint(n)), fmt.Sprint("fact ", n)
			edit := &gate.Edit{Path: path, Replacements: []gate.Replacement{{Old: "# Memory", New: "# Memory\n" + line}}}
			check(t, s.Start())
			steps = append(steps, []func(){
				func() { check(t, s.Before(EditCall(edit, ""))) },
				func() { text, _ := edit.Result(); box.Write(path, text) },
				func() {
					review, err := s.After(EditCall(edit, ""))
					if check(t, err); review == nil || !slices.Equal(review.files[0].added(), []string{line}) {
						t.Fatalf("seed %d: %q got %+v", seed, line, review)
					}
				},
			}[random.IntN(2):])
		}
		for len(steps) > 0 {
			i := random.IntN(len(steps))
			steps[i][0]()
			if steps[i] = steps[i][1:]; len(steps[i]) == 0 {
				steps = slices.Delete(steps, i, i+1)
			}
		}
	}
}

// With no word of when each command began, a script's save is put to the first
// that ends, and not to every session that runs one afterwards.
func TestAStrayIsNotPutToEveryLaterCommand(t *testing.T) {
	box, w := newWatch(t)
	a, b := w.session("a"), w.session("b")
	check(t, errors.Join(a.Start(), b.Start()))
	box.Write(box.Path("memory/note.md"), "from a script\n")
	check(t, w.CatchUp())
	for i, s := range []Session{a, b} {
		review, err := s.After(Call{Unseen: true})
		if check(t, err); (review != nil) != (i == 0) {
			t.Errorf("session %s got %+v", s.Session, review)
		}
	}
}

func TestStatusNamesAFolderThatCannotBeListed(t *testing.T) {
	box, w := newWatch(t)
	if skipped := w.Status().Skipped; len(skipped) > 0 {
		t.Errorf("a missing folder was named: %v", skipped)
	}
	box.Write(box.Path("memory"), "a file in its place")
	if skipped := w.Status().Skipped; len(skipped) != 1 || skipped[0].Name != box.Path("memory") {
		t.Errorf("got %v", skipped)
	}
}

func TestStateStaysBounded(t *testing.T) {
	box, w := newWatch(t)
	for i := range 12 {
		box.Write(box.Path("memory/a.md"), strings.Repeat(fmt.Sprintln(i, strings.Repeat("x", 200)), 1000))
		check(t, w.CatchUp())
	}
	snapshots, err := os.ReadDir(w.path("snapshots"))
	check(t, err)
	if size := len(box.Read(w.path("ledger.json"))); size > 2*maxLogSize || len(snapshots) != 1 {
		t.Errorf("the ledger has %d bytes, beside %d snapshots", size, len(snapshots))
	}
	entries, err := w.Log()
	if check(t, err); entries[0].Added != 1000 || entries[0].Removed != 1000 {
		t.Errorf("the last change is counted as +%d -%d", entries[0].Added, entries[0].Removed)
	}
}

func TestLaterLedgerIsLeftAlone(t *testing.T) {
	box, w := newWatch(t)
	const later = `{"v":2,"files":[]}`
	box.Write(w.path("ledger.json"), later)
	if err := w.CatchUp(); err == nil || box.Read(w.path("ledger.json")) != later {
		t.Errorf("got %v and %s", err, box.Read(w.path("ledger.json")))
	}
}

func TestTreeRoots(t *testing.T) {
	box, w := newWatch(t)
	tree := worktree.Locate(box.Init("repo")).Tree
	for _, name := range []string{"docs/a.md", "docs/b.txt", "docs/sub/c.md", ".claude/d.md", "nested/.git", "nested/e.md", "node_modules/f.md", "../g.md"} {
		box.Write(tree.Path(name), "x\n")
	}
	for glob, want := range map[string]string{
		"docs/*.md": "a.md", "docs/": "a.md b.txt c.md", "docs/**": "a.md b.txt c.md", "*/sub/*.md": "c.md",
		"README.md": "README.md", "**/*.md": "d.md README.md a.md c.md", "{docs,.claude}/*.md": "d.md a.md", "../*.md": "",
	} {
		w.Roots = TreeRoots(tree, []string{glob})
		var names []string
		for _, f := range w.list().files {
			names = append(names, filepath.Base(f.path))
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", glob, got, want)
		}
	}
}

func TestIsAnswer(t *testing.T) {
	for message, want := range map[string]bool{
		"Memory: keep": true, "Done.\n**Memory:** merged into a.md": true, "- Memory: discard": true, "1. **Memory**: Move": true,
		"> `memory: kept`": true, "Memory: that change is not mine": true,
		"Saved to memory, as asked (memory: keep).": true, "Done. Memory: I have merged it": true, "All green — **Memory:** `keep`": true,
		"Peak memory: lower once the cache is removed": false, `I owe "Memory:" followed by keep or merge`: false,
		"Memory: 512 MB": false, "Memory is kept": false, "": false,
	} {
		if isAnswer(message) != want {
			t.Errorf("%q: want %v", message, want)
		}
	}
}

func TestIndex(t *testing.T) {
	box, w := newWatch(t)
	box.Write(box.Path("memory/a b(1).md"), "x\n")
	box.Write(box.Path("memory/MEMORY.md"), "[a](a%20b(1).md#top) [a](<a b(1).md>) [web](https://example.com/x.md) [top](#top)\r\n"+
		"`[code](code.md)` [gone](./gone.md \"title\") [gone](./gone.md) [open](never\n```\n[fenced](fenced.md)\n```\n")
	if index := w.Status().Indexes[0]; index.Lines != 5 || !slices.Equal(index.BrokenLinks, []string{"./gone.md"}) {
		t.Errorf("got %+v", index)
	}
	for _, tt := range []struct {
		lines, bytes int
		want         string
	}{{179, 100, ""}, {180, 100, "near"}, {200, 25_000, "near"}, {201, 100, "over"}, {1, 22_500, "near"}, {1, 25_001, "over"}} {
		got := strings.Join(Index{Lines: tt.lines, Bytes: tt.bytes, MaxLines: 200, MaxBytes: 25_000}.Warnings(), "")
		if !strings.Contains(got, tt.want) || (got == "") != (tt.want == "") {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}

// Notes in the client's form are paired by their subject and not by that form.
func TestDuplicates(t *testing.T) {
	box, w := newWatch(t)
	for name, text := range map[string][2]string{
		"feedback_pnpm":    {"Install packages with pnpm, never npm", "npm writes a second lock file, which breaks CI."},
		"feedback_manager": {"The package manager here is pnpm", "The user was annoyed when npm install changed the lock file."},
		"project_database": {"Integration tests need Postgres", "They fail with connection refused unless the Docker container is up."},
		"project_suite":    {"Start the Postgres container before the integration suite", "Without docker compose up, every test times out."},
		"feedback_short":   {"Keep replies short", "The user reads the diff and does not want a summary."},
		"feedback_commits": {"Commit subjects are imperative", "The changelog is generated from them."},
		"project_freeze":   {"No merges during the release freeze", "The mobile team cuts its branch on Thursday."},
	} {
		kind, _, _ := strings.Cut(name, "_")
		box.Write(box.Path("memory", name+".md"), fmt.Sprintf(
			"---\nname: %s\ndescription: %s\ntype: %s\n---\n\n%[2]s.\n\n**Why:** %[4]s\n**How to apply:** always.\n", name, text[0], kind, text[1]))
	}
	var got []string
	for _, pair := range w.Status().Duplicates {
		got = append(got, strings.Join(pair.Notes[:], " "))
	}
	if slices.Sort(got); !slices.Equal(got, []string{"feedback_manager.md feedback_pnpm.md", "project_database.md project_suite.md"}) {
		t.Errorf("got %q", got)
	}
}

// Among many notes that all share words, each is compared with few, and its twin is one of them.
func TestDuplicatesAmongMany(t *testing.T) {
	random, lib := rand.New(rand.NewPCG(1, 0)), &library{}
	const twins = 500
	for i := range 2 * twins {
		n := &note{name: fmt.Sprint(i % twins)}
		for j := range 12 {
			n.terms = append(n.terms, fmt.Sprint("own", i%twins, "-", j), fmt.Sprint("usual", random.IntN(100)))
		}
		slices.Sort(n.terms)
		n.terms = slices.Compact(n.terms)
		lib.notes = append(lib.notes, n)
	}
	if found := slices.DeleteFunc(lib.duplicates(), func(d Duplicate) bool { return d.Notes[0] != d.Notes[1] }); len(found) != twins {
		t.Errorf("found %d of %d twins", len(found), twins)
	}
	for _, n := range lib.notes {
		n.terms = []string{"all", "alike"}
	}
	if pairs := len(lib.duplicates()); pairs > maxCandidates*len(lib.notes) {
		t.Errorf("%d notes gave %d pairs", len(lib.notes), pairs)
	}
}

func TestSaveIsReviewedWhileTheLockIsStuck(t *testing.T) {
	box, w := newWatch(t)
	s, edit := w.session("a"), &gate.Edit{Path: box.Path("memory/a.md"), Text: "a fact\n"}
	check(t, s.Start())
	unlock, err := state.Lock(w.path("ledger.json"))
	check(t, err)
	before := box.Read(w.path("ledger.json"))
	check(t, s.Before(EditCall(edit, "")))
	box.Write(edit.Path, edit.Text)
	review, err := s.After(EditCall(edit, ""))
	if check(t, err); review == nil || !slices.Equal(review.files[0].added(), []string{"a fact"}) {
		t.Errorf("got %+v", review)
	}
	if box.Read(w.path("ledger.json")) != before {
		t.Error("the ledger was written without its lock")
	}
	unlock()
	check(t, w.CatchUp())
	if entries, _ := w.Log(); len(entries) != 1 {
		t.Errorf("the log has %+v", entries)
	}
}

func TestIndexLimitIsInCharacters(t *testing.T) {
	box, w := newWatch(t)
	for line, want := range map[string]int{strings.Repeat("語", 104): 0, strings.Repeat("語", 170): 1, strings.Repeat("🙂", 104): 1} {
		box.Write(box.Path("memory/MEMORY.md"), strings.Repeat(line+"\n", 150))
		if index := w.Status().Indexes[0]; len(index.Warnings()) != want {
			t.Errorf("%+v: got %q", index, index.Warnings())
		}
	}
}
