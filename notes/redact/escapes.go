package redact

import (
	"strconv"
	"strings"
)

// decoded is a text as it reads once its escapes are undone: those of JSON, of
// URLs and of terminal colours.
type decoded struct {
	text   string
	source []span // of each byte, in the original
}

// readings returns nothing for a text without escapes. A colour may part two
// words or fall inside one, so a text with colours is read both ways.
func readings(text string) []decoded {
	if !strings.ContainsAny(text, "\\%\x1b^␛") {
		return nil
	}
	parted := decode(text, " ")
	if parted.text == text {
		return nil
	}
	if joined := decode(text, ""); joined.text != parted.text {
		return []decoded{parted, joined}
	}
	return []decoded{parted}
}

func decode(text, colour string) decoded {
	var b strings.Builder
	source := make([]span, 0, len(text))
	for i := 0; i < len(text); {
		plain, size := colour, colourAt(text[i:])
		if size == 0 {
			plain, size = escapeAt(text[i:])
		}
		b.WriteString(plain)
		for range len(plain) {
			source = append(source, span{i, i + size})
		}
		i += size
	}
	return decoded{b.String(), source}
}

// inOriginal turns spans of the decoded text into those of the original.
func (d decoded) inOriginal(spans []span) []span {
	for i, s := range spans {
		spans[i] = span{d.source[s.start].start, d.source[s.end-1].end}
	}
	return spans
}

// colourAt returns the length of the terminal escape that text starts with, or 0.
func colourAt(text string) int {
	if isAlnum(text[0]) || text[0] == ' ' {
		return 0
	}
	for _, opening := range []string{"\x1b[", `\x1b[`, `\x1B[`, `\u001b[`, `\u001B[`, `\033[`, `\e[`, "^[[", "␛["} {
		if strings.HasPrefix(text, opening) {
			end := skip(text, len(opening), func(c byte) bool { return isDigit(c) || c == ';' || c == ':' || c == '?' })
			if end < len(text) && isAlnum(text[end]) {
				return end + 1
			}
		}
	}
	return 0
}

// escapeAt returns what the start of text stands for, and how long that start is.
func escapeAt(text string) (plain string, size int) {
	prefix, digits := 1, 2
	switch {
	case len(text) < 2 || text[0] != '%' && text[0] != '\\':
		return text[:1], 1
	case text[0] == '%':
	case text[1] == 'x':
		prefix = 2
	case text[1] == 'u':
		prefix, digits = 2, 4
	default:
		if i := strings.IndexByte(`nrtfb0/"`, text[1]); i >= 0 {
			return "\n\r\t   /\""[i : i+1], 2
		}
		return text[:1], 1
	}
	if size = prefix + digits; len(text) < size || count(text[prefix:size], isHex) < digits {
		return text[:1], 1
	}
	code, _ := strconv.ParseUint(text[prefix:size], 16, 16)
	if digits == 2 {
		return string([]byte{byte(code)}), size
	}
	return string(rune(code)), size
}
