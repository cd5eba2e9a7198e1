package hookfile

import (
	"strings"
	"testing"
)

var (
	testEvents = []Event{{Name: "SessionStart"}, {Name: "PreToolUse"}, {Name: "PostToolUse", Matcher: "Edit"}, {Name: "Stop"}}
	strict     = Format{Events: testEvents, Gate: "PreToolUse", Flags: []string{"--agent test"}, Off: DisableAllHooks}
	commented  = Format{Events: testEvents, Gate: "PreToolUse", Flags: strict.Flags, Off: DisableAllHooks, Comments: true}
	flat       = Format{Events: testEvents[:2], Gate: "PreToolUse", Flags: strict.Flags, Flat: true}
)

func running(program string) Handlers {
	return UserFile{Format: strict, NoticeKey: "say", Handler: func(_, _, line string) Handler {
		return Handler{Type: "command", Command: line}
	}}.Handlers(program)
}

var settingsSamples = []string{
	"{}", "{}\n", "{ }", "{\n}\n", "", "\n", bom + "{}", bom,
	`{"model":"opus"}`,
	`{ "z": 1, "hooks": { }, "a": [] }`,
	bom + "{\r\n\t\"z\": \"\\u00e9<>\",\r\n\t\"a\" : 1.50\r\n}\r\n",
	"\n\n{\n    \"hooks\": {\n        \"Stop\": [\n        ]\n    }\n}",
	"{\n  \"hooks\": {\n    \"PreToolUse\": [\n      {\"matcher\": \"Bash\", \"hooks\": [{\"type\": \"command\", \"command\": \"./wtguard-lint.sh\"}]}\n    ],\n    \"Notification\": []\n  },\n  \"env\": {\"hooks\": \"}\"}\n}\n",
	`{"version": 1}`, `{"version":1,"hooks":{"PreToolUse":[{"type":"command","bash":"mine"}]}}`,
	"// mine\n{\n  // first\n  \"a\": \"http://x\" // why\n}\n// end",
	"{ /* none */ }", "// only this\n{}", "{\"a\": 1 // why\n}",
	"{\r\n  \"hooks\": { // none yet\r\n  } /* ] */\r\n}",
	"{\n  \"hooks\": {\"Stop\": [\n    // {\"hooks\": []}\n  ]}\n}",
}

// FuzzSettings holds for any file: it is refused, or hooks are added once and
// removed without a trace.
func FuzzSettings(f *testing.F) {
	for _, sample := range settingsSamples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, " hook ") || strings.Contains(text, `"args"`) {
			return
		}
		for _, format := range []Format{strict, commented, flat} {
			first := running("/opt/it's my hook x/wtguard")
			wired, blanks, err := format.Add(text, first)
			if err != nil {
				continue
			}
			if err := format.Check(wired); err != nil || !format.Has(wired, first) {
				t.Fatalf("not wired: %v\n%s", err, wired)
			}
			if again, _, _ := format.Add(wired, first); again != wired {
				t.Fatalf("a second install changed it:\n%s", again)
			}
			moved, _, _ := format.Add(wired, running("/elsewhere/wtguard"))
			if strings.Contains(moved, "my hook x") || !format.Has(moved, running("/elsewhere/wtguard")) {
				t.Fatalf("the old handlers were not replaced:\n%s", moved)
			}
			if got, keep, err := format.Remove(moved, blanks); got != text || !keep || err != nil {
				t.Fatalf("got %q, %v, %v\nwant %q", got, keep, err, text)
			}
		}
	})
}

func TestAddFollowsTheFilesStyle(t *testing.T) {
	wired, _, err := strict.Add(bom+"{\r\n\t\"a\": 1\r\n}\r\n", running("/a<b/wtguard"))
	if err != nil || !strings.HasPrefix(wired, bom+"{\r\n\t\"a\": 1,\r\n\t\"hooks\": {\r\n\t\t\"SessionStart\": [\r\n\t\t\t{\r\n") ||
		strings.Count(wired, "\n") != strings.Count(wired, "\r\n") || !strings.Contains(wired, "/a<b/") {
		t.Errorf("got %v:\n%s", err, wired)
	}
}

func TestRemoveKeepsLaterEdits(t *testing.T) {
	wired, _, _ := strict.Add(`{"a":1}`, running("/bin/wtguard"))
	wired = strings.Replace(wired, `"Stop":[{"hooks":[`, `"Stop":[{"hooks":[{"command":"mine"},`, 1)
	wired = strings.Replace(wired, `]}],"PostToolUse":`, `]},{"hooks":[]}],"PostToolUse":`, 1)
	want := `{"a":1,"hooks":{"PreToolUse":[{"hooks":[]}],"Stop":[{"hooks":[{"command":"mine"}]}]}}`
	if got, _, err := strict.Remove(wired, nil); got != want {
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
		if err := strict.Check(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestCommentsStayWithWhatTheyFollow(t *testing.T) {
	wired, _, _ := commented.Add("{\n  \"a\": 1 // why\n}\n", running("/bin/wtguard"))
	if !strings.HasPrefix(wired, "{\n  \"a\": 1, // why\n  \"hooks\": {\n") {
		t.Errorf("got:\n%s", wired)
	}
	wired = strings.Replace(wired, `"Stop": [`, "\"Stop\": [ // later", 1)
	want := "{\n  \"a\": 1, // why\n  \"hooks\": {\n    \"Stop\": [ // later\n    ]\n  }\n}\n"
	if got, _, err := commented.Remove(wired, nil); got != want {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestWhatCommentsDoNotExcuse(t *testing.T) {
	for text, want := range map[string]string{
		"// a\n{\"a\": [1,]}":      "2:9: a comma must not follow",
		"// a\n{\"a\" 1}":          "2:6: invalid character '1'",
		strings.Repeat("[", 1<<20): "1:10001: invalid character '[' exceeded max depth",
	} {
		if err := commented.Check(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnUpgradeMovesNoOtherHook(t *testing.T) {
	wired, _, _ := strict.Add(`{"a":1}`, running("/old/wtguard"))
	wired = strings.Replace(wired, `]}],"PostToolUse":`, `]},{"hooks":[{"command":"mine"}]}],"PostToolUse":`, 1)
	if got, _, _ := strict.Add(wired, running("/new/wtguard")); got != strings.ReplaceAll(wired, "/old/", "/new/") {
		t.Errorf("got %s", got)
	}
}

func TestWhichHandlersAreOurs(t *testing.T) {
	for line, want := range map[string]string{
		running("/a b/wtguard")("Stop").Command:         "/a b/wtguard",
		"wtguard hook --agent test Stop":                "wtguard",
		"& 'C:/a b/wtguard.exe' hook --agent test Stop": "C:/a b/wtguard.exe",
		"log && wtguard hook --agent test Stop":         "",
		"wtguard hook --agent test Stop | tee log":      "",
		"wtguard hook --agent other Stop":               "",
		"wtguard hook --agent test PreToolUse":          "",
		"wtguard hook Stop":                             "",
		"other hook --agent test Stop":                  "",
	} {
		if got := strict.programOf(Handler{Command: line}, "Stop"); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
