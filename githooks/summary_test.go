package githooks

import "testing"

func TestShellPattern(t *testing.T) {
	for glob, want := range map[string]string{
		"main": "main", "release/**": "release*", "v1.?": "v1.*", "{a,b}": "*", "größe": "gr*", "a$(b)": "a*", "a\nend": "a*",
	} {
		if got := shellPattern(glob, false); got != want {
			t.Errorf("%q: got %q, want %q", glob, got, want)
		}
	}
	if got := shellPattern("Ma-1", true); got != "[mM][aA]-1" {
		t.Errorf("where case does not matter: got %q", got)
	}
}
