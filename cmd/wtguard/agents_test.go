package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"wtguard/fixtures"
)

// eachProtocol runs a test for each adapter, in a guarded repository that has these stable rules.
func eachProtocol(t *testing.T, rules []string, test func(*testing.T, *fixtures.Shop, fixtures.Protocol)) {
	t.Parallel()
	for _, p := range fixtures.Protocols() {
		t.Run(p.Agent, func(t *testing.T) {
			t.Parallel()
			shop := fixtures.NewShop(t)
			for i, rule := range rules {
				shop.Write(filepath.Join(shop.Main, ".wtguard", "rules", "r"+strconv.Itoa(i)+".toml"), "version = 2\nstage = \"stable\"\n"+rule)
			}
			if len(rules) > 0 {
				shop.Git(shop.Main, "add", ".wtguard")
				shop.Git(shop.Main, "commit", "-qm", "Add rules")
			}
			shop.Must(shop.Main, "wtguard", "install")
			test(t, shop, p)
		})
	}
}

func TestVerdictTablesThroughEveryAdapter(t *testing.T) {
	eachProtocol(t, nil, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		for _, table := range []string{"gate.tsv", "files.tsv"} {
			for _, row := range fixtures.Cases(t, table) {
				session := shop.Session(table+":"+strconv.Itoa(row.Line), shop.Expand("{"+row.Home+"}"))
				result := p.Try(session, row.Tool, shop.Expand(row.Input))
				got, cause := p.Verdict(result), ""
				if got != "pass" {
					cause = loggedCause(shop, session.ID)
				}
				if row.Verdict == "ask" && !p.Asks && strings.Contains(p.Refusal(result), "who can run this in") {
					row.Verdict = "deny"
				}
				if got != row.Verdict || cause != row.Cause {
					t.Errorf("%s:%d: %s %q from %s: got %s:%s, want %s:%s\n%s%s",
						table, row.Line, row.Tool, row.Input, row.Home, got, cause, row.Verdict, row.Cause, result.Stdout, result.Stderr)
				}
			}
		}
	})
}

var agentRules = []string{
	"directive = \"Never log to the console.\"\n[check]\npaths = [\"src/**\"]\nadded = 'console\\.log'\n",
	"directive = \"Leave the guide alone.\"\n[check]\npaths = [\"docs/guide.md\"]\nop = [\"modify\", \"delete\"]\n",
	"directive = \"Do not run the seeder.\"\n[check]\ntool = \"Bash\"\ncommand = '^make seed'\n",
	"directive = \"Do not use the client's own name for the shell.\"\n[check]\ntool = \"run_shell_command\"\ncommand = '^make alias'\n",
}

