package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"wtguard/fixtures"
)

// memoryShop is a guarded clone whose auto memory holds an index and one note.
// Sessions work in A.
type memoryShop struct {
	*fixtures.Sandbox
	t            *testing.T
	Main, A, dir string
}

func newMemoryShop(t *testing.T) memoryShop {
	t.Helper()
	t.Parallel()
	box := fixtures.NewSandbox(t)
	m := memoryShop{Sandbox: box, t: t, Main: box.Init("shop"), A: box.Path("a")}
	m.Git(m.Main, "worktree", "add", m.A)
	m.Write(filepath.Join(m.Main, ".git/wtguard/install.json"), `{"v":1}`) // the scripts run the real install
	m.dir = filepath.Join(m.ProjectFolder(m.Main), "memory")
	m.Write(m.note("MEMORY.md"), "# Memory\n- [Old](old.md)\n")
	m.Write(m.note("old.md"), "Invoices are rounded half to even.\n")
	return m
}

func (m memoryShop) note(name string) string { return filepath.Join(m.dir, name) }

// saver is a session that really does what its tool calls say.
type saver struct {
	fixtures.Session
	t      *testing.T
	fields []string
	noPre  bool // no PreToolUse is fired
}

func (m memoryShop) unstarted(id string) saver { return saver{Session: m.Session(id, m.A), t: m.t} }

func (m memoryShop) start(id string) saver {
	s := m.unstarted(id)
	s.fire("SessionStart")
	return s
}

func (s saver) with(fields ...string) saver {
	s.fields = slices.Concat(s.fields, fields)
	return s
}

// fire returns what an event tells the model.
func (s saver) fire(event string, fields ...string) string {
	s.t.Helper()
	r := s.Hook(event, slices.Concat(s.fields, fields)...)
	if r.Code != 0 || r.Stderr != "" {
		s.t.Errorf("%s: exit %d: %s", event, r.Code, r.Stderr)
	}
	reason := gjson.Get(r.Stdout, "reason").Str
	if (gjson.Get(r.Stdout, "decision").Str == "block") != (reason != "") || reason != "" && strings.HasPrefix(event, "PostToolUse") {
		s.t.Errorf("%s: a reply that does not reach the model, or shows as an error: %s", event, r.Stdout)
	}
	return cmp.Or(reason, gjson.Get(r.Stdout, "hookSpecificOutput.additionalContext").Str, r.Stdout)
}

// begin runs a call, and returns the function that fires the hook after it.
func (s saver) begin(fields []string, run func() bool) (finish func() string) {
	s.t.Helper()
	if !s.noPre {
		silent(s.t, s.fire("PreToolUse", fields...))
	}
	event := "PostToolUse"
	if !run() {
		event = "PostToolUseFailure"
	}
	return func() string { return s.fire(event, fields...) }
}

func (s saver) write(path, text string) func() string {
	return s.begin([]string{"tool_name=Write", "tool_input.file_path=" + path, "tool_input.content=" + text},
		func() bool { s.Write(path, text); return true })
}

func (s saver) edit(path, old, text string) func() string {
	return s.begin([]string{"tool_name=Edit", "tool_input.file_path=" + path, "tool_input.old_string=" + old, "tool_input.new_string=" + text},
		func() bool {
			before := s.Read(path)
			s.Write(path, strings.Replace(before, old, text, 1))
			return strings.Contains(before, old)
		})
}

func (s saver) shell(command string) func() string {
	return s.begin(fixtures.ToolFields("Bash", command), func() bool { return s.Run(s.Dir, "", "sh", "-c", command).Code == 0 })
}

// script runs a command in a way that hides its writes.
func (s saver) script(command string) func() string {
	return s.begin(fixtures.ToolFields("Bash", "make notes"), func() bool { return s.Run(s.Dir, "", "sh", "-c", command).Code == 0 })
}

func (s saver) stop(message string) string { return s.fire("Stop", "last_assistant_message="+message) }

