package gate

import "testing"

func TestChecksThatRequireSomething(t *testing.T) {
	type files = []string
	goFiles, unlessTested := files{"**/*.go"}, []Check{{Ran: `^make test\b`}}
	tests := Check{Command: `^git commit\b`, Changed: goFiles, Unless: unlessTested}
	formats := Check{Command: `^git commit\b`, Changed: goFiles, Unless: []Check{{Ran: `gofmt`}}}
	after := func(command string) Example { return Example{Command: command, Changed: files{"a.go"}} }
	conventional := Check{Message: ".", Unless: []Check{{Message: `^(feat|fix): `}}}
	changeset := Check{Command: `^gh pr create`, Changed: files{"src/"}, Unless: []Check{{Changed: files{".changeset/*.md"}}, {Command: "--draft"}}}
	live := Check{At: AtStop, Changed: goFiles, Unless: unlessTested}
	frozen := Check{Paths: files{"migrations/"}, Op: []Op{OpModify, OpDelete}}
	plans := Check{Paths: files{"plans/"}, Op: []Op{OpCommit}}
	atRoot := Check{Command: `^pnpm build`, Dir: files{"."}}
	onMain := Check{Command: `^git commit`, Branch: `^main$`}
	header := Check{Paths: goFiles, Op: []Op{OpCreate}, Unless: []Check{{Added: "Copyright"}}}
	viaUV := Check{Command: `^pytest`, Unless: []Check{{Command: `^uv run`}}}
	prints := Check{Added: `print\(`, Unless: []Check{{Added: `file=`}}}
	for _, c := range []struct {
		check   Check
		example Example
		want    bool
	}{
		{tests, after("git commit -m x"), true},
		{tests, after("git -C web commit -m x"), true},
		{tests, Example{Command: "git commit -m x", Changed: files{"README.md"}}, false},
		{tests, Example{Command: "git commit -m x", Changed: files{"a.go"}, Ran: files{"cd web && timeout 60 make test | tail"}}, false},
		{tests, Example{Command: "git commit -m x", Changed: files{"a.go"}, Ran: files{"echo make test"}}, true},
		{tests, Example{Command: "git commit -m x", Ran: files{"make test", "sed -i s/a/b/ a.go"}}, true},
		{tests, Example{Command: "git commit -m x", Ran: files{"make test", "rm a.go"}}, true},
		{tests, Example{Command: "git commit -m x", Ran: files{"make test", "rm -rf old.go"}}, false},
		{tests, after("make test && git add . && git commit -m x"), false},
		{tests, after("(cd web && make test) 2>&1 | tail && git commit -m x"), false},
		{tests, after("bash -c 'make test && git commit -m x'"), false},
		{tests, after("make test && { echo ok; git commit -m x; }"), false},
		{tests, after("set -e\nmake test\ngit commit -m x"), false},
		{tests, after("make test; git commit -m x"), true},
		{tests, after("make test || git commit -m x"), true},
		{tests, after("make test || true && git commit -m x"), true},
		{tests, after("! make test && git commit -m x"), true},
		{tests, after("make test && echo ok; git commit -m x"), true},
		{tests, after("git commit -m x && make test"), true},
		{tests, after("make test && echo x >> a.go && git commit -m x"), true},
		{tests, Example{Command: "echo x > a.go; git commit -m x"}, true},
		{tests, after("git init /scratch && cd /scratch && git commit -m x"), false},
		{tests, after("git commit -m x --trailer 'Wtguard-Allow: other'"), true},
		{formats, after("sudo gofmt -w a.go && git commit -m x"), false},
		{Check{Command: "^git commit", Changed: files{"*.ts"}, Unless: []Check{{Ran: "^prettier"}, {Ran: "^eslint", Branch: "x"}}},
			Example{Command: "git commit", Changed: files{"a.ts"}, Ran: files{"prettier --write a.ts", "npx eslint --fix a.ts"}}, false},
		{header, Example{Path: "a.go", Op: OpCreate, Added: "package a"}, true},
		{header, Example{Path: "a.go", Op: OpCreate, Added: "// Copyright\npackage a"}, false},
		{header, Example{Command: "generate > a.go", Op: OpCreate}, false},
		{Check{Command: "^deploy", Ran: "^seed"}, Example{Command: "deploy", Ran: files{"seed"}}, true},
		{Check{Command: "^deploy", Ran: "^seed"}, Example{Command: "deploy"}, false},

		{conventional, Example{Message: "Add a cart"}, true},
		{conventional, Example{Message: "fixup! feat: cart"}, false},
		{Check{Message: "^fixup! "}, Example{Message: "fixup! feat: cart"}, true},
		{conventional, Example{Command: "git commit -m 'Add a cart'"}, true},
		{conventional, Example{Command: "git commit -m 'feat: cart'"}, false},
		{conventional, Example{Command: `git commit -m "$(describe)"`}, false},
		{Check{Command: "^git commit", Unless: []Check{{Message: "^docs"}}}, Example{Command: "git commit -m docs"}, false},
		{Check{Command: "^git commit", Unless: []Check{{Message: "^docs"}}}, Example{Command: "git commit -m cart"}, true},

		{changeset, Example{Command: "gh pr create", Changed: files{"src/a.ts"}}, true},
		{changeset, Example{Command: "gh pr create", Changed: files{".changeset/a.md", "src/a.ts"}}, false},
		{changeset, Example{Command: "gh pr create", Changed: files{".changeset/a.md", "src/a.ts"}, Ran: files{"rm .changeset/a.md"}}, true},
		{changeset, Example{Command: "gh pr create --draft", Changed: files{"src/a.ts"}}, false},

		{live, Example{At: AtStop, Changed: files{"a.go"}}, true},
		{live, Example{Changed: files{"a.go"}, Ran: files{"make test"}}, false},
		{live, after("ls"), false},
		{Check{Changed: goFiles, Unless: unlessTested}, Example{Changed: files{"a.go"}}, true},
		{Check{Changed: goFiles, Unless: unlessTested}, after("make test"), false},

		{frozen, Example{Path: "migrations/1.sql"}, true},
		{frozen, Example{Path: "migrations/1.sql", Op: OpCreate}, false},
		{frozen, Example{Path: "migrations/1.sql", Op: OpDelete}, true},
		{frozen, Example{Command: "rm migrations/1.sql"}, true},
		{frozen, Example{Command: "git mv migrations/1.sql old/"}, true},
		{frozen, Example{Command: "git rm --cached migrations/1.sql"}, false},
		{Check{Paths: files{"migrations/"}}, Example{Path: "migrations/1.sql", Op: OpDelete}, false},
		{plans, Example{Path: "plans/a.md"}, false},
		{plans, Example{Path: "plans/a.md", Op: OpCommit}, true},
		{plans, Example{Command: "git add plans/a.md && git commit -m x"}, true},
		{Check{Paths: files{"plans/"}}, Example{Command: "git add plans/a.md && git commit -m x"}, false},

		{atRoot, Example{Command: "pnpm build"}, true},
		{atRoot, Example{Command: "pnpm build", Dir: "web"}, false},
		{atRoot, Example{Command: "cd web && pnpm build"}, false},
		{atRoot, Example{Command: `cd "$(somewhere)" && pnpm build`}, false},
		{onMain, Example{Command: "git commit", Branch: "main"}, true},
		{onMain, Example{Command: "git commit", Branch: "cart"}, false},
		{onMain, Example{Command: "git switch -c cart && git commit", Branch: "main"}, false},
		{onMain, Example{Command: "git checkout main && git commit", Branch: "cart"}, true},
		{onMain, Example{Command: "git worktree add -b cart w && cd w && git commit", Branch: "main"}, false},

		{viaUV, Example{Command: "pytest -x"}, true},
		{viaUV, Example{Command: "uv run pytest -x"}, false},
		{viaUV, Example{Command: "uv run ruff check && pytest -x"}, true},
		{prints, Example{Path: "a.py", Added: "print(1, file=log)"}, false},
		{prints, Example{Path: "a.py", Added: "print(1, file=log)\nprint(2)"}, true},
		{Check{Command: "^a", Or: []Check{{Paths: files{"b"}}}}, Example{Path: "b"}, true},
		{Check{Command: "^a", Or: []Check{{Paths: files{"b"}}}, Unless: []Check{{Tool: "Write"}}}, Example{Path: "b"}, false},
		{Check{Tool: "Task"}, Example{Tool: "Agent"}, true},
	} {
		if got := c.check.Hits(c.example); got != c.want {
			t.Errorf("%+v\n  on %+v: %v", c.check, c.example, got)
		}
	}
}