func TestWhatOnlySomeClientsSend(t *testing.T) {
	patch := fixtures.Patch
	eachProtocol(t, agentRules, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		for i, c := range []struct {
			agents, tool, input, field, refusal string
		}{
			{"codex gemini copilot", "Bash", "make seed", "", "Do not run the seeder"},
			{"codex gemini copilot", "Edit", "docs/guide.md", "", "Leave the guide alone"},
			{"codex copilot", "Patch", patch("*** Add File: new.txt", "+x", "*** Update File: README.md", "*** Move to: docs/readme.md"), "", ""},
			{"codex copilot", "Patch", patch("*** Add File: new.txt", "+x", "*** Add File: ../shop/stray.txt", "+x"), "", "stray.txt is in"},
			{"codex copilot", "Patch", patch("*** Update File: README.md", "*** Move to: ../shop/moved.md"), "", "moved.md is in"},
			{"codex copilot", "Patch", patch("*** Update File: ../shop/README.md", "*** Move to: mine.md"), "", "README.md is in"},
			{"codex copilot", "Patch", patch("*** Delete File: ../shop/README.md"), "", "README.md is in"},
			{"codex copilot", "Patch", patch("*** Delete File: {out}/link"), "", ""},
			{"codex copilot", "Patch", patch("*** Delete File: docs/guide.md"), "", "Leave the guide alone"},
			{"codex copilot", "Patch", patch("*** Update File: docs/guide.md", "*** Move to: docs/old.md"), "", "Leave the guide alone"},
			{"codex copilot", "Patch", patch("*** Add File: a.md", "+x", "*** Update File: src/app.go", "@@", "+console.log(1)"), "", "Never log"},
			{"codex copilot", "Patch", patch("*** Update File: src/app.go", "@@", " console.log(1)", "-a", "+b"), "", ""},
			{"codex copilot", "Patch", "*** Begin Patch\n*** Add File: ../shop/torn.txt\n+x\n*** Upd", "", "torn.txt is in"},
			{"codex copilot", "Patch", "no patch at all", "", ""},
			{"codex", "Bash", "echo x > f.txt", "cwd={main}", "f.txt is in"},
			{"codex", "Bash", "echo x > f.txt", "cwd={b}", "another worktree"},
			{"codex", "Bash", "echo x > {sib}/f.txt", "cwd={b}", ""},
			{"codex", "Write", "f.txt", "cwd={main}/src", "src/f.txt is in"},
			{"gemini", "Bash", "echo x > f.txt", "tool_input.dir_path=../shop", "f.txt is in"},
			{"gemini", "Bash", "echo x > ../f.txt", "tool_input.dir_path=src", ""},
			{"gemini", "Bash", "make alias", "", "own name for the shell"},
			{"gemini", "Edit", "guide.md", "", "Leave the guide alone"},
			{"gemini", "Write", "guide.md", "", ""},
			{"gemini", "Write", "@docs/guide.md", "", "Leave the guide alone"},
			{"gemini", "Write", "@{main}/f.txt", "", "f.txt is in"},
		} {
			if !strings.Contains(c.agents, p.Agent) {
				continue
			}
			result := p.Try(shop.Session("s"+strconv.Itoa(i), shop.Sib), c.tool, shop.Expand(c.input), strings.Fields(shop.Expand(c.field))...)
			if got := p.Verdict(result); c.refusal == "" && got != "pass" || c.refusal != "" && (got != "deny" || !strings.Contains(p.Refusal(result), c.refusal)) {
				t.Errorf("%s %q %s: got %s, want the refusal %q\n%s%s", c.tool, c.input, c.field, got, c.refusal, result.Stdout, result.Stderr)
			}
		}
	})
}

func TestASessionThroughEveryAdapter(t *testing.T) {
	eachProtocol(t, agentRules, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		s := shop.Session("s1", shop.Sib)
		captures := func() int64 { return gjson.Get(shop.Must(shop.Sib, "wtguard", "notes", "log", "--json"), "..#").Int() }
		if got := p.Context(p.Hook(s, p.Start, "source=startup")); !strings.Contains(got, "Never log to the console.") {
			t.Errorf("the directives at the start: %q", got)
		}
		if got := p.Context(p.Hook(s, p.Prompt, "prompt=No, don't use spaces. I told you to always use tabs.")); !strings.Contains(got, "capture") || captures() != 1 {
			t.Errorf("after a correction: %q, and %d captures", got, captures())
		}

		call := p.ToolFields("Bash", "./generate.sh")
		p.Hook(s, p.Before, call...)
		shop.Write(filepath.Join(shop.Main, "stray.txt"), "x")
		p.Hook(s, p.After, call...)
		stop := p.Hook(s, p.Stop)
		reason := gjson.Get(stop.Stdout, "reason").Str
		if gjson.Get(stop.Stdout, "decision").Str != "block" || !strings.Contains(reason, "stray.txt") {
			t.Errorf("the stray report: %+v", stop)
		}
		if p.Echoes { // joined to the reasons of other hooks
			const other = "No, that is wrong. I told you never to skip the linter."
			p.Hook(s, p.Prompt, "prompt="+other+"\n"+reason)
			p.Hook(s, p.Prompt, "prompt="+reason+"\n"+other)
		}
		if p.Subagents {
			p.Hook(s, p.Prompt, "prompt=No, stop. I told you never to touch the docs.", "agent_id=sub")
		}
		if got := captures(); got != 1 {
			t.Errorf("a hook's reason or a subagent's task was captured: %d captures", got)
		}

		commit := shop.WithEnv(append(p.Shell, "WTGUARD_ALLOW=1")...).Run(shop.Main, "", "git", "commit", "--allow-empty", "-m", "x")
		if commit.Code == 0 || strings.Contains(commit.Stderr, "WTGUARD_ALLOW=1") {
			t.Errorf("a commit on main from its shell: %+v", commit)
		}
	})
}

