// Package redact removes secrets from text before it is stored.
//
// A secret gives itself away in one of four ways: by its own prefix, as the
// keys of most providers do (keys.go); by what stands before it, such as
// "password=" or "Bearer" (shapes.go); by the program that it is given to
// (commands.go); or by being too random to be a word (random.go). Commit ids,
// UUIDs, paths and prose do none of these, and stay.
package redact

import (
	"cmp"
	"slices"
	"strings"
)

// mark stands where a secret was.
const mark = "[redacted]"

// span is the bytes text[start:end]. The zero value means no secret.
type span struct{ start, end int }

// Text returns text with each secret replaced by "[redacted]". Redacting the result
// changes nothing. The time taken is linear in the length, so redact first and
// shorten afterwards: half a secret may no longer look like one.
func Text(text string) string {
	// Taking a secret out can uncover its neighbour, hence the second look.
	for {
		redacted := replace(text, find(text))
		if redacted == text {
			return text
		}
		text = redacted
	}
}

func find(text string) []span {
	found, unescaped := findByContext(text), readings(text)
	if len(unescaped) == 0 {
		return append(found, findTokens(text)...)
	}
	// A password may hold what looks like an escape, but a token does not.
	for _, d := range unescaped {
		found = append(found, d.inOriginal(append(findByContext(d.text), findTokens(d.text)...))...)
	}
	return found
}

func findByContext(text string) []span {
	lower := lowerCase(text)
	return append(findShapes(text, lower), findInCommands(text, lower)...)
}

// replace puts one mark in place of each run of overlapping spans.
func replace(text string, secrets []span) string {
	if len(secrets) == 0 {
		return text
	}
	slices.SortFunc(secrets, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	done := 0
	for i, s := range secrets {
		if i == 0 || s.start > done {
			b.WriteString(text[done:s.start])
			b.WriteString(mark)
		}
		done = max(done, s.end)
	}
	b.WriteString(text[done:])
	return b.String()
}

// findTokens finds the secrets that can be told without their surroundings.
func findTokens(text string) []span {
	var found []span
	for i := 0; i < len(text); i++ {
		end := skip(text, i, isTokenByte)
		if run := strings.TrimRight(text[i:end], "."); len(run) >= shortestKey {
			if at := keyStart(run); at >= 0 {
				found = append(found, span{i + at, i + len(run)})
			} else {
				found = appendRandom(found, text, span{i, i + len(run)})
			}
		}
		i = end
	}
	return found
}

// skip returns the first position from i on whose byte is not in the class.
func skip(text string, i int, class func(byte) bool) int {
	for i < len(text) && class(text[i]) {
		i++
	}
	return i
}

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }
func isHex(c byte) bool   { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

func isTokenByte(c byte) bool {
	return isAlnum(c) || c == '_' || c == '-' || c == '+' || c == '/' || c == '.'
}

// count returns how many bytes of s are in the class.
func count(s string, class func(byte) bool) int {
	n := 0
	for i := range len(s) {
		if class(s[i]) {
			n++
		}
	}
	return n
}
