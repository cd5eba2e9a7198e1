package config

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const sampleConfig = `# größe
[gate]
protected = ["main", "release/*"]
writable = ["docs/**"]
outside = "deny"
land = "remote"
mode = "warn"
direct = "person"
no_verify = "pass"
[capture]
enabled = false
threshold = 60
[memory]
enabled = false
paths = ["team/*.md"]
`

func configured(text string) *Policy {
	policy := defaults("main")
	policy.add(LayerClone, PolicyFile{Path: "config.toml", Content: []byte(text), TooLarge: len(text) > maxFileSize})
	return policy
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	want := configured(sampleConfig)
	if len(want.Problems) > 0 || want.Capture.Threshold != 60 || want.Gate.Protected[1] != "release/*" {
		t.Fatalf("got %+v", want)
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sampleConfig)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"BOM":               "\xef\xbb\xbf" + sampleConfig,
		"CRLF":              strings.ReplaceAll(sampleConfig, "\n", "\r\n"),
		"capitals":          strings.NewReplacer("[gate]", "[Gate]", "land =", "LAND =").Replace(sampleConfig),
		"UTF-16":            string(wide),
		"string for a list": strings.Replace(sampleConfig, `["docs/**"]`, `"docs/**"`, 1),
	} {
		if got := configured(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestBrokenConfigIsNamedAndChangesNothing(t *testing.T) {
	const loosening = "[gate]\nmode = \"warn\"\n"
	for line, want := range map[string]string{
		`land = "nobody"`:                `config.toml:3: gate.land: want one of ["person" "anyone" "remote"], not "nobody"`,
		`protected = "main, master"`:     "config.toml:3: gate.protected: \"main, master\" looks like several globs",
		`protected = [1]`:                "config.toml:3: gate.protected: want a list of globs",
		`writable = ["docs/[a"]`:         `config.toml:3: gate.writable: "docs/[a" is not a valid glob`,
		`outside = deny`:                 "config.toml:3: ",
		"[capture]\nthreshold = 101":     "config.toml:4: capture.threshold: want a whole number",
		"[memory]\nenabled = \"false\"":  "config.toml:4: memory.enabled: want true or false",
		"#" + strings.Repeat("x", 1<<20): "config.toml: skipped: larger than 1 MiB",
	} {
		got := configured(loosening + line)
		if len(got.Problems) != 1 || !got.Problems[0].Broken || !strings.HasPrefix(got.Problems[0].String(), want) {
			t.Errorf("got %v, want %s", got.Problems, want)
		}
		if !reflect.DeepEqual(got.Gate, defaults("main").Gate) {
			t.Errorf("%s: the policy became %+v", want, got.Gate)
		}
	}
}

// FuzzConfig holds for any file: what is in force can be printed and read back.
func FuzzConfig(f *testing.F) {
	for _, seed := range []string{sampleConfig, "", "gate = 1", "[[gate]]", "gate.land.x = 1", "[gates]\nland = 'anyone'", `"" = 1`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var printed strings.Builder
		first := configured(text)
		if err := first.WriteTOML(&printed); err != nil {
			t.Fatal(err)
		}
		again := configured(printed.String())
		if len(again.Problems) > 0 || slices.ContainsFunc(keys, func(k key) bool { return k.literal(first) != k.literal(again) }) {
			t.Fatalf("%v\n%s\n%+v", again.Problems, &printed, again)
		}
	})
}