// No client but Claude Code names its process, so only a hook can tell that a session is over.
func TestAnEndedSessionLeavesItsWorkToTheNext(t *testing.T) {
	eachProtocol(t, nil, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		work := filepath.Join(shop.Sib, "work.txt")
		first, beside, next := shop.Session("s1", shop.Sib), shop.Session("s2", shop.A), shop.Session("s3", shop.Sib)
		p.Hook(first, p.Start, "source=startup")
		p.Try(first, "Write", work)
		shop.Write(work, "x\n")
		const commit = "git add -A && git commit -m work"
		if got := p.Try(next, "Bash", commit); !strings.Contains(got.Stdout+got.Stderr, "another live session") {
			t.Errorf("while the first session runs: %+v", got)
		}
		p.Hook(first, "SessionEnd")
		if got := p.Try(next, "Bash", commit); p.Verdict(got) != "pass" {
			t.Errorf("after its end: %+v", got)
		}
		if p.Agent == "gemini" { // whose /clear ends one session and starts another
			p.Hook(beside, p.Start, "source=startup")
			p.Hook(shop.Session("s4", shop.A), p.Start, "source=clear")
			if live := gjson.Get(shop.Must(shop.A, "wtguard", "status", "--json"), "worktrees.#(current==true).sessions.#").Int(); live != 2 {
				t.Errorf("/clear has ended a neighbour: %d live", live)
			}
		}
	})
}

func TestAWarningReachesEveryModelOnce(t *testing.T) {
	eachProtocol(t, agentRules, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		shop.Must(shop.Main, "wtguard", "rules", "demote", "r2", "--yes")
		s, call := shop.Session("s1", shop.Sib), p.ToolFields("Bash", "make seed")
		told := p.Context(p.Hook(s, p.Before, call...)) + p.Context(p.Hook(s, p.After, call...)) + p.Context(p.Hook(s, p.After, call...))
		if strings.Count(told, "Do not run the seeder") != 1 {
			t.Errorf("the model was told: %q", told)
		}
	})
}

func TestAClientWritesItsOwnPlansWhereOutsideIsDenied(t *testing.T) {
	plans := map[string]string{"gemini": ".gemini/tmp/shop/memory/MEMORY.md", "copilot": ".copilot/session-state/s1/plan.md"}
	eachProtocol(t, nil, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		shop.Must(shop.Main, "wtguard", "config", "set", "gate.outside", "deny")
		s := shop.WithEnv("TMPDIR="+shop.Path("tmp")).Session("s1", shop.Sib)
		for owner, path := range plans {
			if got := p.Try(s, "Write", filepath.Join(shop.Home, path)); (p.Verdict(got) == "pass") != (owner == p.Agent) {
				t.Errorf("a write to %s: %+v", path, got)
			}
		}
	})
}

