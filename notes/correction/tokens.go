package correction

import (
	"slices"
	"strings"
	"unicode/utf8"

	"wtguard/notes/internal/spelling"
)

// Tokens that are not words. Every other mark is dropped.
const (
	comma    = ","   // also a colon, a bracket or a dash: the end of a clause
	stop     = "."   // also "!", ";" or a line break: the end of a sentence
	question = "?"   // the end of a question
	thing    = "obj" // stands for code or a quotation
)

// A token is a folded word, one of the marks above, or a Chinese or Japanese
// character. The last has the rest of its run in word, so that a phrase can be
// compared with several characters at once.
type token struct {
	word       string
	start, end int32
	next       int32 // 1 + the index of the previous token in the same bucket
	cjk        bool
	opens      bool // only fillers stand before it in its clause
}

func (t *token) endsSentence() bool { return t.word == stop || t.word == question }
func (t *token) isMark() bool       { return t.word == comma || t.endsSentence() }

// text is the person's own words, indexed by how they begin.
type text struct {
	tokens  []token
	buckets [512]int32 // 1 + the index of the last token in each
	hasCJK  bool
}

// bucket hashes the first three bytes: a short word, a stem or one CJK character.
func bucket(word string) uint {
	h := uint(word[0])
	if len(word) > 2 {
		h = (h*37+uint(word[1]))*37 + uint(word[2])
	} else if len(word) > 1 {
		h = h*37 + uint(word[1])
	}
	return h % uint(len(text{}.buckets))
}

func newText(s string, ignored []Ignored) *text {
	t := &text{tokens: make([]token, 0, min(len(s), MaxScanned)/4+4)}
	at := 0
	for _, skip := range ignored {
		t.split(s[:skip.Start], at)
		// What is quoted may be the subject of the sentence; a quoted line is not.
		if skip.Reason == reasonCode || skip.Reason == reasonQuote && s[skip.Start] != '>' {
			t.push(thing, skip.Start, skip.End)
		} else {
			t.pushMark('\n', skip.Start, skip.Start)
		}
		at = skip.End
	}
	t.split(s, at)
	opens := true
	for i := range t.tokens {
		tok := &t.tokens[i]
		b := &t.buckets[bucket(tok.word)]
		tok.next, *b = *b, int32(i+1)
		tok.opens, opens = opens, tok.isMark() || opens && t.matchWords("@filler", "", i) >= 0
	}
	return t
}

// split adds the tokens of s[at:].
func (t *text) split(s string, at int) {
	for at < len(s) {
		r, size := utf8.DecodeRuneInString(s[at:])
		switch {
		case spelling.IsCJK(r):
			at = t.splitCJK(s, at)
		case spelling.IsLetter(r):
			end := wordEnd(s, at)
			t.pushWord(s, at, end)
			at = end
		default:
			t.pushMark(r, at, at+size)
			at += size
		}
	}
}

func (t *text) splitCJK(s string, at int) int {
	end := len(s)
	if n := strings.IndexFunc(s[at:], func(r rune) bool { return !spelling.IsCJK(r) }); n >= 0 {
		end = at + n
	}
	for ; at < end; at += cjkSize {
		t.tokens = append(t.tokens, token{word: s[at:end], start: int32(at), end: int32(at + cjkSize), cjk: true})
	}
	t.hasCJK = true
	return end
}

// cjkSize is the bytes in each character that spelling.IsCJK accepts.
const cjkSize = 3

// wordEnd keeps "don't", "no-op", "not_found" and "src/no.go" in one piece.
func wordEnd(s string, at int) int {
	end := at
	for at < len(s) {
		r, size := utf8.DecodeRuneInString(s[at:])
		switch {
		case spelling.IsLetter(r):
			end = at + size
		case strings.HasPrefix(s[at:], "://"):
			size = len("://")
		case at > end || !spelling.IsApostrophe(r) && !strings.ContainsRune("-_./`", r):
			return end
		}
		at += size
	}
	return end
}

func (t *text) pushWord(s string, start, end int) {
	word := spelling.Fold(s[start:end])
	if before, after, _ := strings.Cut(s[start:end], "."); len(before) > 1 && isPlainStart(after) {
		t.pushWord(s, start, start+len(before))
		t.push(stop, start+len(before), end-len(after))
		t.pushWord(s, end-len(after), end)
		return
	}
	for part := range strings.SplitSeq(expand(word), " ") {
		t.push(part, start, end)
	}
}

// isPlainStart tells a sentence that lacks its space ("done.Why") from a name.
func isPlainStart(word string) bool {
	switch word {
	case "I", "You", "Why", "No", "It", "We", "The", "This", "That", "Please":
		return true
	}
	return false
}

func (t *text) pushMark(r rune, start, end int) {
	var mark string
	switch r {
	case ',', ':', '(', ')', '-', '–', '—', '，', '、', '：', '（', '）':
		mark = comma
	case '.', '!', ';', '\n', '…', '。', '！', '；':
		mark = stop
	case '?', '？':
		mark = question
	default:
		return
	}
	// Marks in a row count as the strongest of them; leading ones not at all.
	if len(t.tokens) == 0 {
		return
	}
	if last := &t.tokens[len(t.tokens)-1]; !last.isMark() {
		t.push(mark, start, end)
	} else if last.word == comma || mark == question {
		last.word = mark
	}
}

func (t *text) push(word string, start, end int) {
	if word != "" {
		t.tokens = append(t.tokens, token{word: word, start: int32(start), end: int32(end)})
	}
}

// tokenAt returns the index of the first token that starts at or after a byte.
func (t *text) tokenAt(at int) int {
	i, _ := slices.BinarySearchFunc(t.tokens, at, func(tok token, at int) int { return int(tok.start) - at })
	return i
}

// inOneSentence reports whether no sentence ends between two bytes.
func (t *text) inOneSentence(a, b int) bool {
	return !slices.ContainsFunc(t.tokens[t.tokenAt(min(a, b)):t.tokenAt(max(a, b))], func(tok token) bool { return tok.endsSentence() })
}

// words counts two CJK characters as one word.
func (t *text) words() int {
	halves := 0
	for i := range t.tokens {
		if t.tokens[i].cjk {
			halves++
		} else if !t.tokens[i].isMark() {
			halves += 2
		}
	}
	return (halves + 1) / 2
}

// particulars counts the words that name one thing in one program: quotations, code,
// numbers, paths and identifiers such as parseDate.
func (t *text) particulars(prompt string) (n int) {
	for _, tok := range t.tokens {
		if word := prompt[tok.start:tok.end]; tok.word == thing || !tok.isMark() && (strings.ContainsAny(word, "0123456789_./") || isCamelCase(word)) {
			n++
		}
	}
	return n
}

func isCamelCase(word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i-1] >= 'a' && word[i-1] <= 'z' && word[i] >= 'A' && word[i] <= 'Z' {
			return true
		}
	}
	return false
}
