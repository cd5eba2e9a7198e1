package redact

import (
	"encoding/base64"
	"strings"
)

// judged is the longest value that can be found harmless. Anything longer is a
// secret, so that no stretch of text is read over and over.
const judged = 256

// value finds the word or the quoted string at a position, and returns it if
// isSecret says so. A reference to a secret, such as $TOKEN, is never one.
func value(text string, at int, isSecret func(v string, quoted bool) bool) span {
	s, quoted := quotedValue(text, at)
	if !quoted {
		s.end = wordEnd(text, s.start)
		s.end = s.start + len(strings.TrimRight(text[s.start:s.end], `.,;:)}\`))
	}
	v := text[s.start:s.end]
	if len(v) > judged || v != "" && !isReference(v, quoted) && isSecret(v, quoted) {
		return s
	}
	return span{}
}

// quotedValue returns the inside of the string that opens at a position. If
// none does, or it is not closed on its line, only the start is meaningful.
func quotedValue(text string, at int) (inside span, ok bool) {
	for _, q := range [][2]string{{`"`, `"`}, {`'`, `'`}, {"`", "`"}, {`\"`, `\"`}, {"“", "”"}, {"„", "“"}, {"「", "」"}} {
		if !strings.HasPrefix(text[at:], q[0]) {
			continue
		}
		start := at + len(q[0])
		for i := start; i < len(text) && text[i] != '\n'; i++ {
			if strings.HasPrefix(text[i:], q[1]) {
				return span{start, i}, true
			}
			if strings.HasPrefix(text[i:], q[0]) {
				break // opened again
			}
			if text[i] == '\\' {
				i++
			}
		}
		return span{start, start}, false
	}
	return span{at, at}, false
}

// wordEnd also stops at the next field of a query or a connection string.
func wordEnd(text string, at int) int {
	for ; at < len(text) && isValueByte(text[at]); at++ {
		if text[at] == '&' || text[at] == ';' {
			if name := skip(text, at+1, isTokenByte); name > at+1 && strings.HasPrefix(text[name:], "=") {
				break
			}
		}
	}
	return at
}

func isValueByte(c byte) bool { return c > ' ' && c != '"' && c != '\'' && c != '`' }

// isReference reports whether v names a secret, or its type, without giving it.
func isReference(v string, quoted bool) bool {
	if name, ok := strings.CutPrefix(v, "$"); ok && count(name, isDigit) <= 1 && (count(name, isLower) == 0 || count(name, isUpper) == 0) {
		return true
	}
	for _, prefix := range []string{mark, "${", "$(", "{{", "<", "%s", "process.env", "os.", "env.", "secrets.", "/", "./", "~/"} {
		if strings.HasPrefix(v, prefix) {
			return true
		}
	}
	if strings.Trim(v, "*.…=:-_|>{[") == "" {
		return true
	}
	if call := strings.IndexAny(v, "(["); !quoted && call > 0 && count(v, isDigit) == 0 && count(v[:call], isTokenByte) == call {
		return true
	}
	return inList(" true false null nil none undefined string str int bool boolean number text any required optional ", v)
}

func inList(list, word string) bool { return strings.Contains(list, " "+strings.ToLower(word)+" ") }

// chosen takes any value: a person may have chosen a plain word.
func chosen(text string, at int) span {
	assigned := at > 0 && text[at-1] == '='
	return value(text, at, func(v string, quoted bool) bool { return quoted || assigned || !inList(proseWords, v) })
}

// literal takes a string in quotes, as code assigns one to a secret's name.
func literal(text string, at int) span {
	return value(text, at, func(v string, quoted bool) bool { return quoted && len(v) >= 5 && count(v, isTokenByte) == len(v) })
}

// unspoken takes a value that is issued, or too long to be the sentence going on.
func unspoken(text string, at int) span {
	if s := issued(text, at); s.end > s.start {
		return s
	}
	s := spoken(text, at)
	if v := text[s.start:s.end]; len(v) < 9 || count(v, isAlnum) < len(v) || s.end < len(text) && text[s.end] == ' ' {
		return span{}
	}
	return s
}

// hexadecimal takes what would pass for a checksum, were it not called a key.
func hexadecimal(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool {
		v = strings.TrimPrefix(v, "0x")
		return len(v) >= 24 && count(v, isHex) == len(v)
	})
}

// dsnPassword takes the password of "user:password@tcp(host)". The position is
// after the bracket.
func dsnPassword(text string, at int) span {
	end := strings.LastIndexByte(text[:at], '@')
	start := end
	for start > max(0, end-judged) && isValueByte(text[start-1]) {
		start--
	}
	colon := strings.IndexByte(text[start:end], ':')
	if colon < 0 || isReference(text[start+colon+1:end], true) {
		return span{}
	}
	return span{start + colon + 1, end}
}

// beforeHost takes the password of "user/password@host".
func beforeHost(text string, at int) span {
	end := skip(text[:min(len(text), at+judged)], at, func(c byte) bool { return isValueByte(c) && c != '@' })
	if !strings.HasPrefix(text[end:], "@") {
		return span{}
	}
	return attached(text[:end], at)
}

// attached is chosen for a value that no space may precede.
func attached(text string, at int) span {
	return value(text, at, func(string, bool) bool { return true })
}

// likePassword takes a value that could hardly be a port, a file, a version or an
// algorithm, for places where any of those may stand.
func likePassword(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool { return isLikePassword(v) })
}

