package claude

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

var settingsSamples = []string{
	"{}", "{}\n", "{ }", "{\n}\n", "", "\n", bom + "{}", bom,
	`{"model":"opus"}`,
	`{ "z": 1, "hooks": { }, "a": [] }`,
	bom + "{\r\n\t\"z\": \"\\u00e9<>\",\r\n\t\"a\" : 1.50\r\n}\r\n",
	"\n\n{\n    \"hooks\": {\n        \"Stop\": [\n        ]\n    }\n}",
	"{\n  \"hooks\": {\n    \"PreToolUse\": [\n      {\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"./wtguard-lint.sh\"}]}\n    ],\n    \"Notification\": []\n  },\n  \"env\": {\"hooks\": \"}\"}\n}\n",
}

// FuzzSettings holds for any file: it is refused, or hooks are added once and
// removed without a trace.
func FuzzSettings(f *testing.F) {
	for _, sample := range settingsSamples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		wired, blanks, err := AddHooks(text, LocalHandlers("/opt/my tools/wtguard"))
		if err != nil || strings.Contains(text, `"args"`) {
			return
		}
		body := strings.TrimPrefix(wired, bom)
		if !json.Valid([]byte(body)) || len(MissingEvents(body)) > 0 {
			t.Fatalf("not wired:\n%s", wired)
		}
		if again, _, _ := AddHooks(wired, LocalHandlers("/opt/my tools/wtguard")); again != wired {
			t.Fatalf("a second install changed it:\n%s", again)
		}
		moved, _, _ := AddHooks(wired, LocalHandlers("/elsewhere/wtguard"))
		if strings.Contains(moved, "my tools") || len(findWired(strings.TrimPrefix(moved, bom))) != len(registrations) {
			t.Fatalf("the old handlers were not replaced:\n%s", moved)
		}
		if got, keep, err := RemoveHooks(moved, blanks); got != text || !keep || err != nil {
			t.Fatalf("got %q, %v, %v\nwant %q", got, keep, err, text)
		}
	})
}

func TestAddHooksFollowsTheFilesStyle(t *testing.T) {
	wired, _, err := AddHooks(bom+"{\r\n\t\"a\": 1\r\n}\r\n", SharedHandler)
	if err != nil || !strings.HasPrefix(wired, bom+"{\r\n\t\"a\": 1,\r\n\t\"hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{\r\n") ||
		strings.Count(wired, "\n") != strings.Count(wired, "\r\n") || !strings.Contains(wired, ">/dev/null 2>&1") {
		t.Errorf("got %v:\n%s", err, wired)
	}
}

func TestRemoveHooksKeepsLaterEdits(t *testing.T) {
	wired, _, _ := AddHooks(`{"a":1}`, LocalHandlers("/bin/wtguard"))
	wired = strings.Replace(wired, `"Stop":[{"hooks":[`, `"Stop":[{"hooks":[{"command":"mine"},`, 1)
	wired = strings.Replace(wired, `]}],"PostToolUse":`, `]},{"hooks":[]}],"PostToolUse":`, 1)
	want := `{"a":1,"hooks":{"PreToolUse":[{"hooks":[]}],"Stop":[{"hooks":[{"command":"mine"}]}]}}`
	if got, _, err := RemoveHooks(wired, nil); got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestUnusableSettingsAreNamedByPosition(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  // comment\n}":                   "2:3: invalid character '/'",
		bom + "{\r\n  \"é\": 1,\r\n}":          "3:1: invalid character '}'",
		`{"a": `:                               "1:6: unexpected end",
		`[]`:                                   "1:1: the settings are not a JSON object",
		"{\n\"hooks\": null}":                  `2:10: "hooks" is not an object`,
		`{"hooks": {"Stop": {}}}`:              `1:20: "Stop" is not a list`,
		"{\"hooks\": {},\n\"hooks\": {}}":      `2:1: "hooks" is set twice`,
		"\xff\xfe{\x00}\x00":                   "1:1: invalid character",
		`{"hooks": {"Stop": [], "Stop": []}}x`: "1:36: invalid character 'x'",
	} {
		if err := CheckSettings(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOnlyTheLocalGateFailsClosed(t *testing.T) {
	local, _, _ := AddHooks("", LocalHandlers("/bin/wtguard"))
	shared, _, _ := AddHooks("", SharedHandler)
	if gjson.Get(local, "hooks.PreToolUse.0.hooks.0.onFailure").Str != "block" ||
		strings.Count(local, "onFailure") != 1 || strings.Contains(shared, "onFailure") {
		t.Errorf("local:\n%s\nshared:\n%s", local, shared)
	}
}