func TestAdviceFitsTheClient(t *testing.T) {
	eachProtocol(t, nil, func(t *testing.T, shop *fixtures.Shop, p fixtures.Protocol) {
		s, shell := shop.Session("s1", shop.Main), shop.WithEnv(p.Shell...)
		start := p.Context(p.Hook(s, p.Start, "source=startup"))
		if strings.Contains(start, "read_file") != (p.Agent == "gemini") {
			t.Errorf("at the start: %s", start)
		}
		for _, told := range []string{
			start, p.Refusal(p.Try(s, "Write", filepath.Join(shop.Main, "f"))),
			shell.Run(shop.Main, "", "git", "commit", "--allow-empty", "-m", "x").Stderr,
		} {
			if strings.Contains(told, "they are asked") != p.Asks || !strings.Contains(told, "wtguard allow") || strings.Contains(told, "EnterWorktree") {
				t.Errorf("the way forward: %s", told)
			}
		}
		if told := shell.Run(shop.Main, "", "wtguard", "allow", "--reason", "x", "f").Stderr; strings.Contains(told, "the gate can ask") != p.Asks {
			t.Errorf("an allowance that nobody was asked about: %s", told)
		}
		call := p.ToolFields("Bash", "./generate.sh")
		p.Hook(s, p.Before, call...)
		shop.Write(filepath.Join(shop.Main, "stray.txt"), "x")
		p.Hook(s, p.After, call...)
		for _, told := range []string{p.Hook(s, p.Stop).Stdout, shell.Run(shop.Main, "", "wtguard", "rescue").Stderr} {
			if !strings.Contains(told, "worktree add") || strings.Contains(told, "EnterWorktree") {
				t.Errorf("about a stray change: %s", told)
			}
		}
	})
}

// Copilot runs the hooks in Claude Code's settings without their arguments, and Cursor may.
func TestTheDefaultHookKnowsOtherClients(t *testing.T) {
	t.Parallel()
	shop := guardedShop(t)
	s := shop.Session("s1", shop.Main)
	for _, p := range fixtures.Protocols() {
		for path, want := range map[string]string{shop.Main + "/f": "deny", shop.A + "/f": "pass"} {
			if result := s.Run(s.Dir, p.Payload(s, p.Before, p.ToolFields("Write", path)...), "wtguard"); p.Verdict(result) != want {
				t.Errorf("%s writes %s: %+v", p.Agent, path, result)
			}
		}
	}
	for _, payload := range []string{
		`{"hook_event_name":"preToolUse","cursor_version":"2.0","conversation_id":"c","tool_name":"Write","tool_input":{"path":"f"}}`,
		`{"input":{"tool":"write","sessionID":"s"},"output":{"args":{"filePath":"f"}}}`,
	} {
		if result := s.Run(s.Dir, payload, "wtguard", "hook", "PreToolUse"); result.Verdict() != "pass" {
			t.Errorf("%s: %+v", payload, result)
		}
	}
	for _, mark := range []string{"CURSOR_AGENT=1", "OPENCODE=1"} {
		if commit := shop.WithEnv(mark, "WTGUARD_ALLOW=1").Run(shop.Main, "", "git", "commit", "--allow-empty", "-m", "x"); commit.Code == 0 {
			t.Errorf("%s has overridden the git hook", mark)
		}
	}
}

// The recorded sessions are in a worktree shop-cart beside the primary checkout shop.
func TestRecordedPayloadsOfOtherClients(t *testing.T) {
	t.Parallel()
	fixtures.PublicData(t, "agents/codex.md")
	shop := guardedShop(t)
	paths := strings.NewReplacer("/home/dev/shop-cart", shop.Sib, "/home/dev/shop", shop.Main, "/home/dev", shop.Home)
	intoMain := "codex/PreToolUse.Bash.patch codex/PreToolUse.Bash.workdir codex/PreToolUse.apply_patch codex/PreToolUse.apply_patch.from_shell " +
		"copilot/PreToolUse.Edit.patch copilot/PreToolUse.Write.relative "
	for _, p := range append(fixtures.Protocols(), fixtures.Protocol{Agent: "opencode"}) {
		files, _ := filepath.Glob(filepath.Join(fixtures.Dir(), "..", "..", "shared", "agents", p.Agent, "payloads", "*.json"))
		for _, file := range files {
			payload, _ := os.ReadFile(file)
			name := p.Agent + "/" + strings.TrimSuffix(filepath.Base(file), ".json")
			result := shop.Run(shop.Sib, paths.Replace(string(payload)), "wtguard")
			if strings.Contains(intoMain, name+" ") {
				if p.Verdict(result) != "deny" {
					t.Errorf("%s: %+v", name, result)
				}
			} else if result.Code != 0 || result.Stderr != "" || strings.Contains(result.Stdout, "wtguard: blocked") {
				t.Errorf("%s: %+v", name, result)
			}
		}
	}
}