func isLikePassword(v string) bool {
	return len(v) >= 6 && isMixed(v) && !isName(v) && !isHexadecimal(v) && !strings.ContainsAny(v, " /:=(") &&
		(count(v, isUpper) > 0 || !strings.Contains(v, "-")) && !inList(algorithms, v)
}

const algorithms = " sha256 sha512 sha-256 sha-512 base64 argon2 argon2i argon2id pbkdf2 aes128 aes256 aes-256 oauth2 ed25519 1password "

// element takes the text of an XML element.
func element(text string, at int) span {
	end := skip(text, at, func(c byte) bool { return c != '<' && c != '>' && c != '\n' })
	if !strings.HasPrefix(text[end:], "</") {
		return span{}
	}
	return span{at, end}
}

// issued takes a value that looks made by a program.
func issued(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool { return looksIssued(v) })
}

// named is issued for names like "key", which have harmless senses too.
func named(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool {
		return len(v) >= 8 && looksIssued(v) && !strings.Contains(v, "://") ||
			isMixed(v) && len(v) >= 6 && strings.HasSuffix(strings.ToLower(text[max(0, at-4):at]), "pwd=")
	})
}

// mentioned takes what directly follows a secret's name in a sentence.
func mentioned(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool {
		return len(v) >= 6 && isMixed(v) && !strings.ContainsAny(v, " /(") || len(v) >= 20 && looksIssued(v)
	})
}

// signature takes the long value that makes a URL or a session valid.
func signature(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool { return len(v) >= 16 })
}

func looksIssued(v string) bool {
	if strings.Contains(v, " ") || count(v, func(c byte) bool { return c >= 0x80 }) > 0 {
		return false
	}
	return len(v) >= 6 && isMixed(v) || len(v) >= 8 && count(v, isDigit) == len(v) ||
		len(v) >= 16 && count(v, isAlnum) == len(v) && !isWordy(v)
}

// isMixed reports whether v has both letters and digits.
func isMixed(v string) bool { return count(v, isDigit) > 0 && count(v, isLower)+count(v, isUpper) > 0 }

// basicCredentials takes "user:password" in base64.
func basicCredentials(text string, at int) span {
	return value(text, at, func(v string, _ bool) bool {
		plain, err := base64.StdEncoding.DecodeString(v)
		return err == nil && len(v) >= 8 && strings.Contains(string(plain), ":") &&
			count(string(plain), func(c byte) bool { return c < ' ' || c > '~' }) == 0
	})
}

func restOfHeader(text string, at int) span {
	return span{at, skip(text, at, func(c byte) bool { return c == ' ' || isValueByte(c) })}
}

// pemBody takes everything up to the END line, or all the rest if that is missing.
func pemBody(text string, at int) span {
	if n := strings.Index(text[at:], "-----END "); n >= 0 {
		return span{at, at + n}
	}
	return span{at, len(text)}
}