// say adds a message of the agent to the transcript.
func (s saver) say(text string) {
	path := filepath.Join(s.ProjectFolder(s.Dir), s.ID+".jsonl")
	row, _ := sjson.Set(`{"type":"assistant","message":{"content":[{"type":"text"}]}}`, "message.content.0.text", text)
	before, _ := os.ReadFile(path)
	s.Write(path, string(before)+row+"\n")
}

// says checks that a reply has each text once, or with a leading "!" not at all.
func says(t *testing.T, reply string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		want := 1
		if rest, ok := strings.CutPrefix(text, "!"); ok {
			text, want = rest, 0
		}
		if got := strings.Count(reply, text); got != want {
			t.Errorf("got %q %d times, want %d, in:\n%s", text, got, want, reply)
		}
	}
	if len(reply) > 4000 {
		t.Errorf("the reply has %d bytes", len(reply))
	}
}

func silent(t *testing.T, reply string) {
	t.Helper()
	if reply != "" {
		t.Errorf("want silence, got:\n%s", reply)
	}
}

// eachWay runs a test with and without PreToolUse.
func eachWay(t *testing.T, test func(t *testing.T, m memoryShop, start func(id string) saver)) {
	t.Parallel()
	for name, noPre := range map[string]bool{"announced": false, "unannounced": true} {
		t.Run(name, func(t *testing.T) {
			m := newMemoryShop(t)
			test(t, m, func(id string) saver {
				s := m.start(id)
				s.noPre = noPre
				return s
			})
		})
	}
}

func TestMemoryShellSaves(t *testing.T) {
	eachWay(t, func(t *testing.T, m memoryShop, start func(string) saver) {
		s := start("s1")
		for _, step := range [][]string{
			{"echo 'first fact' >> a.md; exit 3", "+ [yours] first fact", "a.md (created)", "Policy:"},
			{"cat >> a.md <<EOF\nsecond fact\nuid $(id -u | tr -c x 7)\nEOF", "+ [yours] second fact", "+ [yours] uid 7", "!first fact"},
			{"sed -i.tmp 's/first/prime/;/uid/d' a.md", "- [yours] first fact", "+ [yours] prime fact", "- [yours] uid"},
			{"mv a.md b.md", "b.md (renamed)", "[yours] renamed from a.md", "!+ ["},
			{"cp b.md c.md", "c.md (created)", "+ [yours] prime fact", "b.md (written by you)"},
			{"rm [bc].md", "b.md (deleted)", "c.md (deleted)", "!unknown"},
			{"printf x > d.md", "+ [yours] x"},
			{"echo y >> d.md", "- [yours] x", "+ [yours] xy"},
			{"cd .. && rm -r memory", "- [yours] Invoices are", "MEMORY.md (deleted)"},
		} {
			if s.noPre && strings.Contains(step[0], "[bc]") {
				step[0] = "rm b.md c.md" // afterwards, a glob no longer tells what it matched
			}
			says(t, s.shell("cd "+m.dir+" && "+step[0])(), step[1:]...)
		}
	})
}

func TestMemoryStaleOverwrite(t *testing.T) {
	eachWay(t, func(t *testing.T, m memoryShop, start func(string) saver) {
		one, two, index := start("s1"), start("s2"), m.note("MEMORY.md")
		stale := m.Read(index)
		says(t, one.edit(index, "# Memory", "# Memory\n- Staging is reset nightly")(), "+ [yours] - Staging", "!] # Memory")
		says(t, two.write(index, stale+"- Fonts are vendored\n")(),
			"- [you dropped it; written by another session] - Staging is reset nightly", "+ [yours] - Fonts are vendored")
		says(t, one.edit(index, " are vendored", "")(), "+ [yours] - Fonts\n", "- [another session] - Staging")
	})
}

