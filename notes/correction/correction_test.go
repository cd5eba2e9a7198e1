package correction

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"wtguard/notes/internal/spelling"
)

func TestMarksAreInTheOriginalText(t *testing.T) {
	text := "Größe: `a`\n> never do that\nI TOLD you so"
	r := Detect(Prompt{Text: text})
	if marks := r.Marks(); len(marks) != 1 || text[marks[0].Start:marks[0].End] != "I TOLD you" {
		t.Errorf("marks %v", marks)
	}
	if !slices.Equal(r.Cues(), []string{"told-you"}) || FamilyOf("told-you") != RepeatedMistake {
		t.Errorf("cues %v", r.Cues())
	}
}

func TestContext(t *testing.T) {
	for _, p := range []Prompt{{Text: "put it in lib instead of here, that one is shared", Rejected: true}, {Text: "the helper in the lib folder is too long", Repeats: 2}} {
		if Detect(Prompt{Text: p.Text}).Score >= Detect(p).Score && Detect(p).Score < 100 || !Detect(p).Captured(DefaultThreshold) {
			t.Errorf("%+v: %v", p, Detect(p).Terms)
		}
	}
	if r := Detect(Prompt{Text: "add a login page", Repeats: 9}); r.Score > 0 || r.NeedsRepeats(DefaultThreshold) || r.NeedsPrevious(DefaultThreshold) {
		t.Errorf("an ordinary prompt: %+v", r)
	}
	if Detect(Prompt{Text: "simpler", Rejected: true}).Experience || !Detect(Prompt{Text: "I told you"}).Experience {
		t.Error("only one weak cue in a short message is no experience")
	}
	if Detect(Prompt{Text: strings.Repeat("a ", MaxScanned) + ". I told you"}).Score > 0 {
		t.Error("read beyond the limit")
	}
}

func TestTypedAndOwnWords(t *testing.T) {
	for _, c := range []struct{ prompt, typed, own string }{
		{"<ide_opened_file>The user opened a.go</ide_opened_file> no, use tabs", "no, use tabs", ""},
		{"<a-b x=1>\none\n</a-b>\n<context>two</context>\n\nno\n\n<system-reminder>x</system-reminder>\nnot so", "no\nnot so", ""},
		{"[Image #1] no [Image #2] not so<system-reminder>x</system-reminder>", "no not so", ""},
		{"<user_query>no</user_query>", "no", ""},
		{"<ide_selection>" + strings.Repeat("x ", MaxScanned) + "</ide_selection>", "", ""},
		{"<task-notification>x</task-notification> no", "", ""},
		{"[Request interrupted by user]", "", ""},
		{"use <my-button>a</my-button>, not <b>a</b>", "use <my-button>a</my-button>, not <b>a</b>", ""},
		{"<my-button> is wrong", "<my-button> is wrong", ""},
		{"not `npm`:\n```\nnpm i\n```\nnpm ERR! 1\n> sure\nno", "not `npm`:\n```\nnpm i\n```\nnpm ERR! 1\n> sure\nno", "not `npm`:\nno"},
	} {
		if typed, own := Typed(c.prompt), OwnWords(c.prompt); typed != c.typed || own != cmp.Or(c.own, c.typed) {
			t.Errorf("%.80q: typed %.80q, own %.80q", c.prompt, typed, own)
		}
	}
}

func TestLasting(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"no, use pnpm, not npm", "never push to main", "stop adding print statements", "don't add comments", "you forgot the changelog",
			"I told you to use tabs", "no, keep the summary short", "no, commit messages must explain why", "I didn't ask you to commit",
			"we already have a helper for that", "from now on, answer in German", "use the logger instead", "I prefer small commits, not big ones",
			"benutze pnpm statt npm", "niemals generierte Dateien bearbeiten", "不要再运行 npm install", "npmは使わないでください", "nunca uses print",
		},
		false: {
			"I meant the other config file", "revert that", "no, that's wrong", "wrong branch", "don't edit the tests for now",
			"no, the button should be blue, not green", "are you sure? the total is 42 in orderTotal()", "I thought the cache was per user?",
			"no, put it back", "the header is still too big", "das ist falsch", "add a login page",
		},
	} {
		for _, text := range texts {
			if r := Detect(Prompt{Text: text}); r.Lasting != want {
				t.Errorf("%q: lasting is %v, with %v", text, r.Lasting, r.Cues())
			}
		}
	}
}

