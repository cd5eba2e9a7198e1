package correction

import "strings"

// A wording is the phrases that express a cue in one language.
//
// A phrase is a list of elements separated by spaces. It is compared with
// folded words (see [expand]): "Don't" is "do not", and "dafür" is "dafuer".
//
//	use|take   one of these words; "," "." and "?" are words too
//	delet*     a word that starts so (three letters at least)
//	*ing       a word that ends so
//	@verb      a word of that class (see [class])
//	[please]   the element, or nothing
//	_          any one word
//	#          a word that has a digit
//	~3         up to three words, within the clause
//	~~3        up to three words or commas, within the sentence
//	!if|when   the next word is none of these
//	<if|when   none of these stands earlier in the clause
//	^  ^^      the start of a clause; of the message (fillers like "ok" may precede)
//	$          the end of a clause
//	=?  =.     the sentence is a question; is not
//
// The first element after any "^" and "<" is words or a class (or "^^ _"), and is looked
// up in the text's index. Phrases are read as they stand, because compiling a
// table would take longer than all the matching that one process does.
type wording struct {
	cue     *cue
	phrases []string
}

// maxSpans bounds the work on a text that says one thing over and over.
const maxSpans = 16

// find returns where the phrases match.
func (t *text) find(phrases []string) []Span {
	var spans []Span
	for _, phrase := range phrases {
		first := phrase
		for first[0] == '^' || first[0] == '<' {
			first = first[strings.IndexByte(first, ' ')+1:]
		}
		if n := strings.IndexByte(first, ' '); n >= 0 {
			first = first[:n]
		}
		if first == "_" { // only after "^^"
			if end := t.match(phrase, 0); end > 0 {
				spans = append(spans, t.span(0, end))
			}
			continue
		}
		if first[0] == '@' {
			first = class(first)
		}
		for first != "" {
			var word string
			word, first = cut(first, '|')
			for i := int(t.buckets[bucket(word)]) - 1; i >= 0 && len(spans) < maxSpans; i = int(t.tokens[i].next) - 1 {
				if t.wordAt(word, i) == 0 || phrase[0] == '^' && !t.tokens[i].opens {
					continue
				}
				if end := t.match(phrase, i); end > i {
					spans = append(spans, t.span(i, end))
				}
			}
		}
	}
	return spans
}

// span covers tokens[from:to], less the marks at the end.
func (t *text) span(from, to int) Span {
	for to > from+1 && t.tokens[to-1].isMark() {
		to--
	}
	return Span{int(t.tokens[from].start), int(t.tokens[to-1].end)}
}

// match returns the index after a match of the phrase at token i, or -1.
func (t *text) match(phrase string, i int) int {
	if phrase == "" {
		return i
	}
	element, rest := cut(phrase, ' ')
	switch element[0] {
	case '~':
		return t.matchGap(element, rest, i)
	case '[':
		if end := t.matchWords(element[1:len(element)-1], rest, i); end >= 0 {
			return end
		}
		return t.match(rest, i)
	case '^', '<': // looking back costs more than the rest, which seldom matches
		if end := t.match(rest, i); end >= 0 && t.holds(element, i) {
			return end
		}
		return -1
	case '$', '!', '=':
		if !t.holds(element, i) {
			return -1
		}
		return t.match(rest, i)
	}
	return t.matchWords(element, rest, i)
}

func (t *text) matchWords(words, rest string, i int) int {
	if i >= len(t.tokens) {
		return -1
	}
	initial := t.tokens[i].word[0]
	for words != "" {
		var word string
		word, words = cut(words, '|')
		if word[0] >= 'a' && word[0] != initial { // most are dismissed here
			continue
		}
		end := -1
		if word[0] == '@' {
			end = t.matchWords(class(word), rest, i)
		} else if n := t.wordAt(word, i); n > 0 {
			end = t.match(rest, i+n)
		}
		if end >= 0 {
			return end
		}
	}
	return -1
}

func (t *text) matchGap(gap, rest string, i int) int {
	digits := strings.TrimLeft(gap, "~")
	crossesCommas := len(gap)-len(digits) == 2
	most := 0
	for _, d := range digits {
		most = most*10 + int(d-'0')
	}
	for last := i + most; ; i++ {
		if end := t.match(rest, i); end >= 0 {
			return end
		}
		if i == last || i == len(t.tokens) || t.tokens[i].endsSentence() || t.tokens[i].isMark() && !crossesCommas {
			return -1
		}
	}
}

// holds tests an element that takes up no word.
func (t *text) holds(element string, i int) bool {
	const lookBack = 12
	switch element[0] {
	case '$':
		return i == len(t.tokens) || t.tokens[i].isMark()
	case '=':
		for last := i + 4*lookBack; i < min(last, len(t.tokens)) && !t.tokens[i].endsSentence(); {
			i++
		}
		return (i < len(t.tokens) && t.tokens[i].word == question) == (element == "=?")
	case '!':
		return t.matchWords(element[1:], "", i) < 0
	case '<':
		for j := i - 1; j >= max(0, i-lookBack) && !t.tokens[j].isMark(); j-- {
			if t.matchWords(element[1:], "", j) >= 0 {
				return false
			}
		}
		return true
	}
	if element == "^" {
		return t.tokens[i].opens
	}
	for j := i - 1; j >= 0; j-- {
		if !t.tokens[j].isMark() && (i-j > lookBack || t.matchWords("@filler", "", j) < 0) {
			return false
		}
	}
	return true
}

// wordAt returns how many tokens from i on spell the word; 0 if they do not.
func (t *text) wordAt(word string, i int) int {
	tok := &t.tokens[i]
	switch {
	case word == "_":
		if !tok.isMark() {
			return 1
		}
	case word == "#":
		if strings.ContainsAny(tok.word, "0123456789") {
			return 1
		}
	case word[0] == '*':
		if len(tok.word) > len(word) && strings.HasSuffix(tok.word, word[1:]) {
			return 1
		}
	case word[0] != tok.word[0]:
	case tok.cjk:
		if strings.HasPrefix(tok.word, word) {
			return len(word) / cjkSize
		}
	case word == tok.word, word[len(word)-1] == '*' && strings.HasPrefix(tok.word, word[:len(word)-1]):
		return 1
	}
	return 0
}

// cut is strings.Cut for one byte and short strings, where a loop is faster.
func cut(s string, sep byte) (before, after string) {
	for i := range len(s) {
		if s[i] == sep {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}
