package notes_test

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"wtguard/notes"
	"wtguard/worktree/state"
)

// startWriters runs writer processes, and returns the function that waits for
// them and returns the ids that they acknowledged.
func (c *clone) startWriters(n, each int, name func(int) string) func() []string {
	var wg sync.WaitGroup
	ids := make([][]string, n)
	for i := range n {
		wg.Go(func() {
			cmd := c.box.WithEnv(writerRole+"=plain").Command(c.dir, os.Args[0], c.path(), name(i), strconv.Itoa(each))
			cmd.Stderr = os.Stderr
			out, err := cmd.Output()
			if ids[i] = strings.Fields(string(out)); err != nil {
				c.t.Errorf("writer %d: %v", i, err)
			}
		})
	}
	return func() []string {
		wg.Wait()
		return slices.Concat(ids...)
	}
}

func writerName(i int) string { return "writer" + strconv.Itoa(i) + "x" }

func (c *clone) wantExactly(acknowledged []string) {
	c.t.Helper()
	if got := slices.Sorted(slices.Values(c.ids())); !slices.Equal(got, slices.Sorted(slices.Values(acknowledged))) {
		c.t.Fatalf("the log has %d captures, but %d others were acknowledged", len(got), len(acknowledged))
	}
}

func TestParallelWritersLoseAndDoubleNothing(t *testing.T) {
	c := newClone(t)
	// Each prompt is caught by two of the 32.
	ids := c.startWriters(32, 3, func(i int) string { return writerName(i / 2) })()
	equal(t, "acknowledgements", len(ids), 96)
	slices.Sort(ids)
	c.wantExactly(slices.Compact(ids))
	c.wantSound(48)
}

func TestVerifyBesideAWriterFindsNoFault(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	c.add("no, use pnpm", 0)
	wait := c.startWriters(2, 5, writerName)
	for range 10 {
		report, err := c.Verify()
		c.must(err)
		equal(t, "problems", strings.Join(report.Problems, "; "), "")
	}
	wait()
	c.wantSound(11)
}

func TestPruningBesideWritersLosesNothing(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	wait := c.startWriters(4, 8, writerName)
	for range 8 {
		c.box.Run(c.dir, "", "git", "gc", "-q", "--prune=now") // which may itself fail
	}
	ids := wait()
	c.wantExactly(ids)
	c.must(c.Repair())
	c.wantExactly(ids)
	c.wantSound(32)
}

func TestKilledWritersLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	var acknowledged []string
	// The gits that outlive a writer inherit this pipe, and close it by ending.
	ended, running, err := os.Pipe()
	c.must(err)
	for round := range 15 {
		cmd := c.box.WithEnv(writerRole+"=plain").Command(c.dir, os.Args[0], c.path(), writerName(round), "1000")
		cmd.ExtraFiles = []*os.File{running}
		out, err := cmd.StdoutPipe()
		c.must(err)
		c.must(cmd.Start())
		for lines, first := bufio.NewScanner(out), true; lines.Scan(); first = false {
			if acknowledged = append(acknowledged, lines.Text()); first {
				time.Sleep(time.Duration(round) * 1700 * time.Microsecond) // each round in another step of a write
				c.must(cmd.Process.Kill())
			}
		}
		_ = cmd.Wait()
	}
	c.must(running.Close())
	_, err = io.ReadAll(ended)
	c.must(err)
	acknowledged = append(acknowledged, c.add("no, the last one", 0))
	ids := c.ids()
	for _, id := range acknowledged {
		if !slices.Contains(ids, id) {
			t.Fatalf("%s was acknowledged and is lost", id)
		}
	}
	c.wantSound(len(ids))
}

func TestPrunedObjectsAreRebuiltFromTheJournal(t *testing.T) {
	t.Parallel()
	for _, object := range []string{"commit", "tree", "blob"} {
		t.Run(object, func(t *testing.T) {
			c := newClone(t)
			first := c.add("no, use pnpm", 0)
			gone := map[string]string{
				"commit": c.git("rev-parse", notes.RecordsRef), "tree": c.git("rev-parse", notes.RecordsRef+"^{tree}"), "blob": first,
			}[object]
			c.must(os.Remove(c.path("objects", gone[:2], gone[2:])))
			c.wantProblem("is broken")
			second := c.add("no, use tabs", 1)
			if object == "blob" { // no write looks at it
				c.must(c.Repair())
			}
			c.wantLog(first, second)
			c.wantSound(2)
			litter, _ := filepath.Glob(c.path("fast_import_crash*"))
			equal(t, "crash reports", len(litter), 0)
		})
	}
}

func TestEmptyRefFileIsRepaired(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	first := c.add("no, use pnpm", 0)
	c.box.Write(c.path(notes.RecordsRef), "")
	c.wantLog(first, c.add("no, use tabs", 1))
	c.wantWarning("safe in the journal")
	c.must(c.Repair())
	c.wantSound(2)
}

func TestStaleRefLock(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	lock := c.path(notes.RecordsRef + ".lock")
	first := c.add("no, use pnpm", 0)
	c.box.Write(lock, "")
	second := c.add("no, use tabs", 1)
	c.wantWarning("wtguard-records.lock", "notes verify --repair")
	c.wantLog(first, second)
	c.wantProblem("stale lock")

	old := time.Now().Add(-time.Hour)
	c.must(os.Chtimes(lock, old, old))
	c.add("no, use vitest", 2)
	c.wantWarning("removed the stale lock")
	c.wantSound(3)

	c.box.Write(lock, "")
	c.must(c.Repair())
	c.wantSound(3)
}