func TestMemoryEightSessions(t *testing.T) {
	eachWay(t, func(t *testing.T, m memoryShop, start func(string) saver) {
		idle := start("idle")
		var sessions []saver
		for i := range 8 {
			sessions = append(sessions, start(fmt.Sprint("s", i)))
		}
		for round, save := range []func(s saver, text string) func() string{
			func(s saver, text string) func() string { return s.write(m.note(s.ID+".md"), text+"\n") },
			func(s saver, text string) func() string {
				return s.shell("echo " + text + " >> " + m.note("MEMORY.md"))
			},
		} {
			var saved, done sync.WaitGroup
			saved.Add(len(sessions))
			for _, s := range sessions {
				done.Go(func() {
					text := fmt.Sprint("fact-", s.ID, "-", round)
					finish := save(s, text)
					saved.Done()
					saved.Wait() // so that the first hook notices all eight
					says(t, finish(), "+ [yours] "+text+"\n", "[yours]", "] "+text)
					silent(t, s.shell("ls")())
				})
			}
			silent(t, idle.shell("ls")())
			done.Wait()
		}
		silent(t, idle.stop("done"))
		for _, s := range sessions {
			says(t, s.stop("done"), "Memory:")
			silent(t, s.stop("done"))
		}
	})
}

func TestMemoryUnknownOrigin(t *testing.T) {
	m := newMemoryShop(t)
	s, other := m.start("s1"), m.start("s2")

	finish := s.script("echo 'from a script' > " + m.note("a.md"))
	silent(t, other.shell("ls")())
	says(t, finish(), "+ [unknown origin] from a script", "Policy:", "![yours]")
	silent(t, s.stop("done"))

	// Not what another session is in the middle of saving.
	finish, otherFinish := s.script("true"), other.write(m.note("b.md"), "from the other\n")
	silent(t, finish())
	says(t, otherFinish(), "+ [yours] from the other")

	// Nor what a person wrote before the command, not even in the file that it saves.
	m.Write(m.note("old.md"), "by hand\n")
	time.Sleep(30 * time.Millisecond) // a tick of the file system's clock
	silent(t, s.script("true")())
	m.Write(m.note("old.md"), "by hand\nby hand again\n")
	says(t, s.write(m.note("old.md"), "by hand\nby hand again\nmine\n")(),
		"+ [yours] mine", "[yours]", "+ [unknown origin] by hand again", "+ [another session] from the other")

	// Nor what a call that failed would have written.
	finish = s.edit(m.note("old.md"), "no such text", "guess")
	m.Write(m.note("old.md"), "guess\n")
	silent(t, finish())
}

func TestMemoryWithoutSessionStart(t *testing.T) {
	t.Parallel()
	for name, save := range map[string]func(m memoryShop, s saver) func() string{
		"write":  func(m memoryShop, s saver) func() string { return s.write(m.note("new.md"), "fresh\n") },
		"edit":   func(m memoryShop, s saver) func() string { return s.edit(m.note("old.md"), "even.", "even.\nfresh") },
		"append": func(m memoryShop, s saver) func() string { return s.shell("echo fresh >> " + m.note("old.md")) },
	} {
		for _, noPre := range []bool{false, true} {
			t.Run(fmt.Sprint(name, noPre), func(t *testing.T) {
				m := newMemoryShop(t)
				s := m.unstarted("s1")
				s.noPre = noPre
				says(t, save(m, s)(), "+ [yours] fresh", "+ [", "!- [")
			})
		}
	}
}

func TestMemorySameSizeRewrite(t *testing.T) {
	m := newMemoryShop(t)
	time.Sleep(30 * time.Millisecond) // so that the fast path trusts the files' times
	s := m.start("s1")
	ledger := filepath.Join(m.Main, ".git/wtguard/memory/ledger.json")
	before := m.Read(ledger)
	silent(t, s.script("true")())
	if m.Read(ledger) != before {
		t.Error("a call that changed no memory wrote the ledger")
	}
	says(t, s.script("cd "+m.dir+"; touch -r old.md $TMPDIR/t; printf Receipts 1<>old.md; touch -r $TMPDIR/t old.md")(), "+ [unknown origin] Receipts are")
}

