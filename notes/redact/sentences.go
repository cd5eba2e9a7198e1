package redact

import (
	"slices"
	"strings"
)

// phrase takes a passphrase of several words, up to the end of its clause.
func phrase(text string, at int) span {
	end := skip(text[:min(at+judged, len(text))], at, func(c byte) bool { return c == ' ' || c == '-' || isAlnum(c) })
	words := strings.Fields(text[at:end])
	if len(words) < 3 || slices.ContainsFunc(words[1:], func(w string) bool { return inList(proseWords, w) }) {
		return span{}
	}
	return span{at, end}
}

// announced takes the X of "X as the API key". The position is after "key".
func announced(text string, at int) span {
	from := max(0, at-2*judged)
	end := from + strings.LastIndex(lowerCase(text[from:at]), " as ")
	start := from + strings.LastIndexAny(text[from:end], " \t\n") + 1
	isPassword := strings.HasSuffix(lowerCase(text[end:at]), "password")
	return value(text[:end], start, func(v string, _ bool) bool { return (len(v) >= 16 || isPassword) && looksIssued(v) })
}

// corrected takes the right value after "wrong password": the first of the next
// few words that could be one. Keys and tokens have harmless senses, and so need
// a longer one.
func corrected(text string, at int) span {
	const words = 6
	shortest := 6
	if name := lowerCase(text[max(0, at-len("schlüssel")):at]); slices.ContainsFunc([]string{"key", "token", "schlüssel"},
		func(loose string) bool { return strings.HasSuffix(name, loose) }) {
		shortest = 9
	}
	near := text[:min(len(text), at+judged)]
	for range words {
		at = skip(near, skip(near, at, func(c byte) bool { return c > ' ' }), func(c byte) bool { return c == ' ' })
		if s := value(text, at, func(v string, _ bool) bool { return len(v) >= shortest && looksIssued(v) && !isName(v) }); s.end > s.start {
			return s
		}
	}
	return span{}
}

// foreign is chosen after a word of another language, where a value in letters
// alone is a password only if no sentence goes on from it.
func foreign(text string, at int) span {
	s := chosen(text, at)
	v := text[s.start:s.end]
	if s.start == at && text[at-1] != '=' && count(v, isDigit) == 0 && (strings.HasPrefix(text[s.end:], " ") || count(v, isTokenByte) == 0) {
		return span{}
	}
	return s
}

// nearby takes the first of the next few words that looks like a password. That
// needs no grammar, and no spaces between the words of other scripts.
func nearby(text string, at int) span {
	const words, reach = 5, 64
	near := text[:min(len(text), at+reach)]
	at = skip(near, at, isLower) // the name's ending
	for range words {
		from := at
		at = skip(near, at, func(c byte) bool { return c >= 0x80 || strings.IndexByte(" \t:=,*", c) >= 0 })
		if at == len(near) || near[at] == '\n' || strings.Contains(near[from:at], "。") {
			break
		}
		end := skip(text[:min(len(text), at+judged)], at, func(c byte) bool { return c > ' ' && c < 0x80 })
		if s := value(text[:end], at, isNearby); s.end > s.start {
			return s
		}
		if end == at || end >= len(near) || text[end-1] == '.' {
			break
		}
		at = end
	}
	return span{}
}

// isNearby also holds for a long number, and for a key that is no commit id.
func isNearby(v string, _ bool) bool {
	return isLikePassword(v) || len(v) >= 8 && count(v, isDigit) == len(v) || len(v) >= 24 && len(v) != 40 && isHexadecimal(v) ||
		strings.Contains(v, "_") && count(v, isDigit) >= 2 && isMixed(v) && !strings.ContainsAny(v, "./")
}

// isName reports whether v is written like a file or an identifier: user_id2, .env.v2.
func isName(v string) bool {
	return strings.ContainsAny(v, "_./") && (count(v, isUpper) == 0 || count(v, isLower) == 0) && count(v, isDigit) <= 2
}

// spoken takes the value in "the password is …", unless the sentence goes on
// to say something about the password.
func spoken(text string, at int) span {
	return value(text, at, func(v string, quoted bool) bool {
		if quoted || isMixed(v) {
			return true
		}
		for _, ending := range []string{"ed", "ing", "ly", "ble", "ert", "lich", "ig"} {
			if strings.HasSuffix(v, ending) {
				return false
			}
		}
		return v[0] != '-' && v[0] < 0xe0 && !inList(proseWords, strings.TrimRight(v, "?!"))
	})
}

// owned takes the value in "my password is …" when the sentence ends with it.
func owned(text string, at int) span {
	s := chosen(text, at)
	if s.end < len(text) && text[s.end] == ' ' || inList(" expired changed leaked compromised rejected missing ", text[s.start:s.end]) {
		return span{}
	}
	return s
}

// proseWords follow "the password is" or "password:" without being the password.
const proseWords = " a an the this that these those it its my your our their his her no not now never always still also only just too very so" +
	" in on at of for from to by with without as and or but if when what where which how there here i you we use be is do don" +
	" wrong right correct incorrect invalid valid empty blank weak strong short long fine ok okay good bad same different new old" +
	" set sent kept read shown hidden written known unknown gone lost reset null case plain plaintext secure insecure safe secret" +
	" public private already part one all something nothing mandatory present absent unset stale out back like via log login" +
	" flag option field argument parameter please should must can see make get access sign connect at least" +
	" der die das dem den ein eine einem mein dein nicht nie noch schon doch auch nur zu im in bei mit von aus und oder aber" +
	" falsch richtig korrekt leer kurz lang schwach sicher unsicher neu alt geheim abgelaufen gesetzt bitte immer hier dort" +
	" el la le un une una pas muy trop incorrecta "
