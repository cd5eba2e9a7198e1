package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"wtguard/fixtures"
)

var checkout = filepath.Dir(fixtures.Dir())

// docBlocks returns the code blocks in one language of a page of the manual.
func docBlocks(s *fixtures.Sandbox, page, language string) (blocks []string) {
	for _, rest := range strings.Split(s.Read(filepath.Join(checkout, page)), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	return blocks
}

func TestReadmeRefusal(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	shop := s.Init("shop")
	s.Must(shop, "wtguard", "install")
	s.Git(shop, "worktree", "add", "-b", "cart", ".claude/worktrees/cart")
	result := s.Session("s", s.Path("shop/.claude/worktrees/cart")).Try("Edit", s.Path("shop/src/app.go"))
	if got, want := strings.ReplaceAll(result.Stderr, s.Root, "/home/dev"), docBlocks(s, "README.md", "text")[1]; got != want {
		t.Errorf("got:\n%s\nthe README shows:\n%s", got, want)
	}
}

func TestReadmeAudit(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	repo, sessions := publicProject(t, s, "cli")
	got := s.Must(repo, "wtguard", "audit", sessions)
	for _, shown := range []string{docBlocks(s, "README.md", "text")[0], docBlocks(s, "docs/audit.md", "console")[0]} {
		for line := range strings.Lines(strings.TrimPrefix(shown, "$ wtguard audit\n")) {
			if line, _, _ = strings.Cut(line, "wtguard rules"); !strings.Contains(got+"\n", line) {
				t.Errorf("the manual shows %q, and the audit says:\n%s", line, got)
			}
		}
	}
}

// TestGuide types the guide's commands into one shell.
func TestGuide(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	shop := s.Init("shop")
	s.WithEnv("GIT_AUTHOR_DATE=2026-01-01T00:00:00Z", "GIT_COMMITTER_DATE=2026-01-01T00:00:00Z").
		Commit(shop, "CLAUDE.md", docBlocks(s, "docs/guide.md", "markdown")[0])
	for n, command := range []string{"git commit -am One", "make test && git commit -am Two", "git commit -am Three", "git commit -am Four"} {
		var transcript string
		for i, call := range []string{
			fmt.Sprintf(`"name":"Write","input":{"file_path":%q,"content":"x"}`, filepath.Join(shop, "src/cart.go")),
			fmt.Sprintf(`"name":"Bash","input":{"command":%q}`, command),
		} {
			row := fmt.Sprintf(`{"sessionId":"s%d","cwd":%q,"timestamp":%q,`, n, shop, time.Now().AddDate(0, 0, n-4).Format(time.RFC3339))
			transcript += row + fmt.Sprintf(`"type":"assistant","message":{"content":[{"type":"tool_use","id":"t%d%d",%s}]}}`+"\n", n, i, call) +
				row + fmt.Sprintf(`"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t%d%d","content":"ok"}]}}`+"\n", n, i)
		}
		s.Write(filepath.Join(s.ProjectFolder(shop), fmt.Sprintf("s%d.jsonl", n)), transcript)
	}

	steps := strings.Split("\n"+strings.Join(docBlocks(s, "docs/guide.md", "console"), ""), "\n$ ")[1:]
	script := "exec 2>&1\n"
	for _, step := range steps {
		command, _, _ := strings.Cut(step, "\n")
		script += command + "\necho @@\n"
	}
	outputs := strings.Split(s.Run(shop, "", "sh", "-c", script).Stdout, "@@\n")
	if len(steps) == 0 || len(outputs) != len(steps)+1 {
		t.Fatalf("%d commands gave %q", len(steps), outputs)
	}
	for i, step := range steps {
		command, shown, _ := strings.Cut(step, "\n")
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), `\.\.\.`, `(?s:.*)`)
		if got := strings.TrimSpace(outputs[i]); !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
			t.Errorf("$ %s\n%s\nthe guide shows:\n%s", command, got, shown)
		}
	}
}

// TestReadmeGoRun checks that the two commands leave hooks which need neither
// the checkout nor Go's caches.
func TestReadmeGoRun(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	shop := s.Init("shop")
	commands, _, _ := strings.Cut(docBlocks(s, "README.md", "sh")[0], "go test")
	withGo := s.WithEnv("GOCACHE="+os.Getenv("GOCACHE"), "GOMODCACHE="+os.Getenv("GOMODCACHE"), "GOFLAGS=-buildvcs=false", "GOPROXY=off")
	withGo.Must(checkout, "sh", "-ec", strings.ReplaceAll(commands, "REPO", "'"+shop+"'"))

	kept := filepath.Join(s.Home, ".local/share/wtguard/bin/wtguard")
	for _, file := range []string{".claude/settings.local.json", ".git/hooks/pre-commit"} {
		if text := s.Read(filepath.Join(shop, file)); !strings.Contains(text, kept) {
			t.Errorf("%s does not run %s:\n%s", file, kept, text)
		}
	}
	s.Must(shop, kept, "doctor")
}

func TestDocLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	s := fixtures.NewSandbox(t)
	pages, _ := doublestar.FilepathGlob(filepath.Join(checkout, "{README.md,docs/**/*.md}"))
	blocks, code := regexp.MustCompile("(?s)```.*?```"), regexp.MustCompile("`[^`\n]*`")
	link, heading := regexp.MustCompile(`\]\(([\w./-]+\.md)?(#[\w-]+)?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	anchors, punctuation := map[string]bool{}, regexp.MustCompile(`[^\w -]`)
	for _, page := range pages {
		anchors[page] = true
		for _, match := range heading.FindAllStringSubmatch(blocks.ReplaceAllString(s.Read(page), ""), -1) {
			anchors[page+"#"+strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")] = true
		}
	}
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(blocks.ReplaceAllString(s.Read(page), ""), ""), -1) {
			if target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page))); !anchors[target+match[2]] {
				t.Errorf("%s links to %s%s", filepath.Base(page), match[1], match[2])
			}
		}
	}
	if len(pages) < 2 {
		t.Errorf("found only %q", pages)
	}
}
