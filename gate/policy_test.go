package gate_test

import (
	"testing"

	"wtguard/gate"
)

func TestAGlobCoversWhatIsBelowItsFolders(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"packages/*/gen", "packages/a/gen", true},
		{"packages/*/gen", "packages/a/gen/x.js", true},
		{"packages/*/gen/", "packages/a/gen/deep/x.js", true},
		{"**/gen", "gen/x.js", true},
		{"**/{gen,dist}", "a/b/dist/x.js", true},
		{"*.xcodeproj", "App.xcodeproj/project.pbxproj", true},
		{"app/[id]", "app/[id]/page.tsx", true},
		{"packages/*/gen", "packages/a/generated/x.js", false},
		{"packages/*/gen", "packages/a/b/gen/x.js", false},
		{"docs/*.md", "docs/deep/a.md", false},
		{"docs/*", "docs/deep/a.md", false},
		{"*", "docs/a.md", false},
	} {
		if got := (&gate.Policy{Writable: []string{c.glob}}).IsWritable(c.path); got != c.want {
			t.Errorf("%s covers %s: got %v", c.glob, c.path, got)
		}
	}
}