func TestMemoryAnswer(t *testing.T) {
	m := newMemoryShop(t)
	s := m.start("s1")

	s.write(m.note("a.md"), "alpha\n")()
	silent(t, s.stop("Done.\n\n- **Memory:** keep, it is new."))

	s.write(m.note("b.md"), "beta\n")()
	s.say("Memory: keep")
	s.say("Now the tests.")
	silent(t, s.stop("All done."))

	// The answer to an earlier review does not count.
	s.write(m.note("c.md"), "gamma\n")()
	says(t, s.stop("All done."), "c.md")

	// Tidying after the reminder starts no new round.
	says(t, s.shell("rm "+m.note("c.md"))(), "follow-up", "- [yours] gamma", "!Policy:")
	s.write(m.note("d.md"), "gamma\n")()
	silent(t, s.fire("Stop", "stop_hook_active:=true"))
	silent(t, s.stop("Bye."))

	// Nor does tidying after the answer, but a new subject does.
	s.write(m.note("e.md"), "Invoices are rounded to the even cent.\n")()
	s.say("Memory: merge")
	says(t, s.edit(m.note("old.md"), "even.", "even cents.")(), "follow-up")
	says(t, s.shell("rm "+m.note("e.md"))(), "follow-up")
	says(t, s.write(m.note("f.md"), "zeta\n")(), "!follow-up")
	says(t, s.stop("Bye."), "f.md")
}

func TestMemorySubagents(t *testing.T) {
	eachWay(t, func(t *testing.T, m memoryShop, start func(string) saver) {
		parent := start("s1")
		one, two := parent.with("agent_id=a1"), parent.with("agent_id=a2")
		finishOne, finishTwo := one.write(m.note("a.md"), "alpha\n"), two.write(m.note("b.md"), "beta\n")
		says(t, finishOne(), "+ [yours] alpha", "[yours]")
		says(t, finishTwo(), "+ [yours] beta", "[yours]", "+ [this session's other agent] alpha")
		silent(t, parent.with("agent_id=a3").fire("SubagentStop"))
		silent(t, parent.stop("done"))
		says(t, one.fire("SubagentStop"), "a.md")
		silent(t, one.fire("SubagentStop"))
		m.Write(filepath.Join(m.ProjectFolder(m.A), "s1/subagents/agent-a2.jsonl"),
			`{"type":"assistant","isSidechain":true,"message":{"content":[{"type":"text","text":"Memory: keep"}]}}`+"\n")
		silent(t, two.fire("SubagentStop"))
	})
}

func TestMemoryFrontMatterNoise(t *testing.T) {
	m := newMemoryShop(t)
	s, path := m.start("s1"), m.note("n.md")
	stamped := func(at string) string {
		return "---\nname: \"n\"\nmetadata:\n  node_type: memory\n  type: feedback\n  originSessionId: s1\n  modified: " + at + "\n---\n\nfact\n"
	}
	save := func(at string) string {
		return s.begin([]string{"tool_name=Write", "tool_input.file_path=" + path, "tool_input.content=---\nname: n\ntype: feedback\n---\nfact\n"},
			func() bool { m.Write(path, stamped(at)); return true })()
	}
	says(t, save("1"), "+ [yours] fact", "!---", "!name:", "!type:", "!originSessionId", "!modified", "!node_type", "!unknown", "!another")
	silent(t, save("2"))
	says(t, s.edit(path, "fact", `"fact"`)(), `+ [yours] "fact"`, "- [yours] fact")
	says(t, s.edit(path, "type: feedback", "type: project")(), "[yours] only its front matter", "!type:")
	says(t, s.shell("rm "+path)(), `- [yours] "fact"`, "!---", "!name:")
	says(t, s.write(path, "---\nA rule, then prose: no key.\n---\n")(), "+ [yours] A rule")
}

