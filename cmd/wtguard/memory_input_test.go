package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMemoryOddFiles(t *testing.T) {
	m := newMemoryShop(t)
	m.Write(m.note("dos.md"), "\ufeffone\r\ntwo\r\n")
	m.Write(m.note("photo.png"), "\x89PNG\x00")
	m.Symlink(m.Path("nowhere"), m.note("dangling.md"))
	m.Must(m.dir, "mkfifo", "pipe.md")
	s := m.start("s1")

	says(t, s.write(m.note("dos.md"), "one\ntwo\nthree\r\n")(), "+ [yours] three\n", "[yours]")
	says(t, s.shell("head -c 10 /dev/zero > "+m.note("zero.md"))(), "[yours] not compared: not text")
	says(t, s.shell("yes | head -c 2000000 > "+m.note("huge.md"))(), "[yours] not compared: larger than 1 MiB")
	says(t, s.shell(`printf 'a\033[2J\377\n' > `+m.note("raw.md"))(), "+ [yours] a␛[2J\ufffd")

	finish := s.write(m.note("brief.md"), "here and gone\n")
	m.Remove(m.note("brief.md"))
	silent(t, finish())

	if os.Getuid() != 0 { // root reads anything
		says(t, s.shell("cd "+m.dir+"; echo x >> old.md; chmod 0 old.md")(), "not compared: unreadable", "!- [")
	}
	says(t, m.Must(m.A, "wtguard", "memory", "status"), "huge.md: larger than 1 MiB", "photo.png: not text")
	if got := m.Read(m.note("dos.md")); got != "one\ntwo\nthree\r\n" {
		t.Errorf("a memory file was changed to %q", got)
	}
}

func TestMemoryMissingFolder(t *testing.T) {
	m := newMemoryShop(t)
	m.Remove(m.dir)
	s := m.start("s1")
	silent(t, s.script("true")())
	if _, err := os.Stat(m.dir); err == nil {
		t.Error("the memory folder was created")
	}
	says(t, s.script("mkdir "+m.dir+"; echo first > "+m.note("a.md"))(), "] first")
}

func TestMemoryOfOtherProjects(t *testing.T) {
	m := newMemoryShop(t)
	foreign := filepath.Join(m.ProjectFolder(m.Path("other")), "memory")
	m.Write(filepath.Join(foreign, "a.md"), "Invoices are rounded in secret.\n")
	m.Symlink(foreign, m.note("linked"))
	m.Symlink(filepath.Join(foreign, "a.md"), m.note("linked.md"))
	m.Symlink(foreign, filepath.Join(m.A, "team"))
	m.Write(filepath.Join(m.Main, ".git/wtguard/config.toml"), "[memory]\npaths = [\"team/*.md\"]\n")
	s := m.start("s1")
	silent(t, s.write(filepath.Join(foreign, "b.md"), "another secret\n")())
	says(t, s.write(m.note("a.md"), "Invoices are rounded.\n")(), "old.md (author unknown)", "!secret", "!linked")
	if r := m.Run(m.Main, "", "grep", "-r", "secret", ".git/wtguard"); r.Code != 1 {
		t.Errorf("another project's memory was copied: %s", r.Stdout)
	}
}

func TestMemoryBrokenState(t *testing.T) {
	m := newMemoryShop(t)
	s, state := m.start("s1"), filepath.Join(m.Main, ".git/wtguard")

	m.Write(filepath.Join(state, "memory/ledger.json"), `{"v":1,"roots":{},"files":{"x":null}}`)
	says(t, s.write(m.note("a.md"), "alpha\n")(), "+ [yours] alpha", "!Invoices")

	// A lock that cannot be made stops even root from writing.
	for _, lock := range []string{"sessions/s1/memory/round.lock", "memory/ledger.json.lock"} {
		m.Remove(filepath.Join(state, lock))
		m.Symlink(m.Path("no/such/folder"), filepath.Join(state, lock))
	}
	silent(t, s.stop("done"))
	m.Write(m.note("b.md"), "beta\n")
	silent(t, s.shell("ls")())
	r := s.Hook("PostToolUse", "tool_name=Write", "tool_input.file_path="+m.note("b.md"), "tool_input.content=beta")
	if r.Code != 0 || strings.Contains(r.Stdout, "decision") || !strings.Contains(r.Stdout, "memory is not being reviewed") {
		t.Errorf("got %+v, want only a notice to the person", r)
	}
}

func TestMemoryLargeSave(t *testing.T) {
	m := newMemoryShop(t)
	m.Commit(m.Main, ".wtguard/memory-policy.md", "Be brief. "+strings.Repeat("Très bref. ", 1000))
	s := m.start("s1")
	index := func(n int) (text string) {
		for i := range n {
			text += fmt.Sprintf("- [Note %d](missing-%d.md) 日本語\n", i, i)
		}
		return text
	}
	says(t, s.write(m.note("MEMORY.md"), index(185))(), "near the load limit", "Be brief.", "more lines; see", "and 180 more", "Memory:")
	nextTurn := s.with("prompt_id=p2") // which shows the policy again
	says(t, nextTurn.write(m.note("MEMORY.md"), index(900))(), "has 900 lines", "over the load limit", "Be brief.", "Memory:")
}
