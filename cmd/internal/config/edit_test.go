package config

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// editLand sets gate.land in a file, or without words unsets it.
func editLand(t *testing.T, content string, words ...string) string {
	t.Helper()
	const name = "gate.land"
	s, err := NewSetting(LayerClone, name, words...)
	if err != nil {
		t.Fatal(err)
	}
	i, _ := findKey(name)
	after, err := edited(PolicyFile{Content: []byte(content)}, keys[i], s.Literal())
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	return string(after)
}

func TestEditChangesOneKey(t *testing.T) {
	const added = "" // unset then gives the first file back
	for _, c := range []struct{ before, set, unset string }{
		{"", "[gate]\nland = \"anyone\"\n", added},
		{"# mine\n", "# mine\n\n[gate]\nland = \"anyone\"\n", added},
		{"[memory]\nenabled = true", "[memory]\nenabled = true\n\n[gate]\nland = \"anyone\"", added},
		{"[gate] # top\n# land = 'x'\n[memory]\n", "[gate] # top\nland = \"anyone\"\n# land = 'x'\n[memory]\n", added},
		{"[gate]\n  mode = 'warn' # why\n\n# next\n[memory]\n", "[gate]\n  mode = 'warn' # why\n  land = \"anyone\"\n\n# next\n[memory]\n", added},
		{"[gate]\nmode='warn'", "[gate]\nmode='warn'\nland = \"anyone\"", added},
		{"gate.mode = 'warn'\n[memory]\n", "gate.mode = 'warn'\ngate.land = \"anyone\"\n[memory]\n", added},
		{"gate = { mode = 'warn' }\n", "gate = { mode = 'warn', land = \"anyone\" }\n", added},
		{"gate = {}\n", "gate = { land = \"anyone\" }\n", "gate = { }\n"},
		{"x = '''\n[gate]\nland = 1\n'''\n", "x = '''\n[gate]\nland = 1\n'''\n\n[gate]\nland = \"anyone\"\n", added},
		{"[Gate]\n\"LAND\"\t=\t'a#b'  # why\n", "[Gate]\n\"LAND\"\t=\t\"anyone\"  # why\n", "[Gate]\n# why\n"},
		{"gate = { land = 'x', mode = 'warn' }", "gate = { land = \"anyone\", mode = 'warn' }", "gate = { mode = 'warn' }"},
		{"[gate]\nland = [ # a\n  'x', # b\n  # c\n]\nmode = 'warn'\n", "[gate]\n# a\n# b\n# c\nland = \"anyone\"\nmode = 'warn'\n", "[gate]\n# a\n# b\n# c\nmode = 'warn'\n"},
	} {
		if c.unset == added {
			c.unset = c.before
		}
		for name, saved := range map[string]func(string) string{
			"LF":  func(text string) string { return text },
			"BOM": func(text string) string { return "\ufeff" + text },
			"UTF-16 with CRLF": func(text string) string {
				wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				return wide
			},
		} {
			if c.before == "" && name != "LF" {
				continue
			}
			set := editLand(t, saved(c.before), "anyone")
			if unset := editLand(t, set); set != saved(c.set) || unset != saved(c.unset) {
				t.Errorf("%s: %q\nset   %q\nunset %q", name, c.before, set, unset)
			}
		}
	}
}

func TestEditKeepsMixedLineEnds(t *testing.T) {
	const before = "# mine\r\n[memory]\nenabled = true\n"
	if after := editLand(t, editLand(t, before, "anyone")); after != before {
		t.Errorf("got %q", after)
	}
}

func TestValuesAsPeopleTypeThem(t *testing.T) {
	for line, want := range map[string]string{
		"gate.land|anyone":                  `"anyone"`,
		`Gate.Land|"anyone"`:                `"anyone"`,
		"capture.enabled|false":             "false",
		"capture.threshold|60":              "60",
		"gate.protected|2024":               `["2024"]`,
		"gate.protected|main|release/*":     `["main", "release/*"]`,
		"gate.protected|main, v{1,2}":       `["main", "v{1,2}"]`,
		`gate.protected|["main", "a,b"]`:    `["main", "a,b"]`,
		"gate.protected|[main]":             `["main"]`,
		"gate.protected|[main,|release/*]":  `["main", "release/*"]`,
		"gate.protected|[]":                 "[]",
		"gate.writable|my notes/**|[Dd]ocs": `["my notes/**", "[Dd]ocs"]`,
		"gate.protected|main release":       "looks like several globs",
		"gate.protected|":                   "is not a valid glob",
		"gate.land|anyon":                   `did you mean "anyone"?`,
		"gate.land|\"anyone\"\nx = 1":       "want one of",
		"land|anyone":                       "did you mean gate.land?",
		"gate.no-verify|pass":               "did you mean gate.no_verify?",
		"memory.enabled|off":                "did you mean false?",
		"capture.threshold|0.8":             "want a whole number",
	} {
		words := strings.Split(line, "|")
		s, err := NewSetting(LayerClone, words[0], words[1:]...)
		if err == nil && s.Literal() != want || err != nil && (!strings.Contains(err.Error(), want) || !strings.Contains(want, " ") || want[0] == '[') {
			t.Errorf("%s: got %s, %v; want %s", line, s.Literal(), err, want)
		}
	}
}

// FuzzEdit holds for any file in force: an edit changes its key and no other.
func FuzzEdit(f *testing.F) {
	for _, seed := range []string{sampleConfig, "gate = {land='person',mode='warn'}", "gate.land = 'person' # x\r\n", "[gate.x]\n[memory]"} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	f.Fuzz(func(t *testing.T, text string, unset bool) {
		want, literal := configured(text), `"anyone"`
		if want.Gate.Land = "anyone"; unset {
			want.Gate.Land, literal = defaults("").Gate.Land, ""
		}
		i, _ := findKey("gate.land")
		after, err := edited(PolicyFile{Content: []byte(text)}, keys[i], literal)
		if err != nil || Broken(want.Problems) {
			return
		}
		got := configured(string(after))
		for _, k := range keys {
			if k.literal(got) != k.literal(want) {
				t.Fatalf("%s is %s in %q", k, k.literal(got), after)
			}
		}
	})
}