func TestMemoryPolicyIsShownOnceInATurn(t *testing.T) {
	m := newMemoryShop(t)
	s := m.start("s1").with("prompt_id=p1")
	says(t, s.script("echo scripted > "+m.note("s.md"))(), "Policy:")
	says(t, s.write(m.note("a.md"), "alpha\n")(), "+ [yours] alpha", "!Policy:", `"Memory:"`)
	says(t, s.with("agent_id=a1").write(m.note("b.md"), "beta\n")(), "Policy:") // it has a context of its own
	silent(t, s.stop("I saved it (Memory: keep), and the tests pass."))
	says(t, s.write(m.note("c.md"), "gamma\n")(), "Policy:")
	// An interrupted turn has no end.
	says(t, m.unstarted("s1").with("prompt_id=p2").write(m.note("d.md"), "delta\n")(), "Policy:")
}

func TestMemorySavedWhereItIsNotRead(t *testing.T) {
	m := newMemoryShop(t)
	m.Write(filepath.Join(m.Home, ".claude/settings.json"), `{"autoMemoryDirectory": "~/notes"}`)
	s, moved := m.start("s1"), filepath.Join(m.Home, "notes")
	says(t, s.write(m.note("a.md"), "alpha\n")(), "+ [yours] alpha", "a.md will not be read", moved)
	says(t, s.shell("mv "+m.note("a.md")+" "+m.note("old.md")+" "+m.Path("tmp"))(), "!will not be read")
	says(t, s.write(filepath.Join(moved, "a.md"), "alpha\n")(), "+ [yours] alpha", "!will not be read")
	says(t, m.Must(m.A, "wtguard", "memory", "status"), "files      1,", m.dir+": not read by the agent")
}

func TestMemoryTeamFiles(t *testing.T) {
	eachWay(t, func(t *testing.T, m memoryShop, start func(string) saver) {
		m.Write(filepath.Join(m.Main, ".git/wtguard/config.toml"), "[memory]\npaths = [\"docs/team/*.md\"]\n")
		s := start("s1")
		const team, pull = "docs/team/notes.md", "git merge -q --no-edit main"
		m.Commit(m.Main, team, "pulled one\n")
		silent(t, s.shell(pull)())
		m.Commit(m.Main, team, "pulled two\n")
		silent(t, s.script(pull)())
		silent(t, s.stop("done"))

		m.Commit(m.Main, team, "pulled three\n")
		says(t, s.shell(pull+" && basename /x/mine >> "+team)(), team+" (edited)", "+ [yours] mine", "!pulled")
		says(t, s.shell("echo committed >> "+team+" && git commit -qam x")(), "+ [yours] committed")
		silent(t, s.write(filepath.Join(m.A, "docs/guide.md"), "not memory\n")())
		if log := m.Must(m.A, "wtguard", "memory", "log", "--json"); strings.Count(log, `"origin":"git"`) != 3 {
			t.Errorf("want three changes by git in:\n%s", log)
		}
	})
}

func TestMemoryLinkedIntoMain(t *testing.T) {
	m := newMemoryShop(t)
	m.Remove(m.dir)
	m.Commit(m.Main, "memory/MEMORY.md", "# Memory\n")
	m.Symlink(filepath.Join(m.Main, "memory"), m.dir)
	s := m.start("s1")
	if got := s.Try("Write", m.note("a.md")).Verdict(); got != "deny" {
		t.Errorf("a write through the link: got %s, want deny", got)
	}
	says(t, s.write(filepath.Join(m.A, "memory/a.md"), "alpha\n")(), "memory/a.md (created)", "+ [yours] alpha")
}

func TestMemorySimilarNotes(t *testing.T) {
	m := newMemoryShop(t)
	one, index := m.start("s1"), m.note("MEMORY.md")
	one.write(m.note("a.md"), "The staging database is wiped every night.\n")()
	one.shell("echo '- Fonts are vendored under assets' >> " + index)()

	two := m.start("s2") // for which those are the baseline
	says(t, two.write(m.note("b.md"), "Each night, staging loses its database.\n")(),
		"a.md (written by another session): The staging database is wiped", "!old.md")
	says(t, two.shell("echo '- assets has the vendored fonts' >> "+index)(),
		"MEMORY.md, line 3 (written by another session): - Fonts are vendored")
	says(t, two.shell("echo '- [Staging database](b.md)' >> "+index)(), "!same subject")
}
