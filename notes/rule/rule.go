// Package rule is what a rule consists of, and what is known about one: its file,
// the check that its wording suggests, the records of its stages, and the
// evidence that decides whether its check may block.
//
// Nothing here puts a rule in force. That takes a file on the default branch or
// among the clone's pending changes; a record only tells the story, so one that
// arrives by sync activates nothing.
package rule

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"wtguard/gate"
	"wtguard/internal/propose"
)

// Version is the version of a rule file that uses nothing from a later one, and so
// stays readable for every release.
const Version = 1

// MaxDirective is the length of the longest directive, in characters.
const MaxDirective = propose.MaxDirective

// Stage is how far a rule has come.
type Stage string

// The stages.
const (
	Archived  Stage = "archived"
	Candidate Stage = "candidate" // inert
	Trial     Stage = "trial"     // its directive is loaded and its check warns
	Stable    Stage = "stable"    // its check blocks
)

// Active reports whether a rule at this stage has any effect.
func (s Stage) Active() bool { return s == Trial || s == Stable }

// Rule is the content of a rule file, whose name gives the ID.
type Rule struct {
	ID         string
	Stage      Stage
	Directive  string
	Cost       string   // what one miss costs
	Captures   []string // ids, or their beginnings
	Check      gate.Check
	Deny, Pass []gate.Example

	// What version 2 adds is left out of the digest where it is not used.
	Source string `json:",omitzero"` // the instruction file that says so, if one does
	Asks   bool   `json:",omitzero"` // a stable hit is put to the person, not denied
}

// HasCheck is false for a rule that is only prose.
func (r Rule) HasCheck() bool { return r.Check.Keys() != 0 }

// ForGate returns what the gate needs of the rule.
func (r Rule) ForGate() gate.Rule {
	g := gate.Rule{ID: r.ID, Directive: r.Directive, Cost: r.Cost, Blocks: r.Stage == Stable, Check: r.Check, Asks: r.Asks, Written: r.Source != ""}
	for _, e := range r.Pass {
		g.Runs = append(g.Runs, e.Ran...)
	}
	return g
}

// FileVersion returns the first version of the rule file that can say all of this.
func (r Rule) FileVersion() int {
	version := r.Check.Version()
	if r.Source != "" || r.Asks {
		version = max(version, 2)
	}
	for _, e := range slices.Concat(r.Deny, r.Pass) {
		for _, key := range gate.CheckKeys() {
			if key.InExample.Get(&e).IsSet() {
				version = max(version, key.Version)
			}
		}
	}
	return version
}

// Digest identifies everything that the rule says, its stage included.
func (r Rule) Digest() string {
	data, _ := json.Marshal(r) // strings cannot fail
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Undecided lists why the check is not shown to be decidable: examples that are
// missing, or do not hold. It is empty for a rule without a check.
func (r Rule) Undecided() (faults []string) {
	if !r.HasCheck() {
		return nil
	}
	if len(r.Deny) == 0 || len(r.Pass) == 0 {
		faults = append(faults, "[examples] needs at least one deny and one pass")
	}
	for _, e := range r.Deny {
		if !r.Check.Hits(e) {
			faults = append(faults, "the check misses the deny example "+FormatExample(e))
		}
	}
	for _, e := range r.Pass {
		if r.Check.Hits(e) {
			faults = append(faults, "the check hits the pass example "+FormatExample(e))
		}
	}
	return faults
}

// File returns the path of a rule's file, from the root of the repository.
func File(id string) string { return gate.RulesFolder + "/" + id + ".toml" }

// DirectiveFile returns the path of the Markdown that is made from a rule.
func DirectiveFile(id string) string { return gate.DirectivesFolder + "/" + id + ".md" }

const maxID = 64

// CheckID fails for an id that would not be a plain file name on every system.
func CheckID(id string) error {
	lower := strings.ToLower(id)
	if id == "" || len(id) > maxID || strings.Trim(id, ".") != id || id[0] == '-' || strings.Contains(id, "..") ||
		strings.ContainsFunc(id, func(r rune) bool {
			return r > unicode.MaxASCII || !isIDRune(unicode.ToLower(r)) && !strings.ContainsRune("-_.", r)
		}) {
		return fmt.Errorf("%q cannot name a rule: use up to %d letters, digits, - and _, as in use-pnpm", id, maxID)
	}
	name, _, _ := strings.Cut(lower, ".")
	if slices.Contains([]string{"con", "prn", "aux", "nul"}, name) || len(name) == 4 && slices.Contains([]string{"com", "lpt"}, strings.TrimRight(name, "0123456789")) {
		return fmt.Errorf("%q cannot name a rule: Windows keeps that name for a device", id)
	}
	return nil
}

// IDOfFile returns the id that a file's name suggests, or "".
func IDOfFile(name string) string {
	id, isTOML := strings.CutSuffix(name, ".toml")
	if !isTOML || CheckID(id) != nil {
		return ""
	}
	return id
}

func isIDRune(r rune) bool { return 'a' <= r && r <= 'z' || '0' <= r && r <= '9' }

// Slug makes an id from the first telling words of a text.
func Slug(text string) string {
	const mostWords, mostBytes = 4, 40
	text = strings.NewReplacer("don't", "no", "do not", "no", "'", "", "’", "", "ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss").Replace(strings.ToLower(text))
	fillers := strings.Fields("a an the to of in on for and or is are be it i we you our your please always should must that this")
	words := slices.DeleteFunc(strings.FieldsFunc(text, func(r rune) bool { return !isIDRune(r) }), func(word string) bool {
		return slices.Contains(fillers, word)
	})
	id := strings.Join(words[:min(mostWords, len(words))], "-")
	if id = strings.TrimRight(id[:min(mostBytes, len(id))], "-"); CheckID(id) != nil {
		return "rule"
	}
	return id
}
