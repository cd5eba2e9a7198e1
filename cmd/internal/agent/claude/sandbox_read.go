package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tidwall/gjson"

	"wtguard/worktree"
)

// HiddenBySandbox returns the rule by which the sandbox of a session in tree keeps
// its commands from reading path, and the settings file that has it. Both are ""
// if there is none.
func HiddenBySandbox(tree *worktree.Tree, managed []SettingsFile, path string) (file, rule string) {
	files := append(readSettingsFiles(filepath.Join(ConfigDir(), "settings.json"),
		tree.Path(SharedSettings), tree.Path(LocalSettings), LocalSettingsOf(tree)), managed...)
	if _, enabled := lastSet(files, "sandbox.enabled"); !enabled.Bool() {
		return "", ""
	}
	// A link is of no use without the file that it leads to.
	for _, path := range []string{path, worktree.Resolve(path)} {
		denied, allowed := -1, -1 // the length of the closest match
		for _, f := range files {
			base := tree.Root
			if filepath.Dir(f.Path) == ConfigDir() {
				base = ConfigDir()
			}
			for _, pattern := range readDenials(f.Text) {
				if n := matchLength(pattern, base, path); n > denied {
					denied, file, rule = n, f.Path, pattern
				}
			}
			for _, pattern := range gjson.Get(f.Text, "sandbox.filesystem.allowRead").Array() {
				allowed = max(allowed, matchLength(pattern.Str, base, path))
			}
		}
		if denied > allowed {
			return file, rule
		}
	}
	return "", ""
}

// readDenials returns the sandbox's own patterns, and those that it takes over from
// the permissions, where a single leading slash means the settings' own folder.
func readDenials(settings string) []string {
	var patterns []string
	for _, pattern := range gjson.Get(settings, "sandbox.filesystem.denyRead").Array() {
		patterns = append(patterns, pattern.Str)
	}
	for _, rule := range gjson.Get(settings, "permissions.deny").Array() {
		if pattern, ok := strings.CutPrefix(strings.TrimSuffix(rule.Str, ")"), "Read("); ok {
			if strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "//") {
				pattern = "." + pattern
			}
			patterns = append(patterns, pattern)
		}
	}
	return slices.DeleteFunc(patterns, func(pattern string) bool { return pattern == "" })
}

// matchLength returns the length of the file or folder by which pattern covers
// path, or -1.
func matchLength(pattern, base, path string) int {
	home, _ := os.UserHomeDir()
	if pattern == "~" || strings.HasPrefix(pattern, "~/") {
		pattern = home + pattern[1:]
	} else if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(base, pattern)
	}
	pattern = filepath.Clean(strings.TrimSuffix(pattern, "/**") + "/")
	for dir := path; ; dir = filepath.Dir(dir) {
		if matched, _ := doublestar.PathMatch(pattern, dir); matched || dir == worktree.Resolve(pattern) {
			return len(dir)
		}
		if dir == filepath.Dir(dir) {
			return -1
		}
	}
}
