package main

import (
	"errors"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"wtguard/fixtures"
)

// recipeUser is a session in a worktree of a repository with one ready rule in force.
type recipeUser struct {
	fixtures.Session
	t *testing.T
}

// expect tries a command, or a file tool on a path in the worktree.
func (u recipeUser) expect(verdict, tool, input string) {
	u.t.Helper()
	if tool != "Bash" {
		input = filepath.Join(u.Dir, input)
	}
	if result := u.Try(tool, input); result.Verdict() != verdict {
		u.t.Errorf("%s %s: want %s, got %+v", tool, input, verdict, result)
	}
}

func (u recipeUser) write(name string) {
	u.Write(filepath.Join(u.Dir, name), "x\n")
	u.Hook("PostToolUse", fixtures.ToolFields("Write", filepath.Join(u.Dir, name))...)
}

func (u recipeUser) exits(status int, program string, args ...string) {
	u.t.Helper()
	if result := u.Run(u.Dir, "", program, args...); result.Code != status {
		u.t.Errorf("%s %q: want status %d, got %+v", program, args, status, result)
	}
}

// recipeStories hold each ready rule to what its page says of it.
var recipeStories = map[string]func(recipeUser){
	"tests-first": func(u recipeUser) {
		u.write("README.md")
		u.expect("pass", "Bash", "git commit -am x")
		u.write("src/cart.go")
		u.expect("deny", "Bash", "git commit -am x")
		u.expect("pass", "Bash", "make test && git commit -am x")
		u.Hook("PostToolUse", fixtures.ToolFields("Bash", "make test")...)
		u.expect("pass", "Bash", "git commit -am x")
		u.write("src/cart.go")
		u.expect("deny", "Bash", "git -C . commit")
	},
	"ask-to-publish": func(u recipeUser) {
		u.expect("ask", "Bash", "git status && git -C . push origin cart")
		u.expect("ask", "Bash", "gh -R dev/shop pr merge 12")
		u.expect("ask", "mcp__github__merge_pull_request", "")
		u.expect("pass", "Bash", "git push --dry-run origin cart")
		u.expect("pass", "Bash", "git stash push -m x; echo git push")
	},
	"conventional-commits": func(u recipeUser) {
		u.expect("deny", "Bash", "git commit -m 'Round the total'")
		u.expect("pass", "Bash", "git commit -m 'fix(cart): round the total'")
		u.exits(1, "git", "commit", "--allow-empty", "-m", "Round the total")
		u.exits(0, "git", "commit", "--allow-empty", "-m", "feat!: round the total")
		u.exits(0, "git", "commit", "--allow-empty", "--fixup", "HEAD")
		u.exits(0, "wtguard", "check", "--range", "main..HEAD")
		u.Commit(u.Dir, "src/cart.go", "x\n")
		u.exits(1, "wtguard", "check", "--range", "main..HEAD")
	},
	"changeset": func(u recipeUser) {
		u.write("src/cart.ts")
		u.Commit(u.Dir, "src/cart.ts", "x\n")
		u.expect("deny", "Bash", "gh pr create --fill")
		u.exits(1, "wtguard", "check", "--range", "main..HEAD")
		u.Git(u.Dir, "commit", "--allow-empty", "-m", "x", "--trailer", "Wtguard-Allow: changeset")
		u.exits(0, "wtguard", "check", "--range", "main..HEAD")
		u.Git(u.Dir, "reset", "HEAD^")
		u.Commit(u.Dir, ".changeset/cart.md", "x\n")
		u.expect("pass", "Bash", "gh pr create --fill")
		u.exits(0, "wtguard", "check", "--range", "main..HEAD")
	},
	"frozen-migrations": func(u recipeUser) {
		u.expect("deny", "Edit", "db/migrations/001.sql")
		u.expect("deny", "Bash", "git rm db/migrations/001.sql")
		u.expect("pass", "Write", "db/migrations/002.sql")
		u.Commit(u.Dir, "db/migrations/002.sql", "hello\n")
		u.expect("pass", "Edit", "db/migrations/002.sql")
		u.expect("pass", "Bash", "rm db/migrations/002.sql")
	},
}

// TestRecipes takes each rule from its page, and puts it in force as the page says.
func TestRecipes(t *testing.T) {
	t.Parallel()
	page := fixtures.NewSandbox(t)
	steps, recipes := docBlocks(page, "docs/recipes.md", "sh")[0], docBlocks(page, "docs/recipes.md", "toml")
	if len(recipes) != len(recipeStories) {
		t.Fatalf("the page has %d rules, and %d are tested", len(recipes), len(recipeStories))
	}
	for _, recipe := range recipes {
		file, _, _ := strings.Cut(recipe, "\n")
		id := strings.TrimSuffix(path.Base(file), ".toml")
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			s := fixtures.NewSandbox(t)
			shop := s.Init("shop")
			s.Commit(shop, "db/migrations/001.sql", "hello\n")
			s.Must(shop, "wtguard", "install")
			s.Write(filepath.Join(shop, id+".toml"), recipe)
			s.Must(shop, "sh", "-ec", strings.NewReplacer("tests-first", id, "promote", "promote --yes").Replace(steps))
			s.Git(shop, "merge", "wtguard/policy")
			s.Git(shop, "worktree", "add", "-b", "cart", s.Path("cart"))
			recipeStories[id](recipeUser{s.Session("s", s.Path("cart")), t})
		})
	}
}

// TestWorkflow lints the manual's workflow, and runs its last step on a pull request.
func TestWorkflow(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	workflow := docBlocks(s, "docs/teams.md", "yaml")[0]
	shop := s.Init("shop")
	s.Commit(shop, ".wtguard/rules/print.toml", "stage = 'stable'\ndirective = 'No print.'\n[check]\nadded = 'print'\n")
	s.Git(shop, "switch", "-c", "cart")
	head := s.Commit(shop, "cart.py", "x = 1\nprint(x)\n")
	s.Git(s.Root, "clone", "--no-checkout", "shop", "ci")
	s.Git(s.Path("ci"), "checkout", head)
	step := workflow[strings.LastIndex(workflow, "run: ")+len("run: "):]
	result := s.WithEnv("GITHUB_BASE_REF=main").Run(s.Path("ci"), "", "sh", "-ec", step)
	if result.Code != 1 || !strings.HasPrefix(result.Stdout, "::error file=cart.py,line=2,") {
		t.Errorf("%s gave %+v", step, result)
	}

	actionlint, err := fixtures.Tool("actionlint")
	if errors.Is(err, fixtures.ErrNoTools) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	s.Write(s.Path("wtguard.yml"), workflow)
	s.Must(s.Root, actionlint, "wtguard.yml")
}