func TestJournalCutAnywhereLosesNothing(t *testing.T) {
	t.Parallel()
	for _, cut := range []int{1, 2, 150, 500} {
		c := newClone(t)
		first, second := c.add("no, use pnpm", 0), c.add("no, use tabs", 1)
		text := c.box.Read(c.journal())
		c.box.Write(c.journal(), text[:len(text)-cut])
		c.wantProblem("torn")
		c.wantLog(first, second, c.add("no, use vitest", 2)) // the ref gives back what was cut
		if cut > 2 {                                         // or the record itself was whole
			c.wantWarning("torn line")
		}
		c.wantSound(3)
	}
}

func TestDamagedJournalLineCostsOnlyItself(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	first, second := c.add("no, use pnpm", 0), c.add("no, use tabs", 1)
	c.box.Write(c.journal(), strings.Replace(c.box.Read(c.journal()), "pnpm", "pnpn", 1))
	c.wantLog(second)
	c.wantWarning("does not match its id")
	c.wantProblem("journal line 1 is damaged")
	c.must(c.Repair())
	c.wantLog(first, second)
	c.wantSound(2)
}

func TestJournalAndRefEachRestoreTheOther(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	id := c.add("no, use pnpm", 0)
	c.box.Remove(c.path("wtguard"))
	c.wantProblem("missing from the journal")
	c.Refresh()
	c.wantLog(id)
	c.git("update-ref", "-d", notes.RecordsRef)
	c.git("update-ref", "-d", notes.ViewRef)
	c.wantProblem("missing from " + notes.RecordsRef)
	c.Refresh()
	c.wantSound(1)
	equal(t, "view", c.git("notes", "--ref", "wtguard", "show"), id[:8]+" no, use pnpm")
}

func TestALostJournalDoublesNoPrompt(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	id := c.add("no, use pnpm", 0)
	again := draft("no, use pnpm", 0)
	again.Time = at(5)
	c.box.Remove(c.path("wtguard"))
	added, err := c.Add(again)
	c.must(err)
	equal(t, "id", added[0].ID, id)
	c.wantSound(1)
}

func TestDamagedIndexIsRebuilt(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(string) string{
		"empty":  func(string) string { return "" },
		"cut":    func(s string) string { return s[:len(s)/2] },
		"zeroed": func(s string) string { return s[:40] + strings.Repeat("\x00", len(s)-40) },
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t)
			id := c.add("no, use pnpm", 0)
			file := c.path("wtguard", "notes", "index", "recent")
			sound := c.box.Read(file)
			c.box.Write(file, damage(sound))
			c.wantLog(id)
			equal(t, "rebuilt", c.box.Read(file), sound)
			c.box.Write(file, damage(sound))
			equal(t, "caught again", c.add("no, use pnpm", 0), id)
			c.wantSound(1)
		})
	}
}

func TestNoIdentity(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	nobody := c.box.WithEnv(writerRole + "=plain")
	nobody.Env = slices.DeleteFunc(nobody.Env, func(pair string) bool {
		return strings.HasPrefix(pair, "GIT_AUTHOR") || strings.HasPrefix(pair, "GIT_COMMITTER")
	})
	r := nobody.Run(c.dir, "", os.Args[0], c.path(), "w", "1")
	if r.Code != 0 || !strings.Contains(r.Stderr, "no identity") {
		t.Fatalf("want success with a warning, got %+v", r)
	}
	capture, err := c.FindCapture(strings.TrimSpace(r.Stdout))
	c.must(err)
	equal(t, "author", capture.Author, "")
	c.wantSound(1)
}

func TestReftableLockIsNamedButLeft(t *testing.T) {
	t.Parallel()
	c := newClone(t, "--ref-format=reftable")
	lock, old := c.path("reftable", "tables.list.lock"), time.Now().Add(-time.Hour)
	c.box.Write(lock, "")
	c.must(os.Chtimes(lock, old, old))
	c.wantLog(c.add("no, use pnpm", 0))
	c.wantWarning("cannot lock")
	c.wantProblem("remove " + lock)
	c.must(os.Remove(lock))
	c.Refresh()
	c.wantSound(1)
}

func TestACaptureIsStoredWhileGitIsBusy(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	unlock, err := state.Lock(c.path("wtguard", "notes", "refs.json"))
	c.must(err)
	wait := c.startWriters(3, 1, writerName)
	for deadline := time.Now().Add(time.Minute); len(c.ids()) < 3 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	stored := c.ids()
	unlock()
	equal(t, "stored before the refs were free", len(stored), 3)
	acknowledged := wait()
	c.Refresh() // on a slow machine all three may have left the commit to this test
	c.wantExactly(acknowledged)
	c.wantSound(3)
	equal(t, "commits", c.git("rev-list", "--count", notes.RecordsRef), "1")
}

func TestACaptureIsKeptWhileTheJournalIsLocked(t *testing.T) {
	t.Parallel()
	c := newClone(t)
	first := c.add("no, use pnpm", 0)
	unlock, err := state.Lock(c.path("wtguard", "notes", "write"))
	c.must(err)
	known, err := c.AddPromptly(draft("no, use pnpm", 0))
	c.must(err)
	equal(t, "a stored prompt is new", known.New, false)
	kept, err := c.AddPromptly(draft("no, use tabs", 1))
	c.must(err)
	twice := draft("no, use tabs", 1)
	twice.Time = at(2)
	_, err = c.AddPromptly(twice)
	c.must(err)
	c.Refresh()
	c.wantLog(first)

	unlock()
	c.Refresh()
	equal(t, "kept", kept.New && len(c.ids()) == 2, true)
	c.wantSound(2)
	equal(t, "warnings", strings.Join(c.warnings, "\n"), "")
}