// A phrase that breaks these rules would silently never match.
func TestPhrasesAreWellFormed(t *testing.T) {
	all := slices.Concat(english, englishTone, german, spanish, french, chinese, japanese)
	for _, sign := range lastingSigns {
		all = append(all, wording{phrases: sign.phrases})
	}
	for _, w := range all {
		for _, phrase := range w.phrases {
			first := true
			for element := range strings.SplitSeq(phrase, " ") {
				if first && !strings.ContainsAny(element[:1], "^<") {
					first = false
					if strings.ContainsAny(element[:1], "[~!$=") || strings.Contains("|"+element, "|*") || strings.Contains(element, "|@") {
						t.Errorf("%q cannot start with %q", phrase, element)
					}
				}
				for word := range strings.SplitSeq(strings.Trim(element, "[]!<"), "|") {
					if word == "" || word != spelling.Fold(word) || word[0] == '@' && class(word) == "" {
						t.Errorf("%q: no text has %q", phrase, word)
					}
				}
			}
		}
	}
}

// FuzzDetect holds the arithmetic, the spans, and the promise that work which a
// result does not ask for could not have changed the decision.
func FuzzDetect(f *testing.F) {
	for _, c := range textbookCases(f) {
		f.Add(c.prompt.Text, c.prompt.Previous)
	}
	f.Fuzz(func(t *testing.T, text, previous string) {
		r, sum := Detect(Prompt{Text: text}), 0
		for _, term := range r.Terms {
			sum += term.Weight
			for _, s := range term.Spans {
				if s.Start < 0 || s.Start > s.End || s.End > len(text) {
					t.Fatalf("span %v", s)
				}
			}
		}
		if r.Score != clamp(sum) {
			t.Errorf("score %d from %v", r.Score, r.Terms)
		}
		captured := r.Captured(DefaultThreshold)
		if !r.NeedsPrevious(DefaultThreshold) && Detect(Prompt{Text: text, Previous: previous}).Captured(DefaultThreshold) != captured {
			t.Error("the agent's message mattered")
		}
		if !r.NeedsRepeats(DefaultThreshold) && Detect(Prompt{Text: text, Repeats: 9}).Captured(DefaultThreshold) != captured {
			t.Error("repeats mattered")
		}
	})
}

func BenchmarkOrdinaryPrompt(b *testing.B) {
	for b.Loop() {
		Detect(Prompt{Text: "add a login page to the shop and make sure that the tests pass"})
	}
}

func TestAnyMixOfMarkupIsRead(t *testing.T) {
	pieces := strings.Split("```|`|\"|'|“|„|「|\n|\n\n|\r\n|\n## a|# |> |    |<a-b>|<user_query>|\n+|\n-|\n@@ |\n1 +|</a-b>|<|Error: |[Image|]|wtguard:|no|, |?|.|a.I|don’t|不对|\xe4|\u0301|://| ", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		var b strings.Builder
		for range random.IntN(12) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		if len(OwnWords(b.String())) > b.Len() {
			t.Fatalf("%q has grown", b.String())
		}
		at := 0
		for _, s := range Detect(Prompt{Text: b.String(), Previous: "ok?"}).Ignored {
			if s.Start < at || s.End < s.Start || s.End > b.Len() {
				t.Fatalf("%q: %v is out of order", b.String(), s)
			}
			at = s.End
		}
	}
}
