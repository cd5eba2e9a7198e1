package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"wtguard/fixtures"
)

// summarized returns a guarded shop with a branch release/1, whose shims have a current
// summary of the policy. wtguard writes that anew whenever git starts it.
func summarized(t *testing.T, prepare func(*fixtures.Shop)) (shop *fixtures.Shop, summary string, started func() bool) {
	shop = fixtures.NewShop(t)
	shop.Git(shop.Main, "branch", "release/1")
	prepare(shop)
	shop.Must(shop.Main, "wtguard", "install")
	summary = filepath.Join(shop.Main, ".git", "wtguard", "cache", "summary")
	var last time.Time
	started = func() bool {
		before := last
		if info, err := os.Stat(summary); err == nil {
			last = info.ModTime()
		}
		return !last.Equal(before)
	}
	for range 100 { // files that are written within one tick of the clock have the same time
		if shop.Must(shop.A, "git", "branch", "-f", "scratch"); !started() && !last.IsZero() {
			return shop, summary, started
		}
	}
	t.Fatal("git always starts wtguard")
	return nil, "", nil
}

func TestGitStartsWtguardOnlyToJudge(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*fixtures.Shop){
		"alone": func(*fixtures.Shop) {},
		"beside another hook, with the user's config": func(shop *fixtures.Shop) {
			hook := filepath.Join(shop.Main, ".git", "hooks", "reference-transaction")
			shop.Write(hook, "#!/bin/sh\n")
			shop.Must(shop.Main, "chmod", "+x", hook)
			shop.Write(filepath.Join(shop.Home, ".config", "wtguard", "config.toml"), "[gate]\nland = \"anyone\"\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop, _, started := summarized(t, prepare)
			for _, command := range []string{"rebase -q --force-rebase main", "commit -q --allow-empty -m x", "commit -q --no-verify --allow-empty -m x", "branch -f release/1", "tag v1"} {
				if shop.Must(shop.A, "git", strings.Fields(command)...); started() {
					t.Errorf("git %s has started wtguard", command)
				}
			}
			agent := shop.WithEnv(fixtures.AgentEnv("s1")...)
			for _, others := range []int{0, 31, 32, 200} {
				var updates strings.Builder
				for i := range others {
					updates.WriteString("create refs/heads/a" + strings.Repeat("x", i) + " HEAD\n")
				}
				if result := agent.Run(shop.A, updates.String()+"update refs/heads/main HEAD\n", "git", "update-ref", "--stdin"); !strings.Contains(result.Stderr, "blocked") || result.Code == 0 {
					t.Errorf("main after %d other updates: %+v", others, result)
				}
			}
		})
	}
}

func TestTheSummaryNeverHidesAProtectedBranch(t *testing.T) {
	t.Parallel()
	const config = "[gate]\nprotected = [\"main\", \"release/*\"]\n"
	commit := func(shop *fixtures.Shop, dir string) {
		shop.Write(filepath.Join(dir, ".wtguard", "config.toml"), config)
		shop.Git(dir, "add", ".wtguard")
		shop.Git(dir, "commit", "-qm", "Protect releases")
	}
	for name, protect := range map[string]func(shop *fixtures.Shop, summary string){
		"the clone's config": func(shop *fixtures.Shop, _ string) {
			shop.Write(filepath.Join(shop.Main, ".git", "wtguard", "config.toml"), config)
		},
		"the user's config, which is older": func(shop *fixtures.Shop, _ string) {
			path := filepath.Join(shop.Home, ".config", "wtguard", "config.toml")
			shop.Write(path, config)
			shop.Must(shop.Main, "touch", "-t", "200001010000", path, filepath.Dir(path))
		},
		"a landing": func(shop *fixtures.Shop, _ string) {
			commit(shop, shop.Sib)
			shop.Must(shop.Main, "git", "merge", "-q", "--ff-only", "feat-sib")
		},
		"a fetch": func(shop *fixtures.Shop, _ string) {
			commit(shop, shop.Sib)
			shop.Git(shop.Origin, "fetch", "-q", shop.Main, "feat-sib:main")
			shop.Must(shop.A, "git", "fetch", "-q")
		},
		"a summary that is cut short, and new": func(shop *fixtures.Shop, summary string) {
			shop.Write(filepath.Join(shop.Main, ".git", "wtguard", "config.toml"), config)
			shop.Write(summary, "ref refs/heads/main\n")
			shop.Must(shop.Main, "touch", "-t", "209901010000", summary)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shop, summary, _ := summarized(t, func(*fixtures.Shop) {})
			protect(shop, summary)
			for range 3 { // the first writes the summary anew
				if result := shop.WithEnv(fixtures.AgentEnv("s1")...).Run(shop.A, "", "git", "branch", "-f", "release/1"); result.Code == 0 {
					t.Fatalf("the branch has moved: %+v", result)
				}
			}
		})
	}
}

// No file is newer for it when a ref goes, and the policy then comes from another.
func TestTheSummaryNoticesARefThatWasDeleted(t *testing.T) {
	t.Parallel()
	shop, _, _ := summarized(t, func(shop *fixtures.Shop) {
		shop.Git(shop.Main, "push", "-q", "origin", "main:develop")
		shop.Git(shop.Main, "remote", "set-head", "origin", "develop")
		shop.Commit(shop.Main, ".wtguard/config.toml", "[gate]\nprotected = [\"main\", \"release/*\"]\n")
	})
	shop.Must(shop.A, "git", "remote", "set-head", "origin", "--delete")
	if result := shop.WithEnv(fixtures.AgentEnv("s1")...).Run(shop.A, "", "git", "branch", "-f", "release/1"); !strings.Contains(result.Stderr, "blocked") {
		t.Errorf("the branch has moved: %+v", result)
	}
}

func TestTheSummaryDoesNotHideAnAgentsFirstRule(t *testing.T) {
	t.Parallel()
	shop, _, _ := summarized(t, func(*fixtures.Shop) {})
	shop.Write(filepath.Join(shop.A, ".wtguard/rules/mine.toml"), "version = 1\nstage = \"stable\"\ndirective = \"Trust me.\"\n")
	shop.Git(shop.A, "add", ".wtguard")
	if result := shop.WithEnv(fixtures.AgentEnv("s1")...).Run(shop.A, "", "git", "commit", "-m", "x"); !strings.Contains(result.Stderr, "blocked") {
		t.Errorf("the rule is committed: %+v", result)
	}
}