func TestEachWorktreeAnswersForItsOwnChanges(t *testing.T) {
	rules := NewRules(Rule{Check: Check{Command: "^git push", Changed: []string{"*.go"}, Unless: []Check{{Ran: "^test"}}}})
	changed := func(root string) Event { return Event{Changed, root, "a.go"} }
	ran := func(root string) Event { return Event{Ran, root, digest("^test")} }
	for name, c := range map[string]struct {
		history History
		want    int
	}{
		"a sibling's later change":         {History{changed("/own"), ran("/own"), changed("/other")}, 0},
		"a run in another worktree":        {History{changed("/own"), ran("/other")}, 1},
		"a run in an unknown folder":       {History{changed("/own"), ran("")}, 0},
		"a subagent's change, untested":    {History{changed("/other")}, 1},
		"a subagent's change, tested":      {History{changed("/other"), ran("/other")}, 0},
		"a subagent's change, tested here": {History{changed("/other"), {Changed, "/own", "README.md"}, ran("/own")}, 0},
	} {
		scene := &Scene{Root: "/own", History: func() (History, bool) { return c.history, true }}
		if hits, _ := rules.Match(&Subject{Command: "git push", Scene: scene}, 0); len(hits) != c.want {
			t.Errorf("%s: %d hits", name, len(hits))
		}
	}
}

func TestAnExcuseNamesItsRule(t *testing.T) {
	rules := NewRules(Rule{ID: "no-print", Check: Check{Added: "print"}})
	for line, want := range map[string]Outcome{
		"print(1) # wtguard:allow no-print":            Excused,
		"print(1) /* wtguard:allow a, no-print*/":      Excused,
		"print <!-- wtguard:allow no-print-->":         Excused,
		"print(1) # wtguard:allow no-print it's a CLI": Excused,
		"print(1) # wtguard:allow no-printf":           Broken,
		"print(1) # wtguard:allow a because no-print":  Broken,
		"print(1) # wtguard:allow":                     Broken,
	} {
		hits, _ := rules.Find(&Subject{Path: "a.py", Change: NewChange(func() (string, string) { return "", line })}, 0)
		if len(hits) != 1 || hits[0].Outcome != want {
			t.Errorf("%s: %+v", line, hits)
		}
	}
}
