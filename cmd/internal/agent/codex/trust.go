package codex

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"wtguard/cmd/internal/agent"
	"wtguard/cmd/internal/agent/hookfile"
	"wtguard/worktree"
)

// Codex skips each hook that the person has not trusted, without a word. wtguard reads
// that trust and never writes it. It does not ask the client, whose server writes to the
// user's folder, and which an editor's extension does not put on the PATH.

const projectConfig = ".codex/config.toml"

// hookConfig is what config.toml says of hooks.
type hookConfig struct {
	Features struct {
		Hooks      *bool `toml:"hooks"`
		FormerName *bool `toml:"codex_hooks"`
	} `toml:"features"`
	Hooks struct {
		State map[string]hookState `toml:"state"` // by FILE:EVENT:GROUP:INDEX
	} `toml:"hooks"`
}

type hookState struct {
	Hash    string `toml:"trusted_hash"`
	Enabled *bool  `toml:"enabled"`
}

func readConfig(text string) (hookConfig, error) {
	var c hookConfig
	_, err := toml.Decode(text, &c)
	return c, err
}

func isFalse(flag *bool) bool { return flag != nil && !*flag }

func (c hookConfig) turnsHooksOff() bool {
	return isFalse(cmp.Or(c.Features.Hooks, c.Features.FormerName))
}

// trusts reports whether the person has trusted a hook as it is now, and left it on.
func (c hookConfig) trusts(e hookfile.Entry) bool {
	for key, state := range c.Hooks.State {
		if file, ok := strings.CutSuffix(key, trustKey(e)); ok && hookfile.SameFile(file, hooksFile()) &&
			state.Hash == trustHash(e) && !isFalse(state.Enabled) {
			return true
		}
	}
	return false
}

// trustKey returns what follows the file's name in the key of a hook's state.
func trustKey(e hookfile.Entry) string {
	return ":" + snakeCase(e.Name) + ":" + strconv.Itoa(e.Group) + ":" + strconv.Itoa(e.Index)
}

// trustHash is Codex's digest of a hook: of its JSON, with sorted keys and the defaults
// filled in.
func trustHash(e hookfile.Entry) string {
	defaultTimeout := 600.0
	if e.Name == endEvent {
		defaultTimeout = 1
	}
	type handler struct {
		Async     bool    `json:"async"`
		Command   string  `json:"command"`
		OnFailure string  `json:"onFailure,omitempty"`
		Timeout   float64 `json:"timeout"`
		Type      string  `json:"type"`
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(struct { // it cannot fail on these types
		Event   string    `json:"event_name"`
		Hooks   []handler `json:"hooks"`
		Matcher string    `json:"matcher,omitempty"`
	}{snakeCase(e.Name), []handler{{e.Restricted, e.Handler.Command, e.Handler.OnFailure, cmp.Or(e.Timeout, defaultTimeout), e.Handler.Type}}, e.Matcher})
	sum := sha256.Sum256([]byte(strings.TrimSpace(text.String())))
	return "sha256:" + hex.EncodeToString(sum[:])
}

func snakeCase(name string) string {
	var snake []rune
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(r))
	}
	return string(snake)
}

// Obstacles finds the hooks that Codex does not trust, and a config that turns all off.
func (Agent) Obstacles(trees []*worktree.Tree) []agent.Problem {
	user, err := readConfig(hookfile.Read(configFile()))
	if err != nil {
		return []agent.Problem{{Text: configFile() + ": " + err.Error(), Fix: []string{"mend the file; it holds Codex's trust in hooks"}}}
	}
	var problems []agent.Problem
	checkFeature := func(file string, c hookConfig) {
		if c.turnsHooksOff() {
			problems = append(problems, agent.Problem{Text: file + " turns Codex's hooks off", Fix: []string{"remove that key from [features]"}})
		}
	}
	checkFeature(configFile(), user)
	for _, tree := range trees {
		project, _ := readConfig(hookfile.Read(tree.Path(projectConfig))) // Codex itself names a broken one
		checkFeature(tree.Path(projectConfig), project)
	}
	entries := hookFormat.Find(hookfile.Read(hooksFile()))
	var untrusted []string
	for _, e := range entries {
		if !user.trusts(e) {
			untrusted = append(untrusted, e.Name)
		}
	}
	if len(untrusted) == 0 {
		return problems
	}
	which := "hooks"
	if len(untrusted) < len(entries) {
		which = "hook for " + strings.Join(untrusted, ", ")
	}
	return append(problems, agent.Problem{
		Text: "Codex skips wtguard's " + which + " without a word: not trusted yet, changed since, or switched off",
		Fix:  []string{`start codex, and at "Hooks need review" or under /hooks, trust them; wtguard never does that for you`},
	})
}

// harmToConfig says how a change to a config.toml would turn the guard off, or returns "".
func harmToConfig(oldText, newText string, entries []hookfile.Entry) string {
	before, _ := readConfig(oldText)
	after, _ := readConfig(newText) // what does not parse trusts nothing
	if after.turnsHooksOff() && !before.turnsHooksOff() {
		return "turns Codex's hooks off"
	}
	for _, e := range entries {
		if before.trusts(e) && !after.trusts(e) {
			return "ends Codex's trust in wtguard's " + e.Name + " hook"
		}
	}
	return ""
}
